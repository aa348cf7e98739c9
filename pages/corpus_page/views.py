"""What a corpus holds: counts, frequencies, documents, tokens, sentences and phrases."""

from html import escape
from typing import Any

import numpy as np
import streamlit as st

from lexiscope.engine.analysis.groups.concordance import marked, occurrences, term_ids
from lexiscope.engine.analysis.similarity.lookup import why_missing
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.corpus.languages import stop_words
from lexiscope.engine.corpus.phrases import Scoring, find_phrases
from lexiscope.engine.corpus.tokeniser import Tokeniser
from lexiscope.engine.errors import Refusal
from lexiscope.engine.figures.frequency import commonest, zipf_curve
from lexiscope.pages.shared.computing import cached, require
from lexiscope.pages.shared.downloads import table_downloads
from lexiscope.pages.shared.results import chart, table
from lexiscope.pages.shared.sentences import show_sentences
from lexiscope.pages.shared.text import formula, notice, say

QUICK_TOKENS = 3_000_000
SHOWN_CHARACTERS = 140
STYLE = """<style>
.lx-tokens { display: flex; flex-wrap: wrap; gap: 0.7rem 0.3rem; font-size: 1.25rem; }
.lx-tokens > span { display: grid; align-content: start; text-align: center; }
.lx-tokens b { background: #56b4e940; border-radius: 0.3rem; padding: 0 0.35rem; }
.lx-tokens small { font-size: 0.8rem; opacity: 0.75; }
.lx-tokens s { opacity: 0.5; text-decoration: none; }
.lx-documents td { vertical-align: top; }
.lx-documents td:nth-child(2) { overflow-wrap: anywhere; min-width: 14rem; }
</style>"""


def show_counts(corpus: Corpus) -> None:
    counts = {
        "document": len(corpus),
        "word": len(corpus.tokens),
        "different word": len(corpus.words),
    }
    say(" · ".join(f"{n:,} {what}{'s' * (n != 1)}" for what, n in counts.items()), "answer")


def show_notes(corpus: Corpus) -> None:
    for note in corpus.notes[:3]:
        notice(note, "note")
    if corpus.notes[3:]:
        with st.expander("More notes on the reading"):
            for note in corpus.notes[3:]:
                say(note)


def show_frequencies(corpus: Corpus) -> None:
    curve, bars = st.columns([3, 2], gap="medium")
    with curve:
        chart(zipf_curve(corpus), "Count against rank")
    with bars:
        picture = st.container()
    top = min(100, len(corpus.words) // 3 + 1)
    share, once = corpus.counts[:top].sum() / len(corpus.tokens), (corpus.counts == 1).sum()
    with st.container(horizontal=True, vertical_alignment="center"):
        say(
            f"Each point is a word. The top {top} make up {share:.0%} of the text; "
            f"{once:,} occur only once."
        )
        hide = st.toggle("Bars without stop words", key="content", bind="query-params")
        formula(
            r"\text{count}(r) \approx \frac{\text{count}(1)}{r}",
            "Zipf's law: the word of rank $r$ is about $r$ times rarer than the first.",
        )
    with picture:
        chart(commonest(corpus, with_stop_words=not hide), "Commonest words")
    table_downloads(lambda: _frame(word=corpus.words, count=corpus.counts), "Word counts")


def document_rows(corpus: Corpus, start: int, count: int) -> None:
    """Some documents as they were read: the start of each, its length and its metadata."""
    names = corpus.metadata.column_names[:4]
    rows = [["Number", "Text", "Words", *names]]
    for row in range(start, min(start + count, len(corpus))):
        text = opening(corpus, row, SHOWN_CHARACTERS)
        cells = [corpus.metadata[name][row].as_py()[:40] for name in names]
        length = corpus.offsets[row + 1] - corpus.offsets[row]
        rows.append([f"{row + 1:,}", text, f"{length:,}", *cells])
    lines = (
        "".join(f'<{tag} dir="auto">{escape(cell)}</{tag}>' for cell in cells)
        for cells, tag in zip(rows, ["th", *["td"] * count], strict=False)
    )
    body = "".join(f"<tr>{line}</tr>" for line in lines)
    st.html(f'{STYLE}<div class="lx-table lx-documents"><table>{body}</table></div>')


def opening(corpus: Corpus, document: int, characters: int) -> str:
    """The start of a document, on one line, without the work of decoding all of it."""
    source = memoryview(corpus.texts[document].as_buffer())
    text = bytes(source[: 4 * characters + 4]).decode(errors="ignore")
    if len(text) > characters:
        text = text[:characters].rsplit(" ", 1)[0] + " …"
    return " ".join(text.split())


def browse_documents(corpus: Corpus, per_page: int = 6) -> None:
    rows = st.container()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        start = st.number_input(
            "From document", 1, len(corpus), 1, per_page, key=f"from-{corpus.id}", width=200
        )
        table_downloads(corpus.documents.to_pandas, "Documents")
    with rows:
        document_rows(corpus, start - 1, per_page)


def show_tokens(text: str, tokeniser: Tokeniser, corpus: Corpus | None = None) -> None:
    """Each piece of a text over the word it becomes, and that word's number in the corpus."""
    pieces = []
    for (start, end), words in marked(text, tokeniser):
        if not (typed := escape(text[start:end].strip())):
            continue
        if not words:
            pieces.append(f"<span><s>{typed}</s></span>")
            continue
        ids = [corpus.index.get(word, "new") for word in words] if corpus else []
        pieces.append(
            f"<span><span>{typed}</span><b>{escape(' '.join(words))}</b>"
            f"<small>{' '.join(map(str, ids))}</small></span>"
        )
    st.html(f'{STYLE}<div class="lx-tokens" dir="auto">{"".join(pieces)}</div>')


def find_word(corpus: Corpus) -> None:
    example = _example_word(corpus)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        typed = st.text_input(
            "Word or phrase", key="word", bind="query-params", placeholder=example, width=300
        )
        typed = typed.strip() or example
        ids = term_ids(corpus, typed)
        if not ids:
            raise Refusal(why_missing(typed, corpus.words, corpus.tokeniser, corpus))
        places = cached(occurrences, corpus, typed)
        documents = len(np.unique(np.searchsorted(corpus.offsets, places, "right")))
        rank = f", rank {ids[0] + 1:,}" if len(ids) == 1 else ""
        say(f"Count {len(places):,}{rank}, in {documents:,} of {len(corpus):,} documents.")
    show_sentences(corpus, typed, limit=10)


def show_phrases(corpus: Corpus) -> None:
    quick = len(corpus.tokens) <= QUICK_TOKENS
    phrases = (
        cached(find_phrases, corpus) if quick else require("Finding phrases", find_phrases, corpus)
    )
    scoring = Scoring()
    with st.container(horizontal=True, vertical_alignment="center"):
        say(
            f"{len(phrases):,} pairs occur together far more often than chance would have it; "
            "word2vec can treat each as one word."
            if phrases
            else f"No pair occurs {scoring.min_count} times and far more often than chance."
        )
        formula(
            r"\text{score}(a, b) = \frac{\ln\bigl(p(ab) \,/\, p(a)\,p(b)\bigr)}{-\ln p(ab)}",
            "Normalised pointwise mutual information: 0 is chance and 1 is always together. A "
            f"phrase scores over {scoring.threshold}, occurs {scoring.min_count} times or more, "
            "and has no stop word or number.",
        )
    if phrases:
        rows = _frame(
            phrase=[phrase.word for phrase in phrases],
            count=[phrase.count for phrase in phrases],
            score=[phrase.score for phrase in phrases],
        )
        with st.container(width=620):
            table(rows, "Phrases")


def _example_word(corpus: Corpus) -> str:
    listed = stop_words(corpus.tokeniser.language)
    return next(
        (w for w in corpus.words if len(w) > 3 and w.lower() not in listed), corpus.words[0]
    )


def _frame(**columns: Any) -> Any:
    import pandas as pd

    return pd.DataFrame(columns)
