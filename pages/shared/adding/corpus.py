"""Adding a corpus: give files, check how they were read, and save."""

from pathlib import PurePosixPath

import streamlit as st

from lexiscope.engine.corpus.languages import LANGUAGES
from lexiscope.engine.corpus.reading import Draft, Reading, draft_corpus
from lexiscope.engine.corpus.tokeniser import NUMBER_WORD, Tokeniser
from lexiscope.engine.corpus.units import UNITS
from lexiscope.pages.corpus_page.views import document_rows, show_counts, show_notes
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

TOPIC = "corpus"
FORMATS = "Text, Markdown, CSV, Excel, JSON, Parquet, PDF, Word, HTML, or a ZIP of them"
NUMBERS = {"keep": "Keep numbers", "merge": f"Numbers become {NUMBER_WORD}", "drop": "Drop numbers"}
HEADERS = {"Automatic": None, "Column names": True, "Data": False}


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
    """Call this before the page's tabs are drawn."""
    if saved := st.session_state.pop(f"saved {TOPIC}", None):
        st.session_state["tab"] = then_open
        st.toast(f"Saved: {plain(saved)}", icon=":material/check:")


def tokeniser_controls(start: Tokeniser, key: str) -> Tokeniser:
    """Every option of the tokeniser, in the current container."""
    names = {start.language: start.language} | LANGUAGES
    codes = sorted(names, key=lambda code: (code != "en", code == "und", names[code]))
    return Tokeniser(
        st.selectbox(
            "Language",
            codes,
            codes.index(start.language),
            names.__getitem__,
            key=f"{key}-language",
            width=190,
        ),
        numbers=st.selectbox(
            "Numbers",
            list(NUMBERS),
            list(NUMBERS).index(start.numbers),
            NUMBERS.__getitem__,
            key=f"{key}-numbers",
            width=240,
        ),
        lower_case=st.toggle("Lower case", start.lower_case, key=f"{key}-case"),
        drop_stop_words=st.toggle("Drop stop words", start.drop_stop_words, key=f"{key}-stop"),
        stem=st.toggle("Stem", start.stem, key=f"{key}-stem"),
    )


def _check_and_save(files: Staged, topic: str) -> None:
    # The proposal is remembered so that the controls stay put while a change is being read.
    proposal = st.session_state.get(f"proposal-{files.id}")
    draft = None
    controls, result = st.container(horizontal=True, vertical_alignment="bottom"), st.container()
    with controls:
        name = st.text_input("Name", _name_for(files), key=f"name-{files.id}", width=220)
        column, unit = _choices(files.id, *proposal) if proposal else (None, None)
        options = st.popover("Language and more")
    with result, explained():
        with options:
            columns = proposal[1] if proposal else []
            header = _header_choice(files.id, columns) if columns else "Automatic"
            tokeniser = tokeniser_controls(Tokeniser(), files.id)
        reading = Reading(column, unit, HEADERS[header])
        draft = compute("Reading", draft_corpus, files.sources, reading, tokeniser, files.id)
    if draft and (proposal is None or proposal[1] != draft.columns):
        st.session_state[f"proposal-{files.id}"] = draft.units, draft.columns, draft.text_column
        st.rerun()
    with controls:
        if st.button("Save corpus", type="primary", disabled=draft is None) and draft:
            st.session_state[f"saved {topic}"] = shelve(topic, draft.corpus, name)
            st.rerun()
        st.button("Discard", on_click=unstage, args=(topic,))
    if draft:
        with result:
            _preview(draft)


def _choices(
    id: str, units: list[str], columns: list[str], proposed: str | None
) -> tuple[str | None, str | None]:
    """The text column and the unit, each None while the proposal stands."""
    column = None
    if len(columns) > 1 and proposed:
        key = f"column-{id}-{columns}"
        column = st.selectbox("Text column", columns, columns.index(proposed), key=key, width=200)
    natural = " or ".join(units)
    others = [unit for unit in UNITS if unit != natural and (columns or unit != "row")]
    unit = st.selectbox("One document is a", [natural, *others], key=f"unit-{id}", width=190)
    return (None if column == proposed else column), (None if unit == natural else unit)


def _header_choice(id: str, columns: list[str]) -> str:
    """Another header gives other columns, so a change forgets the choice among the old ones."""

    def forget() -> None:
        st.session_state.pop(f"column-{id}-{columns}", None)

    return st.selectbox("The first row is", HEADERS, key=f"header-{id}", on_change=forget)


def _preview(draft: Draft) -> None:
    show_counts(draft.corpus)
    show_notes(draft.corpus)
    document_rows(draft.corpus, 0, 5)


def _name_for(files: Staged) -> str:
    first = PurePosixPath(files.sources[0].name)
    if len(files.sources) == 1:
        return first.name.partition(".")[0] or first.name
    return (
        first.parts[0]
        if len(first.parts) > 1
        else f"{first.stem} and {len(files.sources) - 1} more"
    )
