"""Ranked lists side by side, in which an entry that several lists share has one mark in all."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

import streamlit as st

from lexiscope.engine.figures.theme import COLOURS

SHAPES = "●■▲◆★✚▼"


@dataclass(frozen=True)
class Line:
    """`key` is what lists may share. `remark` goes under the text, in small type."""

    key: object
    text: str
    value: str
    remark: str = ""


@dataclass(frozen=True)
class Ranked:
    title: str
    lines: Sequence[Line]
    remark: str = ""


def show_ranked(lists: Sequence[Ranked], shared: Sequence[object], wrap: bool = False) -> None:
    """`shared` are the keys to mark. With `wrap`, a long text takes several lines."""
    marks = {key: number for number, key in enumerate(shared)}

    def line(entry: Line) -> str:
        style = shape = ""
        if (mark := marks.get(entry.key)) is not None:
            style = f' class="lx-shared" style="--mark: {COLOURS[mark % len(COLOURS)]}"'
            shape = f'<i aria-label="shared">{SHAPES[mark % len(SHAPES)]}</i>'
        remark = f"<small>{escape(entry.remark)}</small>" if entry.remark else ""
        text = f'<span dir="auto">{shape}{escape(entry.text)}{remark}</span>'
        return f"<li{style}>{text}<data>{escape(entry.value)}</data></li>"

    sections = (
        f'<section aria-label="{escape(each.title)}"><h3>{escape(each.title)}</h3>'
        f"<ol>{''.join(map(line, each.lines))}</ol>"
        f'<p class="lx-quiet">{escape(each.remark)}</p></section>'
        for each in lists
    )
    classes = "lx-ranked lx-wrap" if wrap else "lx-ranked"
    st.html(f'<div class="{classes}">{"".join(sections)}</div>')
