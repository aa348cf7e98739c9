"""The page's address. It holds every choice, so a link or a saved view shows the same again."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NoReturn

import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime.scriptrunner import get_script_run_ctx

from lexiscope.pages.shared.stale_values import is_fragment_run
from lexiscope.pages.shared.widget_values import finish_page


@dataclass(frozen=True)
class Pin:
    """What this tab has put in the address. A default gives way to a later default."""

    values: list[str]
    is_default: bool = False


def pins() -> dict[str, Pin]:
    """These outrank the address, as a quick second click is sent before the address has changed."""
    found: dict[str, Pin] = st.session_state.setdefault("pins", {})
    return found


def arrive(page: str) -> None:
    """Start a run. On another page, or after Back or Forward, the address is read anew."""
    went_back = getattr(get_script_run_ctx(), "is_history_navigation", False)
    if went_back or st.session_state.get("pinned page") != page:
        pins().clear()
    st.session_state["pinned page"] = page


def get_all(key: str) -> list[str]:
    if key in pins():
        return pins()[key].values
    return st.query_params.get_all(key)


def get(key: str, default: str = "") -> str:
    values = get_all(key)
    return values[-1] if values else default


def put(key: str, *values: str) -> None:
    """Make a choice, as its widget would."""
    pins()[key] = Pin(list(values))
    st.query_params[key] = list(values)
    _write_if_fragment()


def put_all(**values: str) -> None:
    """Make several choices, which reach the address together when the page is drawn."""
    for key, value in values.items():
        pins()[key] = Pin([value])


def hold(*keys: str) -> None:
    """Let these choices stand as the user's own, even where they are only defaults."""
    for key in keys:
        if key in pins():
            pins()[key] = Pin(pins()[key].values)


def forget(*keys: str) -> None:
    """Take choices out of the address, so that they go back to their defaults."""
    for key in keys:
        pins()[key] = Pin([], is_default=True)
        st.query_params.pop(key, None)
    _write_if_fragment()


def drop_defaults() -> None:
    """Keep in the address only the defaults that this run goes on to use."""
    for key, pin in pins().items():
        if pin.is_default:
            pins()[key] = Pin([], is_default=True)


def write() -> None:
    """Bring the address up to date, in one step of the browser's history."""
    changed = {
        key: pin.values for key, pin in pins().items() if pin.values != st.query_params.get_all(key)
    }
    if changed:
        st.query_params.update(changed)


def _write_if_fragment() -> None:
    """A quick click comes with an old address, and after a fragment nothing else would mend it."""
    if is_fragment_run():
        write()


def stop() -> NoReturn:
    """End the page here, with the choices so far in the address."""
    write()
    finish_page()
    st.stop()


def presenting() -> bool:
    """Presentation mode: `?present=1` on any page."""
    return get("present") == "1"


def open_tab(labels: Sequence[str], key: str = "tab") -> tuple[str, DeltaGenerator]:
    """Draw tabs, kept in the address, and return the open one so that only it is filled."""
    tabs = st.tabs(labels, key=key, on_change="rerun", bind="query-params")
    return next((label, tab) for label, tab in zip(labels, tabs, strict=True) if tab.open)
