"""Who is looking at this page, and what they have stored."""

import secrets

import streamlit as st

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.workspace.people import MEGABYTE, Person
from lexiscope.engine.workspace.store import Workspace
from lexiscope.pages.server.gate import PERSON_HEADER
from lexiscope.pages.server.welcome import is_shared

HOW_TO_OWN = (
    "If you started Lexiscope, open the link in its terminal, or add ?owner=KEY to this address. "
    "The key is in the file owner.key, in the workspace folder that the terminal names."
)


def person() -> Person:
    """Whoever the gate named. A page that runs without the gate gets a passing visitor."""
    name = _name_from_gate() or st.session_state.setdefault("passer-by", secrets.token_hex(16))
    return Person(name)


def needs_key() -> bool:
    """An app that was started for one person has met a browser that is not signed in."""
    return _name_from_gate() is not None and not is_shared() and not is_owner()


def _name_from_gate() -> str | None:
    if not st.session_state.get("gated"):
        return None
    return st.context.headers.get(PERSON_HEADER)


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
