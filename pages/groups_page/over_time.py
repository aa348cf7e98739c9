"""How does the rate of words, topics or themes move from period to period?"""

from contextlib import suppress
from dataclasses import asdict

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lexiscope.engine.analysis.groups.periods import MOST_PERIODS, ORDER
from lexiscope.engine.analysis.groups.selection import NUMBERING
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.flows.groups import topics, trends
from lexiscope.engine.flows.groups.trends import MOST_LINES, MOST_NEIGHBOURS, Time, Trend
from lexiscope.engine.reports.snippet import Variable
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.workspace.people import showcase
from lexiscope.pages.documents_page.running import PageRunner, Waiting
from lexiscope.pages.documents_page.themes.choosing import (
    MODEL_KEY,
    SOURCE_KEY,
    pick_themes,
    themes_call,
)
from lexiscope.pages.groups_page.choosing import (
    choose_unit,
    corpus_columns,
    opening_words,
    options_menu,
)
from lexiscope.pages.shared import address, choices
from lexiscope.pages.shared.candidates import Candidates, NotReady
from lexiscope.pages.shared.computing import require
from lexiscope.pages.shared.pickers import SHOWCASE
from lexiscope.pages.shared.reporting import repeat, step
from lexiscope.pages.shared.results import show_figure, show_sentence, table, table_to_download
from lexiscope.pages.shared.text import formula, say
from lexiscope.pages.shared.visitor import person
from lexiscope.pages.shared.word_links import PATTERN_HINT, offer_words

COUNTING = "Counting by period"
DOCUMENTS = 10


def over_time_view() -> None:
    candidates = Candidates.pick()
    corpus = candidates.corpus
    with st.container(horizontal=True, vertical_alignment="bottom"):
        follow = choices.select("Follow", "follow", list(VIEWS), width=200)
        inputs = st.container(horizontal=True, vertical_alignment="bottom")
        time = _choose_time(corpus)
        formula(
            r"\text{rate} = \frac{\sum_d x_d}{\sum_d n_d}",
            "$x_d$ of the $n_d$ words of text $d$ are hits. The band is a Poisson interval, "
            "widened by how much the texts of a period differ, so that a burst counts for little. "
            "A topic's hits are each word's share in that topic; a theme's are whole documents.",
        )
    with suppress(Waiting):
        VIEWS[follow](candidates, time, inputs)


def _choose_time(corpus: Corpus) -> Time:
    kinds = {name: column.kind for name, column in corpus_columns(corpus).items()}
    dated = [name for name, kind in kinds.items() if kind in ("year", "date")]
    numbers = [name for name, kind in kinds.items() if kind == "number" and name != NUMBERING]
    by = choices.select("Along", "along", [*dated, ORDER, *numbers], width=170)
    with options_menu():
        periods = choices.optional_number(
            "Periods, at most", "periods", 2, MOST_PERIODS, placeholder="by the number of texts"
        )
        unit = choose_unit(corpus)
    return Time(by, periods, unit)


def _words(candidates: Candidates, time: Time, inputs: DeltaGenerator) -> None:
    corpus = candidates.corpus
    with inputs:
        hint = f"Put commas between lines. {PATTERN_HINT}"
        typed = choices.text("Words", "words", ", ".join(opening_words(corpus)), help=hint)
    terms = [term.strip() for term in typed.split(",") if term.strip()]
    result = require(COUNTING, trends.word_trend, corpus, terms, time)
    _show(result, step("trend", "lx.trend({}, {}, {options})", corpus, terms, **asdict(time)))
    offer_words(list(result.lines))


def _neighbours(candidates: Candidates, time: Time, inputs: DeltaGenerator) -> None:
    corpus = candidates.corpus
    own = (each.id for each in person().entries("models") if each.corpus_id == corpus.id)
    usual = SHOWCASE if corpus.tokeniser.language == "en" else "ppmi"
    usual = next((key for key in own if key in candidates.names), usual)
    with inputs:
        word = choices.text("Word", "word", "".join(opening_words(corpus)[:1]), width=130)
        top = choices.number("Neighbours", "top", 1, MOST_NEIGHBOURS, 10, width=90)
        key = choices.select("In the space", "in", candidates.names, usual, strict=True, width=200)
    space = _loaded(candidates, key)
    result = require(COUNTING, trends.neighbour_trend, corpus, word, space, top, time)
    template = "lx.neighbor_trend({}, {}, {}, {options})"
    _show(result, step("trend", template, corpus, word, space, top=top, **asdict(time)))
    offer_words([word])


def _topics(candidates: Candidates, time: Time, inputs: DeltaGenerator) -> None:
    corpus = candidates.corpus
    saved = [each for each in person().entries("models") if each.method == "lda"]
    models = {key: candidates.names[key] for key in [*(each.id for each in saved), "lda"]}
    usual = next((each.id for each in saved if each.corpus_id == corpus.id), "lda")
    with inputs:
        key = choices.select("Topic model", "topics-of", models, usual, strict=True, width=280)
    space = _loaded(candidates, key)
    names = {str(number): name for number, name in enumerate(topics.topic_names(space), 1)}
    largest = list(names)[: topics.USUAL_LINES]
    chosen = choices.multiselect(
        "Topics", "topics", names, largest, max_selections=MOST_LINES, **choices.HIDDEN_LABEL
    )
    numbers = list(map(int, chosen or largest))
    result = require(COUNTING, topics.topic_trend, corpus, space, numbers, time)
    template = "lx.topic_trend({}, {}, {options})"
    _show(result, step("trend", template, corpus, space, topics=numbers, **asdict(time)))

    topic = int(choices.select("Documents of the topic", "topic", names, str(numbers[0])))
    found = require("Finding documents", topics.topic_documents, corpus, space, topic, DOCUMENTS)
    table(topics.documents_table(corpus, **found), "Documents of the topic")
    repeat("Documents of the topic", "lx.topic_documents({}, {}, {})", corpus, space, topic)


def _themes(candidates: Candidates, time: Time, inputs: DeltaGenerator) -> None:
    """The themes of the Documents page, with any changes made to them there."""
    corpus = candidates.corpus
    with inputs:
        stored, _ = pick_themes(corpus, with_files=False)
    themes = stored.read(PageRunner(), showcase())
    labels = themes.columns["theme"]
    names = themes.names or labels[:1]
    largest = names[: topics.USUAL_LINES]
    chosen = choices.multiselect(
        "Themes", "themes", names, largest, max_selections=MOST_LINES, **choices.HIDDEN_LABEL
    )
    chosen = chosen or largest
    result = require(COUNTING, topics.theme_trend, corpus, labels, chosen, time)
    found = themes_call(themes, stored.model)
    _show(
        result, step("trend", "lx.theme_trend({}, {options})", found, names=chosen, **asdict(time))
    )

    theme = choices.select("Documents of the theme", "theme", names, chosen[0])
    table(topics.theme_documents(themes, theme, DOCUMENTS), "Documents of the theme")
    repeat("Documents of the theme", "lx.theme_documents({}, {})", found, theme)
    keys = [key for key in ("corpus", SOURCE_KEY, MODEL_KEY, "seed") if address.get_all(key)]
    query = {"tab": "Themes"} | {key: address.get(key) for key in keys}
    st.page_link("pages/documents.py", label="Read and edit these themes", query_params=query)


def _loaded(candidates: Candidates, key: str) -> Space:
    spaces = candidates.load([key])
    if key not in spaces:
        raise NotReady
    return spaces[key]


def _show(result: Trend, call: Variable) -> None:
    if not result.changed:
        show_sentence(result, call)
    show_figure(result, call, "Rates over time")
    if result.changed:
        show_sentence(result, call)
    for note in result.notes:
        say(note, "quiet")
    table_to_download(result, call, "Rates by period")


VIEWS = {
    "Words": _words,
    "A word's neighbours": _neighbours,
    "Topics": _topics,
    "Themes": _themes,
}
