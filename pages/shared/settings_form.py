"""A form made from a method's settings. Its values are in the address, and `plan` checks them."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from lexiscope.engine.spaces.method import Setting, Settings
from lexiscope.pages.shared import choices
from lexiscope.pages.shared.text import hint


def settings_form(settings: Sequence[Setting], defaults: Settings, key: str) -> Settings:
    """The words to watch, and every other setting folded away. Gives what the user changed."""
    chosen = {}
    for setting in settings:
        if setting.name == "watch":
            chosen = _changed(setting, defaults, key)
    folded = [setting for setting in settings if setting.name != "watch"]
    with st.popover("Settings", icon=":material/tune:"), st.container(width=660):
        hint("These start at values that suit this corpus.")
        return chosen | settings_grid(folded, defaults, key)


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
    value = _field(setting, defaults[setting.name], f"{setting.name}-{key}")
    return {} if value == defaults[setting.name] else {setting.name: value}


def _field(setting: Setting, default: Any, key: str) -> Any:
    if setting.choices:
        return choices.select(setting.label, key, setting.choices, default, help=setting.help)
    if setting.type is bool:
        return choices.toggle(setting.label, key, default, help=setting.help)
    if setting.type is str:
        return choices.text(setting.label, key, default, max_chars=120, help=setting.help)
    options: dict[str, Any] = {"help": setting.help}
    if setting.type is float:
        options |= {"format": "%g", "step": default / 4 or 0.001}
    # The range is left to `plan`, so that the rest of the form is still drawn.
    widest = setting.type(choices.LARGEST_NUMBER)
    return choices.number(setting.label, key, -widest, widest, setting.type(default), **options)
