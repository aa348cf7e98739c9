"""A categoriser from one month to the next: saved, corrected, and applied to another sheet."""

import io
import json

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from sklearn.linear_model import LogisticRegression

import lexiscope as lx
from lexiscope.engine.analysis.categories.labels import likeliest_label_column, propose_label_column
from lexiscope.engine.analysis.categories.smoothing import smoothed_space
from lexiscope.engine.commands.main import main
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.workspace.exporting import export_workspace
from lexiscope.engine.workspace.importing import import_workspace
from lexiscope.engine.workspace.people import OWNER, Person
from tests.topics import BIRDS, FRUIT, TOOLS, sentences

TEXTS = sentences(FRUIT, TOOLS, BIRDS, count=6)
LABELS = ["Fruit", "Tool", "Bird"] * 6
JANUARY = pd.DataFrame({"text": [*TEXTS, "zzqx"], "category": [*LABELS, ""]})
FEBRUARY = pd.DataFrame(
    {"text": ["ZZQX", "zzqx 5", TEXTS[1], "parliament voted on taxes"], "id": list("abcd")}
)
DICTIONARY = pd.DataFrame(
    {"code": ["1", "2", "3"], "text": [" ".join(words) for words in (FRUIT, TOOLS, BIRDS)]}
)


def sheet(frame):
    return lx.from_texts(frame, text_column="text")


def classified(first, frame, folder, *flags):
    frame.to_csv(folder / "new.csv", index=False)
    command = ["classify", first, folder / "new.csv", "--out", folder / "out.csv", *flags]
    assert main(list(map(str, command))) == 0
    return pd.read_csv(folder / "out.csv", dtype={"predicted": str}, keep_default_na=False)


@pytest.fixture(scope="module")
def january():
    return lx.categorise(sheet(JANUARY), model=None).corrected({19: "Bird"})


def test_a_saved_categoriser_keeps_its_corrections_and_marks_what_is_new(january, tmp_path):
    january.save(tmp_path / "saved")
    assert lx.Workspace().save(january, "Lines") == "Lines"
    result = lx.categorise(sheet(FEBRUARY), saved=tmp_path / "saved")
    table = result.table
    assert table["predicted"][:3].tolist() == ["Bird", "Bird", "Tool"]
    assert table["possibly new"][[0, 2, 3]].tolist() == ["", "", "yes"]
    assert result.sorting.labels[3] == "Possibly new"
    assert 4 in result.find(only="new").table["Row"].tolist()
    assert result.corrected({4: "Politics"}).table["possibly new"][3] == ""
    command = classified("Lines", FEBRUARY, tmp_path)
    for column in ("predicted", "confidence", "possibly new"):
        assert command[column].tolist() == table[column].tolist()


def test_it_outlasts_an_export(january, home, tmp_path):
    lx.Workspace().save(january, "Lines")
    file = io.BytesIO()
    export_workspace(Person(OWNER, home), file)
    assert not import_workspace(Person(OWNER, tmp_path / "other"), file.getvalue()).left_out
    assert lx.Workspace(tmp_path / "other").sorters == {"Lines": january.sorter("Lines")}


def test_a_later_correction_outdates_an_earlier_one(january):
    february = lx.categorise(sheet(FEBRUARY[1:]), saved=january.sorter("a"))
    again = lx.categorise(sheet(JANUARY[-1:]), saved=february.sorter("b")).corrected({1: "Tool"})
    facts = again.sorter("c").facts
    pairs = zip(facts["texts"], facts["labels"], strict=True)
    assert {label for text, label in pairs if text == "zzqx"} == {"Tool"}


def test_saved_definitions_keep_their_corrections(tmp_path):
    first = lx.categorise(sheet(JANUARY), definitions=sheet(DICTIONARY)).corrected({19: "3"})
    first.save(tmp_path / "saved")
    table = classified(tmp_path / "saved", FEBRUARY, tmp_path)
    assert table["predicted"][:3].tolist() == ["3", "3", "2"]
    assert table["possibly new"][[0, 2, 3]].tolist() == ["", "", "yes"]


def test_a_title_without_a_definition_serves(tmp_path):
    (tmp_path / "wbs.csv").write_text("code,title,definition\n1,Fruit,apple and pear\n2,Birds,\n")
    dictionary = lx.read(tmp_path / "wbs.csv", text_column="definition")
    result = lx.categorise(lx.from_texts(["a hawk", "ripe mango"]), definitions=dictionary)
    assert result.table["predicted"].tolist() == ["2 Birds", "1 Fruit"]


def test_the_command_saves_with_the_model_that_was_named(tmp_path, capsys):
    JANUARY.to_csv(tmp_path / "known.csv", index=False)
    flags = "--label-column=category", "--model=tfidf", "--save", tmp_path / "s"
    first = classified(tmp_path / "known.csv", FEBRUARY, tmp_path, *flags)
    second = classified(tmp_path / "s", FEBRUARY, tmp_path)
    assert capsys.readouterr().out.count("TF-IDF: ") == 2
    assert second[first.columns].equals(first)


def test_brought_vectors_are_saved_and_asked_for(tmp_path):
    def frame(count):
        vectors = np.eye(2)[np.arange(count) % 2].tolist()
        texts = [f"item {letter}" for letter in "abcdefghijklmnopqrst"[:count]]
        return pd.DataFrame({"text": texts, "v": map(str, vectors)})

    frame(20).assign(label=["x", "y"] * 10).to_csv(tmp_path / "known.csv", index=False)
    flags = "--label-column=label", "--text-column=text", "--vectors=v", "--save", tmp_path / "s"
    new = frame(2).assign(text=["item z", "item w"])
    for table in (
        classified(tmp_path / "known.csv", new, tmp_path, *flags),
        classified(tmp_path / "s", new, tmp_path, "--vectors=v"),
    ):
        assert table["predicted"].tolist() == ["x", "y"]
    with pytest.raises(lx.Refusal, match="your own vectors"):
        lx.categorise(sheet(new), saved=tmp_path / "s")
    with pytest.raises(lx.Refusal, match="same model"):
        lx.categorise(sheet(new), saved=tmp_path / "s", model=np.eye(2, 3))


def test_the_command_applies_saved_themes(tmp_path):
    texts = pd.DataFrame({"text": sentences(FRUIT, TOOLS, BIRDS, count=20)})
    texts.to_csv(tmp_path / "all.csv", index=False)
    command = [
        "themes",
        tmp_path / "all.csv",
        "--out",
        tmp_path / "t.csv",
        "--save",
        tmp_path / "s",
    ]
    assert main(list(map(str, command))) == 0
    themes = pd.read_csv(tmp_path / "t.csv")["theme"].tolist()
    assert classified(tmp_path / "s", texts, tmp_path)["theme"].tolist() == themes
    assert lx.categorise(sheet(texts), saved=tmp_path / "s").table["theme"].tolist() == themes


@pytest.mark.parametrize(
    ("part", "change", "cause"),
    [
        ("facts", {"labels": ["Fruit"]}, "damaged"),
        ("facts", {"corrected": [-1]}, "damaged"),
        ("facts", {"texts": 7}, "damaged"),
        ("facts", {"model": "someone/else"}, "not installed"),
        ("arrays", {"vectors": {"dtype": "|O", "shape": [1], "data": ""}}, "damaged"),
        ("arrays", {"vectors": {"dtype": "<f4", "shape": [9, 9], "data": ""}}, "damaged"),
        ("file", {"lexiscope_sorter": 2}, "newer Lexiscope"),
    ],
)
def test_a_file_that_is_not_sound_is_refused(january, tmp_path, part, change, cause):
    path = tmp_path / "saved"
    january.save(path)
    file = json.loads(path.read_bytes())
    (file if part == "file" else file["sorter"][part]).update(change)
    path.write_text(json.dumps(file))
    with pytest.raises(lx.Refusal, match=cause):
        lx.categorise(sheet(FEBRUARY), saved=path)


def test_a_sheets_own_labels_are_kept_and_learnt_beside_anothers():
    own = pd.DataFrame({"text": [TEXTS[0], "qqvw", "qqvw 7"], "Category": ["Tool", "Odd", ""]})
    result = lx.categorise(sheet(own), sheet(JANUARY), model=None)
    assert result.table["predicted"].tolist() == ["Tool", "Odd", "Odd"]
    assert "2 label(s) in “Category” are kept" in " ".join(result.notes)


@pytest.mark.parametrize(
    ("name", "cells", "own", "as_examples"),
    [
        ("month", ["Jan", "Feb", ""], False, False),
        ("Vendor", ["Acme", "Bolt", ""], False, False),
        ("Vendor code", ["A", "B", "B"], False, False),
        ("when", ["2024-01", "2024-02", ""], False, False),
        ("Stage", ["a", "b", "b"], False, True),
        ("Payment type", ["cash", "card", "card"], False, True),
        ("Kategorie", ["a", "b", "b"], True, True),
        ("mine", ["a", "b", ""], True, True),
    ],
)
def test_only_labels_are_taken_for_labels(name, cells, own, as_examples):
    table = pa.table({name: cells * 20})
    assert (propose_label_column(table) == name) == own
    assert (likeliest_label_column(table) == name) == as_examples


def test_review_reaches_every_row_whole_with_its_other_columns():
    long = "mango " * 300 + "needle"
    frame = pd.DataFrame({"text": [*TEXTS, *["hammer"] * 600, long], "Text": "x"})
    frame["category"] = LABELS + [""] * 601
    frame["who"] = ["Ann"] * 618 + ["Émile"]
    result = lx.categorise(sheet(frame), model="tfidf").corrected({30: "Bird"})
    rows = [row for page in (1, 2) for row in result.find(page=page).table["Row"]]
    assert rows == result.review["Row"].tolist() and sorted(rows) == list(range(1, 620))
    for search in ("NEEDLE émile", "619"):
        found = result.find(search).table
        assert found[["Text", "who"]].to_numpy().tolist() == [[long, "Émile"]]
    assert result.find(only="corrected").table["Row"].tolist() == [30]
    assert len(result.find(category="Bird").table) == 7
    assert len(result.find(category="Bird", only="labelled").table) == 6
    assert result.find(".*").summary == "No row fits this search."


def test_unlabelled_rows_improve_on_a_few_labels():
    random = np.random.default_rng(0)
    truth = np.arange(400) % 4
    vectors = np.eye(30)[truth] + random.normal(0, 0.33, (400, 30))
    labels = [str(label) for label in truth[:12]] + [""] * 388
    frame = pd.DataFrame({"text": [f"row{row}" for row in range(400)], "label": labels})
    result = lx.categorise(sheet(frame), model=vectors)
    baseline = LogisticRegression().fit(vectors[:12], truth[:12]).score(vectors[12:], truth[12:])
    assert result.settings["method"] == "Your vectors with neighbours"
    assert (result.table["predicted"].astype(int) == truth)[12:].mean() > baseline + 0.03


def test_smoothing_draws_neighbours_together_and_leaves_zeros():
    random = np.random.default_rng(0)
    sides = np.arange(200) % 2
    vectors = (np.eye(20)[sides] + random.normal(0, 0.25, (200, 20))).astype("f")
    vectors[0] = 0
    space = Space(list(map(str, range(200))), vectors, "documents")
    smoothed = smoothed_space([space]).vectors
    before, after = space.unit[1::2], smoothed[1::2]
    assert (after @ after.T).mean() > (before @ before.T).mean() + 0.2
    assert not smoothed[0].any()
