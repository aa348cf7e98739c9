"""Compared spaces: their neighbour lists, their vectors, their agreement and their cost."""

import pandas as pd
import streamlit as st

from lexiscope.engine.analysis.similarity.comparison import (
    Column,
    mean_overlap,
    overlap,
    shared_words,
    size_of,
    vectors_of,
)
from lexiscope.engine.errors import Refusal
from lexiscope.engine.figures.heat_map import heat_map, short_number, shortened
from lexiscope.engine.reports.command_lines import option_flags, tokeniser_flags
from lexiscope.engine.spaces.methods import COUNTED, METHODS
from lexiscope.engine.spaces.space import Space
from lexiscope.pages.compare_page.controls import Asked
from lexiscope.pages.shared.computing import compute
from lexiscope.pages.shared.downloads import table_downloads
from lexiscope.pages.shared.ranked_lists import Line, Ranked, show_ranked
from lexiscope.pages.shared.reporting import report
from lexiscope.pages.shared.results import chart, table
from lexiscope.pages.shared.text import say
from lexiscope.pages.shared.word_boxes import KEPT

READINGS = {
    "cosine": "The highest cosine comes first.",
    "euclidean": "The shortest distance comes first; in counts, that mostly follows frequency.",
    "gaussian": "The kernel turns a distance into a similarity from 0 to 1.",
}
ROWS = 6  # of a picture of vectors


def show_columns(columns: dict[str, Column], asked: Asked) -> None:
    def ranked(title: str, each: Column) -> Ranked:
        lines = [
            Line(value and word, word, f"{value:.3f}" if value < 10 else short_number(value, 1))
            for word, (_, value) in zip(each.words, each.found, strict=True)
        ]
        unseen = "Never seen: placed by its spelling." * each.unseen
        return Ranked(title, lines, each.problem or unseen)

    shared = shared_words(list(columns.values()))
    show_ranked([ranked(title, each) for title, each in columns.items()], shared)
    listed = [
        (title, rank, each.space.labels[row], value)
        for title, each in columns.items()
        for rank, (row, value) in enumerate(each.found, 1)
    ]
    frame = pd.DataFrame(listed, columns=["space", "rank", "word", asked.metric])
    report().add_table("Neighbours", frame)
    for title, each in columns.items():
        if each.space.method in COUNTED:
            report().commands[f"List the neighbours in {title}"] = _command(each.space, asked)
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        marked = "Marked words are in several lists." if shared else "No two lists share a word."
        say(f"Each space has its own idea of “similar”. {READINGS[asked.metric]} {marked}")
        with st.container(width=150):
            table_downloads(lambda: frame, "Neighbours")


def _command(space: Space, asked: Asked) -> list[str]:
    options = {"space": space.method, "top": asked.top, "metric": asked.metric, **space.settings}
    flags = tokeniser_flags(space.tokeniser) + option_flags(options | {"width": asked.width})
    return ["neighbors", *flags, "--", "FILE", asked.word]


def pick_column(columns: dict[str, Column]) -> Column:
    """One of the spaces that know the word."""
    known = [title for title, each in columns.items() if each.row >= 0]
    if not known:
        raise Refusal("This appears once a space knows the word.")
    return columns[
        st.selectbox("In", known, key="in", label_visibility="collapsed", width=230, **KEPT)
    ]


def vectors_view(columns: dict[str, Column]) -> None:
    left, right = st.columns([1, 4])
    with left:
        each = pick_column(columns)
    space, rows = each.space, [each.row, *(row for row, _ in each.found)][:ROWS]
    values, unit, names = vectors_of(space, rows)
    with right:
        labels = [space.labels[row] for row in rows]
        short = [shortened(name, 16) for name in names]
        chart(heat_map(values, labels, short, 105 + 27 * len(rows), unit), "Vectors")
    with left:
        reading = "Rows that are shaded alike are close."
        if space.features is None:
            say(f"{space.dim:,} numbers a word, blue above 0 and red below. {reading}")
        elif len(names) < space.dim:
            say(f"The {len(names)} of {space.dim:,} columns that matter most here. {reading}")
        else:
            say(f"All {space.dim} columns. {reading}")


def overlap_view(columns: dict[str, Column], spaces: dict[str, Space], asked: Asked) -> None:
    if len(spaces) < 2:
        raise Refusal("Choose two spaces or more to see how far they agree.")
    titles, numbers = list(spaces), [str(number + 1) for number in range(len(spaces))]
    names = [f"{title} · {number}" for title, number in zip(titles, numbers, strict=True)]
    height = 70 + 32 * len(titles)
    left, right = st.columns(2)
    with left:
        say(f"Neighbours in common, of {asked.top}, for this word")
        counts = overlap([each.related for each in columns.values()])
        chart(heat_map(counts, names, numbers, height), "Overlap for this word")
    with right:
        found = compute("Comparing", mean_overlap, list(spaces.values()), asked.top, asked.metric)
        if found:
            say(f"And on average, over {found[1]} common words")
            chart(heat_map(found[0], names, numbers, height, digits=1), "Mean overlap")


def sizes_view(spaces: dict[str, Space]) -> None:
    def line(title: str, space: Space) -> tuple:
        cells, stored = size_of(space)
        every = len(space) * space.dim
        seconds = space.seconds if space.method in METHODS else None
        zeros = 100 * (1 - cells / every)
        return title, len(space), space.dim, zeros, stored / 1e6, 4 * every / 1e6, seconds

    headings = ["Space", "Words", "Dimensions", "Zeros (%)", "MB", "MB if dense", "Built in (s)"]
    table(pd.DataFrame([line(*pair) for pair in spaces.items()], columns=headings), "Sizes")
