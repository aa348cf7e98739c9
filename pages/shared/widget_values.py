"""Drawing a widget at the server's value, without undoing a change that is on its way.

Setting a widget wipes what is being typed in it, or takes back what has just been picked. So it is
set only if the browser may hold something else. It also starts at the value, in case the browser
makes it anew.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import streamlit as st

from lexiscope.pages.shared.stale_values import is_fragment_run, unless_stale

BOXES = (st.text_input, st.text_area, st.number_input)


def draw_at(
    widget: "partial[Any]", label: str, key: str, value: Any, on_change: Callable[[], None]
) -> Any:
    start = _starting_at(widget, value)
    if widget.func in BOXES:
        may_differ = _box_may_differ(key, value)
    else:
        may_differ = _choice_may_differ(widget, key, value)
    if may_differ or not start:
        st.session_state[key] = value
    return widget(label, key=key, on_change=unless_stale(key, on_change), **start)


@contextmanager
def whole_page() -> Iterator[None]:
    """Around a run of the page. The browser may miss what was set by one that is cut short."""
    if not st.session_state.pop("page was whole", False):
        st.session_state["drawn choices"] = {}
    yield
    st.session_state["page was whole"] = True


def _starting_at(widget: "partial[Any]", value: Any) -> dict[str, Any]:
    """Nothing for a widget that is empty, or that has to start so in order to be emptied."""
    if value is None or "value" in widget.keywords:
        return {}
    if widget.func in (st.selectbox, st.radio):
        return {"index": widget.keywords["options"].index(value)}
    if widget.func in (st.segmented_control, st.pills, st.multiselect):
        return {"default": value}
    return {"value": value}


def _box_may_differ(key: str, value: Any) -> bool:
    """What the browser sent does not settle it: another value may have been on its way there."""
    told = st.session_state.setdefault("told boxes", {})
    on_its_way = told.pop(key, value)
    if key not in st.session_state:
        return True
    if st.session_state[key] != value:
        told[key] = value
        return True
    return bool(on_its_way != value)


def _choice_may_differ(widget: "partial[Any]", key: str, value: Any) -> bool:
    """The browser holds an option by its title, so a new title counts as a new value."""
    titles = [widget.keywords["format_func"](each) for each in widget.keywords.get("options", ())]
    drawn = st.session_state.setdefault("drawn choices", {})
    before = drawn.pop(key, None)
    if is_fragment_run():
        return True
    drawn[key] = (value, titles)
    return before != drawn[key] or st.session_state.get(key) != value
