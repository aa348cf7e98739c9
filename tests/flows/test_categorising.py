"""One way of categorising under the page, the command and Python, and corrections that last."""

import datetime

import numpy as np
import pandas as pd
import pytest
import xlsxwriter

import lexiscope as lx
from lexiscope.engine.commands.main import main
from lexiscope.engine.corpus.corpus import from_texts
from lexiscope.engine.corpus.reading import read_corpus
from lexiscope.engine.corpus.samples import load_sample
from lexiscope.engine.costs import cost_of
from lexiscope.engine.flows.categories.corrections import SavedCorrections
from lexiscope.engine.flows.categories.definitions import categorise_from_definitions
from lexiscope.engine.flows.categories.examples import categorise_from_examples
from lexiscope.engine.spaces.showcase import load_showcase
from lexiscope.engine.workspace.store import Workspace
from lexiscope.pages.documents_page.review import CORRECTION, Editor
from tests.topics import BIRDS, FRUIT, TOOLS, sentences

SHOWCASE = load_showcase()
DICTIONARY = from_texts(
    ["plants and animals", "apple, banana and lemon", "crow, eagle and robin", "hammer and drill"],
    metadata={"code": ["1.0", "1.1", "1.10", "2"], "title": ["Life", "Fruit", "Birds", "Tools"]},
)


@pytest.fixture
def as_a_page_runs(home):
    """Each step declares its cost, and its result goes through the cache on disk."""
    workspace, steps = Workspace(home).open(), []

    def run(label, function, *args):
        assert cost_of(function, *args) is not None, label
        steps.append(label)
        return workspace.put_in_cache(f"{len(steps):024}", function(*args)).read()

    return run


def cost_lines(folder):
    """A sheet of examples, and one to categorise that has a row without text."""
    costs = load_sample("costs")
    lines = pd.DataFrame(
        {"line": costs.texts.to_pylist(), "category": costs.metadata["category"].to_pylist()}
    )
    labelled = lines[lines["category"] != ""]
    new = pd.DataFrame({"id": range(31), "line": ["", *lines["line"][-30:]]})
    labelled[::2].to_csv(folder / "known.csv", index=False)
    new.to_csv(folder / "new.csv", index=False)
    return folder / "known.csv", folder / "new.csv"


def classified(known, new, *flags):
    out = new.with_name("out.csv")
    assert main(["classify", str(known), str(new), *flags, "--out", str(out)]) == 0
    return pd.read_csv(out, dtype={"id": str, "predicted": str}, keep_default_na=False)


def assert_same_categories(*frames):
    for frame in frames[1:]:
        assert frame["predicted"].tolist() == frames[0]["predicted"].tolist()
        np.testing.assert_allclose(frame["confidence"], frames[0]["confidence"], atol=0.0011)
    assert frames[0]["predicted"].nunique() > 3


@pytest.mark.parametrize("language", ["en", "de"])
def test_page_command_and_python_agree_from_examples(tmp_path, as_a_page_runs, language):
    known, new = cost_lines(tmp_path)
    corpus, examples = (
        lx.read(path, text_column="line", language=language) for path in (new, known)
    )
    page = categorise_from_examples(
        corpus._corpus, examples._corpus, "category", run=as_a_page_runs, showcase=SHOWCASE
    )
    command = classified(known, new, "--label-column=category", f"--language={language}")
    assert_same_categories(page.table, command, lx.categorise(corpus, examples).table)


def test_page_command_and_python_agree_from_definitions(tmp_path, as_a_page_runs):
    _, new = cost_lines(tmp_path)
    entries = load_sample("wbs").documents.to_pandas()
    text = entries.columns[0]
    entries.loc[3, text] = ""
    known = tmp_path / "wbs.csv"
    entries.to_csv(known, index=False)
    page = categorise_from_definitions(
        read_corpus([new]), read_corpus([known]), "code", "title", 2, run=as_a_page_runs
    )
    flags = ["--definitions", "--label-column=code", "--title-column=title", "--level=2"]
    python = lx.categorise(lx.read(new), definitions=lx.read(known), level=2)
    assert_same_categories(page.table, classified(known, new, *flags), python.table)


def test_a_workbooks_values_come_back_and_not_their_rounded_looks(tmp_path):
    cells = [(501, "00000"), (1234.567, "$#,##0.00"), (datetime.date(2024, 1, 3), "dd-mm-yy")]
    with xlsxwriter.Workbook(tmp_path / "new.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(1, 1, ["zip", "cost", "day", "text"])
        for column, (value, code) in enumerate(cells, 1):
            sheet.write(3, column, value, book.add_format({"num_format": code}))
        sheet.write(3, 4, "ripe mango")
    corpus = read_corpus([tmp_path / "new.xlsx"])
    assert corpus.metadata["cost"].to_pylist() == ["$1,234.57"]
    table = categorise_from_definitions(corpus, DICTIONARY, "code", showcase=SHOWCASE).table
    assert table.iloc[0, :5].tolist() == ["00501", "1234.567", "2024-01-03", "ripe mango", "1.1"]


def test_a_correction_counts_at_once_and_teaches_once_it_is_learnt():
    texts = ["zzqx", "zzqx 5", *sentences(FRUIT, TOOLS, BIRDS, count=4)]
    frame = pd.DataFrame({"text": texts, "label": ["", "", *["Fruit", "Tool", "Bird"] * 4]})
    corpus = lx.from_texts(frame, text_column="text")
    result = lx.categorise(corpus)
    row = result.review["Row"][0]
    pending = result.corrected({row: " bird"})
    assert pending.table["predicted"][:2].tolist() == ["Bird", ""]
    assert pending.review[CORRECTION][0] == "Bird" and result.table["predicted"][0] == ""
    learnt = lx.categorise(corpus, corrections={row: "bird"})
    assert learnt.table["predicted"][:2].tolist() == ["Bird", "Bird"]
    assert learnt.methods.table.equals(result.methods.table)
    assert result.accuracy.low < result.accuracy.share and "95% interval" in result.summary
    assert result.mistakes.matrix.to_numpy().sum() == 12
    assert len(result.boundary("bird", "Tool").table) == 8
    with pytest.raises(lx.Refusal, match="no text in row 99"):
        result.corrected({99: "Bird"})


@pytest.mark.parametrize(
    ("level", "titles", "expected"),
    [
        (None, "title", "1.10 Birds"),
        (1, "title", "1.0 Life"),
        (None, None, "1.10"),
        (1, None, "1.0"),
    ],
)
def test_one_correction_serves_every_level_and_rolls_up(level, titles, expected):
    corpus = from_texts(["zzqx", "zzqx 12", "chisel"])
    given = corpus, DICTIONARY, "code", titles, level
    learnt = categorise_from_definitions(*given, corrections={0: "1.10 Birds"}, showcase=SHOWCASE)
    assert learnt.table["predicted"][:2].tolist() == [expected] * 2
    pending = categorise_from_definitions(*given, showcase=SHOWCASE).corrected({2: "1.10 Birds"})
    assert pending.table["predicted"][:2].tolist() == ["", expected]


def test_a_correction_above_the_level_asked_for_is_kept_as_it_was_given():
    given = from_texts(["zzqx"]), DICTIONARY, "code", "title"
    result = categorise_from_definitions(*given, corrections={0: "1.0"}, showcase=SHOWCASE)
    assert result.table["predicted"][0] == result.review[CORRECTION][0] == "1.0 Life"
    with pytest.raises(lx.Refusal, match="not in the dictionary"):
        categorise_from_definitions(*given, corrections={0: "1.11"}, showcase=SHOWCASE)


def test_a_cell_that_is_cleared_or_changed_back_is_reported():
    editor = Editor("", 0, [None, "Travel"], [None, "Travel"])
    assert editor.changes({0: {CORRECTION: "Design"}}) == {0: "Design"}
    assert editor.changes({1: {CORRECTION: "Design"}}) == {0: None, 1: "Design"}
    assert editor.changes({}) == {1: "Travel"}
    assert editor.changes({1: {CORRECTION: None}}) == {1: None}


def test_corrections_last_and_one_that_is_withdrawn_is_unlearnt(home):
    def reopened():
        corpus = from_texts(["a", "b", "c"])
        return SavedCorrections(Workspace(home).open(), corpus, DICTIONARY, "code")

    reopened().change({0: "2"})
    reopened().refit()
    reopened().change({1: "1.1", 7: "2"})
    record = reopened().read()
    assert (record.learnt_labels, record.pending_labels) == ({0: "2"}, {1: "1.1"})
    reopened().change({0: None})
    assert reopened().read().learnt_labels == {}
    reopened().change({1: None})
    assert Workspace(home).decisions(type(record)) == []


def test_brought_vectors_categorise_their_own_sheet_and_no_other():
    labels = ["x", "y"] * 10
    texts = [f"{letter} item" for letter in "abcdefghijklmnopqrstuv"]
    frame = pd.DataFrame({"text": texts, "label": [*labels, "", ""]})
    corpus = lx.from_texts(frame, text_column="text")
    vectors = np.eye(2)[np.arange(22) % 2]
    result = lx.categorise(corpus, model=vectors)
    assert result.table["predicted"][-2:].tolist() == ["x", "y"]
    assert result.methods.table.set_index("method")["right"]["Your vectors"] == 1
    with pytest.raises(lx.Refusal, match="made elsewhere"):
        lx.categorise(corpus, lx.sample("costs"), model=vectors)
    with pytest.raises(lx.Refusal, match="must be one of"):
        lx.categorise(corpus, model="maxilm")


def test_the_command_takes_a_dictionary_of_codes_and_titles_alone(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "codes.csv").write_text("code,title\nA,red wine\nB,cold beer\n")
    (tmp_path / "new.csv").write_text("id,text\n1,a glass of beer\n2,a bottle of wine\n")
    columns = ["--label-column", "code", "--title-column", "title"]
    files = ["codes.csv", "new.csv", "--out", "out.csv"]
    assert main(["classify", *files, "--definitions", *columns]) == 0
    assert lx.read("out.csv", text_column="text").metadata["predicted"].tolist() == ["B", "A"]
