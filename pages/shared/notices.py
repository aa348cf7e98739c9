"""Notices at the top of the page, which last until they are dismissed or the page is left."""

import streamlit as st

from lexiscope.pages.shared.text import notice


def lasting_notice(text: object, kind: str = "problem", topic: str | None = None) -> None:
    """Kinds are those of `notice`. A later notice on the same topic replaces this one."""
    _notices()[topic or str(text)] = (str(text), kind)


def withdraw_notice(topic: str) -> None:
    _notices().pop(topic, None)


def forget_notices() -> None:
    _notices().clear()


def show_notices() -> None:
    for topic, (text, kind) in list(_notices().items()):
        with st.container(horizontal=True, vertical_alignment="center"):
            notice(text, kind)
            st.button(
                "Dismiss",
                key=f"dismiss-{topic}",
                type="tertiary",
                on_click=withdraw_notice,
                args=(topic,),
            )


def _notices() -> dict[str, tuple[str, str]]:
    found: dict[str, tuple[str, str]] = st.session_state.setdefault("notices", {})
    return found
