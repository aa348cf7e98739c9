"""Adding a corpus: give files, check how they were read, and save."""

import streamlit as st

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.corpus.metadata import corpus_name
from lexiscope.engine.corpus.reading import Choices, Draft, draft_corpus
from lexiscope.engine.flows.corpus_contents import preview, size_in_words
from lexiscope.engine.flows.themes.brought import embedding_column, sheet_vectors
from lexiscope.engine.workspace.memory import weight
from lexiscope.pages.shared.adding import reading_form
from lexiscope.pages.shared.adding.preview import show_documents, show_notes
from lexiscope.pages.shared.adding.uploads import (
    Staged,
    drop_zone,
    path_box,
    shelve,
    stage,
    staged,
    unstage,
)
from lexiscope.pages.shared.computing import compute
from lexiscope.pages.shared.text import explained, plain, say
from lexiscope.pages.shared.visitor import person, workspace

TOPIC = "corpus"
FORMATS = "Text, CSV, Excel, JSON, Parquet, PDF, Word, EPUB, HTML, XML, subtitles, or a ZIP of them"
PREVIEWED = 5


def add_corpus(topic: str = TOPIC) -> None:
    """What is saved becomes the chosen `topic`: the corpus, or a dictionary."""
    if files := staged(topic):
        _check_and_save(files, topic)
        return
    from_files, pasted = st.columns(2, gap="large")
    with from_files:
        whole_folder = st.session_state.get("whole-folder", False)
        drop_zone(topic, FORMATS, folder=whole_folder)
        st.toggle("Choose a whole folder", key="whole-folder")
        path_box(topic, "Or a file or folder on this computer")
    with pasted, st.form("paste", border=False):
        text = st.text_area("Or paste text", height=220, placeholder="One document on each line")
        if st.form_submit_button("Read this text"):
            stage(topic, [("Pasted text.txt", text.encode(errors="replace"))])
            st.rerun()
    say("No text to hand? The menu at the top has samples.", "quiet")


def announce_saved(then_open: str) -> None:
    """Open a tab once a corpus is saved. Call this before the page's tabs are drawn."""
    if just_saved():
        st.session_state["tab"] = then_open


def just_saved() -> bool:
    """True once, on the run after a corpus is saved."""
    return bool(st.session_state.pop(f"saved {TOPIC}", None))


def _check_and_save(files: Staged, topic: str) -> None:
    form = reading_form.Form(files)
    sheet_topic = f"{topic} metadata"
    sheet = staged(sheet_topic)
    controls = st.container(horizontal=True, vertical_alignment="bottom")
    actions = st.container(horizontal=True, vertical_alignment="bottom")
    draft = None
    with explained():
        reading = form.reading(sheet.sources[0] if sheet else None)
        arguments = files.sources, reading, form.tokeniser(), files.id
        draft = compute("Reading", draft_corpus, *arguments)
    # What was found is remembered, so that the controls stay put while a change is being read.
    if draft:
        st.session_state[f"found-{files.id}"] = draft.choices
        _preview(draft, with_vectors=topic == TOPIC)
    found = st.session_state.get(f"found-{files.id}", Choices())

    with controls:
        reading_form.layout_controls(form, found, files.sources)
        reading_form.language_control(form, found.tokeniser)
    with actions:
        name = form.text("Name", "name", corpus_name(files.sources), width=260)
        with st.popover("Words"):
            reading_form.other_word_controls(form, found.tokeniser)
        with st.popover("Metadata"):
            _metadata_sheet(sheet_topic, sheet)
        if st.button("Save corpus", type="primary", disabled=draft is None) and draft:
            st.session_state[f"saved {topic}"] = _save(topic, draft.corpus, name)
            unstage(sheet_topic)
            st.rerun()
        if st.button("Discard"):
            unstage(topic)
            unstage(sheet_topic)
            st.rerun()


def _save(topic: str, corpus: Corpus, name: str) -> str:
    """A sheet's embeddings are saved beside it, under its name. Gives that name."""
    with st.spinner("Saving"):
        vectors = sheet_vectors(corpus) if topic == TOPIC else None
    if vectors is None:
        return shelve(topic, corpus, name)
    person().check_room(weight(corpus) + weight(vectors))
    saved = shelve(topic, corpus, name)
    workspace().save(vectors, saved)
    return saved


def _metadata_sheet(topic: str, sheet: Staged | None) -> None:
    if sheet is None:
        drop_zone(topic, "A table with a row for each file, and a column of the files' names")
    else:
        st.button(f"Remove {plain(sheet.sources[0].name)}", on_click=unstage, args=(topic,))


def _preview(draft: Draft, with_vectors: bool) -> None:
    say(size_in_words(draft.corpus), "answer")
    show_notes(draft.corpus.notes)
    if with_vectors and (column := embedding_column(draft.corpus)):
        say(f"Column “{column}” holds vectors. They are saved too, and Themes opens on them.")
    show_documents(preview(draft.corpus, 0, PREVIEWED))
