"""What every page says of the workspace: damage, an import or upgrade, an item saved twice."""

from pathlib import Path

import streamlit as st

from lexiscope.engine.jobs.job import make_order
from lexiscope.engine.workspace import items, unplaced
from lexiscope.engine.workspace.damage import damage_for
from lexiscope.engine.workspace.entries import Entry
from lexiscope.engine.workspace.importing import import_workspace
from lexiscope.engine.workspace.names import tidy_name
from lexiscope.pages.server.services import queue
from lexiscope.pages.shared.address import presenting
from lexiscope.pages.shared.computing import watch
from lexiscope.pages.shared.notices import lasting_notice
from lexiscope.pages.shared.text import explained, notice, plain
from lexiscope.pages.shared.visitor import person, workspace

IMPORTING = "importing"
NAME_OFFERS = "name offers"


def announce_saved(entry: Entry, name: str | None) -> None:
    """Tell of an item that was saved as `name`. If it existed under another, offer the new one."""
    if not entry.was_there:
        st.toast(f"Saved: {plain(entry.name)}", icon=":material/check:")
    elif name is None or tidy_name(name) == entry.name:
        st.toast(f"Already saved: {plain(entry.name)}", icon=":material/check:")
    else:
        _name_offers()[entry.folder] = tidy_name(name)


def show_workspace_news() -> None:
    _show_import()
    for folder, name in list(_name_offers().items()):
        if entry := Entry.at(folder):
            _offer_name(entry, name)
    damaged = damage_for(person())
    if damaged and not presenting():
        titles = "; ".join(damage.title for damage in damaged)
        notice(
            f"Damaged, and set aside: {titles}. All else works. "
            "Under Workspace, add an export to mend this, or remove what is damaged."
        )
    if not presenting() and unplaced.has_unseen(workspace()):
        _tell_of_unplaced()


def _tell_of_unplaced() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        notice(
            "Some corrections or names from the earlier version could not be placed yet. "
            "They are kept, and listed under Workspace.",
            "note",
        )
        st.button("OK", key="unplaced-seen", on_click=unplaced.mark_seen, args=(workspace(),))


def _name_offers() -> dict[Path, str]:
    offers: dict[Path, str] = st.session_state.setdefault(NAME_OFFERS, {})
    return offers


def _offer_name(entry: Entry, name: str) -> None:
    def close() -> None:
        _name_offers().pop(entry.folder, None)

    def rename() -> None:
        with explained():
            items.rename(person(), entry, name)
            close()

    with st.container(horizontal=True, vertical_alignment="center"):
        notice(f"The same is saved already, as “{entry.name}”.", "note")
        st.button(f"Rename it to “{plain(name)}”", key=f"offer-{entry.id}", on_click=rename)
        st.button("Keep its name", key=f"decline-{entry.id}", on_click=close, type="tertiary")


def _show_import() -> None:
    """Follow an import that the menu began. A worker does it, as the file is untrusted."""
    path = st.session_state.get(IMPORTING)
    if path is None:
        return
    order = make_order(person(), import_workspace, (person(), path), {})
    ticket = queue().submit(person(), "Importing", order, asked=True)
    if ticket.active:
        watch([ticket])
        return
    del st.session_state[IMPORTING]
    workspace().discard(path.parent)
    if ticket.entry is None:
        lasting_notice(f"Importing: {ticket.problem}", topic=IMPORTING)
        return
    restored = ticket.entry.load()
    imported = f"Imported: {'; '.join(restored.names) or 'views and other decisions'}."
    kind = "problem" if restored.left_out else "good"
    lasting_notice(" ".join([imported, *restored.left_out]), kind, topic=IMPORTING)
