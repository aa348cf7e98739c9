"""Reviewing the categories: the least confident first, corrected in place, and the sheet back."""

import numpy as np
import pandas as pd
import pyarrow.compute as pc
import streamlit as st

from lexiscope.engine.analysis.categories.labels import Corrections
from lexiscope.engine.analysis.categories.verdicts import Verdicts, with_verdicts
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.corpus.sheets import original_rows
from lexiscope.engine.fingerprint import fingerprint
from lexiscope.pages.shared.downloads import table_downloads
from lexiscope.pages.shared.pickers import chosen_name
from lexiscope.pages.shared.reporting import report
from lexiscope.pages.shared.text import notice, say
from lexiscope.pages.shared.visitor import workspace

LISTED = 500
LONGEST = 400  # characters of a text
CORRECTION = "Your correction"


class Review:
    """A person's corrections to one way of categorising a corpus. Each is saved as it is made."""

    def __init__(self, corpus: Corpus, way: object) -> None:
        self.corpus, self.topic = corpus, f"corrections {fingerprint(way)} of {corpus.id}"
        self._fitted, self._store = f"fitted {self.topic}", workspace()

    @property
    def saved(self) -> dict[int, str]:
        noted = self._store.note(self.topic, {})
        return {int(row): name for row, name in noted.items() if int(row) < len(self.corpus)}

    @property
    def fitted(self) -> Corrections | None:
        """The corrections as they were when the page was opened or last refitted."""
        return frozenset(st.session_state.setdefault(self._fitted, self.saved).items()) or None

    def refit(self) -> None:
        st.session_state.pop(self._fitted, None)

    def correct(self, changes: dict[int, str | None]) -> None:
        merged = self.saved | changes
        self._store.set_note(self.topic, {str(row): name for row, name in merged.items() if name})


def show_review(review: Review, found: Verdicts, extra: dict[str, np.ndarray], top: bool) -> None:
    """`extra` columns have a cell for each document. With `top`, the download has runners-up."""
    fitted = dict(review.fitted or ())
    rows = np.append(found.doubtful_first[:LISTED], np.array(sorted(fitted), np.intp))
    texts = pc.utf8_slice_codeunits(review.corpus.texts.take(rows), 0, LONGEST).to_pylist()
    frame = pd.DataFrame({"Row": original_rows(review.corpus)[1][rows] + 1, "Text": texts})
    frame["Predicted"], frame["Confidence"] = found.names()[rows], found.confidence[rows]
    frame[CORRECTION] = pd.array([fitted.get(row) for row in rows.tolist()], "string")
    for name, cells in extra.items():
        frame[name] = cells[rows]
    report().add_table("Least confident first", frame)
    _editor(review, found, frame, rows.tolist(), top)
    for note in found.notes:
        notice(note, "note")


@st.fragment
def _editor(
    review: Review, found: Verdicts, frame: pd.DataFrame, rows: list[int], top: bool
) -> None:
    key = f"review-{fingerprint(review.topic, rows, review.fitted)}"
    saved = review.saved
    if key not in st.session_state:  # an editor that is on the screen must keep its data
        st.session_state["review began"] = [saved.get(row) for row in rows]
    frame = frame.assign(**{CORRECTION: pd.array(st.session_state["review began"], "string")})

    def save() -> None:
        edits = st.session_state[key]["edited_rows"]
        review.correct({rows[int(at)]: cells.get(CORRECTION) for at, cells in edits.items()})

    def sheet() -> pd.DataFrame:
        return with_verdicts(*original_rows(review.corpus), found.corrected(review.saved), top)

    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container(width="content"):
            table_downloads(sheet, f"{chosen_name('corpus')} categorised", result=True)
        waiting = saved != dict(review.fitted or ())
        if st.button("Refit", disabled=not waiting, icon=":material/refresh:"):
            review.refit()
            st.rerun()
        say(_summary(found, len(saved)))
    config = st.column_config
    st.data_editor(
        frame,
        height=300,
        hide_index=True,
        disabled=[name for name in frame if name != CORRECTION],
        placeholder="",
        key=key,
        on_change=save,
        column_config={
            "Row": config.NumberColumn(width=55),
            "Text": config.TextColumn(width=330),
            "Predicted": config.TextColumn(width=210),
            "Confidence": config.ProgressColumn(format="%.2f", min_value=0, max_value=1, width=115),
            CORRECTION: config.SelectboxColumn(options=found.categories, width=210),
        },
    )


def _summary(found: Verdicts, corrected: int) -> str:
    if found.given.all() and not corrected:
        return "Every row has a label. Add another sheet, and take its examples from this one."
    unassigned = int(found.unassigned.sum())
    return (
        "Least confident first. Choose a correction in the table"
        + (f"; {corrected:,} saved. " if corrected else ", then refit. ")
        + f"{unassigned:,} with no known word stay unassigned." * bool(unassigned)
    )
