from argparse import ArgumentParser

import numpy as np
import pandas as pd
import pytest

import lexiscope as lx
from lexiscope.engine.commands.inputs import add_corpus_options, corpus_from
from lexiscope.engine.corpus.reading import Reading, Upload, draft_corpus
from lexiscope.engine.workspace.store import Workspace
from tests.corpus_files import workbook

GERMAN = [
    "Der Zug war heute wieder zu spät, und wir haben den Anschluss nicht mehr erreicht.",
    "Das Personal ist sehr freundlich, aber die Sitze sind nicht sauber gewesen.",
]
FILES = {
    "a.csv": f"Umfrage\nNr;Meinung\n1;{GERMAN[0]}\n2;{GERMAN[1]}".encode("cp1252"),
    "a.xlsx": workbook(Key=[["x"]], Data=[["id", "body"], [1, GERMAN[0]], [2, GERMAN[1]]]),
    "a.txt": "\n".join(GERMAN).encode(),
}


@pytest.mark.parametrize("name", FILES)
def test_a_page_a_command_and_python_read_one_corpus(name, tmp_path):
    path = tmp_path / name
    path.write_bytes(FILES[name])
    corpus = lx.read(str(path))
    assert corpus.texts == GERMAN and corpus.language == "de"

    parser = ArgumentParser()
    add_corpus_options(parser)
    assert corpus_from(parser.parse_args([str(path)])).id == corpus.id
    draft = draft_corpus([Upload(name, FILES[name])], Reading(detect_language=True))
    assert Workspace(tmp_path / "home").open().save(draft.corpus, "Mine").id == corpus.id

    options = corpus.reading
    assert options["language"] == "de" and ("text_column" in options) == (name != "a.txt")
    assert lx.read(options.pop("files"), **options).id == corpus.id


def test_one_string_is_one_document():
    corpus = lx.from_texts("hello world hello")
    assert repr(corpus) == "<Corpus: 1 document · 3 words · 2 different words · English>"
    assert corpus.word_counts.values.tolist() == [["hello", 2], ["world", 1]]
    assert corpus.usage("Hello").summary == "Count 2, rank 1, in 1 of 1 documents."
    assert corpus.tokens("World!").values.tolist() == [["World", "world", "1"], ["!", "", ""]]


def test_a_frame_keeps_its_rows_and_any_metadata():
    frame = pd.DataFrame(
        {
            "body": ["a cat", None, "a dog"],
            "year": [1990, np.nan, 1801],
            "when": pd.to_datetime(["2024-03-01", None, "2023-01-09"]),
            7: [True, pd.NA, [1]],
        }
    )
    corpus = lx.from_texts(frame, "body")
    assert corpus.texts == ["a cat", "", "a dog"] == lx.from_texts(frame["body"]).texts
    assert corpus.metadata.to_dict("list") == {
        "year": ["1990", "", "1801"],
        "when": ["2024-03-01", "", "2023-01-09"],
        "7": ["True", "", "[1]"],
    }
    assert corpus.field("when").min() == "2023-01-09"
    assert corpus.preview(2).values.tolist() == [[3, "a dog", 2, "1801", "2023-01-09", "[1]"]]


def test_word_options_can_be_given_and_changed():
    corpus = lx.from_texts(["Cats said 7"], stop_words="said", keep_case=True, numbers="Drop")
    assert corpus.word_counts["word"].tolist() == ["Cats"]
    assert corpus.with_words(keep_case=False, stem=True).word_counts["word"].tolist() == ["cat"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lx.from_texts([]), "No words"),
        (lambda: lx.from_texts([["a", "cat"]]), "Join a list"),
        (lambda: lx.from_texts(["a"], "body"), "goes with a DataFrame"),
        (lambda: lx.from_texts({"a": ["x"]}, "body"), "no column"),
        (lambda: lx.from_texts(["a"], metadata={"n": [1, 2]}), "2 values"),
        (lambda: lx.from_texts(["a"], steming=True), "no option steming"),
        (lambda: lx.read(pd.DataFrame({"a": ["x"]})), "from_texts"),
        (lambda: lx.read("a.csv", header=0), "header_row"),
        (lambda: lx.read("missing.csv"), "no file"),
    ],
)
def test_bad_arguments_are_refused(call, message):
    with pytest.raises(lx.Refusal, match=message):
        call()
