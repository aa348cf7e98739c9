"""Keeping themes or a categoriser for another sheet, and choosing one that was kept."""

from collections.abc import Callable, Collection

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lexiscope.engine.errors import Refusal
from lexiscope.engine.workspace.decisions.sorters import Sorter
from lexiscope.engine.workspace.merging import add_decision
from lexiscope.engine.workspace.names import LONGEST_NAME, tidy_name
from lexiscope.engine.workspace.sorter_files import (
    MOST_MEGABYTES,
    SUFFIX,
    sorter_bytes,
    sorter_from,
)
from lexiscope.pages.shared import address
from lexiscope.pages.shared.downloads import download_button, file_stem
from lexiscope.pages.shared.text import explained, notice, say
from lexiscope.pages.shared.visitor import person, workspace

UPLOAD = "sorter upload"
PROBLEM = "sorter problem"


def save_menu(make: Callable[[str], Sorter], proposed_name: str) -> None:
    """`make(name)` is only called once the button is pressed."""
    with st.popover("Save", icon=":material/save:", help="To sort another sheet the same way"):
        say("Keep this, with your corrections, for the next sheet. It holds example texts.")
        name = tidy_name(st.text_input("Name", proposed_name, max_chars=LONGEST_NAME))
        is_taken = workspace().decision_path(Sorter, name).exists()
        label = "Replace the one of this name" if is_taken else "Save under this name"
        if st.button(label, key="save-sorter", type="primary"):
            with explained():
                sorter = make(name)
                person().check_room(len(sorter_bytes(sorter)))
                workspace().record(sorter)
                notice(f"Saved as “{name}”.", "good")
        if kept := workspace().decision(Sorter, name):
            _download(kept, "just-saved-file")


def saved_of(kinds: Collection[str]) -> dict[str, Sorter]:
    """The saved ones of these kinds, in the order of their names."""
    every = sorted(workspace().decisions(Sorter), key=lambda sorter: sorter.name)
    return {sorter.name: sorter for sorter in every if sorter.kind in kinds}


def files_menu(key: str, kinds: Collection[str]) -> DeltaGenerator:
    """A menu that adds a saved one from a file, and chooses it under the address's `key`."""
    menu = st.popover("Files", type="tertiary", icon=":material/folder_open:")
    menu.file_uploader(
        "Add saved themes or a categoriser from a file",
        key=UPLOAD,
        max_upload_size=MOST_MEGABYTES,
        on_change=_add_upload,
        args=(key, kinds),
    )
    if problem := st.session_state.pop(PROBLEM, None):
        notice(problem)
    return menu


def offer_file(key: str, sorter: Sorter) -> None:
    """Download or delete the one that is chosen under the address's `key`."""
    _download(sorter, "chosen-saved-file")
    if st.checkbox("Delete the chosen one", key=f"delete-{file_stem(sorter.name)}"):
        st.button("Delete for good", on_click=_delete, args=(key, sorter))


def _download(sorter: Sorter, key: str) -> None:
    file_name = f"{file_stem(sorter.name)}.{SUFFIX}"
    download_button("Download as a file", file_name, sorter_bytes, sorter, key=key)


def _add_upload(key: str, kinds: Collection[str]) -> None:
    upload = st.session_state[UPLOAD]
    if upload is None:
        return
    try:
        person().check_room(upload.size)
        sorter = add_decision(workspace(), sorter_from(upload.getvalue(), upload.name))
    except Refusal as refusal:
        st.session_state[PROBLEM] = str(refusal)
        return
    if sorter.kind in kinds:
        address.put(key, sorter.name)
    else:
        tab = "Themes" if sorter.kind == "themes" else "Categorise"
        st.session_state[PROBLEM] = f"“{sorter.name}” was added, and is applied under {tab}."


def _delete(key: str, sorter: Sorter) -> None:
    workspace().withdraw(sorter)
    address.forget(key)
