"""Groups and periods as a sheet's owner counts them, and trends in a few files."""

import pandas as pd

import lexiscope as lx
from lexiscope.engine.analysis.groups.concordance import document_name
from lexiscope.engine.analysis.summaries.groups import Sorting
from lexiscope.engine.flows.summaries.summary import summarise


def march():
    days = [f"2026-03-{day:02}" for day in range(1, 32)]  # the 2nd is a Monday
    regions = ["North"] * 20 + ["north "] * 3 + ["South"] * 8
    sheet = pd.DataFrame({"text": "lost card", "day": days, "region": regions})
    return lx.from_texts(sheet, text_column="text")


def cross(column):
    sorting = Sorting("theme", ["Cards"] * 31, [0.0] * 31)
    found = summarise(march()._corpus, sorting, column, 0).cross
    return dict(zip(found.headings, found.counts[0].tolist(), strict=True))


def test_weeks_run_from_monday_in_trends_and_in_a_months_cross_table():
    table = lx.trend(march(), ["card"], periods=6).table
    assert table["period"][1] == "2026-03-02 to 2026-03-08"
    weeks = cross("day")
    assert list(weeks.values()) == table["texts"].tolist() == [1, 7, 7, 7, 7, 2]
    assert list(weeks)[:2] == ["1 Mar 2026", "2–8 Mar 2026"] and "30–31 Mar 2026" in weeks


def test_a_label_in_another_case_is_the_same_group():
    assert cross("region") == {"North": 23, "South": 8}


def test_hits_and_quotes_have_the_sheets_own_row(tmp_path):
    (tmp_path / "sheet.csv").write_text("id,text\n1,\n2,red wine\n3,cold beer\n")
    corpus = lx.read(tmp_path / "sheet.csv", text_column="text")
    assert lx.concordance(corpus, "beer").table["row"].tolist() == [4]
    assert document_name(corpus._corpus, 1) == "row 4"


def years(folder, suffix, count=4):
    """Steam grows from file to file, and the hero is in the last alone."""
    for number in range(count):
        hero = "hero" if number == count - 1 else "rain"
        line = " ".join(["the"] * (20 - number) + ["steam"] * (1 + number) + [hero])
        header = "text\n" if suffix == "csv" else ""
        (folder / f"{1900 + number}.{suffix}").write_text(header + f"{line}\n" * 100)
    return lx.read(folder, unit="row" if suffix == "csv" else "line")


def test_a_change_that_rests_on_one_of_a_few_books_does_not_count(tmp_path):
    books = years(tmp_path, "txt")
    for by in ("year", "place in the corpus"):
        trend = lx.trend(books, ["steam", "hero"], by=by, periods=4)
        assert trend.changed == ["steam"] and "Resting on one file: “hero”" in trend.notes[0]


def test_the_rows_of_a_few_sheets_are_texts_of_their_own(tmp_path):
    assert lx.trend(years(tmp_path, "csv"), ["hero"]).changed == ["hero"]


def test_two_books_open_on_one_against_the_other_with_a_caution(tmp_path):
    found = lx.keywords(years(tmp_path, "txt", 2))
    assert "tell these files apart" in " ".join(found.notes)


def test_many_files_are_the_units_without_dates_too(tmp_path):
    trend = lx.trend(years(tmp_path, "txt", 12), ["hero"], by="place in the corpus", periods=2)
    assert trend.settings["unit"] == "file" and not trend.changed
