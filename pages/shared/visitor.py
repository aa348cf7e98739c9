"""Who is looking at this page, and what they have stored."""

import secrets

import streamlit as st

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.workspace.people import MEGABYTE, Person
from lexiscope.engine.workspace.store import Workspace
from lexiscope.pages.server.gate import PERSON_HEADER


def person() -> Person:
    """Whoever the gate named. A page that runs without the gate gets a passing visitor."""
    name = st.context.headers.get(PERSON_HEADER) if st.session_state.get("gated") else None
    return Person(name or st.session_state.setdefault("passer-by", secrets.token_hex(16)))


def is_owner() -> bool:
    """Only the owner may name paths on the server or start downloads."""
    return person().is_owner


def upload_megabytes() -> int:
    """The largest file that this person may upload."""
    return int(min(st.get_option("server.maxUploadSize"), person().limits.upload_bytes / MEGABYTE))


def workspace() -> Workspace:
    return person().workspace


def corpus_of(space: Space) -> Corpus | None:
    """The corpus that a space was made from, if this person can still read it."""
    entry = person().corpus_entry(space.corpus_id)
    return entry.load() if entry else None
