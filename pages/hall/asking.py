"""Asking the hall for a sentence or a word. Only accepted answers are ever drawn here."""

from collections import Counter
from html import escape

import streamlit as st

from lexiscope.engine.errors import Refusal
from lexiscope.engine.hall import calls
from lexiscope.engine.hall.class_corpus import FIRST_SPACE, save_corpus
from lexiscope.engine.workspace.entries import Entry
from lexiscope.pages.shared.text import explained, notice, plain
from lexiscope.pages.shared.visitor import workspace

PAGES = {"compare": "Compare", "train": "Train", "map": "Map"}
MADE = "hall corpus"  # what the last press of Make a corpus gave, until it is shown


def show() -> None:
    call = calls.current_call()
    if call is None:
        _new_call()
        return
    st.html(f'<p class="lx-answer">{escape(call.prompt)}</p>')
    _accepted_so_far(call)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.link_button("Review at the desk", "./hall/desk", icon=":material/open_in_new:")
        st.button("Make a corpus", type="primary", on_click=_make_corpus, args=(call,))
        st.button(
            "Stop asking" if call.is_open else "Ask for more",
            on_click=calls.set_open,
            kwargs={"is_open": not call.is_open},
        )
        with st.popover("New request", type="tertiary"):
            st.write("This deletes the answers. A corpus that you made of them stays.")
            st.button("Delete the answers", on_click=calls.delete_call)
    made = st.session_state.pop(MADE, None)
    if isinstance(made, Refusal):
        st.toast(plain(made))
    elif made:
        _offer_pages(call, made)


def _new_call() -> None:
    with st.form("hall-call", border=False):
        kind = st.radio("Ask each phone for a", list(calls.LONGEST), horizontal=True)
        prompt = st.text_input(
            "Your request",
            placeholder="For example: write a sentence about an animal",
            max_chars=calls.LONGEST_PROMPT,
        )
        st.caption("Answers go to your desk, in another window. Only those you accept show here.")
        if st.form_submit_button("Ask", type="primary"):
            calls.ask(kind, prompt)
            st.rerun(scope="fragment")


@st.fragment(run_every=1)
def _accepted_so_far(call: calls.Call) -> None:
    with explained():
        statuses = Counter(reply.status for reply in calls.replies())
        counted = f"{statuses[calls.ACCEPTED]:,} accepted, {statuses[calls.WAITING]:,} waiting."
        texts = "".join(f"<span>{escape(text)}</span>" for text in reversed(calls.accepted()))
        st.html(
            f'<p class="lx-quiet">{counted} {call.limits}</p><div class="lx-accepted">{texts}</div>'
        )


def _make_corpus(call: calls.Call) -> None:
    """It also stops asking, so that phones have room for the next vote."""
    try:
        entry = save_corpus(call, workspace())
        calls.set_open(is_open=False)
    except Refusal as refusal:
        st.session_state[MADE] = refusal
        return
    workspace().choose("corpus", entry.id)
    workspace().choose("space", FIRST_SPACE[call.kind])
    st.session_state[MADE] = entry


def _offer_pages(call: calls.Call, entry: Entry) -> None:
    query = {"corpus": entry.id, "space": FIRST_SPACE[call.kind]}
    saved = f"Saved as “{entry.name}”."
    if call.kind == "word":
        saved += " Single words have no context to train on, so the map goes by their spelling."
    with st.container(horizontal=True, vertical_alignment="center"):
        notice(saved, "good")
        for page, title in PAGES.items():
            st.page_link(f"pages/{page}.py", label=title, query_params=_query_for(page, query))


def _query_for(page: str, query: dict[str, str]) -> dict[str, str]:
    """On Train, `space` names a saved model, and the new corpus has none yet."""
    if page == "train":
        return {key: value for key, value in query.items() if key != "space"}
    return query
