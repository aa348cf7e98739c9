import datetime
from argparse import ArgumentParser
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pytest
from lxml import html

from lexiscope.engine.commands.outputs import add_output_options, check_outputs, write_outputs
from lexiscope.engine.corpus.corpus import Corpus, from_texts
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows.sorted_rows import SortedRows, Sorting
from lexiscope.engine.flows.summaries.summary import summarise, summary_bytes
from lexiscope.engine.workspace.records import read_record, write_record
from tests.sheet_files import converted, made, parts, read, values

SHEET = b"""Survey

day,region,text
2024-01-31 23:59:59,north,late parcel
2024-02-01,south,Late  parcel
2024-02-29,south,
2024-03-01,,slow van
n/a,north,<script>alert(1)</script>
2023-12-31,north,who knows
2023-12-01,north,no idea at all
"""
LABELS = ["Delivery", "Delivery", "Delivery", "=<b>Code", "Other", "Other"]
SORTING = Sorting(
    "theme",
    LABELS,
    np.array([0.8, 0.9, 0.1, 1, 0.2, 0.3]),
    finer=["Late", "Late", "Slow", "Code", "", ""],
    leftovers=("Other",),
)


@dataclass(frozen=True)
class Sorted(SortedRows):
    corpus: Corpus
    columns: dict
    sorting: Sorting


@pytest.fixture(scope="module")
def result():
    return Sorted(read("survey.csv", SHEET, text_column="text"), {"theme": LABELS}, SORTING)


def crossed(cells):
    corpus = from_texts(["text"] * len(cells), metadata={"by": cells})
    return summarise(corpus, Sorting("theme", ["A"] * len(cells), np.ones(len(cells))), "by").cross


def test_groups_go_by_size_with_leftovers_last_and_quote_different_texts_by_row(result):
    summary = result.summarise(quotes=2)
    assert summary.table.to_numpy().tolist() == [
        ["Delivery", 3, 3 / 6],
        ["=<b>Code", 1, 1 / 6],
        ["Other", 2, 2 / 6],
    ]
    assert summary.quotes["row"].tolist() == [5, 7, 8, 10, 9]
    assert summary.quotes["quote"].tolist()[:2] == ["Late  parcel", "slow van"]
    assert [group.parts for group in summary.groups] == [{"Late": 2, "Slow": 1}, {}, {}]
    assert summary.summary == (
        "4 of 6 texts fall into 2 themes. The largest is “Delivery”, with 3 (50.0%)."
    )
    assert "1 row(s) with no text are not counted." in summary.remarks
    assert summary.figure.data[0].x == (3, 1, 2)


def test_every_text_is_in_the_cross_table_by_month_or_by_column(result):
    months = result.summarise("month").cross_table
    assert list(months) == ["theme", "Dec 2023", "Jan 2024", "Feb 2024", "Mar 2024", "No date"]
    assert months.iloc[:, 1:].to_numpy().tolist() == [
        [0, 1, 1, 1, 0],
        [0, 0, 0, 0, 1],
        [2, 0, 0, 0, 0],
    ]
    regions = result.summarise("Region").cross_table
    assert regions.iloc[0].to_dict() == {"theme": "Delivery", "north": 1, "south": 1, "Blank": 1}
    assert result.summarise("").cross is None


def test_months_agree_with_pandas_on_every_day_of_three_years():
    days = pd.Series(pd.date_range("2023-01-01", "2025-12-31"))
    expected = days.dt.strftime("%b %Y").value_counts(sort=False)
    cross = crossed(days.dt.strftime("%Y-%m-%d").tolist())
    assert cross.headings == list(expected.index) and cross.counts[0].tolist() == list(expected)


def test_many_values_are_gathered_and_none_is_lost():
    ranges = crossed([str(number) for number in range(100)])
    assert ranges.headings[:2] == ["0 to 19", "20 to 39"] and ranges.counts.tolist() == [[20] * 5]
    names = crossed([f"name {number}" for number in range(50)])
    assert names.headings[-1] == "All others" and names.counts[0, -1] == 15 and "15" in names.note
    years = crossed([f"{2020 + month // 12}-{1 + month % 12:02}-01" for month in range(40)])
    assert years.title == "year of by" and years.counts.tolist() == [[12, 12, 12, 4]]
    assert crossed(["March", "March", "January"]).headings == ["January", "March"]


def test_a_workbooks_dates_have_months_although_their_text_does_not_tell():
    def fill(book, sheet):
        sheet.write_column("A1", ["text", "late parcel", "rude staff"])
        days = ["day", datetime.date(2024, 2, 1), datetime.date(2024, 3, 1)]
        sheet.write_column("B1", days, book.add_format({"num_format": "dd/mm/yy"}))

    sorting = Sorting("category", ["A", ""], np.ones(2))
    summary = summarise(read("in.xlsx", made(fill)), sorting, "month")
    assert summary.cross.headings == ["Feb 2024", "Mar 2024"]
    assert summary.table["category"].tolist() == ["A", "No category"]


def test_the_column_of_labels_is_not_proposed_for_the_cross_table():
    labels = ["a", "b"] * 4
    columns = {"id": list("12345678"), "kind": labels, "shop": ["x"] * 4 + ["y"] * 4}
    corpus = from_texts(["text"] * 8, metadata=columns)
    assert summarise(corpus, Sorting("category", labels, np.ones(8))).settings["by"] == "shop"


def test_the_html_stands_alone_and_users_text_stays_text(result):
    page = html.fromstring(summary_bytes(result.summarise(), "html"))
    assert not page.xpath("//script | //b | //*[@src or @href]")
    assert page.findtext(".//h1") == "Themes in survey.csv"
    quotes = [quote.text_content() for quote in page.iter("blockquote")]
    assert "<script>alert(1)</script> row 8" in quotes
    rows = [[cell.text_content() for cell in row] for row in page.iter("tr")]
    assert ["=<b>Code", "1", "16.7%", ""] in rows and ["Total", "2", "1", "1", "1", "1"] in rows


def test_the_workbook_has_the_same_numbers_a_chart_and_no_formula(result):
    data = summary_bytes(result.summarise("region"), "xlsx")
    assert [row[:2] for row in values(data)[4:8]] == [
        ["Delivery", 3],
        ["=<b>Code", 1],
        ["Other", 2],
        ["Total", 6],
    ]
    assert values(data, 1)[4] == ["Delivery", 1, 1, 1]
    assert values(data, 2)[4][:3] == ["Delivery", "Late", 2]
    assert values(data, 3)[4] == ["Delivery", "Late  parcel", 5]
    sheets = [xml for name, xml in parts(data).items() if "worksheets/" in name]
    assert "xl/charts/chart1.xml" in parts(data) and not any(b"<f>" in xml for xml in sheets)


def test_a_very_long_text_is_quoted_last_and_whole():
    texts = ["long " * 8000 + "end", "short"]
    summary = summarise(from_texts(texts), Sorting("theme", ["A", "A"], np.array([1.0, 0])))
    assert summary.quotes["quote"].tolist() == texts[::-1]
    pieces = [row[1] for row in values(summary_bytes(summary, "xlsx"), 1)[5:]]
    assert "".join(pieces) == texts[0]


def test_a_worker_can_store_it(result, tmp_path):
    write_record(result.summarise(), tmp_path)
    again = read_record(tmp_path, lasting_only=False)
    assert summary_bytes(again, "html") == summary_bytes(result.summarise(), "html")


@pytest.mark.parametrize("options", [{"by": 3}, {"by": "nope"}, {"quotes": -1}, {"quotes": "2"}])
def test_bad_arguments_are_refused(result, options):
    with pytest.raises(Refusal, match="by|quotes"):
        result.summarise(**options)


def test_a_command_checks_its_outputs_first_and_writes_both(result, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    parser = ArgumentParser()
    add_output_options(parser)
    for flags, reason in [
        ("--out x.xls", "does not write .xls"),
        ("--out x.csv --by region", "goes with --summary"),
        ("--out x.xlsx --summary x.xlsx", "already in use"),
        ("--out x.csv --summary s.pdf", ".html or .xlsx"),
        ("--out x.csv --summary s.html --by shop", "one of: day, region"),
    ]:
        with pytest.raises(Refusal, match=reason):
            check_outputs(parser.parse_args(flags.split()), [], result.corpus)
    write_outputs(result, parser.parse_args(["--out=x.csv", "--summary=s.html", "--by=region"]))
    assert (tmp_path / "x.csv").read_text().startswith("Survey\n\nday,region,text,theme\n")
    assert "By <bdi>region" in (tmp_path / "s.html").read_text(encoding="utf-8")


@pytest.mark.slow
def test_libreoffice_opens_the_workbook_with_its_chart(result, tmp_path):
    result.summarise().to_file(tmp_path / "s.xlsx")
    content = (converted(tmp_path / "s.xlsx", "fods") / "s.fods").read_text()
    assert "<chart:chart" in content and "50.0%" in content and "table:formula" not in content
