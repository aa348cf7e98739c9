"""Vectors in and out: a file, a pretrained set, and download buttons."""

from pathlib import PurePosixPath

import streamlit as st

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.flows.importing import Imported, import_file
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.spaces.vector_files.pretrained import PRETRAINED, cached, fetch_pretrained
from lexiscope.engine.spaces.vector_files.read import vectors_and_metadata
from lexiscope.engine.spaces.vector_files.write import check_size, write_format
from lexiscope.engine.workspace.memory import weight
from lexiscope.pages.shared.adding.columns_form import ColumnsForm
from lexiscope.pages.shared.adding.preview import show_documents
from lexiscope.pages.shared.adding.reading_form import Form
from lexiscope.pages.shared.adding.uploads import (
    Staged,
    drop_zone,
    path_box,
    shelve,
    staged,
    unstage,
)
from lexiscope.pages.shared.computing import compute, start
from lexiscope.pages.shared.downloads import download_button, file_stem
from lexiscope.pages.shared.notices import lasting_notice
from lexiscope.pages.shared.pickers import choose
from lexiscope.pages.shared.text import explained, hint, notice, say
from lexiscope.pages.shared.token_table_offer import offer_token_table
from lexiscope.pages.shared.visitor import corpus_of, is_owner, person, workspace

TOPIC = "vectors"
# Each download's title, and its suffix and layout.
TABLE_DOWNLOADS = {
    "Parquet": (".parquet", None),
    "CSV, a column for each number": (".csv", "wide"),
    "CSV, one column of lists": (".csv", "list"),
    "NumPy .npy with a sheet (.zip)": (".npy.zip", None),
    "Projector TSV (.zip)": (".zip", None),
}
WORD_DOWNLOADS = {
    "word2vec binary (.bin)": (".bin", None),
    "word2vec text (.txt)": (".txt", None),
}
SIZES = {str(size): f"The first {size:,}" for size in (10_000, 50_000, 100_000, 400_000, 1_000_000)}
SIZES["0"] = "All"
PAGES = {"words": "Map, Analogies and Evaluate", "documents": "Map, and Documents can use it"}


def download_vectors(space: Space, name: str = "vectors", corpus: Corpus | None = None) -> None:
    """A menu of formats. `corpus` gives the rows their texts and other columns."""
    if corpus is None and space.documents is not None:
        corpus = corpus_of(space)
    downloads = TABLE_DOWNLOADS
    if space.kind == "words":
        downloads = WORD_DOWNLOADS | TABLE_DOWNLOADS
    stem = file_stem(name)
    with st.popover("Download vectors", icon=":material/download:"), explained():
        check_size(space)
        for label, (suffix, layout) in downloads.items():
            key = file_stem(f"vectors {suffix} {layout or ''} {stem}")
            arguments = (space, suffix, corpus, layout)
            download_button(
                label, stem + suffix, write_format, *arguments, key=key, width="stretch"
            )
        if space.kind == "words":
            hint("gensim's KeyedVectors.load_word2vec_format reads the first two.")


def import_vectors() -> None:
    if files := staged(TOPIC):
        _preview(files)
        return
    own, published = st.columns(2, gap="large")
    with own:
        st.subheader("From a file", anchor=False)
        drop_zone(TOPIC, "word2vec, GloVe, fastText, a table of vectors, or a .npy and its labels")
        path_box(TOPIC, "Or a vector file on this computer")
    with published:
        st.subheader("Pretrained", anchor=False)
        _pretrained()


def _preview(files: Staged) -> None:
    form = ColumnsForm(files)
    saving = Form(files, "saving")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        stem = min((PurePosixPath(file.name).stem for file in files.sources), key=len)
        name = saving.text("Name", "name", stem, width=320)
        first = int(saving.select("Rows to read", "first", SIZES, "400000", width=220)) or None
        buttons = st.container(horizontal=True)
    controls = st.container(horizontal=True, vertical_alignment="bottom")
    imported = None
    with explained():
        source, metadata = vectors_and_metadata(files.sources)
        arguments = (source, metadata, form.choices(first), files.id)
        imported = compute("Reading vectors", import_file, *arguments, asked=True)
    with controls:
        form.draw(imported, files.sources)
    is_saving = buttons.button("Save vectors", type="primary", disabled=imported is None)
    buttons.button("Discard", on_click=unstage, args=(TOPIC,))
    if imported is None:
        return
    if is_saving:
        with explained():
            _save(imported, name)
            st.rerun()
    say(imported.summary, "answer")
    for note in imported.space.notes:
        notice(note, "note")
    show_documents(imported.table)


def _save(imported: Imported, name: str) -> None:
    """The texts and columns go first, so that the vectors are never there without them."""
    if imported.corpus is not None:
        person().check_room(weight(imported.corpus) + weight(imported.space))
        entry = workspace().save(imported.corpus, name)
        if imported.space.kind == "documents":
            choose("corpus", entry.id)
    saved = shelve(TOPIC, imported.space, name)
    lasting_notice(f"“{saved}” is now the space on {PAGES[imported.space.kind]}.", "good")


def _pretrained() -> None:
    if not is_owner():
        say("Only the person who runs this app can download pretrained vectors.")
        return
    key = st.selectbox("Set", list(PRETRAINED), format_func=lambda key: PRETRAINED[key].title)
    chosen = PRETRAINED[key]
    sizes = list(SIZES)
    size = st.selectbox(
        "Words to fetch", sizes, sizes.index("100000"), SIZES.__getitem__, width=220
    )
    first = min(int(size) or chosen.words, chosen.words)
    if st.button("Load from the cache" if cached(key, first) else "Download"):
        start("Fetching vectors", f"{chosen.title} ({first:,})", fetch_pretrained, key, first)
        st.rerun()
    say(f"{chosen.credit} Fetched from gensim-data on GitHub, and kept for use offline.", "quiet")
    offer_token_table()
