"""Compared spaces: their neighbour lists, their vectors, their agreement and their cost."""

import streamlit as st

from lexiscope.engine.errors import Refusal
from lexiscope.engine.figures.heat_map import short_number
from lexiscope.engine.flows.comparison import READINGS, Comparison, agreement
from lexiscope.engine.reports.snippet import Variable
from lexiscope.pages.shared import address, choices
from lexiscope.pages.shared.computing import compute
from lexiscope.pages.shared.ranked_lists import Line, Ranked, show_ranked
from lexiscope.pages.shared.reporting import report, step
from lexiscope.pages.shared.results import show_figure, show_sentence, show_table, table_to_download
from lexiscope.pages.shared.text import say


def show_columns(result: Comparison, call: Variable) -> None:
    columns = [_column(result, title) for title in result.spaces]
    show_ranked(columns, result.shared)
    for column in columns:
        if column.remark:
            report().add_sentence(f"{column.title}: {column.remark}")
    marked = "Marked words are in several lists." if result.shared else "No two lists share a word."
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        reading = READINGS[result.settings.metric]
        say(f"Each space has its own idea of “similar”. {reading} {marked}")
        with st.container(width=150):
            table_to_download(result, call, "Neighbours")


def _column(result: Comparison, title: str) -> Ranked:
    if title in result.problems:
        return Ranked(title, [], result.problems[title])
    neighbours = result.neighbours[title]
    lines = []
    for word, (_, value) in zip(neighbours.words, neighbours.found, strict=True):
        written = f"{value:.3f}" if value < 10 else short_number(value, 1)
        lines.append(Line(word if value else None, word, written))
    return Ranked(title, lines, neighbours.summary)


def pick_title(result: Comparison, titles: dict[str, str]) -> str:
    """One of the spaces that know the word. `titles` has each space's title by its key."""
    known = {key: title for key, title in titles.items() if title in result.neighbours}
    for key, title in titles.items():
        if title not in result.spaces and address.get("in") in (key, title):
            known[key] = title  # a link may name one that is still being built
    if not known:
        raise Refusal("This appears once a space knows the word.")
    title = known[choices.select("In", "in", known, width=230, **choices.HIDDEN_LABEL)]
    if title not in result.spaces:
        raise Refusal(f"This appears once {title} is built.")
    return title


def vectors_view(result: Comparison, call: Variable, titles: dict[str, str]) -> None:
    left, right = st.columns([1, 4])
    with left:
        title = pick_title(result, titles)
    vectors = result.vectors(title)
    vectors_call = step("vectors", "{}.vectors({})", call, title)
    with right:
        show_figure(vectors, vectors_call, "Vectors")
    with left:
        show_sentence(vectors, vectors_call)


def overlap_view(result: Comparison, call: Variable) -> None:
    spaces, settings = result.spaces, result.settings
    if len(spaces) < 2:
        raise Refusal("Choose two spaces or more to see how far they agree.")
    left, right = st.columns(2)
    with left:
        say(f"Neighbours in common, of {settings.top}, for this word")
        show_figure(result, call, "Overlap for this word")
    with right:
        mean = compute("Comparing", agreement, list(spaces), list(spaces.values()), settings)
        if mean is not None:
            options = {"top": settings.top, "metric": settings.metric}
            mean_call = step("agreement", "lx.agreement({}, {options})", spaces, **options)
            show_sentence(mean, mean_call)
            show_figure(mean, mean_call, "Mean overlap")


def sizes_view(result: Comparison, call: Variable) -> None:
    show_table(result, call, "Sizes", "sizes")
