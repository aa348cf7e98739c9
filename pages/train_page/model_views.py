"""A training run as it goes, and a model once it is made."""

from typing import Any

import pandas as pd
import streamlit as st

from lexiscope.engine.analysis.similarity.neighbours import neighbours
from lexiscope.engine.analysis.similarity.unseen import including
from lexiscope.engine.corpus.languages import telling_words
from lexiscope.engine.figures.training import loss_curve, spectrum_figure
from lexiscope.engine.spaces.methods import METHODS, title_of
from lexiscope.engine.spaces.predicted.monitor import CANDIDATES, NEIGHBOURS
from lexiscope.engine.spaces.space import Space
from lexiscope.pages.shared.results import chart, table
from lexiscope.pages.shared.text import explained, notice, say
from lexiscope.pages.shared.visitor import corpus_of

MOST_WATCHED = 6
READING = "The loss is how badly the network guesses which words go together."
SPECTRUM = (
    "The bars are the strengths of the dimensions; the line is how much of the matrix is still "
    "missed with that many. "
)


def show_live(details: dict[str, Any]) -> None:
    """A running job's latest report."""
    if speed := details.get("words_per_second"):
        say(f"{speed:,} words a second", "answer")
    if details.get("loss") or details.get("neighbours"):
        _loss_and_neighbours(details, 1.0, (details.get("neighbours") or [{}])[-1])
    if details.get("neighbours"):
        say(f"Each column lists a word's nearest among the {CANDIDATES:,} commonest, right now.")


def show_model(space: Space) -> None:
    """A finished model: how it formed where that was recorded, or else its neighbours."""
    if "continued" in space.info:
        _what_moved(space.info["continued"])
    elif any(space.info.get("neighbours", [])):
        _replay(space)
    elif "topics" in space.info:
        _topics(space.info["topics"])
    else:
        words = telling_words(space.labels, space.tokeniser.language)
        _loss_and_neighbours(space.info, 1.0, {word: _nearest(space, word) for word in words})
        say(SPECTRUM * ("spectrum" in space.info) + "Each column lists a word's neighbours.")
    say(_summary(space), "quiet")
    for note in space.notes:
        notice(note, "note")


@st.fragment
def _replay(space: Space) -> None:
    picture, moments = st.container(), space.info["snapshot_progress"]
    slider, beside = st.columns([2, 3], gap="medium", vertical_alignment="center")
    with slider:
        frame = st.select_slider(
            "Training done",
            range(len(moments)),
            len(moments) - 1,
            lambda frame: f"{moments[frame]:.1%}".replace(".0%", "%"),
            key=f"moment-{space.id}",
            label_visibility="collapsed",
        )
    with beside:
        rewind = "Drag back to see each word's neighbours emerge from noise."
        say(f"{READING} {rewind}" if space.info["loss"] else rewind)
    with picture:
        _loss_and_neighbours(space.info, moments[frame], space.info["neighbours"][frame])


def _loss_and_neighbours(info: dict[str, Any], moment: float, near: dict[str, list[str]]) -> None:
    loss, spectrum = info.get("loss"), info.get("spectrum")
    both = (loss or spectrum) and near
    left, right = st.columns([2, 3], gap="medium") if both else (st.container(),) * 2
    if spectrum:
        with left:
            chart(spectrum_figure(spectrum, info["errors"], 270), "Spectrum")
    if loss:
        progress = info.get("loss_progress") or [(n + 1) / len(loss) for n in range(len(loss))]
        with left:
            chart(loss_curve(progress, loss, moment, 270), "Loss")
    if near:
        with right:
            columns = {word: pd.Series(near[word], dtype=str) for word in list(near)[:MOST_WATCHED]}
            table(pd.DataFrame(columns), "Neighbours")


def _topics(topics: list[dict[str, Any]]) -> None:
    say("Each topic is a dimension, and a word's vector is its share in each.")
    lines = [(f"{topic['share']:.1%}", ", ".join(topic["words"])) for topic in topics]
    frame = pd.DataFrame(lines, columns=["Share of the text", "Likeliest words"])
    frame.insert(0, "Topic", range(1, len(topics) + 1))
    table(frame, "Topics", 300)


def _what_moved(account: dict[str, Any]) -> None:
    say(
        f"The new text used {account['met']:,} of the model's words and added {account['new']:,}. "
        "These turned furthest: the lower the cosine with its old self, the more a word moved."
    )
    headings = ["Word", "Cosine", "Neighbours before", "Neighbours after"]
    table(pd.DataFrame(account["moved"], columns=headings), "What moved")
    if account["added"]:
        with st.expander("New words"):
            headings = ["Word", "Count", "Neighbours"]
            table(pd.DataFrame(account["added"], columns=headings), "New words")


def _nearest(space: Space, typed: str) -> list[str]:
    found = neighbours(*including(space, typed, corpus_of(space)), NEIGHBOURS)
    return [space.labels[row] for row, _ in found]


def _summary(space: Space) -> str:
    line = f"{title_of(space.method)}: {len(space):,} words in {space.dim:,} dimensions"
    if space.method in METHODS:
        line += f", made in {space.seconds:.1f} s"
    if speed := space.info.get("words_per_second"):
        line += f" at {speed:,} words a second"
    return f"{line}."


def try_a_word(space: Space) -> None:
    with st.container(horizontal=True, vertical_alignment="center"), explained():
        typed = st.text_input(
            "Try a word",
            placeholder="Try a word",
            key="try",
            label_visibility="collapsed",
            width=200,
        )
        if typed.strip():
            say(f"Nearest: {', '.join(_nearest(space, typed))}")
