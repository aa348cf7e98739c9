"""One page's analysis as a single HTML file that needs no network."""

import html
import json
import shlex
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from lexiscope.engine.reports.snippet import Snippet
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.workspace.people import Person

if TYPE_CHECKING:
    import pandas as pd

STYLE = """body{font:17px/1.5 system-ui,sans-serif;max-width:70rem;margin:2rem auto;padding:0 1rem}
table{border-collapse:collapse}
td,th{padding:.2rem .8rem;border-bottom:1px solid #ccc;text-align:left}
pre{background:#f3f4f6;padding:1rem;white-space:pre-wrap}"""
MAX_ROWS = 5000


@dataclass
class Report:
    """What a page shows, in order: sentences, figures as Plotly JSON, and tables.

    `commands` are argument lists that follow `lexiscope`. `vector_files` has the space to
    write to each file that they read. `words` are shown outside any table.
    """

    title: str
    blocks: dict[tuple[str, str], Any] = field(default_factory=dict)
    settings: dict[str, Any] = field(default_factory=dict)
    spaces: dict[str, Space] = field(default_factory=dict)
    commands: dict[str, list[str]] = field(default_factory=dict)
    vector_files: dict[str, Space] = field(default_factory=dict)
    words: list[str] = field(default_factory=list)
    snippet: Snippet = field(default_factory=Snippet)

    def add_sentence(self, text: str) -> None:
        self.blocks["sentence", text] = text

    def add_figure(self, name: str, spec: str) -> None:
        self.blocks["figure", name] = spec

    def add_table(self, name: str, frame: "pd.DataFrame") -> None:
        self.blocks["table", name] = frame

    def to_html(self, person: Person) -> str:
        """`person` is whose workspace the snippet reads."""
        from plotly.offline import get_plotlyjs

        title = html.escape(self.title)
        head = f'<meta charset="utf-8"><title>{title}</title><style>{STYLE}</style>'
        if any(kind == "figure" for kind, _ in self.blocks):
            head += f"<script>{get_plotlyjs()}</script>"
        parts = [f"<h1>{title}</h1>"]
        for (kind, name), content in self.blocks.items():
            parts.append(_block_html(kind, name, content))
        parts += ["<h2>Settings</h2>", self._settings_html(), self._repeating_html(person)]
        return f"<!doctype html>{head}{''.join(parts)}"

    def _settings_html(self) -> str:
        settings = dict(self.settings)
        for name, space in self.spaces.items():
            settings[name] = {"method": space.method, **space.settings}
        written = json.dumps(settings, indent=2, ensure_ascii=False, default=str)
        return f"<pre>{html.escape(written)}</pre>"

    def _repeating_html(self, person: Person) -> str:
        if not self.snippet.results:
            return ""
        code = html.escape(self.snippet.code(person))
        parts = ["<h2>To repeat it</h2>", f'<pre id="python">{code}</pre>']
        for name, space in self.vector_files.items():
            saving = html.escape(self.snippet.saving_code(person, space, name))
            parts.append(f"<p>For the command line, first write {html.escape(name)}</p>")
            parts.append(f"<pre>{saving}</pre>")
        for purpose, command in self.commands.items():
            line = shlex.join(["lexiscope", *command])
            parts.append(f"<p>{html.escape(purpose)}</p><pre>{html.escape(line)}</pre>")
        return "".join(parts)


def _block_html(kind: str, name: str, content: Any) -> str:
    import plotly.io

    heading = html.escape(name)
    if kind == "sentence":
        return f"<p>{heading}</p>"
    if kind == "figure":
        body = plotly.io.to_html(
            json.loads(content), include_plotlyjs=False, full_html=False, validate=False
        )
    else:
        body = table_html(content.head(MAX_ROWS))
        if len(content) > MAX_ROWS:
            body += f"<p>These are the first {MAX_ROWS:,} of {len(content):,} rows.</p>"
    return f'<section class="{kind}"><h2>{heading}</h2>{body}</section>'


def table_html(frame: "pd.DataFrame") -> str:
    """An HTML table in which every cell is escaped text."""

    def cell(value: Any) -> str:
        if value is None:
            return "<td></td>"
        if isinstance(value, float):
            return f'<td class="number">{value:,.{3 if abs(value) < 100 else 0}f}</td>'
        if isinstance(value, int) and not isinstance(value, bool):
            return f'<td class="number">{value:{"," if abs(value) > 9999 else ""}}</td>'
        return f'<td dir="auto">{html.escape(str(value))}</td>'

    head = "".join(
        f'<th class="{"number" if dtype.kind in "iuf" else "text"}">{html.escape(str(name))}</th>'
        for name, dtype in frame.dtypes.items()
    )
    rows = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    body = "".join(f"<tr>{''.join(map(cell, row))}</tr>" for row in rows)
    return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
