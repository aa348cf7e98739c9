"""Choosing documents by their metadata, in the same way on every tab."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from lexiscope.engine.analysis.groups.selection import DOCUMENT, RANGE_HINT, unit_column
from lexiscope.engine.analysis.groups.splits import Column, Split, columns_of, splittable_columns
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.flows.groups.trends import example_words
from lexiscope.engine.reports.snippet import Variable
from lexiscope.pages.shared import address, choices
from lexiscope.pages.shared.computing import cached, require
from lexiscope.pages.shared.reporting import step

WIDTH = 230
READING = "Reading the columns"
GROUP_KEYS = ("at", "side1", "side2")


def corpus_columns(corpus: Corpus) -> dict[str, Column]:
    return require(READING, columns_of, corpus)


def choose_split(corpus: Corpus) -> Split:
    """A link may give one cut, `at`, in place of the two groups."""
    columns = require(READING, splittable_columns, corpus)
    _forget_groups_of_another(corpus)
    name = choices.select(
        "Column", "column", list(columns), width=190, on_change=lambda: address.forget(*GROUP_KEYS)
    )
    column = columns[name]
    group, other = column.proposed.group, column.proposed.other
    at = "" if column.kind == "label" else address.get("at").strip()
    if at:
        group, other = (f"before {at}",), (f"from {at}",)
    group = choose_values("Group", "side1", column, group)
    if group != column.proposed.group and not at:
        other = ()
    other = choose_values("Against", "side2", column, other, placeholder="the rest")
    return Split(name, group, other)


def _forget_groups_of_another(corpus: Corpus) -> None:
    """A newly picked corpus starts on its own proposal. A link's groups are kept."""
    if "column" in address.pins() and st.session_state.get("grouped", corpus.id) != corpus.id:
        address.forget("column", *GROUP_KEYS)
    st.session_state["grouped"] = corpus.id


def as_addressed(column: Column, values: Sequence[str]) -> Sequence[str]:
    """What an address holds for `choose_values` to give these."""
    return values if column.kind == "label" or not values else ["; ".join(values)]


def choose_values(
    label: str, key: str, column: Column, default: Sequence[str], **look: Any
) -> tuple[str, ...]:
    """Labels are picked from a list. Numbers and dates are typed, as values or ranges."""
    if column.kind == "label":
        options = column.values
        if column.size > len(options):
            look["help"] = f"These are the {len(options):,} of {column.size:,} with the most text."
            options = list(dict.fromkeys([*options, *filter(None, address.get_all(key))]))
        return tuple(choices.multiselect(label, key, options, default, width=WIDTH + 40, **look))
    hint = f"{RANGE_HINT} Put ; between several."
    typed = choices.text(label, key, "; ".join(default), width=WIDTH - 50, help=hint, **look)
    return tuple(part.strip() for part in typed.split(";") if part.strip())


def choose_unit(corpus: Corpus) -> str:
    units = {DOCUMENT: "Each document"}
    units |= {name: f"Each {name}" for name in corpus.metadata.column_names if name != DOCUMENT}
    hint = "Texts by one author, or parts of one file, are alike, so they are weaker evidence."
    usual = cached(unit_column, corpus, None)
    return choices.select("Count as one text", "unit", units, usual, help=hint, width=WIDTH)


def split_step(name: str, function: str, corpus: Corpus, split: Split, **options: Any) -> Variable:
    """The report's call of `lx.<function>` on these groups."""
    if split.other:
        options = {"other": split.other, **options}
    template = f"lx.{function}({{}}, {{}}, {{}}, {{options}})"
    return step(name, template, corpus, split.column, split.group, **options)


def opening_words(corpus: Corpus) -> list[str]:
    if address.get("corpus") == "sotu":
        return ["war", "constitution", "jobs"]
    return cached(example_words, corpus)


def options_menu() -> Any:
    return st.popover("Options", type="tertiary", icon=":material/tune:")
