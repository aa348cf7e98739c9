"""A summary as an Excel workbook, with a chart of Excel's own, set up for printing."""

import io
from typing import TYPE_CHECKING, Any

from lexiscope.engine.analysis.summaries.cross_tables import CrossTable
from lexiscope.engine.tables import write_cell

if TYPE_CHECKING:
    from lexiscope.engine.flows.summaries.summary import Summary

BLUE = "#0072B2"
GREY = "#8A8F98"
HEADER_ROW = 3  # from 0: a title, a sentence and a blank row come first
NAME_WIDTH = 44
QUOTE_WIDTH = 90
LINE_HEIGHT = 15
TALLEST_ROW = 409
LONGEST_PIECE = 2000
MOST_BARS = 40
HEADER = {"bold": True, "font_color": "white", "bg_color": BLUE, "text_wrap": True}
STYLES: dict[str, dict[str, Any]] = {
    "title": {"bold": True, "font_size": 16},
    "header": HEADER,
    "number header": HEADER | {"align": "right"},
    "text": {"text_wrap": True, "valign": "top"},
    "count": {"num_format": "#,##0", "valign": "top"},
    "share": {"num_format": "0.0%", "valign": "top"},
    "row": {"valign": "top"},
    "total": {"bold": True, "top": 1, "num_format": "#,##0"},
    "total share": {"bold": True, "top": 1, "num_format": "0.0%"},
}


def summary_workbook(summary: "Summary") -> bytes:
    import xlsxwriter

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        writer = _Writer(book, summary)
        writer.sizes()
        if summary.cross:
            writer.cross_table(summary.cross)
        if any(group.parts for group in summary.groups):
            writer.parts()
        if any(group.quotes for group in summary.groups):
            writer.quotes()
    return file.getvalue()


class _Writer:
    def __init__(self, book: Any, summary: "Summary") -> None:
        self._book = book
        self._summary = summary
        self._styles = {name: book.add_format(style) for name, style in STYLES.items()}

    def sizes(self) -> None:
        summary = self._summary
        total = summary.total
        columns = [("Texts", "count"), ("Share", "share")]
        rows = [[group.name, group.count, group.count / total] for group in summary.groups]
        sheet = self._sheet("Summary", summary.title, summary.summary, columns, rows)
        end = HEADER_ROW + len(rows) + 1
        sheet.write_row(end, 0, ["Total", total], self._styles["total"])
        sheet.write_number(end, 2, 1, self._styles["total share"])
        sheet.insert_chart(HEADER_ROW, 4, self._chart())
        if summary.remarks:
            sheet.merge_range(end + 2, 0, end + 2, 2, "")
            remarks = " ".join(summary.remarks)
            sheet.set_row(end + 2, _height(remarks, NAME_WIDTH + 20))
            write_cell(sheet, end + 2, 0, remarks, self._styles["text"])

    def cross_table(self, cross: CrossTable) -> None:
        names = [group.name for group in self._summary.groups]
        rows = [[name, *counts] for name, counts in zip(names, cross.counts.tolist(), strict=True)]
        columns = [(heading, "count") for heading in cross.headings]
        sentence = f"The number of texts. Shades compare cells within a column. {cross.note}"
        sheet = self._sheet("Cross-table", f"By {cross.title}", sentence.strip(), columns, rows)
        last = HEADER_ROW + len(rows)
        totals = ["Total", *cross.counts.sum(axis=0).tolist()]
        sheet.write_row(last + 1, 0, totals, self._styles["total"])
        shades = {"type": "2_color_scale", "min_color": "#FFFFFF", "max_color": "#8CBFDC"}
        for column in range(1, len(columns) + 1):
            sheet.conditional_format(HEADER_ROW + 1, column, last, column, shades)
        sheet.freeze_panes(HEADER_ROW + 1, 1)

    def parts(self) -> None:
        summary = self._summary
        total = summary.total
        rows = []
        for group in summary.groups:
            rows += [[group.name, name, n, n / total] for name, n in group.parts.items()]
        columns = [(f"Sub{summary.noun}", "text"), ("Texts", "count"), ("Share", "share")]
        title = f"Within each {summary.noun}"
        sheet = self._sheet("In detail", title, "Shares are of all texts.", columns, rows)
        sheet.set_column(1, 1, NAME_WIDTH)

    def quotes(self) -> None:
        """A text too long for the tallest row goes on in the rows below."""
        rows: list[list[Any]] = []
        for group in self._summary.groups:
            for row, quote in zip(group.rows, group.quotes, strict=True):
                for start in range(0, len(quote), LONGEST_PIECE):
                    rows.append([group.name, quote[start : start + LONGEST_PIECE], row])
        sentence = "Typical texts, whole, with their rows in the sheet."
        columns = [("Quote", "text"), ("Row", "row")]
        sheet = self._sheet("Quotes", "In their own words", sentence, columns, rows)
        sheet.set_column(1, 1, QUOTE_WIDTH)
        for place, (name, quote, _) in enumerate(rows, HEADER_ROW + 1):
            sheet.set_row(place, max(_height(name, NAME_WIDTH), _height(quote, QUOTE_WIDTH)))

    def _sheet(
        self, name: str, title: str, sentence: str, columns: list[tuple[str, str]], rows: Any
    ) -> Any:
        """A titled table. `columns` are the headings and styles of all but the groups' names."""
        sheet = self._book.add_worksheet(name)
        sheet.hide_gridlines(2)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)
        sheet.repeat_rows(HEADER_ROW)
        sheet.set_column(0, 0, NAME_WIDTH)
        sheet.set_column(1, len(columns), 11)
        write_cell(sheet, 0, 0, title, self._styles["title"])
        write_cell(sheet, 1, 0, sentence)
        columns = [(self._summary.noun.title(), "text"), *columns]
        for column, (heading, style) in enumerate(columns):
            header = "header" if style == "text" else "number header"
            write_cell(sheet, HEADER_ROW, column, heading, self._styles[header])
            for row, cells in enumerate(rows, HEADER_ROW + 1):
                write_cell(sheet, row, column, cells[column], self._styles[style])
        for row, cells in enumerate(rows, HEADER_ROW + 1):
            sheet.set_row(row, _height(cells[0], NAME_WIDTH))
        return sheet

    def _chart(self) -> Any:
        groups = self._summary.groups[:MOST_BARS]
        first = HEADER_ROW + 1
        last = HEADER_ROW + len(groups)
        colours = [GREY if group.is_leftover else BLUE for group in groups]
        chart = self._book.add_chart({"type": "bar"})
        chart.add_series(
            {
                "categories": ["Summary", first, 0, last, 0],
                "values": ["Summary", first, 1, last, 1],
                "points": [{"fill": {"color": colour}} for colour in colours],
                "data_labels": {"value": True},
                "gap": 40,
            }
        )
        is_whole = len(groups) == len(self._summary.groups)
        chart.set_title({"none": True} if is_whole else {"name": f"The {MOST_BARS} largest"})
        chart.set_legend({"none": True})
        chart.set_y_axis({"reverse": True, "interval_unit": 1})
        chart.set_x_axis({"visible": False, "min": 0, "major_gridlines": {"visible": False}})
        chart.set_chartarea({"border": {"none": True}})
        chart.set_size({"width": 600, "height": 80 + 22 * len(groups)})
        return chart


def _height(text: str, width: int) -> int:
    """Not every spreadsheet fits a row to its text. Lines break a little short of `width`."""
    lines = sum(1 + int(len(line) / (0.85 * width)) for line in text.split("\n"))
    return min(TALLEST_ROW, LINE_HEIGHT * lines + 3)
