"""The buttons that change themes. A change is asked for by a click, and made on the next run."""

from typing import Any

import streamlit as st

from lexiscope.engine.errors import Refusal
from lexiscope.engine.fingerprint import fingerprint
from lexiscope.engine.flows.themes.arrangement import POSSIBLY_NEW, Part
from lexiscope.engine.flows.themes.result import Themes
from lexiscope.engine.flows.themes.stored import StoredThemes
from lexiscope.pages.documents_page.running import Waiting
from lexiscope.pages.shared import address, choices
from lexiscope.pages.shared.text import notice, plain

ASKED = "asked theme change"
PART_KEY = "theme"


def version(themes: Themes) -> str:
    """Differs for other themes and after each change, so that no click outlives what it saw."""
    return fingerprint(themes.space.id, themes.settings, len(themes.edits))


def ask(themes: Themes, action: str, *arguments: Any) -> None:
    st.session_state[ASKED] = version(themes), action, arguments


def with_asked_change(themes: Themes, stored: StoredThemes) -> Themes:
    asked = st.session_state.pop(ASKED, None)
    if asked is None or asked[0] != version(themes):
        return themes
    _, action, arguments = asked
    try:
        changed: Themes = getattr(themes, action)(*arguments)
    except Waiting:
        st.session_state[ASKED] = asked
        return themes
    except Refusal as refusal:
        notice(refusal)
        return themes
    stored.write(changed)
    done = f"Undone: {themes.changes[-1]}" if action == "undo" else changed.changes[-1]
    st.toast(plain(done))
    _follow(themes, changed)
    return changed


def _follow(before: Themes, after: Themes) -> None:
    """Open what has just been made, or else wherever the open theme's rows have gone."""
    earlier = {part.path: part for part in before.arrangement.parts}
    now = after.arrangement
    listed = part_titles(after)
    shown = earlier.get(address.get(PART_KEY))
    if len(after.edits) > len(before.edits) and after.edits[-1].action == "add":
        address.put(PART_KEY, str(after.edits[-1].arguments[0]))
    elif shown is not None and shown.path not in listed:
        place = now.subtheme_of[before.arrangement.rows(shown)[0]]
        holders = [part for part in now.parts if place in part.members and part.path in listed]
        address.put(PART_KEY, holders[0 if shown.subtheme is None else -1].path)


def part_titles(themes: Themes) -> dict[str, str]:
    """Each theme and subtheme by its path. An only subtheme is its theme, and is not listed."""
    now = themes.arrangement
    titles = {}
    for theme in (*now.themes, now.other):
        titles[theme.path] = f"{theme.name} ({now.size(theme):,})"
        if len(theme.members) > 1:
            titles |= {
                part.path: f"{part.path} ({now.size(part):,})" for part in now.subthemes(theme)
            }
    return titles


def pick_part(themes: Themes, **look: Any) -> Part:
    """What is possibly new is the first thing to look at."""
    titles = part_titles(themes)
    first = POSSIBLY_NEW if POSSIBLY_NEW in titles else None
    path = choices.select("Theme", PART_KEY, titles, first, **choices.HIDDEN_LABEL, **look)
    return themes.arrangement.part(path)


def pick_target(themes: Themes, label: str, part: Part, **look: Any) -> str | None:
    """Anywhere but `part` itself. It is a step of a change, and so is not in the address."""
    titles = part_titles(themes)
    paths = [path for path in titles if path != part.path]
    key = f"{label}-{version(themes)}"
    return st.selectbox(label, paths, index=None, format_func=titles.__getitem__, key=key, **look)


def undo_button(themes: Themes) -> None:
    if themes.edits:
        look: dict[str, Any] = {"icon": ":material/undo:", "help": plain(themes.changes[-1])}
        st.button("Undo", type="tertiary", on_click=ask, args=(themes, "undo"), **look)


def change_buttons(themes: Themes, part: Part) -> None:
    """Each menu has a new key after a change, which closes it."""
    key = version(themes)
    with st.container(horizontal=True):
        with st.popover("Rename", key=f"rename-{key}", disabled=part.is_other):
            _text_form(themes, "rename", {"New name": part.name}, part.path)
        with st.popover("Merge", key=f"merge-{key}", disabled=part.is_other):
            into = pick_target(themes, "Merge into", part, width=420)
            arguments = themes, "merge", part.path, into
            st.button("Merge these", disabled=into is None, on_click=ask, args=arguments)
        st.button("Split", disabled=part.is_other, on_click=ask, args=(themes, "split", part.path))
        with st.popover("Add a theme", key=f"add-{key}"):
            _text_form(themes, "add", {"Its name": "", "What its texts say": ""})


def _text_form(themes: Themes, action: str, boxes: dict[str, str], *first: str) -> None:
    """`boxes` has each label and its starting text. They are the change's last arguments."""
    keys = {label: f"{label}-{text}-{version(themes)}" for label, text in boxes.items()}

    def submit() -> None:
        ask(themes, action, *first, *(st.session_state[key] for key in keys.values()))

    with st.form(action, border=False, width=420):
        for label, text in boxes.items():
            st.text_input(label, text, key=keys[label])
        st.form_submit_button(f"{action.title()} it", type="primary", on_click=submit)
