"""A training run as it goes, and a model once it is made."""

from dataclasses import dataclass
from typing import Any, cast

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.flows.history import History, history, history_so_far, moments_of
from lexiscope.engine.flows.neighbours import Nearness, find_neighbours
from lexiscope.engine.reports.train_command import train_command
from lexiscope.engine.spaces.predicted.monitor import CANDIDATES, NEIGHBOURS
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.workspace.people import are_editions
from lexiscope.pages.shared import address, choices
from lexiscope.pages.shared.adding.vectors import download_vectors
from lexiscope.pages.shared.computing import compute
from lexiscope.pages.shared.pickers import SHOWCASE, choose, chosen_name, model_choices
from lexiscope.pages.shared.reporting import repeat, report, step
from lexiscope.pages.shared.results import chart, show_sentence, show_table, table
from lexiscope.pages.shared.text import explained, hint, notice, say
from lexiscope.pages.shared.visitor import corpus_of, workspace
from lexiscope.pages.shared.word_links import offer_words

ONWARDS = {"map": "Map", "compare": "Compare", "analogies": "Analogies", "evaluate": "Evaluate"}


@dataclass(frozen=True)
class Model:
    name: str
    space: Space


def pick_model(corpus: Corpus) -> Model:
    """The row with the choice of model, its downloads and the links onwards."""
    models = model_choices()
    last = workspace().chosen("space")
    with st.container(horizontal=True, vertical_alignment="center"):
        key = choices.select(
            "Model",
            "space",
            {key: choice.name for key, choice in models.items()},
            last if last in models else SHOWCASE,
            strict=True,
            on_change=lambda: choose("space", address.get("space")),
            icon=":material/scatter_plot:",
            width=340,
            **choices.HIDDEN_LABEL,
        )
        address.hold("space")
        model = Model(models[key].name, cast(Space, models[key].load()))
        download_vectors(model.space, model.name)
        for page, label in ONWARDS.items():
            st.page_link(f"pages/{page}.py", label=label, query_params={"space": key})
        if not are_editions(model.space.corpus_id, corpus.id):
            with st.container(width="stretch"):
                hint(f"This model was not made from {chosen_name('corpus')}.")
    return model


def show_live(details: dict[str, Any]) -> None:
    """A running job's latest report."""
    if details.get("words_per_second"):
        say(f"{details['words_per_second']:,} words a second", "answer")
    _figure_and_table(history_so_far(details), st.container())
    if details.get("neighbours"):
        say(f"Each column lists a word's nearest among the {CANDIDATES:,} commonest, right now.")


def show_model(model: Model) -> None:
    """A finished model: how it formed where that was recorded, or else its neighbours."""
    space = model.space
    report().spaces[model.name] = space
    command = train_command(space, corpus_of(space))
    if command is not None:
        report().commands[f"Train {model.name} again"] = command

    picture = st.container()
    beside = st.container()
    moment = 1.0
    if moments_of(space.info):
        slider, beside = st.columns([2, 3], gap="medium", vertical_alignment="center")
        with slider:
            moment = _choose_moment(moments_of(space.info))
    result = compute("Finding neighbours", history, space, moment)
    if result is None:
        return
    offer_words(word for watched, near in result.nearest.items() for word in (watched, *near))
    call = step("history", "{}.history({})", space, moment)
    for name, part in _figure_and_table(result, picture).items():
        repeat(name, f"{{}}.{part}", call)
    with beside:
        show_sentence(result, call, "reading")
    if not result.new_words.empty:
        with st.expander("New words"):
            show_table(result, call, "New words", "new_words")
    show_sentence(result, call, style="quiet")
    for note in space.notes:
        notice(note, "note")


def _choose_moment(moments: list[float]) -> float:
    labelled = {f"{moment:.1%}".replace(".0%", "%"): moment for moment in moments}
    options = list(labelled)
    chosen = choices.scale("Training done", "moment", options, options[-1], **choices.HIDDEN_LABEL)
    return labelled[chosen]


def _figure_and_table(result: History, place: DeltaGenerator) -> dict[str, str]:
    """Side by side, if it has both. Gives the part of the result that each shown name is."""
    figure = result.figure
    frame = result.table
    left = right = place
    if figure is not None and not frame.empty:
        left, right = place.columns([2, 3], gap="medium")
    shown = {}
    if figure is not None:
        with left:
            chart(figure, result.figure_title)
        shown[result.figure_title] = "figure"
    if not frame.empty:
        with right:
            table(frame, result.title, 300)
        shown[result.title] = "table"
    return shown


def try_a_word(space: Space) -> None:
    with st.container(horizontal=True, vertical_alignment="center"), explained():
        typed = choices.text(
            "Try a word", "try", placeholder="Try a word", width=200, **choices.HIDDEN_LABEL
        )
        if typed.strip():
            nearest = find_neighbours(space, typed, Nearness(NEIGHBOURS), corpus_of(space))
            say(f"Nearest: {', '.join(nearest.table['word'])}")
            template = '"Nearest: " + ", ".join({}.neighbors({}, {})["word"])'
            repeat("Nearest", template, space, typed, NEIGHBOURS)
