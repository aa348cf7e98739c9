"""The choices of how files are read. Each shows what was worked out until the user changes it."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import streamlit as st

from lexiscope.engine.corpus.formats.tables import DELIMITED, PLAIN_SUFFIXES, TABLE_SUFFIXES
from lexiscope.engine.corpus.formats.text import ENCODINGS
from lexiscope.engine.corpus.languages import LANGUAGES
from lexiscope.engine.corpus.options import (
    ALL_SHEETS,
    DATE_ORDERS,
    NO_SEPARATOR,
    SEPARATORS,
    Reading,
    tokeniser_from,
    tokeniser_options,
)
from lexiscope.engine.corpus.reading import Choices
from lexiscope.engine.corpus.sources import Source, Upload
from lexiscope.engine.corpus.tokeniser import NUMBER_WORD, Tokeniser
from lexiscope.engine.corpus.units import UNITS
from lexiscope.pages.shared.adding.uploads import Staged
from lexiscope.pages.shared.widget_values import draw_at

NUMBERS = {"keep": "Keep numbers", "merge": f"Numbers become {NUMBER_WORD}", "drop": "Drop numbers"}
SWITCHES = {
    "keep_case": "Keep capitals",
    "drop_stop_words": "Drop stop words",
    "stem": "Stem",
    "keep_markup": "Keep markup",
}
DATE_TITLES = {order: order.replace("-", " ").capitalize() for order in DATE_ORDERS}
SEPARATOR_TITLES = {mark: name.title() for name, mark in SEPARATORS.items()}
SEPARATOR_TITLES[NO_SEPARATOR] = "None"
# A change to one of these gives other columns, so the choices among the old ones are forgotten.
OUTDATES = {
    "sheet": ("header_row", "text_column"),
    "separator": ("text_column",),
    "header_row": ("text_column",),
    "encoding": ("text_column",),
}


class Form:
    """What the user has said of one upload. Its widgets are called as those of `choices` are."""

    def __init__(self, files: Staged, name: str = "reading") -> None:
        self._files = files
        self._name = name
        self.chosen = files.chosen(name)

    def reading(self, metadata: Source | None) -> Reading:
        names = ("text_column", "unit", "dates", *OUTDATES)
        options = {name: self.chosen.get(name) for name in names}
        return Reading(**options, metadata=metadata, detect_language="language" not in self.chosen)

    def tokeniser(self) -> Tokeniser:
        names = self.chosen.keys() & {"language", "numbers", "stop_words", *SWITCHES}
        return tokeniser_from(**{name: self.chosen[name] for name in names})

    def select(
        self, label: str, key: str, options: Mapping[str, str], default: str | None, **more: Any
    ) -> Any:
        titles = dict(options)
        value = self.chosen.get(key, default)
        if value is not None:
            titles.setdefault(value, value)
        more = {
            "options": list(titles),
            "format_func": titles.get,
            "placeholder": "Automatic",
        } | more
        return self._draw(st.selectbox, label, key, default, **more)

    def toggle(self, label: str, key: str, default: bool) -> Any:
        return self._draw(st.toggle, label, key, default)

    def text(self, label: str, key: str, default: str, **more: Any) -> Any:
        return self._draw(st.text_input, label, key, default, **more)

    def number(self, label: str, key: str, default: int | None, **more: Any) -> Any:
        return self._draw(st.number_input, label, key, default, value=None, step=1, **more)

    def _draw(
        self, widget: Callable[..., Any], label: str, key: str, default: Any, **more: Any
    ) -> Any:
        widget_key = f"{key}-{self._name}-{self._files.id}"

        def changed(new: Any) -> None:
            chosen = self._files.chosen(self._name)
            for outdated in (key, *OUTDATES.get(key, ())):
                chosen.pop(outdated, None)
            if new is not None:
                chosen[key] = new
            self._files.keep_chosen(self._name, chosen)

        value = self.chosen.get(key, default)
        return draw_at(partial(widget, **more), label, widget_key, value, changed)


def layout_controls(form: Form, found: Choices, sources: list[Source]) -> None:
    """Those that may mend a refusal are there even if nothing could be read."""
    suffixes = set() if found.units else {Upload.of(source).suffix for source in sources}
    dialect = found.dialect
    if found.sheets:
        sheets = {name: name for name in found.sheets}
        if len(sheets) > 1:
            sheets[ALL_SHEETS] = "All sheets"
        form.select("Sheet", "sheet", sheets, dialect["sheet"], width=170)
    if "separator" in dialect or suffixes & (DELIMITED | PLAIN_SUFFIXES):
        form.select("Separator", "separator", SEPARATOR_TITLES, dialect.get("separator"), width=150)
    if "header_row" in dialect or suffixes & TABLE_SUFFIXES:
        form.number(
            "Header row",
            "header_row",
            dialect.get("header_row"),
            min_value=0,
            help="The row that names the columns, or 0 if none does.",
            width=150,
        )
    if found.columns:
        columns = {name: name for name in found.columns}
        form.select("Text column", "text_column", columns, found.text_column, width=200)
    units = {unit: unit for unit in UNITS if found.columns or unit != "row"}
    form.select("One document is a", "unit", units, _only(found.units), width=170)
    if found.encodings or not found.units:
        form.select("Encoding", "encoding", ENCODINGS, _only(found.encodings), width=190)
    if found.unclear_dates:
        dates_control(form)


def dates_control(form: Form) -> None:
    form.select("Dates", "dates", DATE_TITLES, None, placeholder="Choose", width=150)


def word_controls(widgets: Any, start: Tokeniser) -> dict[str, Any]:
    """Every option of the tokeniser, drawn by a `Form` or by `choices`; gives those that differ."""
    return language_control(widgets, start) | other_word_controls(widgets, start)


def language_control(widgets: Any, start: Tokeniser) -> dict[str, Any]:
    names = {start.language: start.language} | LANGUAGES
    codes = sorted(names, key=lambda code: (code != "en", code == "und", names[code]))
    titles = {code: names[code] for code in codes}
    language = widgets.select("Language", "language", titles, start.language, width=170)
    return {} if language == start.language else {"language": language}


def other_word_controls(widgets: Any, start: Tokeniser) -> dict[str, Any]:
    before = tokeniser_options(start)
    before["stop_words"] = ", ".join(start.extra_stop_words)
    after = {"numbers": widgets.select("Numbers", "numbers", NUMBERS, start.numbers, width=230)}
    after["stop_words"] = widgets.text(
        "Your own stop words", "stop_words", before["stop_words"], placeholder="said, mr", width=230
    )
    for name, label in SWITCHES.items():
        after[name] = widgets.toggle(label, name, before[name])
    return {name: value for name, value in after.items() if value != before[name]}


def _only(values: list[str]) -> str | None:
    return values[0] if len(values) == 1 else None
