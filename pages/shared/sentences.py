"""A word in its source sentences, shown literally."""

from html import escape

import streamlit as st

from lexiscope.engine.analysis.groups.concordance import (
    Sentence,
    as_table,
    document_name,
    sentences_with,
)
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.pages.shared.computing import cached
from lexiscope.pages.shared.reporting import repeat, report
from lexiscope.pages.shared.text import say
from lexiscope.pages.shared.word_links import concordance_link, corpus_key

ALL_HITS = "Every hit, in the concordance"
STYLE = """<style>
.lx-sentences p { margin: 0 0 0.5rem; overflow-wrap: anywhere; }
.lx-sentences mark { background: #e69f0055; color: inherit; font-weight: 600; border-radius: 3px; }
.lx-sentences small { opacity: 0.7; margin-inline-start: 0.5rem; }
</style>"""


def show_sentences(
    corpus: Corpus, *words: str, limit: int = 6, source: str = "", all_hits: str | None = None
) -> None:
    """Sentences that hold a word or phrase, or several of them close together.

    `source` tells apart, in the report, the same word's sentences from different corpora.
    `all_hits` is the link to their concordance, where the corpus is only part of a stored one.
    """
    found = cached(sentences_with, corpus, *words, limit=limit)
    quoted = " near ".join(f"“{word}”" for word in words)
    if not found:
        say(f"No sentence of this corpus has {quoted}.", "quiet")
        return
    lines = (
        f'<p dir="auto">{_highlighted(sentence)}'
        f"<small>{escape(document_name(corpus, sentence.document))}</small></p>"
        for sentence in found
    )
    if all_hits is None and (key := corpus_key(corpus.id)):
        all_hits = concordance_link(ALL_HITS, key, words[0], near=words[1:2])
    st.html(f'{STYLE}<div class="lx-sentences">{"".join(lines)}<p>{all_hits or ""}</p></div>')
    name = f"Sentences with {quoted}"
    if source:
        name = f"{source}: {name}"
    report().add_table(name, as_table(corpus, found))
    places = ", ".join("{}" for _ in words)
    repeat(name, "{}.sentences(" + places + ", {options})", corpus, *words, limit=limit)


def _highlighted(sentence: Sentence) -> str:
    parts = []
    done = 0
    for start, end in sentence.spans:
        if start >= done:
            before = sentence.text[done:start]
            match = sentence.text[start:end]
            parts.append(f"{escape(before)}<mark>{escape(match)}</mark>")
            done = end
    return "".join(parts) + escape(sentence.text[done:])
