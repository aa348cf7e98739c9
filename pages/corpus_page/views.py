"""What a corpus holds: counts, frequencies, documents, tokens, sentences and phrases."""

from functools import partial
from html import escape

import numpy as np
import streamlit as st

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.corpus.options import changed_tokeniser, changes_in_words
from lexiscope.engine.corpus.phrases import Scoring
from lexiscope.engine.corpus.reading import retokenised
from lexiscope.engine.flows import corpus_contents as contents
from lexiscope.engine.flows.inside import phrases
from lexiscope.pages.shared import choices
from lexiscope.pages.shared.adding.preview import show_documents
from lexiscope.pages.shared.adding.reading_form import word_controls
from lexiscope.pages.shared.computing import require, start
from lexiscope.pages.shared.downloads import table_downloads
from lexiscope.pages.shared.pickers import chosen_name
from lexiscope.pages.shared.reporting import repeat, report, step
from lexiscope.pages.shared.results import show_figure, show_sentence, show_table
from lexiscope.pages.shared.sentences import show_sentences
from lexiscope.pages.shared.text import formula, say
from lexiscope.pages.shared.word_links import offer_words

DOCUMENTS_PER_PAGE = 6
EXAMPLE_WORDS = 15
STYLE = """<style>
.lx-tokens { display: flex; flex-wrap: wrap; gap: 0.7rem 0.3rem; font-size: 1.25rem; }
.lx-tokens > span { display: grid; align-content: start; text-align: center; }
.lx-tokens b { background: #56b4e940; border-radius: 0.3rem; padding: 0 0.35rem; }
.lx-tokens small { font-size: 0.8rem; opacity: 0.75; }
.lx-tokens s { opacity: 0.5; text-decoration: none; }
</style>"""


def show_frequencies(corpus: Corpus) -> None:
    curve, bars = st.columns([3, 2], gap="medium")
    with st.container(horizontal=True, vertical_alignment="center"):
        sentence = st.container()
        with_stop_words = not choices.toggle("Bars without stop words", "content")
        formula(
            r"\text{count}(r) \approx \frac{\text{count}(1)}{r}",
            "Zipf's law: the word of rank $r$ is about $r$ times rarer than the first.",
        )
    found = contents.frequencies(corpus, with_stop_words)
    call = step("frequencies", "{}.frequencies({options})", corpus, with_stop_words=with_stop_words)
    with curve:
        show_figure(found, call, "Count against rank")
    with bars:
        show_figure(found, call, "Commonest words", "bars")
        offer_words(corpus.words[:40])
    with sentence:
        show_sentence(found, call)
    table_downloads(partial(contents.word_counts, corpus), "Word counts")


def browse_documents(corpus: Corpus) -> None:
    rows = st.container()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        first = choices.number(
            "From document", "from", 1, len(corpus), 1, step=DOCUMENTS_PER_PAGE, width=200
        )
        table_downloads(partial(contents.all_documents, corpus), "Documents")
    shown = contents.preview(corpus, first - 1, DOCUMENTS_PER_PAGE)
    report().add_table("Documents", shown)
    repeat("Documents", "{}.preview({}, {})", corpus, first - 1, DOCUMENTS_PER_PAGE)
    with rows:
        show_documents(shown)


def show_tokens(corpus: Corpus) -> None:
    """Each piece of a text over the word it becomes and its number; and the phrases."""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        options = word_controls(choices, corpus.tokeniser)
    example = contents.opening(corpus, _example_document(corpus), 130)
    text = choices.text("Text to try", "try", example, max_chars=1000)
    tokeniser = changed_tokeniser(corpus.tokeniser, options)
    tokens = contents.token_table(corpus, text, tokeniser)
    report().add_table("Tokens", tokens)
    repeat("Tokens", "{}.tokens({}, {options})", corpus, text, **options)
    pieces = "".join(_token(*row) for row in tokens.itertuples(index=False))

    same = tokeniser == corpus.tokeniser
    left, right = st.columns([3, 2], gap="large")
    with left:
        st.html(f'{STYLE}<div class="lx-tokens" dir="auto">{pieces}</div>')
        numbered = ", then a number: 0 is the commonest word" if same else ""
        say(f"Each piece of text becomes the word under it{numbered}. Faint pieces are dropped.")
    with right:
        if same:
            _show_phrases(corpus)
        elif st.button("Save a copy of the corpus read this way"):
            name = ", ".join([chosen_name("corpus"), *changes_in_words(options)])
            start("Reading", name, retokenised, corpus, tokeniser, long=False)
            st.rerun()


def find_word(corpus: Corpus) -> None:
    example = _example_word(corpus)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        typed = choices.text("Word or phrase", "word", example, placeholder=example, width=300)
        typed = typed.strip() or example
        found = require("Counting", contents.usage, corpus, typed)
        show_sentence(found, step("usage", "{}.usage({})", corpus, typed))
    show_sentences(corpus, typed, limit=10)


def _show_phrases(corpus: Corpus) -> None:
    found = require("Finding phrases", phrases, corpus)
    call = step("phrases", "lx.phrases({})", corpus)
    scoring = Scoring()
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container(width="stretch"):
            show_sentence(found, call)
        formula(
            r"\text{score}(a, b) = \frac{\ln\bigl(p(ab) \,/\, p(a)\,p(b)\bigr)}{-\ln p(ab)}",
            "Normalised pointwise mutual information: 0 is chance and 1 is always together. A "
            f"phrase scores over {scoring.threshold}, occurs {scoring.min_count} times or more, "
            "and has no stop word or number.",
        )
    if found.pairs:
        show_table(found, call, "Phrases", height=250)


def _token(piece: str, word: str, number: str) -> str:
    if not word:
        return f"<span><s>{escape(piece)}</s></span>"
    return f"<span><span>{escape(piece)}</span><b>{escape(word)}</b><small>{number}</small></span>"


def _example_document(corpus: Corpus) -> int:
    """The first that is long enough to be prose, and not a title page."""
    lengths = np.diff(corpus.offsets)
    return int(np.argmax(lengths >= min(EXAMPLE_WORDS, lengths.max())))


def _example_word(corpus: Corpus) -> str:
    listed = corpus.tokeniser.stop_words
    content = (word for word in corpus.words if len(word) > 3 and word.lower() not in listed)
    return next(content, corpus.words[0])
