"""Finding documents: by meaning, by group, and by their likeness to each other."""

from collections import Counter

import numpy as np
import pandas as pd
import streamlit as st

from lexiscope.engine.analysis.documents.duplicates import likeness, near_duplicates
from lexiscope.engine.analysis.documents.search import Match, matches, query_direction
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.corpus.languages import telling_words
from lexiscope.engine.errors import Refusal
from lexiscope.engine.figures.heat_map import shortened
from lexiscope.engine.spaces.documents.collection import Collection
from lexiscope.engine.spaces.methods import METHODS
from lexiscope.pages.documents_page.models import collection, offered_methods, word_vectors
from lexiscope.pages.shared import address
from lexiscope.pages.shared.computing import compute
from lexiscope.pages.shared.downloads import table_downloads
from lexiscope.pages.shared.maps.panel import simple_map
from lexiscope.pages.shared.pickers import QUICK_TOKENS
from lexiscope.pages.shared.ranked_lists import Line, Ranked, show_ranked
from lexiscope.pages.shared.reporting import report
from lexiscope.pages.shared.results import table
from lexiscope.pages.shared.sentences import document_title
from lexiscope.pages.shared.text import formula, plain, say
from lexiscope.pages.shared.word_boxes import BARE, KEPT, text_box

QUERIES = {
    "costs": "a journey by plane",
    "sotu": "voyages to the moon",
    "wikipedia": "painting and sculpture",
    "news": "bush fire",
}
EXCERPT = 90  # characters


def search_view(corpus: Corpus) -> None:
    methods, sample = offered_methods(corpus), address.get("corpus")
    first = QUERIES.get(sample) or " ".join(
        telling_words(corpus.words, corpus.tokeniser.language, 2)
    )
    usual = [title for title in methods if title != "LSA" or len(methods) <= 4]
    if len(corpus.tokens) > QUICK_TOKENS:
        usual = ["TF-IDF", "SIF"]
    with st.container(horizontal=True, vertical_alignment="center"):
        query = text_box("Search", "query", first, corpus.id, icon=":material/search:", **BARE)
        titles = st.pills(
            "Methods", methods, selection_mode="multi", default=usual, key="methods", **BARE
        )
        top = st.number_input("Matches", 1, 100, 5, key="matches", width=130, **BARE)
        _formulas({title: methods[title] for title in titles})
    if not query.strip() or not titles:
        raise Refusal("Type what you are looking for, and choose one method or more.")
    results = st.container()
    if (words := word_vectors(corpus)) is None:
        return
    built = {title: collection(corpus, words, methods[title]) for title in titles}
    found = {
        title: matches(each, query_direction(each, query), top)
        for title, each in built.items()
        if each
    }
    listed = Counter(match.document for matches in found.values() for match in matches)
    with results:
        lists = [_ranked(title, matches, corpus) for title, matches in found.items()]
        show_ranked(lists, [row for row, times in listed.most_common() if times > 1], wrap=True)
        say(
            "Each column ranks the texts by cosine with the query. Under a text are the words that "
            "carried the match. Marked texts are in several lists."
        )
        rows = [
            (
                title,
                m.document + 1,
                m.cosine,
                ", ".join(m.carriers),
                _text(corpus, m.document, 2000),
            )
            for title, matches in found.items()
            for m in matches
        ]
        frame = pd.DataFrame(rows, columns=["method", "document", "cosine", "carried by", "text"])
        report().add_table("Matches", frame)
        table_downloads(lambda: frame, "Matches")


def _ranked(title: str, matches: list[Match], corpus: Corpus) -> Ranked:
    lines = [
        Line(
            match.document,
            document_title(corpus, match.document) or _text(corpus, match.document, EXCERPT),
            f"{match.cosine:.2f}",
            ", ".join(match.carriers),
        )
        for match in matches
    ]
    remark = "Its words are judged one by one, so they are only a guide." * (title == "MiniLM")
    return Ranked(title, lines, remark if lines else "It knows no word of the query.")


def _text(corpus: Corpus, document: int, longest: int) -> str:
    return shortened(" ".join(corpus.texts[document].as_py()[: 2 * longest].split()), longest)


def _formulas(methods: dict[str, str]) -> None:
    meanings = (
        f"**{title}.** {plain(METHODS[key].method.summary)}\n\n$${METHODS[key].method.formula}$$"
        for title, key in methods.items()
    )
    formula(r"\text{score} = \cos(v_{\text{query}}, v_d)", "\n\n".join(meanings))


def _one_method(corpus: Corpus, key: str, preferred: tuple[str, ...]) -> Collection | None:
    methods = offered_methods(corpus)
    title = st.segmented_control(
        "Method", methods, default=next(filter(methods.__contains__, preferred)), required=True,
        key=key, label_visibility="collapsed", **KEPT,
    )  # fmt: skip
    words = word_vectors(corpus)
    return None if words is None else collection(corpus, words, methods[title])


def groups_view(corpus: Corpus) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        built = _one_method(corpus, "group-by", ("MiniLM", "SIF"))
        if built:
            query = {"space": built.space.method, "corpus": address.get("corpus")}
            st.page_link("pages/map.py", label="More choices on Map", query_params=query)
    if built:
        simple_map(built.space, "Groups", 440)


def duplicates_view(corpus: Corpus) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="large"):
        built = _one_method(corpus, "alike-by", ("TF-IDF",))
        least = st.slider("Least cosine", 0.5, 1.0, 0.85, 0.01, key="least", width=260, **KEPT)
    alike = built and compute("Comparing every pair", likeness, built.space)
    if not alike:
        return
    found = near_duplicates(alike, least)
    if not len(found.rows):
        closest = alike.cosines.max(initial=0)
        say(f"No two texts have a cosine of {least:.2f}. The closest have {closest:.2f}.")
        return
    say(
        f"{len(found.rows):,} texts fall into {found.groups[-1]:,} groups of near-duplicates",
        "answer",
    )
    texts = [_text(corpus, row, 300) for row in found.rows.tolist()]
    columns = {"Group": found.groups, "Document": np.add(found.rows, 1), "Text": texts}
    table(
        pd.DataFrame(columns | {"Cosine with its nearest": found.cosines}), "Near-duplicates", 360
    )
