"""A person's own analogies and rated pairs, kept in their workspace."""

from dataclasses import asdict

import streamlit as st

from lexiscope.engine.analysis.evaluation.own_lists import FORMS, read_list
from lexiscope.engine.analysis.evaluation.question_sets import (
    AnalogySet,
    QuestionSet,
    SimilaritySet,
)
from lexiscope.engine.corpus.sources import Source, Upload
from lexiscope.engine.errors import Refusal
from lexiscope.pages.shared.adding.uploads import drop_zone, staged, unstage
from lexiscope.pages.shared.text import notice, plain, say
from lexiscope.pages.shared.visitor import workspace

TOPIC = "word lists"
MOST_LISTS = 9


def saved_lists() -> list[QuestionSet]:
    return [
        AnalogySet(**fields) if "sections" in fields else SimilaritySet(**fields)
        for fields in workspace().note(TOPIC, {}).values()
    ]


def edit_lists() -> None:
    """Add lists from files or by typing, and remove them."""
    say(f"Give each row {FORMS}. A row that starts with a colon names a section.", "quiet")
    drop_zone(TOPIC, "A text file, CSV or spreadsheet", then=_add_staged)
    with st.form("typed list", border=False):
        text = st.text_area("Or type a list", placeholder="man king woman queen")
        name = st.text_input("Name of the list", "My list", 40)
        if st.form_submit_button("Add the list"):
            _add([Upload(f"{name.strip().replace('/', ' ') or 'My list'}.txt", text.encode())])
    for note in st.session_state.pop("list notes", []):
        notice(note, "note")
    for name in workspace().note(TOPIC, {}):
        st.button(f"Remove {plain(name)}", key=f"remove-{name}", on_click=_remove, args=(name,))


def _add_staged() -> None:
    files = staged(TOPIC)
    try:
        _add(files.sources if files else [])
    finally:
        unstage(TOPIC)


def _add(sources: list[Source]) -> None:
    """Every list that can be read is kept, under a name that replaces no other."""
    notes: list[str] = []
    kept = workspace().note(TOPIC, {})
    for source in sources:
        try:
            if len(kept) >= MOST_LISTS:
                raise Refusal(f"A workspace holds {MOST_LISTS} lists. Remove one first.")
            fields = asdict(read_list(source, notes))
        except Refusal as refusal:
            notes.append(str(refusal))
            continue
        names = (fields["name"], *(f"{fields['name']} {n + 2}" for n in range(MOST_LISTS)))
        name = next(name for name in names if name not in kept)
        kept[name] = fields | {"name": name}
    workspace().set_note(TOPIC, kept)
    st.session_state["list notes"] = list(dict.fromkeys(notes))


def _remove(name: str) -> None:
    kept = workspace().note(TOPIC, {})
    workspace().set_note(TOPIC, {key: fields for key, fields in kept.items() if key != name})
