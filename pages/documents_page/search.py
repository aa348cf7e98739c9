"""Finding documents by meaning, with several methods side by side."""

from collections import Counter
from contextlib import suppress

import pandas as pd
import streamlit as st

from lexiscope.engine.analysis.groups.concordance import document_title
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.corpus.languages import telling_words
from lexiscope.engine.corpus.sheets import row_numbers
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows.searching import Matches, excerpt, search
from lexiscope.engine.spaces.documents.averages import MEAN, SIF
from lexiscope.engine.spaces.documents.method import DocumentMethod, document_methods, key_of
from lexiscope.engine.spaces.documents.terms import LSA, TFIDF
from lexiscope.pages.documents_page.models import brought_vectors, usual_model
from lexiscope.pages.documents_page.running import PageRunner, Waiting
from lexiscope.pages.shared import address, choices
from lexiscope.pages.shared.document_spaces import built_collection, words_menu
from lexiscope.pages.shared.downloads import table_downloads
from lexiscope.pages.shared.ranked_lists import Line, Ranked, show_ranked
from lexiscope.pages.shared.reporting import repeat, report
from lexiscope.pages.shared.text import formula, plain, say

QUERIES = {
    "costs": "a journey by plane",
    "sotu": "voyages to the moon",
    "wikipedia": "painting and sculpture",
    "news": "bush fire",
}
EXCERPT = 90  # characters
LARGE = 500_000  # tokens; a larger corpus starts with the quickest methods alone


def search_view(corpus: Corpus) -> None:
    offered = {each.title: each for each in document_methods().values() if each.is_installed()}
    hidden = choices.HIDDEN_LABEL
    with st.container(horizontal=True, vertical_alignment="center"):
        first = _first_query(corpus)
        query = choices.text("Search", "query", first, icon=":material/search:", **hidden)
        titles = choices.pills("Methods", "methods", list(offered), _usual(corpus), **hidden)
        top = choices.number("Matches", "matches", 1, 100, 5, width=120, **hidden)
        methods = [offered[title] for title in titles]
        words = words_menu(methods)
        _formulas(methods)
    if not query.strip() or not methods:
        raise Refusal("Type what you are looking for, and choose one method or more.")
    above_progress = st.container()
    run = PageRunner()
    results = []
    for method in methods:
        with suppress(Waiting):
            collection = built_collection(corpus, key_of(method), words, run)
            results.append(search(collection, query, top, run))
    if results:
        with above_progress:
            _show(results)
    if brought_vectors(corpus):
        say("Your own vectors are not offered here: a query cannot be placed among them.", "quiet")


def _first_query(corpus: Corpus) -> str:
    sample = address.get("corpus")
    if sample in QUERIES:
        return QUERIES[sample]
    return " ".join(telling_words(corpus.words, corpus.tokeniser.language, 2))


def _usual(corpus: Corpus) -> list[str]:
    """The titles of as many methods as fit side by side."""
    if len(corpus.tokens) > LARGE:
        return [TFIDF.title, SIF.title]
    model = usual_model(corpus)
    if model is None:
        return [TFIDF.title, LSA.title, MEAN.title, SIF.title]
    return [TFIDF.title, MEAN.title, SIF.title, document_methods()[model].title]


def _show(results: list[Matches]) -> None:
    listed = Counter(match.document for result in results for match in result.found)
    shared = [document for document, times in listed.most_common() if times > 1]
    show_ranked([_ranked(result) for result in results], shared, wrap=True)
    say(
        "Each column ranks the texts by cosine with the query. Under a text are its row and the "
        "words that carried the match. Marked texts are in several lists."
    )
    tables = []
    for result in results:
        name = f"Matches by {result.collection.method.title}"
        tables.append(result.table)
        report().add_table(name, tables[-1])
        repeat(name, "{}.search({options}).table", result.collection.space, **result.settings)
    every_match = pd.concat(tables, ignore_index=True)
    with st.expander("The whole texts, with the sheet's other columns"):
        st.dataframe(every_match, hide_index=True)
    table_downloads(lambda: every_match, "Matches")


def _ranked(result: Matches) -> Ranked:
    corpus = result.collection.corpus
    numbers = row_numbers(corpus)
    lines = []
    for match in result.found:
        source = f"Row {numbers[match.document]:,}"
        if title := document_title(corpus, match.document):
            source = f"{source}, {title}"
        remark = f"{source}: {', '.join(match.carriers)}".removesuffix(": ")
        text = excerpt(corpus, match.document, EXCERPT)
        lines.append(Line(match.document, text, f"{match.cosine:.2f}", remark))
    return Ranked(result.collection.method.title, lines, result.summary)


def _formulas(methods: list[DocumentMethod]) -> None:
    meanings = [
        f"**{method.title}.** {plain(method.summary)}\n\n$${method.formula}$$" for method in methods
    ]
    formula(r"\text{score} = \cos(v_{\text{query}}, v_d)", "\n\n".join(meanings))
