"""Vectors in and out: a file, a pretrained set, and download buttons."""

from functools import partial
from pathlib import PurePosixPath

import streamlit as st

from lexiscope.engine.spaces.space import Space
from lexiscope.engine.spaces.vector_files.pretrained import PRETRAINED, cached, fetch_pretrained
from lexiscope.engine.spaces.vector_files.read import read_vector_files
from lexiscope.engine.spaces.vector_files.write import check_size, vector_bytes
from lexiscope.pages.shared.adding.uploads import (
    Staged,
    drop_zone,
    path_box,
    shelve,
    staged,
    unstage,
)
from lexiscope.pages.shared.computing import compute, start
from lexiscope.pages.shared.downloads import file_stem
from lexiscope.pages.shared.text import explained, notice, say
from lexiscope.pages.shared.visitor import is_owner

TOPIC = "vectors"
DOWNLOADS = {
    ".bin": "word2vec binary (.bin)",
    ".txt": "word2vec text (.txt)",
    ".zip": "Projector TSV (.zip)",
}
SIZES = (10_000, 50_000, 100_000, 400_000, 1_000_000, 0)


def download_vectors(space: Space, name: str = "vectors") -> None:
    """A menu of formats. A file is only made when its button is pressed."""
    with st.popover("Download vectors", icon=":material/download:"), explained():
        check_size(space)
        for suffix, label in DOWNLOADS.items():
            st.download_button(
                label,
                partial(vector_bytes, space, suffix),
                file_stem(name) + suffix,
                key=f"vectors-{file_stem(name)}-{suffix[1:]}",
                on_click="ignore",
                width="stretch",
            )
        say("gensim's KeyedVectors.load_word2vec_format reads the first two.", "quiet")


def import_vectors() -> None:
    if saved := st.session_state.pop("saved vectors", None):
        notice(f"Saved “{saved}”. It is now the space on Map, Analogies and Evaluate.", "good")
    if files := staged(TOPIC):
        _preview(files)
        return
    own, published = st.columns(2, gap="large")
    with own:
        st.subheader("From a file", anchor=False)
        drop_zone(TOPIC, "word2vec text or binary, GloVe, fastText .vec, or both Projector TSVs")
        path_box(TOPIC, "Or a vector file on this computer")
    with published:
        st.subheader("Pretrained", anchor=False)
        _pretrained()


def _preview(files: Staged) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        stem = PurePosixPath(files.sources[0].name).stem
        name = st.text_input("Name", stem, key=f"name-{files.id}", width=320)
        first = _how_many("Words to read", 400_000)
        buttons = st.container(horizontal=True)
    space = compute("Reading vectors", read_vector_files, files.sources, first, files.id)
    with buttons:
        if st.button("Save vectors", type="primary", disabled=space is None) and space:
            st.session_state["saved vectors"] = shelve(TOPIC, space, name)
            st.rerun()
        st.button("Discard", on_click=unstage, args=(TOPIC,))
    if space:
        say(f"{len(space):,} vectors of {space.dim:,} numbers", "answer")
        say("They begin: " + ", ".join(label[:40] for label in space.labels[:20]))
        for note in space.notes:
            notice(note, "note")


def _pretrained() -> None:
    if not is_owner():
        say("Only the person who runs this app can download pretrained vectors.")
        return
    key = st.selectbox("Set", list(PRETRAINED), format_func=lambda key: PRETRAINED[key].title)
    chosen = PRETRAINED[key]
    first = min(_how_many("Words to fetch", 100_000) or chosen.words, chosen.words)
    if st.button("Load from the cache" if cached(key, first) else "Download"):
        start("Fetching vectors", f"{chosen.title} ({first:,})", fetch_pretrained, key, first)
        st.rerun()
    say(f"{chosen.credit} Fetched from gensim-data on GitHub, and kept for use offline.", "quiet")


def _how_many(label: str, default: int) -> int | None:
    def spelt(size: int) -> str:
        return f"The first {size:,}" if size else "All"

    return st.selectbox(label, SIZES, SIZES.index(default), spelt, width=220) or None
