"""Which tab opens: for an address of the first release, and for a user's own sheet."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lexiscope.engine.analysis.categories.labels import propose_label_column
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.corpus.samples import SAMPLES
from lexiscope.engine.flows.earlier_version import take_over_work
from lexiscope.engine.workspace.people import showcase
from lexiscope.pages.documents_page.running import PageRunner
from lexiscope.pages.shared import address
from lexiscope.pages.shared.adding.corpus import just_saved
from lexiscope.pages.shared.stale_values import unless_stale
from lexiscope.pages.shared.text import plain
from lexiscope.pages.shared.visitor import workspace

THEMES = "Themes"
CATEGORISE = "Categorise"
EARLIER_TABS = {
    "Models": {"tab": "Search"},  # its menu is opened
    "Groups": {"tab": THEMES},
    "Categorise from examples": {"tab": CATEGORISE, "from": "examples"},
    "From definitions": {"tab": CATEGORISE, "from": "definitions"},
}
SEARCH_KEYS = ("query", "methods", "matches")  # the release left its first tab out of addresses
THEME_KEYS = ("themes-from", "group-by", "seed", "theme", "holding", "vectors")
REVIEW_KEYS = ("model", "find", "in", "only", "review-page", "new-category")
SHEET_KEYS = THEME_KEYS + REVIEW_KEYS  # choices that are about one sheet


def open_suitable_tab(labels: list[str], corpus: Corpus) -> tuple[str, DeltaGenerator]:
    """The first tab depends on the sheet, so the open one is always in the address."""
    address.put_all(**EARLIER_TABS.get(address.get("tab"), {}))
    label = address.get("tab")
    if just_saved():
        address.forget(*SHEET_KEYS, "themes")
        label = THEMES
        if _has_labels(corpus):
            address.forget("from", "examples", "show")
            label = CATEGORISE
    elif label not in labels:
        is_own = address.get("corpus") not in SAMPLES
        is_search = any(address.get_all(key) for key in SEARCH_KEYS)
        label = THEMES if is_own and not is_search and not _has_labels(corpus) else labels[0]
    address.put_all(tab=label)
    st.session_state["tab"] = label
    opened = unless_stale("tab", lambda: address.put("tab", st.session_state["tab"]))
    tabs = st.tabs(labels, key="tab", on_change=opened)
    return label, tabs[labels.index(label)]


def show_taken_over(corpus: Corpus) -> None:
    for sentence in take_over_work(workspace(), corpus, PageRunner(), showcase()):
        st.toast(plain(sentence), duration="long")


def _has_labels(corpus: Corpus) -> bool:
    return propose_label_column(corpus.metadata) is not None
