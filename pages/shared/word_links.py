"""The way from any word on any page to its concordance, which opens beside the page."""

from collections.abc import Iterable, Sequence
from html import escape
from itertools import islice
from urllib.parse import urlencode

import streamlit as st

from lexiscope.engine.corpus.samples import SAMPLES
from lexiscope.engine.reports.report import Report
from lexiscope.engine.workspace.people import sample_key
from lexiscope.pages.shared import address
from lexiscope.pages.shared.reporting import report
from lexiscope.pages.shared.visitor import person

PATTERN_HINT = r"\* is any letters, ? is one, and | means or: econom\* growth|crisis."
WORD_KEYS = ("word", "a", "b", "c", "other", "moved", "try", "check")  # of boxes that hold a word
WORD_COLUMNS = ("word", "phrase")
MOST_WORDS = 60
MOST_ROWS = 40  # of one table


def corpus_key(corpus_id: str | None) -> str | None:
    """How an address names a corpus; None if this person cannot pick it."""
    if corpus_id is None:
        return None
    if any(entry.id == corpus_id for entry in person().entries("corpora")):
        return corpus_id
    return sample_key(corpus_id)


def concordance_link(label: str, key: str | None, word: str = "", **choices: Sequence[str]) -> str:
    """As HTML. Without the `key` of a corpus, it opens on the one that was last chosen."""
    query = {"tab": "Concordance", "corpus": key, "find": word, **choices}
    target = urlencode({name: value for name, value in query.items() if value}, doseq=True)
    look = 'target="_blank" dir="auto" style="color: inherit"'
    return f'<a href="./groups?{escape(target)}" {look}>{escape(label)}</a>'


def offer_words(words: Iterable[str]) -> None:
    """Put words in the page's menu that are in none of its tables."""
    report().words += words


def concordance_menu(shown: Report) -> None:
    """A link for each word in the page's boxes and tables."""
    words = [address.get(key) for key in WORD_KEYS] + shown.words
    for (kind, _), block in shown.blocks.items():
        if kind == "table":
            cells = block.iloc[:MOST_ROWS, block.columns.isin(WORD_COLUMNS)]
            words += map(str, cells.to_numpy().ravel())
    different = dict.fromkeys(word.strip() for word in words if word.strip())
    key = _corpus_shown(shown)
    links = [concordance_link(word[:40], key, word) for word in islice(different, MOST_WORDS)]
    links.append(concordance_link("any word…", key))
    where = (
        "this corpus" if key else "the corpus that you last chose, or else the State of the Union"
    )
    with st.popover("Concordance", type="tertiary", key="find-word"):
        st.html(f'<p class="lx-quiet">See a word in {where}:</p><p>{" · ".join(links)}</p>')


def _corpus_shown(shown: Report) -> str | None:
    """The corpus behind the page's one space, or else the picked one."""
    keys = [corpus_key(space.corpus_id) for space in shown.spaces.values()]
    if len(keys) == 1 and keys[0] is not None:
        return keys[0]
    picked = address.get("corpus")
    return picked if picked in SAMPLES else corpus_key(picked or None)
