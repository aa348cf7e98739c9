"""Widgets whose value is always in the address, even at its default.

Each takes a label, the address's key, a default and Streamlit's own options. A value that is left
alone follows its default. One that a link asks for and that cannot be had is refused, with the
widget left empty, and nothing stands in for it.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, TypeVar

import streamlit as st

from lexiscope.engine.errors import Refusal
from lexiscope.pages.shared import address
from lexiscope.pages.shared.reporting import report
from lexiscope.pages.shared.widget_values import draw_at

LONGEST_TEXT = 5000
LARGEST_NUMBER = 1e14
HIDDEN_LABEL: dict[str, Any] = {"label_visibility": "collapsed"}

Options = Mapping[str, str] | Iterable[str]  # the title of each option, or options alone
N = TypeVar("N", int, float)


def select(label: str, key: str, options: Options, default: str | None = None, **more: Any) -> str:
    """One option from a list; the first unless `default` says."""
    return _one(st.selectbox, label, key, options, default, **more)


def segments(
    label: str, key: str, options: Options, default: str | None = None, **more: Any
) -> str:
    """One option from a row of buttons."""
    return _one(partial(st.segmented_control, required=True), label, key, options, default, **more)


def radio(label: str, key: str, options: Options, default: str | None = None, **more: Any) -> str:
    return _one(st.radio, label, key, options, default, **more)


def scale(label: str, key: str, options: Sequence[str], default: str, **more: Any) -> str:
    """One of some ordered options, on a slider."""
    return _one(st.select_slider, label, key, options, default, empty=default, **more)


def multiselect(
    label: str, key: str, options: Options, default: Sequence[str], **more: Any
) -> list[str]:
    return _several(st.multiselect, label, key, options, default, **more)


def pills(label: str, key: str, options: Options, default: Sequence[str], **more: Any) -> list[str]:
    widget = partial(st.pills, selection_mode="multi")
    return _several(widget, label, key, options, default, **more)


def toggle(label: str, key: str, default: bool = False, **more: Any) -> bool:
    def read(values: list[str]) -> bool:
        return {"true": True, "false": False}[values[-1].lower()]

    def written(value: bool) -> list[str]:
        return [str(value).lower()]

    return bool(_kept(partial(st.toggle, **more), label, key, default, read, written, False))


def text(label: str, key: str, default: str = "", area: bool = False, **more: Any) -> str:
    def read(values: list[str]) -> str:
        return values[-1][: more.get("max_chars", LONGEST_TEXT)]

    widget = partial(st.text_area if area else st.text_input, **more)
    return str(_kept(widget, label, key, default, read, lambda value: [value], ""))


def texts(labels: Mapping[str, str], defaults: Mapping[str, str]) -> list[str]:
    """Boxes, by key, that make one question: once any is edited, none follows its default."""
    return [
        text(label, key, defaults[key], on_change=lambda: address.hold(*labels))
        for key, label in labels.items()
    ]


def number(label: str, key: str, low: N, high: N, default: N, **more: Any) -> N:
    """Streamlit would keep the last good value of a box with bounds, so they are checked here."""
    value: N = _number(partial(st.number_input, **more), label, key, type(low), default)
    _check_range(label, value, low, high)
    return value


def optional_number(label: str, key: str, low: N, high: N, **more: Any) -> N | None:
    """A number that starts empty, which means that the engine chooses."""
    more.setdefault("step", type(low)(1))
    widget = partial(st.number_input, value=None, **more)
    value: N | None = _number(widget, label, key, type(low), None)
    if value is not None:
        _check_range(label, value, low, high)
    return value


def slider(label: str, key: str, low: N, high: N, default: N, **more: Any) -> N:
    widget = partial(st.slider, min_value=low, max_value=high, **more)
    value: N = _number(widget, label, key, type(low), default, low, high)
    return value


def _number(
    widget: "partial[Any]",
    label: str,
    key: str,
    kind: type,
    default: float | None,
    low: float = -LARGEST_NUMBER,
    high: float = LARGEST_NUMBER,
) -> Any:
    def read(values: list[str]) -> float | None:
        if default is None and not values[-1]:
            return None
        value: float = kind(values[-1])
        if not low <= value <= high:
            raise ValueError
        return value

    def written(value: float | None) -> list[str]:
        return ["" if value is None else f"{value:.15g}"]

    return _kept(widget, label, key, default, read, written, default)


def _check_range(label: str, value: float, low: float, high: float) -> None:
    if not low <= value <= high:
        raise Refusal(f"{label} must be from {low:,.10g} to {high:,.10g}, not {value:,.10g}.")


def _one(
    widget: Callable[..., Any],
    label: str,
    key: str,
    options: Options,
    default: str | None,
    empty: str | None = None,
    **more: Any,
) -> str:
    titles = _titles(options)
    if default is None:
        default = next(iter(titles))

    def read(values: list[str]) -> str:
        return _option(titles, values[-1])

    widget = partial(widget, options=list(titles), format_func=titles.__getitem__, **more)
    value: str = _kept(widget, label, key, default, read, lambda value: [value], empty)
    report().settings[label] = titles[value]
    return value


def _several(
    widget: Callable[..., Any],
    label: str,
    key: str,
    options: Options,
    default: Sequence[str],
    **more: Any,
) -> list[str]:
    titles = _titles(options)

    def read(values: list[str]) -> list[str]:
        chosen = dict.fromkeys(_option(titles, value) for value in values if value)
        return list(chosen)[: more.get("max_selections")]

    def written(value: list[str]) -> list[str]:
        return value or [""]

    widget = partial(widget, options=list(titles), format_func=titles.__getitem__, **more)
    value: list[str] = _kept(widget, label, key, list(default), read, written, [])
    report().settings[label] = [titles[option] for option in value]
    return value


def _titles(options: Options) -> dict[str, str]:
    if isinstance(options, Mapping):
        return dict(options)
    return {option: option for option in options}


def _option(titles: dict[str, str], asked: str) -> str:
    """An address may name an option by its title."""
    if asked in titles:
        return asked
    return {title: option for option, title in titles.items()}[asked]


def _kept(
    widget: "partial[Any]",
    label: str,
    key: str,
    default: Any,
    read: Callable[[list[str]], Any],
    written: Callable[[Any], list[str]],
    empty: Any,
) -> Any:
    """Draw a widget at the value in the address. Two options are not Streamlit's own.

    `strict` is for corpora and models: if the chosen one goes, that is refused too. Other choices
    go back to their default when a change on the page leaves them without meaning.
    `on_change` is called once the address has the new value.
    """
    strict = widget.keywords.pop("strict", False)
    then = widget.keywords.pop("on_change", None)
    pin = address.pins().get(key)
    asked = address.get_all(key)

    def changed(value: Any) -> None:
        address.put(key, *written(value))
        if then is not None:
            then()

    value, is_default = default, True
    if asked and not (pin and pin.is_default):
        try:
            value, is_default = read(asked), False
        except (KeyError, ValueError):
            if strict or pin is None:
                draw_at(widget, label, key, empty, changed)
                raise Refusal(_missing(label)) from None
    address.pins()[key] = address.Pin(written(value), is_default)
    draw_at(widget, label, key, value, changed)
    report().settings[label] = value
    return value


def _missing(label: str) -> str:
    return (
        f"What this address asks for under “{label}” is not here: it may have been deleted or "
        "withdrawn, or be in someone else's workspace. Choose again to go on."
    )
