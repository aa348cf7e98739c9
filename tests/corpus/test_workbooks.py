import datetime
import io

import pytest
import xlsxwriter

from lexiscope.engine.corpus.formats.shown import shown
from lexiscope.engine.corpus.reading import Upload, read_table
from lexiscope.engine.corpus.sheets import row_numbers
from lexiscope.engine.errors import Refusal
from tests.corpus_files import corpus_of, texts_of, workbook, zipped

MORNING = datetime.datetime(2024, 3, 1, 9, 5, 7)
SHOWN = [
    (501, "00000", "00501"),
    (0.125, "0.0%", "12.5%"),
    (1234567890123450, "0", "1234567890123450"),
    (1234567890123450, "General", "1234567890123450"),
    (1.1, "0.00", "1.10"),
    (1.1, "General", "1.1"),
    (2.675, "0.00", "2.68"),
    (0.5, "#.##", ".5"),
    (1234.5, '"$"#,##0.00', "$1,234.50"),
    (-1234.5, "#,##0.00_);[Red](#,##0.00)", "(1,234.50)"),
    (-3, "0.0 [$€-407]", "-3.0 €"),
    (0, '0;-0;"nil"', "nil"),
    (1234567, '0.0,,"M"', "1.2M"),
    (5551234, "000-0000", "555-1234"),
    (12345, "0.00E+00", "1.23E+04"),
    (7, "@", "7"),
    (True, "General", "TRUE"),
    (MORNING, "yyyy-mm-dd h:mm:ss", "2024-03-01 9:05:07"),
    (MORNING, "ddd d mmmm yy", "Fri 1 March 24"),
    (MORNING, "dd/mm/yyyy", "01/03/2024"),
    (MORNING, 14, "2024-03-01"),
    (datetime.time(21, 5), "h:mm AM/PM", "9:05 PM"),
    (datetime.time(0, 1, 2, 250_000), 'mm:ss.00 "{s}"', "01:02.25 {s}"),
    (1.25, "[h]:mm", "30:00"),
]


def made(fill):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        fill(book, book.add_worksheet("Data"))
    return file.getvalue()


def test_a_cell_is_the_text_that_the_sheet_shows():
    def fill(book, sheet):
        sheet.write_row(2, 1, ["text", "value"])
        for row, (value, code, _) in enumerate(SHOWN, 3):
            sheet.write(row, 1, "some words")
            sheet.write(row, 2, value, book.add_format({"num_format": code}))

    corpus = corpus_of("a.xlsx", made(fill))
    assert corpus.metadata["value"].to_pylist() == [text for _, _, text in SHOWN]
    assert row_numbers(corpus)[0] == 4
    assert corpus.dialect == {"format": "xlsx", "sheet": "Data", "header_row": 3}


@pytest.mark.parametrize("code", ["# ?/?", "[>100]0;0.0", ";;;", '"', ".", "0.0E+", "[", "e+0"])
def test_an_odd_format_never_loses_the_cell(code):
    assert shown(1.5, code) and shown(MORNING, code)


def test_a_merged_label_is_in_every_row_that_it_spans():
    def fill(book, sheet):
        sheet.merge_range("A1:B2", "Stock")
        sheet.write_row("A3", ["Kind", "Description"])
        sheet.merge_range("A4:A6", "Wood")
        sheet.write_column("B4", ["oak plank", "pine beam", "ash pole", "loose nail"])

    corpus = corpus_of("a.xlsx", made(fill))
    assert corpus.metadata["Kind"].to_pylist() == ["Wood", "Wood", "Wood", ""]


def test_stray_fills_do_not_count_as_cells():
    def fill(book, sheet):
        sheet.write_column("A1", ["text", "a cat", "a dog", "an owl"])
        for cell in ("XFD1", "A7000"):
            sheet.write_blank(cell, None, book.add_format({"bg_color": "yellow"}))

    assert texts_of("a.xlsx", made(fill)) == ["a cat", "a dog", "an owl"]


def test_a_second_tab_is_counted_and_merged_only_when_asked():
    book = workbook(May=[["text"], ["a cat"], ["a dog"]], Scrap=[["text"], ["an owl"]])
    corpus = corpus_of("a.xlsx", book)
    assert corpus.texts.to_pylist() == ["a cat", "a dog"]
    assert "sheet Scrap (2 rows)" in corpus.notes[0]
    assert texts_of("a.xlsx", book, sheet="scrap") == ["an owl"]
    assert corpus_of("a.xlsx", book, sheet="*").metadata["sheet"].to_pylist() == [
        "May",
        "May",
        "Scrap",
    ]
    with pytest.raises(Refusal, match="It has: May, Scrap"):
        corpus_of("a.xlsx", book, sheet="June")


def test_a_hidden_sheet_is_named_and_can_be_chosen():
    def fill(book, sheet):
        sheet.write_column("A1", ["text", "a cat"])
        old = book.add_worksheet("Old")
        old.write_column("A1", ["text", "a very old dog"])
        old.hide()

    assert "hidden sheet Old" in corpus_of("a.xlsx", made(fill)).notes[0]
    assert texts_of("a.xlsx", made(fill), sheet="Old") == ["a very old dog"]


def test_an_opendocument_sheet_gives_its_shown_text_merges_and_repeats():
    def cell(text, more=""):
        return f"<t:table-cell {more}><x:p>{text}</x:p></t:table-cell>"

    rows = [
        ('t:number-rows-repeated="2"', '<t:table-cell t:number-columns-repeated="16384"/>'),
        ("", cell("Kind") + cell("text") + cell("code")),
        ("", cell("Wood", 't:number-rows-spanned="2"') + cell("oak<x:s/>plank") + cell("1.10")),
        ("", "<t:covered-table-cell/>" + cell("ash", 't:number-columns-repeated="2"')),
        ('t:number-rows-repeated="1048000"', "<t:table-cell/>"),
    ]
    body = "".join(f"<t:table-row {more}>{cells}</t:table-row>" for more, cells in rows)
    space = "urn:oasis:names:tc:opendocument:xmlns"
    content = (
        f'<content xmlns:t="{space}:table:1.0" xmlns:x="{space}:text:1.0">'
        f'<t:table t:name="Stock">{body}</t:table><t:table t:name="Empty"/></content>'
    )
    corpus = corpus_of("a.ods", zipped({"content.xml": content}))
    assert corpus.documents.to_pydict() == {
        "text": ["oak plank", "ash"],
        "Kind": ["Wood", "Wood"],
        "code": ["1.10", "ash"],
    }
    assert row_numbers(corpus).tolist() == [4, 5]
    with pytest.raises(Refusal, match="damaged"):
        corpus_of("a.ods", zipped({"content.xml": content[:-30]}))


def test_other_things_named_xls_are_read_or_named():
    page = (
        b"<html><table><tr><th>Kind<th>text<tr><td rowspan=2>Wood<td>oak<br>plank"
        b"<tr><td>a &lt; b</table></html>"
    )
    table = read_table(Upload("a.xls", page))
    assert table.to_pydict() == {"Kind": ["Wood", "Wood"], "text": ["oak plank", "a < b"]}
    assert texts_of("a.xls", "id\ttext\n1\ta cat") == ["a cat"]
    with pytest.raises(Refusal, match="web page"):
        corpus_of("a.xls", "<html><p>Please sign in</p></html>")
