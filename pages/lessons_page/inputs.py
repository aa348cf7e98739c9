"""A step's inputs. Those that Reveal changes have a second place in the address, so both last."""

import streamlit as st

from lexiscope.engine.lessons.course import Place
from lexiscope.engine.lessons.exhibit import fields_of
from lexiscope.engine.lessons.lesson import Inputs, Step
from lexiscope.pages.lessons_page.exhibits import exhibit_input
from lexiscope.pages.shared import address


def step_inputs(step: Step, place: Place) -> Inputs:
    """Revealing the answer makes the question's change to the inputs, so that it can be seen."""
    if step.exhibit is None:
        return {}
    change = _change(step, place)
    edited = {}
    for name, value in (step.inputs | change).items():
        key = _key(place, name, changed=name in change)
        edited[name] = exhibit_input(fields_of(step.exhibit)[name], value, key)
    return edited


def offer_typed_text(step: Step, place: Place, shown: Inputs) -> None:
    """Say so if Reveal has replaced what the reader typed, and offer it back."""
    replaced = {}
    for name, value in _change(step, place).items():
        typed = address.get(_key(place, name, changed=False))
        is_own = isinstance(value, str) and typed not in ("", step.inputs[name], value)
        if is_own and shown[name] == value:
            replaced[_key(place, name, changed=True)] = typed
    if replaced:
        st.button(
            "Reveal replaced your input. Put it back",
            "lesson-restore",
            on_click=lambda: address.put_all(**replaced),
            type="tertiary",
            icon=":material/undo:",
        )


def _change(step: Step, place: Place) -> Inputs:
    return step.question.change if step.question and place.revealed else {}


def _key(place: Place, name: str, *, changed: bool) -> str:
    key = f"{place.lesson}.{place.step}.{name}"
    return f"{key}.then" if changed else key
