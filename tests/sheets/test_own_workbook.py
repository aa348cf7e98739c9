import datetime
import io
import re
from dataclasses import replace

import pytest
from lxml import etree

from lexiscope.engine.errors import Refusal
from lexiscope.engine.sheets.added_columns import Filled
from lexiscope.engine.sheets.own_file import offered_suffixes, save_own_file
from tests.corpus_files import zipped
from tests.sheet_files import (
    DAY,
    analysts_workbook,
    converted,
    first_words,
    given_back,
    made,
    parts,
    read,
    values,
)

SHEET = "xl/worksheets/sheet1.xml"
TABLE = "xl/tables/table1.xml"
EVERY_SHEET_AS_SHOWN = (
    "csv:Text - txt - csv (StarCalc):44,34,76,1,,0,false,true,true,false,false,-1"
)
ODD = ["=1+1", " <b>&amp;\"'</b> ", "_x0041_ \x07", "1.10", "שלום\n😀"]


def simple(fill=lambda book, sheet: None):
    def whole(book, sheet):
        for row, cells in enumerate([["id", "text"], [1, "late parcel"], [2, "rude staff"]]):
            sheet.write_row(row, 0, cells)
        fill(book, sheet)

    return made(whole)


def back(data, name="in.xlsx", columns=None, **options):
    out, notes = given_back(read(name, data, **options), "xlsx", columns)
    for part, content in parts(out).items():
        if part.endswith((".xml", ".rels")):
            etree.fromstring(content)
    return out, notes


def changed(data, part, change):
    return zipped(parts(data) | {part: change(parts(data)[part])})


def elements(data, part, name):
    return [dict(each.attrib) for each in etree.fromstring(parts(data)[part]).iter(f"{{*}}{name}")]


def test_only_the_sheet_and_its_table_change_and_they_keep_all_they_had():
    data = analysts_workbook()
    out, notes = back(data)
    before, after = parts(data), parts(out)
    assert notes == [] and list(after) == list(before)
    assert {name for name in before if before[name] != after[name]} == {SHEET, TABLE}
    cells = re.compile(rb"<c [^>]*?(?:/>|>.*?</c>)")
    assert set(cells.findall(before[SHEET])) < set(cells.findall(after[SHEET]))
    assert after[SHEET].partition(b"</sheetData>")[2] == before[SHEET].partition(b"</sheetData>")[2]
    assert values(out)[2:] == [
        ["zip", "text", "day", "cost", "double", "theme", "score"],
        [501, "late parcel", DAY, 12.5, 1002, "late", 0.5],
        [""] * 7,
        [501, "", DAY, "n/a", 1002, "", ""],
        [501, "rude staff", DAY, 3, 1002, "rude", 0.5],
    ]
    styles = {cell["r"]: cell.get("s") for cell in elements(out, SHEET, "c")}
    assert styles["F3"] == styles["G3"] == styles["E3"] is not None
    assert elements(out, TABLE, "table")[0]["ref"] == "A3:G7"
    assert elements(out, TABLE, "autoFilter") == [{"ref": "A3:G7"}]
    assert elements(out, TABLE, "tableColumns") == [{"count": "7"}]
    assert elements(out, TABLE, "tableColumn")[-1] == {"id": "7", "name": "score"}


def test_the_chosen_sheet_gets_the_columns():
    data = analysts_workbook()
    out, _ = back(data, sheet="Last year")
    assert values(out, 1) == [["text", "sum", "theme", "score"], ["old", 15.5, "old", 0.5]]
    assert parts(out)[SHEET] == parts(data)[SHEET]


def test_added_cells_are_text_whatever_they_hold():
    data = made(lambda book, sheet: sheet.write_column(0, 0, ["text", *["some words"] * len(ODD)]))
    out, _ = back(data, columns={"=name": ODD})
    assert [row[1] for row in values(out)] == ["=name", *ODD]
    assert not elements(out, SHEET, "f")


def test_next_months_file_keeps_the_columns_that_it_has():
    once, _ = back(simple(lambda book, sheet: sheet.write_column("C1", ["Theme", "a", "b"])))
    twice, notes = back(once)
    names = ["id", "text", "Theme", "theme (2)", "score", "theme (3)", "score (2)"]
    assert values(twice)[0] == names and "“theme (3)”" in notes[0]


def test_a_filter_takes_in_the_columns_so_that_sorting_keeps_rows_whole():
    out, notes = back(simple(lambda book, sheet: sheet.autofilter("A1:B3")))
    assert elements(out, SHEET, "autoFilter") == [{"ref": "A1:D3"}] and notes == []
    assert b">Data!$A$1:$D$3<" in parts(out)["xl/workbook.xml"]


def test_columns_go_past_notes_and_merged_cells_and_say_that_the_filter_misses_them():
    def fill(book, sheet):
        sheet.autofilter("A1:B3")
        sheet.merge_range("D2:E2", "check this")

    out, notes = back(simple(fill), text_column="text")
    assert values(out)[1] == [1, "late parcel", "", "check this", "", "late", 0.5]
    assert "from F on, are outside the sheet's filter" in notes[0]


def test_empty_formatted_cells_and_hidden_columns_make_way():
    def fill(book, sheet):
        sheet.write_row("C2", [None] * 4, book.add_format({"border": 1}))
        sheet.set_column("B:XFD", 30, None, {"hidden": True})

    out, _ = back(simple(fill))
    places = [cell["r"] for cell in elements(out, SHEET, "c") if cell["r"].endswith("2")]
    assert places == ["A2", "B2", "C2", "D2", "E2", "F2"] and values(out)[1][2] == "late"
    columns = [(each["min"], each["max"], "hidden" in each) for each in elements(out, SHEET, "col")]
    assert columns == [("2", "2", True), ("3", "3", False), ("4", "4", False), ("5", "16384", True)]


def test_a_row_with_no_text_gets_its_filler_but_a_tables_totals_do_not():
    def fill(book, sheet):
        columns = [{"header": "id", "total_string": "Total"}, {"header": "text"}]
        rows = [[1, "late parcel"], [2, ""]]
        sheet.add_table("A1:B4", {"columns": columns, "data": rows, "total_row": True})

    columns = {"confidence": Filled([0.5])}
    out, notes = back(made(fill), columns=columns)
    assert [row[2] for row in values(out)] == ["confidence", 0.5, 0, ""] and notes == []
    assert elements(out, TABLE, "table")[0]["ref"] == "A1:C4"
    assert b"\r\n2,,0.0\r\n" in given_back(read("in.xlsx", made(fill)), "csv", columns)[0]


def test_a_chart_over_the_columns_is_mentioned():
    def fill(book, sheet):
        chart = book.add_chart({"type": "bar"})
        chart.add_series({"values": "=Data!$A$2:$A$3"})
        sheet.insert_chart("D2", chart)

    assert "lies over the added columns, which start at C" in back(simple(fill))[1][0]


@pytest.mark.parametrize(
    "change",
    [
        lambda xml: re.sub(rb' r="\w+"', b"", xml),
        lambda xml: re.sub(rb"<(/?)(?=\w)", rb"<\1x:", xml).replace(b"xmlns=", b"xmlns:x="),
        lambda xml: re.sub(rb"(<row|<c |</row)", rb"\n  <!-- <row> -->\1", xml),
        lambda xml: xml.replace(b'"', b"'"),
    ],
    ids=["no references", "a prefix", "indented", "single quotes"],
)
def test_other_programs_ways_of_writing_xml(change):
    out, notes = back(changed(simple(), SHEET, change))
    assert values(out)[2] == [2, "rude staff", "rude", 0.5] and notes == []


def test_macros_stay_in_an_xlsm_and_are_named_when_they_cannot(tmp_path):
    project = io.BytesIO(b"synthetic")
    corpus = read("in.xlsm", simple(lambda book, _: book.add_vba_project(project, is_stream=True)))
    assert offered_suffixes(corpus) == ["xlsm", "csv"]
    assert save_own_file(corpus, first_words(corpus), tmp_path / "out.xlsm") == []
    assert parts((tmp_path / "out.xlsm").read_bytes())["xl/vbaProject.bin"] == b"synthetic"
    out, notes = given_back(corpus, "xlsx")
    assert "macros were left out" in notes[0] and "xl/vbaProject.bin" not in parts(out)
    assert b"macroEnabled" not in parts(out)["[Content_Types].xml"]
    assert b"vbaProject" not in parts(out)["xl/_rels/workbook.xml.rels"]


@pytest.mark.parametrize("name", ["out.xls", "out.ods", "out.xlsm", "out.json"])
def test_a_format_that_is_not_written_is_refused_by_name(tmp_path, name):
    corpus = read("in.xlsx", simple())
    with pytest.raises(Refusal, match=r"does not write .* End the name in \.xlsx or \.csv"):
        save_own_file(corpus, first_words(corpus), tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_a_workbook_as_csv_has_its_values_and_says_what_it_lacks():
    out, notes = given_back(read("in.xlsx", analysts_workbook()), "csv")
    assert out.decode().splitlines()[1:3] == [
        "00501,late parcel,2024-01-31,12.5,1002,late,0.5",
        "00501,,2024-01-31,n/a,1002,,",
    ]
    assert "values in sheet Data" in notes[0]


@pytest.mark.parametrize(
    ("lost", "reason"),
    [
        ({"file_bytes": None}, "over 50 MB"),
        (
            {"file_bytes": None, "sheet_rows": None, "dialect": {}, "reading": {}},
            "without its file",
        ),
    ],
)
def test_without_the_file_a_new_table_comes_and_says_why(lost, reason):
    out, notes = given_back(replace(read("in.xlsx", simple()), **lost), "xlsx")
    assert values(out)[2] == [2, "rude staff", "rude", 0.5] and reason in notes[0]


def test_an_ods_comes_back_as_an_xlsx_of_its_values():
    names = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )

    def cell(text, kind="string", value=""):
        typed = f'office:value-type="{kind}" {value}'
        return f"<table:table-cell {typed}><text:p>{text}</text:p></table:table-cell>"

    rows = [
        "<table:table-cell/>",
        cell("zip") + cell("text") + cell("at"),
        cell("00501", "float", 'office:value="501"')
        + cell("late parcel")
        + cell("9:05", "time", 'office:time-value="PT09H05M00S"'),
    ]
    body = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    table = f'<table:table table:name="May/June">{body}</table:table>'
    files = {
        "mimetype": b"application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": b"<manifest/>",
        "content.xml": f"<office:document-content {names}>{table}</office:document-content>",
    }
    out, notes = back(zipped(files), "in.ods")
    assert values(out)[2] == [501, "late parcel", datetime.time(9, 5), "late", 0.5]
    assert read("out.xlsx", out).metadata["zip"].to_pylist() == ["00501"]
    assert "does not write ODS" in notes[0]


@pytest.mark.slow
def test_libreoffice_shows_the_same_workbook_with_the_columns(tmp_path):
    out, _ = back(analysts_workbook(), columns={"theme": ["=1+1", "1.10"]})
    (tmp_path / "out.xlsx").write_bytes(out)
    folder = converted(tmp_path / "out.xlsx", EVERY_SHEET_AS_SHOWN)
    lines = (folder / "out-Data.csv").read_text().splitlines()
    assert [line.rstrip(",") for line in lines[:7]] == [
        '"Complaints, January"',
        "",
        "zip,text,day,cost,double,theme",
        "00501,late parcel,31/1/24,$12.50,1002,=1+1",
        "",
        "00501,,31/1/24,n/a,1002",
        "00501,rude staff,31/1/24,$3.00,1002,1.10",
    ]
    assert (folder / "out-Last year.csv").read_text().splitlines() == ["text,sum", "old,15.5"]
    content = (converted(tmp_path / "out.xlsx", "fods") / "out.fods").read_text()
    for kept in ["Rang back", "<chart:chart", "<draw:image", "of:=[.A4]*2", "Data.A3:Data.F7"]:
        assert kept in content


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_what_libreoffice_saves_comes_back_with_every_sheet(tmp_path, kind):
    (tmp_path / "in.xlsx").write_bytes(analysts_workbook())
    data = (converted(tmp_path / "in.xlsx", kind) / f"in.{kind}").read_bytes()
    out, notes = back(data, f"in.{kind}")
    assert values(out)[6][:7] == [501, "rude staff", DAY, 3, 1002, "rude", 0.5]
    assert values(out, 1)[1] == ["old", 15.5] and len(notes) == (kind != "xlsx")
