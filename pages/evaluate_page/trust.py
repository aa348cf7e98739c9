"""Can I trust this neighbour?"""

import pandas as pd
import streamlit as st

from lexiscope.engine.analysis.analogies.word_lists import starter_words
from lexiscope.engine.analysis.evaluation.stability import DEEPEST, can_retrain, retrain, standings
from lexiscope.engine.analysis.similarity.lookup import row_of
from lexiscope.engine.analysis.similarity.neighbours import neighbours
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.errors import Refusal
from lexiscope.engine.figures.scores import standings_figure
from lexiscope.engine.spaces.space import Space
from lexiscope.pages.shared.candidates import WORD_METHODS, Candidates, go_ahead
from lexiscope.pages.shared.computing import compute_all
from lexiscope.pages.shared.downloads import table_downloads
from lexiscope.pages.shared.results import chart
from lexiscope.pages.shared.text import say
from lexiscope.pages.shared.visitor import corpus_of, person, workspace
from lexiscope.pages.shared.word_boxes import KEPT, text_box

TOP = 10
FIRST_WORDS = ("freedom", "music", "police")


def trust_view() -> None:
    field = Candidates.pick()
    entries = person().entries("models")
    saved = [
        e.id for e in entries if e.method in WORD_METHODS and person().corpus_entry(e.corpus_id)
    ]
    keys = [*saved, *WORD_METHODS]
    first = chosen if (chosen := workspace().chosen("space")) in keys else "cbow"
    controls = st.container(horizontal=True, vertical_alignment="bottom")
    key = controls.selectbox(
        "Model", keys, keys.index(first), field.names.__getitem__, key="model", **KEPT
    )
    if (space := field.load([key]).get(key)) is None:
        return
    corpus, seeded = corpus_for(space, field.names[key]), "seed" in space.settings
    with controls:
        known = (word for word in FIRST_WORDS if word in space.index)
        word = text_box("Word", "word", next(known, None) or starter_words(space, 1)[0])
        count = st.number_input("Runs", 2, 10, 5, key="runs", width=130, **KEPT)
        resample = st.toggle(
            "Resample the documents", key="resample", disabled=not seeded, **KEPT,
            help="Also draw the documents again at random. A method with no seed always does.",
        ) or not seeded  # fmt: skip
    row = row_of(space, word, corpus)
    calls = [(corpus, space.method, space.settings, run + 1, resample) for run in range(count)]
    runs = (
        compute_all("Training again", retrain, calls) if go_ahead(corpus, calls, "trust") else None
    )
    if runs is None:
        near = ", ".join(space.labels[other] for other, _ in neighbours(space, row, TOP))
        say(f"This model's neighbours of {space.labels[row]} are {near}. Which will hold?")
    else:
        causes = ["new seeds"] * seeded + ["resampled documents"] * resample
        show_standings(space, row, runs, " and ".join(causes))


def corpus_for(space: Space, name: str) -> Corpus:
    """The corpus on which to train a model again."""
    corpus = corpus_of(space) if can_retrain(space) else None
    if corpus is None:
        raise Refusal(f"{name} was not made here from one corpus, so it cannot be trained again.")
    return corpus


def show_standings(space: Space, row: int, runs: list[Space], cause: str) -> None:
    own, missed = standings(space, row, runs, TOP)
    if not own:
        raise Refusal(f"“{space.labels[row]}” has no neighbours in this space. Try another.")
    steady = sum(standing.held == len(runs) for standing in own)
    say(f"{steady} of the {len(own)} neighbours of {space.labels[row]} hold every time", "answer")
    chart(standings_figure(own, TOP), "Neighbours across runs")
    rivals = ", ".join(f"{standing.word} ({standing.held})" for standing in missed[:6])
    say(
        f"Each cell is a neighbour's rank after training again with {cause}: blue is within the "
        f"top {TOP}, and far is beyond {DEEPEST}."
        + f" Most runs also have {rivals}."
        * bool(missed)
    )
    columns = ["word", "in this model", "held", *(f"run {run + 1}" for run in range(len(runs)))]
    rows = [(s.word, s in own, s.held, *s.ranks) for s in own + missed]
    table_downloads(lambda: pd.DataFrame(rows, columns=columns).convert_dtypes(), "Neighbour ranks")
