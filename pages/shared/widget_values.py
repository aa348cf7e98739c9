"""Drawing a widget at the server's value, without undoing a change that is on its way.

Setting a widget wipes what is being typed in it, or takes back what has just been picked. So it is
set only if the browser may hold something else. It also starts at the value, in case the browser
makes it anew.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import streamlit as st

from lexiscope.pages.shared.stale_values import unless_stale


@dataclass
class Drawn:
    """A widget as it was last drawn. The browser holds an option by its title.

    `was_set` says that the server changed it then, which the browser may not have heard yet.
    """

    value: Any = None
    titles: list[str] = field(default_factory=list)
    was_set: bool = False
    edition: int = 0

    def key(self, name: str) -> str:
        return f"{name}--{self.edition}" if self.edition else name


def draw_at(
    widget: "partial[Any]", label: str, name: str, value: Any, on_change: Callable[[Any], None]
) -> Any:
    """`name` is unique on the page, and `on_change` is given the user's new value."""
    drawn = st.session_state.setdefault("drawn widgets", {}).setdefault(name, Drawn())
    titles = [widget.keywords["format_func"](each) for each in widget.keywords.get("options", ())]
    is_new = drawn.key(name) not in st.session_state
    differs = not is_new and (st.session_state[drawn.key(name)] != value or drawn.titles != titles)
    was_missed = drawn.was_set and st.session_state.get("last page was cut short", False)
    was_crossed = drawn.was_set and drawn.value != value
    if differs and _is_in_popover():
        # A closed popover does not hear of a new value, and would send the old one as a change.
        drawn.edition += 1
    drawn.value = value
    drawn.titles = titles
    drawn.was_set = differs or was_missed

    key = drawn.key(name)
    start = _starting_at(widget, value)
    if is_new or differs or was_missed or was_crossed or not start:
        st.session_state[key] = value

    def changed() -> None:
        if key == drawn.key(name):
            on_change(st.session_state[key])

    return widget(label, key=key, on_change=unless_stale(key, changed), **start)


@contextmanager
def whole_page() -> Iterator[None]:
    """Around a run of the page. The browser may miss what was set by one that is cut short."""
    st.session_state["last page was cut short"] = st.session_state.get("page is unfinished", False)
    st.session_state["page is unfinished"] = True
    yield
    finish_page()


def finish_page() -> None:
    st.session_state["page is unfinished"] = False
    st.session_state["last page was cut short"] = False


def _starting_at(widget: "partial[Any]", value: Any) -> dict[str, Any]:
    """Nothing for a widget that is empty, or that has to start so in order to be emptied."""
    if value is None or "value" in widget.keywords:
        return {}
    if widget.func in (st.selectbox, st.radio):
        return {"index": widget.keywords["options"].index(value)}
    if widget.func in (st.segmented_control, st.pills, st.multiselect):
        return {"default": value}
    return {"value": value}


def _is_in_popover() -> bool:
    return "popover" in st._main._active_dg._ancestor_block_types
