"""A form made from a method's settings."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from lexiscope.engine.spaces.method import Setting, Settings
from lexiscope.pages.shared.text import say


def settings_form(settings: Sequence[Setting], defaults: Settings, key: str) -> Settings:
    """The words to watch, and every other setting folded away. Gives what the user changed."""
    chosen = {}
    for setting in settings:
        if setting.name == "watch":
            chosen = _changed(setting, defaults, key)
    with st.popover("Settings", icon=":material/tune:"), st.container(width=660):
        say("These start at values that suit this corpus.", "quiet")
        return chosen | settings_grid([s for s in settings if s.name != "watch"], defaults, key)


def settings_grid(
    settings: Sequence[Setting], defaults: Settings, key: str, across: int = 3
) -> Settings:
    """Fields in rows, with the switches last. Gives what the user changed."""
    ordered = sorted(settings, key=lambda setting: setting.type is bool)
    chosen: Settings = {}
    for first in range(0, len(ordered), across):
        for column, setting in zip(st.columns(across), ordered[first:], strict=False):
            with column:
                chosen |= _changed(setting, defaults, key)
    return chosen


def _changed(setting: Setting, defaults: Settings, key: str) -> Settings:
    value = _field(setting, defaults[setting.name], key)
    return {} if value == defaults[setting.name] else {setting.name: value}


def _field(setting: Setting, default: Any, key: str) -> Any:
    shared: dict[str, Any] = {
        "key": f"{setting.name}-{key}",
        "help": setting.help,
        "persist_state": "session",
        "bind": "query-params",
    }
    if setting.choices:
        return st.selectbox(
            setting.label, setting.choices, setting.choices.index(default), **shared
        )
    if setting.type is bool:
        return st.toggle(setting.label, default, **shared)
    if setting.type is str:
        return st.text_input(setting.label, default, 120, **shared)
    low, high = (None if end is None else setting.type(end) for end in (setting.low, setting.high))
    if setting.type is float:
        shared |= {"format": "%g", "step": default / 4 or 0.001}
    return st.number_input(setting.label, low, high, setting.type(default), **shared)
