"""A language model's own word vectors, offered where other spaces fall short."""

import streamlit as st

from lexiscope.engine.analysis.similarity.lookup import find
from lexiscope.engine.spaces.transformers.getting import has_model
from lexiscope.engine.spaces.transformers.model_folders import GPT2, KNOWN
from lexiscope.engine.spaces.transformers.token_table import token_table
from lexiscope.engine.workspace.entries import Entry
from lexiscope.pages.shared import address
from lexiscope.pages.shared.computing import saving_jobs, start
from lexiscope.pages.shared.pickers import choose
from lexiscope.pages.shared.visitor import is_owner, person

NAME = f"{KNOWN[GPT2].title}'s token table"


def saved_table() -> Entry | None:
    return next((entry for entry in person().entries("models") if entry.name == NAME), None)


def offer_token_table(unknown: list[str] | None = None, listed_under: str | None = None) -> None:
    """A button that gets the table or turns to it. `unknown` are the words that call for it.

    On a page of several spaces, `listed_under` is the address key that lists them.
    """
    entry = saved_table()
    if entry is None:
        _offer_to_get(unknown)
        return
    if entry.id in address.get_all(listed_under or "space"):
        return
    if unknown and any(find(entry.load(), word) is None for word in unknown):
        return

    def turn_to_it() -> None:
        if listed_under is None:
            choose("space", entry.id)
        else:
            address.put(listed_under, *address.get_all(listed_under), entry.id)

    st.button(f"Ask {NAME}", icon=":material/swap_horiz:", type="tertiary", on_click=turn_to_it)


def _offer_to_get(unknown: list[str] | None) -> None:
    is_here = has_model(GPT2)
    is_coming = any(ticket.keep_as == NAME and ticket.active for ticket in saving_jobs())
    if is_coming or not (is_here or is_owner()):
        return
    label = f"Try {NAME}"
    if not is_here:
        label += f" (fetches {KNOWN[GPT2].megabytes} MB)"
    reason = "A language model's own word vectors solve more analogies."
    if unknown:
        reason = "A language model learnt its words from the web, and may know this one."
    if st.button(label, icon=":material/neurology:", type="tertiary", help=reason):
        start(f"Getting {NAME}", NAME, token_table, GPT2, long=False)
        st.rerun()
