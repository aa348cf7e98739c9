"""Sentences on a page, with users' text kept as text."""

import html
import re
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from lexiscope.engine.errors import Refusal
from lexiscope.pages.shared.reporting import report

JOINER = "\u2060"


def plain(text: object) -> str:
    """Users' text for anything that reads Markdown: labels, captions, tabs and options."""
    line = " ".join(str(text).split())
    # Links, emoji and arrows are found after escapes are undone, so those marks are split too.
    line = re.sub(r"(:(?=\S)|@|www(?=\.)|[-<>~](?=[-=>]))", rf"\1{JOINER}", line)
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", line)


def say(text: object, style: str = "reading") -> None:
    """A sentence, shown literally. Styles: reading (how to read a figure), quiet, answer."""
    report().add_sentence(str(text))
    _paragraph(text, style)


def hint(text: object) -> None:
    """A quiet sentence about the controls. It is no result, so the report leaves it out."""
    _paragraph(text, "quiet")


def _paragraph(text: object, style: str) -> None:
    st.html(f'<p class="lx-{style}">{html.escape(str(text))}</p>')


def notice(text: object, kind: str = "problem") -> None:
    """A message in a box, shown literally. Kinds: problem, note, good."""
    report().add_sentence(str(text))
    st.html(f'<div role="alert" class="lx-notice lx-{kind}">{html.escape(str(text))}</div>')


@contextmanager
def explained() -> Iterator[None]:
    """Show a refusal here, and let the rest of the page go on."""
    try:
        yield
    except Refusal as refusal:
        notice(refusal)


def explain_error(problem: Exception) -> bool:
    unexpected = "Something went wrong. Your work is safe; the details are in the terminal."
    notice(problem if isinstance(problem, Refusal) else unexpected)
    return True


def formula(latex: str, meaning: str = "", label: str = "Formula") -> None:
    """The formula, one click away. `meaning` is Markdown."""
    with st.popover(label, type="tertiary", icon=":material/function:"):
        st.latex(latex)
        if meaning:
            st.markdown(meaning)
