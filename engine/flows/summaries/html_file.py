"""A summary as one HTML file with no script, so that it opens anywhere and prints as it shows."""

from html import escape
from typing import TYPE_CHECKING

from lexiscope.engine.analysis.summaries.cross_tables import CrossTable
from lexiscope.engine.analysis.summaries.groups import Group

if TYPE_CHECKING:
    from lexiscope.engine.flows.summaries.summary import Summary

PRINTED_COLUMNS = 12  # a wider cross-table goes on below, so that it fits the paper
DEEPEST_SHADE = 0.45
QUOTE_STYLE = """
.lx-group { margin: 0 0 1.4em; break-inside: avoid }
.lx-group h3 { display: flex; gap: 1em; justify-content: space-between; margin: 0; padding: 0;
  font-size: 1.05em; overflow-wrap: anywhere }
.lx-group small { font-size: .88em; font-weight: 400; opacity: .75; white-space: nowrap }
.lx-group p { margin: .15em 0 0; font-size: .9em; opacity: .8 }
.lx-group blockquote { margin: .45em 0 0; padding: 0 0 0 .8em; border-left: 3px solid #56b4e9;
  color: inherit; opacity: 1; white-space: pre-line; overflow-wrap: anywhere }
"""
STYLE = """
@page { margin: 16mm }
* { box-sizing: border-box; print-color-adjust: exact; -webkit-print-color-adjust: exact }
body { font: 16px/1.45 system-ui, sans-serif; color: #1c2128; background: #fff; max-width: 56rem;
  margin: 3rem auto; padding: 0 1.2rem }
h1 { font-size: 1.9em; line-height: 1.2; margin: 0 0 .4em; overflow-wrap: anywhere }
h2 { font-size: 1.25em; margin: 1.8em 0 .5em; padding-bottom: .2em; break-after: avoid;
  border-bottom: 2px solid #0072b2 }
.lead { font-size: 1.15em; margin: 0 }
.note { color: #57606a; font-size: .9em; margin: .3em 0 .8em; break-after: avoid }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums }
tr { break-inside: avoid }
th, td { padding: .3em .5em; border-bottom: 1px solid #e1e4e8; text-align: right }
th { font-weight: 400; overflow-wrap: break-word }
th:first-child { text-align: left; padding-left: 0; min-width: 9em; overflow-wrap: anywhere }
thead th { color: #57606a; font-size: .9em; font-weight: 600; vertical-align: bottom }
.total > * { font-weight: 600; border-top: 1px solid #8a8f98; border-bottom: 0 }
.chart { width: 42% }
.bar { height: 1em; min-width: 1px; background: #0072b2; border-radius: 0 2px 2px 0 }
.leftover { background: #8a8f98 }
.cross { overflow-x: auto; margin-bottom: 1em; font-size: .88em; break-inside: avoid }
.cross small { display: block; font-size: .8em; line-height: 1.1; color: #3d444d }
.cross td, .cross th + th { text-align: center; padding: .2em .3em }
@media print { body { font-size: 10pt; max-width: none; margin: 0; padding: 0 }
  .cross { overflow: visible } }
"""


def summary_html(summary: "Summary") -> str:
    title = escape(summary.title)
    parts = [
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{title}</title><style>{STYLE}{QUOTE_STYLE}</style></head><body>",
        f'<h1>{title}</h1><p class="lead">{escape(summary.summary)}</p>',
        f"<h2>Texts in each {summary.noun}</h2>{_sizes(summary)}",
    ]
    if summary.cross:
        parts.append(_cross_section(summary, summary.cross))
    if any(group.quotes or group.parts for group in summary.groups):
        parts.append(f"<h2>In their own words</h2>{groups_html(summary)}")
    remarks = " ".join([*summary.remarks, "Made with Lexiscope."])
    parts.append(f'<h2>About this summary</h2><p class="note">{escape(remarks)}</p></body></html>')
    return "\n".join(parts)


def groups_html(summary: "Summary") -> str:
    """Each group with its parts and quotes, which `QUOTE_STYLE` lays out."""
    total = summary.total
    return "\n".join(_group(group, total) for group in summary.groups)


def _group(group: Group, total: int) -> str:
    size = f"{group.count:,} · {group.count / total:.1%}"
    lines = [f"<h3>{_text(group.name)} <small>{size}</small></h3>"]
    if group.parts:
        parts = [f"{_text(name)}&nbsp;({count:,})" for name, count in group.parts.items()]
        lines.append(f"<p>{' · '.join(parts)}</p>")
    for row, quote in zip(group.rows, group.quotes, strict=True):
        lines.append(f"<blockquote>{_text(quote)} <small>row {row}</small></blockquote>")
    return f'<section class="lx-group">{"".join(lines)}</section>'


def _sizes(summary: "Summary") -> str:
    """A table that is also the bar chart."""
    total = summary.total
    largest = max(group.count for group in summary.groups)
    rows = []
    for group in summary.groups:
        kind = "bar leftover" if group.is_leftover else "bar"
        bar = f'<div class="{kind}" style="width:{group.count / largest:.1%}"></div>'
        cells = f"<td>{group.count:,}</td><td>{group.count / total:.1%}</td>"
        rows.append(f'<tr><th>{_text(group.name)}</th>{cells}<td class="chart">{bar}</td></tr>')
    rows.append(f'<tr class="total"><th>Total</th><td>{total:,}</td><td>100%</td><td></td></tr>')
    return _table([summary.noun.title(), "Texts", "Share", ""], rows)


def _cross_section(summary: "Summary", cross: CrossTable) -> str:
    note = f"The number of texts, and their share of the column. {cross.note}"
    tables = []
    for start in range(0, len(cross.headings), PRINTED_COLUMNS):
        table = _cross_table(summary, cross, slice(start, start + PRINTED_COLUMNS))
        tables.append(f'<div class="cross">{table}</div>')
    heading = f'<h2>By {_text(cross.title)}</h2><p class="note">{escape(note.strip())}</p>'
    return f"<section>{heading}{''.join(tables)}</section>"


def _cross_table(summary: "Summary", cross: CrossTable, columns: slice) -> str:
    counts = cross.counts[:, columns]
    shares = cross.shares[:, columns]
    shades = cross.shades[:, columns] * DEEPEST_SHADE
    rows = []
    for row, group in enumerate(summary.groups):
        cells = ""
        for count, share, shade in zip(counts[row], shares[row], shades[row], strict=True):
            colour = f"background:rgba(0,114,178,{shade:.2f})"
            cells += f'<td style="{colour}">{count:,}<small>{share:.0%}</small></td>'
        rows.append(f"<tr><th>{_text(group.name)}</th>{cells}</tr>")
    totals = "".join(f"<td>{total:,}</td>" for total in counts.sum(axis=0))
    rows.append(f'<tr class="total"><th>Total</th>{totals}</tr>')
    return _table([summary.noun.title(), *cross.headings[columns]], rows)


def _table(headings: list[str], rows: list[str]) -> str:
    head = "".join(f"<th>{_text(heading)}</th>" for heading in headings)
    return f"<table><thead><tr>{head}</tr></thead><tbody>{''.join(rows)}</tbody></table>"


def _text(text: str) -> str:
    """Users' text, in its own direction of writing."""
    return f"<bdi>{escape(text)}</bdi>"
