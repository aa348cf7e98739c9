"""Can I trust this neighbour?"""

import streamlit as st

from lexiscope.engine.analysis.analogies.word_lists import starter_words
from lexiscope.engine.analysis.similarity.lookup import row_of
from lexiscope.engine.analysis.similarity.neighbours import neighbours
from lexiscope.engine.flows.lineage import lineage_of
from lexiscope.engine.flows.stability import RUNS, TOP, stability
from lexiscope.engine.spaces.space import Space
from lexiscope.pages.shared import address, choices
from lexiscope.pages.shared.candidates import Candidates, NotReady, in_jobs
from lexiscope.pages.shared.pickers import SHOWCASE
from lexiscope.pages.shared.reporting import step
from lexiscope.pages.shared.results import show_figure, show_sentence, table_to_download
from lexiscope.pages.shared.text import notice, say
from lexiscope.pages.shared.visitor import person, workspace

FIRST_WORDS = ("freedom", "music", "police")


def trust_view() -> None:
    candidates = Candidates.pick()
    controls = st.container(horizontal=True, vertical_alignment="bottom")
    with controls:
        first = _first_model(candidates)
        key = choices.select("Model", "model", candidates.names, first, strict=True)
    space = candidates.load([key]).get(key)
    if space is None:
        return
    with controls:
        word = choices.text("Word", "word", _first_word(space))
        runs = choices.number("Runs", "runs", 2, 10, RUNS, width=130)
        resample = choices.toggle(
            "Resample the documents",
            "resample",
            disabled="seed" not in space.settings,
            help="Also draw the documents again at random. A method with no seed always does.",
        )
    lineage = lineage_of(person(), space)
    try:
        result = stability(lineage, word, runs, resample, name=candidates.names[key], run=in_jobs)
    except NotReady:
        row = row_of(space, word)
        near = ", ".join(space.labels[other] for other, _ in neighbours(space, row, TOP))
        say(f"This model's neighbours of {space.labels[row]} are {near}. Which will hold?")
        return
    call = step(
        "stability", "{}.stability({}, {}, {options})", space, word, runs, resample=resample
    )
    show_sentence(result, call, style="answer")
    show_figure(result, call, "Neighbours across runs")
    show_sentence(result, call, "reading")
    for note in result.notes:
        notice(note, "note")
    table_to_download(result, call, "Neighbour ranks")


def _first_model(candidates: Candidates) -> str:
    """The linked or last chosen model, even if it cannot be trained again; or a new one."""
    linked = address.get("space")
    if linked in candidates.names:
        return linked
    if linked and not address.get("model"):
        address.put("model", linked)  # which is refused, as that model is not here
    last = workspace().chosen("space")
    if last is not None and last in candidates.names and last != SHOWCASE:
        return last
    return "cbow"


def _first_word(space: Space) -> str:
    for word in FIRST_WORDS:
        if word in space.index:
            return word
    return starter_words(space, 1)[0]
