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
    found = compute("Reading the thesaurus", read_thesaurus, files.sources, files.id, asked=True)
    space = None
    if isinstance(found, pa.Table):
        name = PurePosixPath(files.sources[0].name).stem
        with controls:
            columns = _columns(found, files.id)
        with explained():
            space = compute("Linking the terms", term_space, found, columns, asked=True)
    else:
        name = "WordNet"
        space = found
    with controls:
        if st.button("Save thesaurus", type="primary", disabled=space is None) and space:
            shelve(TOPIC, space, name)
            st.rerun()
        st.button("Discard", on_click=unstage, args=(TOPIC,))
    if isinstance(space, Space):
        say(f"{len(space):,} terms and {space.dim:,} concepts: {', '.join(space.labels[:8])}, …")


def _columns(table: pa.Table, id: str) -> Columns:
    names = table.column_names
    proposed = propose_columns(table)

    def title(name: str | None) -> str:
        return "None" if name is None else name

    def optional(label: str, default: str | None) -> str | None:
        options = [None, *names]
        index = options.index(default)
        return st.selectbox(label, options, index, title, key=f"{label}-{id}", width=200)

    terms = st.multiselect("Terms and synonyms", names, proposed.terms, key=f"terms-{id}")
    concept = optional("Concept id", proposed.concept)
    parent = optional("Broader concept", proposed.parent)
    return Columns(tuple(terms), concept, parent)
