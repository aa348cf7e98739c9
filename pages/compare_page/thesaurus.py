"""Adding a thesaurus as a space: WordNet, or a table of the user's own terms."""

from pathlib import PurePosixPath

import pyarrow as pa
import streamlit as st

from lexiscope.engine.spaces.space import Space
from lexiscope.engine.spaces.thesaurus import wordnet
from lexiscope.engine.spaces.thesaurus.files import read_thesaurus
from lexiscope.engine.spaces.thesaurus.term_table import Columns, propose_columns, term_space
from lexiscope.pages.shared.adding.uploads import (
    Staged,
    drop_zone,
    path_box,
    shelve,
    staged,
    unstage,
)
from lexiscope.pages.shared.computing import compute, start
from lexiscope.pages.shared.text import explained, say
from lexiscope.pages.shared.visitor import is_owner

TOPIC = "thesaurus"


def thesaurus_view() -> None:
    if files := staged(TOPIC):
        _check_and_save(files)
        return
    say(
        "A thesaurus is the hand-built baseline: words are close when an editor listed them "
        "under one concept, or under concepts of one kind."
    )
    own, fetched = st.columns([3, 2], gap="large")
    with own:
        drop_zone(TOPIC, "A table of terms and synonyms, or WordNet's data files or archive")
        path_box(TOPIC, "Or such a file, or WordNet's folder, on this computer")
    if is_owner():
        with fetched:
            if st.button(f"Download WordNet ({wordnet.MEGABYTES} MB)"):
                start("Fetching WordNet", "WordNet", wordnet.fetch_wordnet, long=False)
                st.rerun()
            say(wordnet.CREDIT, "quiet")


def _check_and_save(files: Staged) -> None:
    controls = st.container(horizontal=True, vertical_alignment="bottom")
    found, name = (
        compute("Reading the thesaurus", read_thesaurus, files.sources, files.id),
        "WordNet",
    )
    if isinstance(found, pa.Table):
        name, table, found = PurePosixPath(files.sources[0].name).stem, found, None
        with controls:
            columns = _columns(table, files.id)
        with explained():
            found = compute("Linking the terms", term_space, table, columns)
    with controls:
        if st.button("Save thesaurus", type="primary", disabled=found is None) and found:
            shelve(TOPIC, found, name)
            st.rerun()
        st.button("Discard", on_click=unstage, args=(TOPIC,))
    if isinstance(found, Space):
        say(f"{len(found):,} terms and {found.dim:,} concepts: {', '.join(found.labels[:8])}, …")


def _columns(table: pa.Table, id: str) -> Columns:
    names, proposed = table.column_names, propose_columns(table)
    terms = st.multiselect("Terms and synonyms", names, proposed.terms, key=f"terms-{id}")
    concept, parent = (
        st.selectbox(
            label, [None, *names], [None, *names].index(first),
            lambda name: "None" if name is None else name, key=f"{label}-{id}", width=200,
        )
        for label, first in (("Concept id", proposed.concept), ("Broader concept", proposed.parent))
    )  # fmt: skip
    return Columns(tuple(terms), concept, parent)
