"""Buttons that take a result away. A small file is made at once, and a large one by a job."""

import json
import re
import secrets
from collections.abc import Callable
from functools import partial
from html import escape
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

import streamlit as st

from lexiscope.engine.costs import cost_of, is_quick
from lexiscope.engine.errors import Refusal
from lexiscope.engine.jobs.downloads import download_in_memory, download_order
from lexiscope.engine.tables import made_table_bytes, table_bytes
from lexiscope.pages.server.files import hold_file
from lexiscope.pages.server.services import queue
from lexiscope.pages.shared.notices import lasting_notice
from lexiscope.pages.shared.text import notice, plain
from lexiscope.pages.shared.visitor import person

if TYPE_CHECKING:
    import pandas as pd

ICON = ":material/download:"
TABLE_FORMATS = {"CSV": "csv", "Excel": "xlsx"}
SAVE_ONCE = """<style>.stElementContainer:has(.lx-save) {{ display: none }}</style>
<a class="lx-save" id="save-{token}" href="{address}" download></a>
<script>
if (!sessionStorage["saved-{token}"]) {{
  sessionStorage["saved-{token}"] = "yes";
  document.getElementById("save-{token}").click();
}}
</script>"""


@st.fragment
def download_button(
    label: str, file_name: str, function: Callable[..., Any], *args: Any, key: str, **look: Any
) -> None:
    """A file that is only made when the button is pressed. `look` goes to `st.button`.

    `function(*args)` returns bytes. Or it writes into its parameter `file`, and returns the
    sentences to show, if any.
    """
    if st.button(label, key=key, **{"icon": ICON, **look}):
        _download(file_name, lambda: (function, args))


@st.fragment
def format_buttons(
    labels: dict[str, str], name: str, function: Callable[..., Any], *args: Any, **look: Any
) -> None:
    """A `download_button` for each suffix in `labels`, which `function` is given after `args`.

    They stand in one row, and `look` is for the first. Notes float, to keep the row's shape.
    """
    pressed = None
    with st.container(horizontal=True, wrap=False, width="content"):
        for suffix, label in labels.items():
            if st.button(label, key=element_key(suffix, name), icon=ICON, **look):
                pressed = suffix
            look = {}
    if pressed:
        _download(f"{file_stem(name)}.{pressed}", lambda: (function, (*args, pressed)), _toast)


@st.fragment
def table_downloads(make: Callable[[], "pd.DataFrame"], name: str) -> None:
    """Download buttons for a table that is only made when one is pressed.

    If that is slow, `make` is a `partial` of a function that declares its cost.
    """
    pressed = None
    key = element_key("downloads", name)
    with st.container(horizontal=True, horizontal_alignment="right", key=key):
        for label, suffix in TABLE_FORMATS.items():
            if st.button(label, key=element_key(suffix, name), type="tertiary", icon=ICON):
                pressed = suffix
    if pressed:
        _download(f"{file_stem(name)}.{pressed}", partial(_table_call, make, pressed))


def hand_over(token: str, file_name: str, remarks: list[str]) -> None:
    """Save a file that a job made. Its link stays, in case the browser held it back."""
    for remark in remarks:
        lasting_notice(remark, "note")
    st.session_state["made file"] = (token, file_name)


def show_made_file() -> None:
    if "made file" not in st.session_state:
        return
    token, file_name = st.session_state["made file"]
    link = f'<a href="{_address(token, file_name)}" download>{escape(file_name)}</a>'
    st.html(f'<p class="lx-quiet">Ready: {link}</p>')
    _save(token, file_name)


def forget_made_file() -> None:
    st.session_state.pop("made file", None)


def file_stem(name: str) -> str:
    return re.sub(r"\W+", "-", name.lower()).strip("-")[:60] or "lexiscope"


def element_key(kind: str, name: str) -> str:
    return f"{kind}-{json.dumps(name)[1:-1]}".replace("_", "-")


def _table_call(make: Callable[[], "pd.DataFrame"], suffix: str) -> tuple[Any, Any]:
    cost = cost_of(make)
    if isinstance(make, partial) and cost is not None and not is_quick(cost):
        return made_table_bytes, (make.func, make.args, make.keywords, suffix)
    return table_bytes, (make(), suffix)


def _toast(text: str, kind: str) -> None:
    icon = ":material/info:" if kind == "note" else ":material/error:"
    st.toast(plain(text), icon=icon, duration="infinite")


def _download(
    file_name: str,
    prepare: Callable[[], tuple[Any, Any]],
    tell: Callable[[str, str], None] = notice,
) -> None:
    """`prepare` gives the function that makes the file, and its arguments."""
    try:
        function, args = prepare()
        cost = cost_of(function, *args)
        if is_quick(cost):
            for remark in _download_at_once(file_name, function, args):
                tell(remark, "note")
            return
        order = download_order(person(), file_name, function, args, cost)
        queue().submit(person(), f"Making {file_name}", order)
    except Refusal as refusal:
        tell(f"{file_name}: {refusal}", "problem")
        return
    st.toast(f"Making {plain(file_name)}. It downloads when it is ready.", icon=ICON)
    st.rerun()


def _download_at_once(file_name: str, function: Callable[..., Any], args: Any) -> list[str]:
    content, remarks = download_in_memory(function, args)
    token = secrets.token_hex(12)
    hold_file(person(), token, content)
    _save(token, file_name)
    return remarks


def _save(token: str, file_name: str) -> None:
    script = SAVE_ONCE.format(token=token, address=_address(token, file_name))
    st.html(script, unsafe_allow_javascript=True)


def _address(token: str, file_name: str) -> str:
    return f"./files/{token}/{quote(file_name, safe='')}"
