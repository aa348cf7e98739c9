import numpy as np
import pytest

from lexiscope.engine.corpus.corpus import from_texts
from lexiscope.engine.corpus.metadata import corpus_name
from lexiscope.engine.corpus.ordering import field_of, ordered_columns, position
from lexiscope.engine.corpus.reading import Reading, Upload, read_corpus
from lexiscope.engine.errors import Refusal

SHEET = Upload("about.csv", b"party,name\nnone,ADA\nwhig,talks/bo.txt\ntory,zed.txt")


def files(*names):
    return [Upload(name, b"some words") for name in names]


def field(cells):
    return field_of(from_texts(["a"] * len(cells), metadata={"x": cells}), "x")


@pytest.mark.parametrize(
    ("kind", "cells"),
    [
        ("year", ["1789", "1801", "2020"]),
        ("number", ["-$3", "9", "12.5%", "$1,234.50"]),
        ("number", ["0,5", "2,25", "1.000,5"]),
        ("date", ["2023-12", "2024-01-02T09:00:00Z", "2024-01-02 10:00", "2025"]),
        ("date", ["31/12/2023", "02/01/2024", "01/02/2024"]),
        ("date", ["12/31/23", "1/2/24 11:00 AM", "1/2/24 1:00 PM", "2/1/24"]),
        ("date", ["9 Dec 2023", "January 5, 2024", "Feb-24", "01.03.2024"]),
    ],
)
def test_numbers_years_and_dates_are_put_in_order(kind, cells):
    found = field([*cells[::-1], "n/a", ""])
    assert (found.kind, found.values) == (kind, cells)
    assert found.codes.tolist() == [*range(len(cells))][::-1] + [-1, -1]
    assert np.isnan(found.document_positions[-1]) and (np.diff(found.positions) > 0).all()


@pytest.mark.parametrize("cells", [["b", "a", "a"], ["01/02/2024", "02/01/2024", "02/01/2024"]])
def test_labels_and_dates_that_read_two_ways_have_no_order(cells):
    found = field(cells)
    assert not found.ordered and found.values == [cells[1], cells[0]]


def test_a_date_compares_with_a_year():
    assert position("2024-07-02") == pytest.approx(2024 + 183 / 366)
    assert position("1900") == 1900 and np.isnan(position("2024-02-30"))


def test_years_and_dates_in_file_names_become_fields():
    corpus = read_corpus(files("1789-Washington.txt", "Adams_1797.txt"))
    assert corpus.metadata["year"].to_pylist() == ["1789", "1797"]
    assert ordered_columns(corpus) == ["year"]
    corpus = read_corpus(files("notes 2024-03-01.txt", "20231130.txt"))
    assert corpus.metadata["date"].to_pylist() == ["2024-03-01", "2023-11-30"]
    assert read_corpus(files("0007.txt", "1999.txt", "5120.txt")).metadata.column_names == ["file"]


@pytest.mark.parametrize(
    ("name", "proposed"),
    [("Dr. Alice vol. 1.txt", "Dr. Alice vol. 1"), ("v1.2", "v1.2"), ("a.b.csv.gz", "a.b")],
)
def test_a_name_loses_only_its_suffix(name, proposed):
    assert corpus_name(files(name)) == proposed


@pytest.mark.parametrize(("among", "chosen"), [([], SHEET), ([SHEET], SHEET), ([SHEET], None)])
def test_a_sheet_joins_to_files_by_name_and_counts_what_is_unmatched(among, chosen):
    sources = [*files("talks/ada.txt", "talks/bo.txt", "talks/cy.txt"), *among]
    corpus = read_corpus(sources, Reading(metadata=chosen))
    assert corpus.metadata["party"].to_pylist() == ["none", "whig", ""]
    assert "1 file(s) have no row, from cy.txt" in corpus.notes[0]
    assert "1 row(s) name no file or repeat one, from row 4" in corpus.notes[0]


def test_a_sheet_that_names_no_file_is_refused():
    with pytest.raises(Refusal, match="names any of the files"):
        read_corpus(files("x.txt"), Reading(metadata=SHEET))


def dated(*dates):
    rows = "".join(f"{date},the answer that was given\n" for date in dates)
    return [Upload("survey.csv", f"when,text\n{rows}".encode())]


def test_dates_that_could_be_either_way_are_asked_about():
    corpus = read_corpus(dated("01/02/2024", "02/01/2024"))
    assert not field_of(corpus, "when").ordered
    assert "“when” could be day-first or month-first" in " ".join(corpus.notes)


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        ("day-first", ["2024-01-02 13:05:00", "2024-02-01"]),
        ("month-first", ["2024-01-02", "2024-02-01 13:05:00"]),
    ],
)
def test_the_chosen_order_settles_them_and_leaves_the_sheet_alone(order, expected):
    cells = ["01/02/2024", "2/1/24 1:05 PM", "n/a"]
    corpus = read_corpus(dated(*cells), Reading(dates=order))
    when = field_of(corpus, "when")
    assert (when.kind, when.values) == ("date", expected)
    assert corpus.sheet["when"].to_pylist() == cells
    assert corpus.reading["dates"] == order
    assert "day-first" not in " ".join(corpus.notes)


@pytest.mark.parametrize(
    "cells", [["01/02/2024", "13/02/2024"], ["01/01/2024", "02/02/2024"], ["1-2-30 Ginza", "Ueno"]]
)
@pytest.mark.parametrize("order", [None, "month-first"])
def test_cells_that_leave_no_doubt_stay_as_they_are(cells, order):
    corpus = read_corpus(dated(*cells), Reading(dates=order))
    assert corpus.metadata["when"].to_pylist() == cells
    assert "day-first" not in " ".join(corpus.notes)
