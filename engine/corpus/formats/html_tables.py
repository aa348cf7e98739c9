"""The tables of a web page, which is what many systems export under the name .xls."""

from typing import Any

from lexiscope.engine.corpus.formats.rows import MAX_CELLS, MAX_COLUMNS, Numbered, Sheet, has_text
from lexiscope.engine.errors import Refusal


def html_sheets(text: bytes) -> list[Sheet]:
    import lxml.html

    parser = lxml.html.HTMLParser(encoding="utf-8", huge_tree=True)
    page = lxml.html.document_fromstring(text + b"<p>", parser)  # lxml refuses an empty page
    for element in page.iter("br", "p", "div", "li"):
        element.tail = " " + (element.tail or "")
    tables = page.xpath("//table[not(ancestor::table)]")
    sheets = [Sheet(f"Table {number}", _grid(table)) for number, table in enumerate(tables, 1)]
    if not any(sheet.grid for sheet in sheets):
        raise Refusal(
            "is a web page or XML with no HTML table in it, not a workbook. "
            "Open it in a spreadsheet and save it as .xlsx."
        )
    return sheets


def _grid(table: Any) -> list[Numbered]:
    rows: list[list[str]] = []
    spanning: dict[int, tuple[int, str]] = {}  # by column: the last row of a tall cell, its text
    width = 0
    for number, row in enumerate(table.xpath("tr | */tr")):
        spanning = {column: span for column, span in spanning.items() if span[0] >= number}
        cells = {column: text for column, (_, text) in spanning.items()}
        column = 0
        for cell in row.xpath("td | th"):
            while column in cells:
                column += 1
            cells[column] = " ".join(cell.text_content().split())
            spanning[column] = number + _span(cell, "rowspan") - 1, cells[column]
            column += _span(cell, "colspan")
        width = max(width, max(cells, default=0) + 1)
        if width > MAX_COLUMNS or width * number > MAX_CELLS:
            raise Refusal(f"has a table past {MAX_COLUMNS:,} columns or {MAX_CELLS:,} cells.")
        rows.append([cells.get(column, "") for column in range(width)])
    padded = (row + [""] * (width - len(row)) for row in rows)
    return [(number, row) for number, row in enumerate(padded, 1) if has_text(row)]


def _span(cell: Any, attribute: str) -> int:
    span = cell.get(attribute, "").strip()[:6]
    return max(1, int(span)) if span.isdecimal() else 1
