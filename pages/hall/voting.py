"""The hall on a lesson's step: the lecturer leads, the class votes, and the tally is shown."""

import secrets
import time
from dataclasses import dataclass
from html import escape

import streamlit as st
from msgspec.structs import replace

from lexiscope.engine.errors import Refusal
from lexiscope.engine.hall import figures, homework, votes
from lexiscope.engine.hall.stage import Stage, live_stage, show, stage_of
from lexiscope.engine.lessons.course import Course, Place
from lexiscope.engine.lessons.exhibit import Fact, Outcome
from lexiscope.engine.lessons.lesson import Inputs
from lexiscope.engine.lessons.pictures import Picture
from lexiscope.pages.server.welcome import is_shared
from lexiscope.pages.shared import address
from lexiscope.pages.shared.text import explained, plain
from lexiscope.pages.shared.visitor import is_owner, person

STAGE = "hall stage"  # this tab's step, whether or not phones follow it
PRESENTER_SECONDS = 10
LONGEST_SHORT_LABEL = 10  # characters that fit half of the question's box


@dataclass
class Presenter:
    """The owner's tab that is in Present, for as long as it keeps saying so."""

    tab: str = ""
    until: float = 0


_presenter = Presenter()


def held_back(place: Place) -> Place:
    """While the hall votes on a step, a student's own page does not reveal it either.

    Homework waits only for a lecturer in Present, not for a tab that was left on its step.
    """
    if not is_shared() or is_owner() or not place.revealed:
        return place
    with explained():
        if homework.homework().get(place.lesson) and not _is_presented():
            return place
        stage = live_stage()
        if stage and (stage.lesson, stage.step) == place[:2] and votes.is_open(stage):
            address.put_all(answer="0")
            st.toast("The hall is voting on this. The lecturer will reveal the answer.")
            return place._replace(revealed=False)
    return place


def lead(course: Course, place: Place, edited: Inputs) -> None:
    """Phones follow the owner's step. A tab in Present outranks the owner's other tabs."""
    if not is_shared():
        return
    stage = stage_of(course, place, edited)
    st.session_state[STAGE] = stage
    if not is_owner():
        return
    if address.presenting():
        with st.container(key="hall-unseen"):
            _keep_presenting()
    elif _presenter.tab == _this_tab():
        _presenter.until = 0
    if _leads():
        with explained():
            show(stage)


def show_to_phones(shown: Outcome | Picture) -> None:
    """What the leading tab has drawn beside the step's text."""
    if not is_shared() or not is_owner() or not _leads():
        return
    with explained():
        if isinstance(shown, Picture):
            figures.share_picture(st.session_state[STAGE], shown)
        else:
            figures.share_outcome(st.session_state[STAGE], shown)


def _this_tab() -> str:
    return str(st.session_state.setdefault("hall tab", secrets.token_hex(8)))


def _is_presented() -> bool:
    return time.monotonic() <= _presenter.until


def _leads() -> bool:
    return address.presenting() or not _is_presented()


@st.fragment(run_every=PRESENTER_SECONDS / 3)
def _keep_presenting() -> None:
    _presenter.tab = _this_tab()
    _presenter.until = time.monotonic() + PRESENTER_SECONDS


def cast_vote(guess: str | None) -> None:
    """A student's prediction on the full page is their vote, if the hall has that question."""
    if not is_shared() or is_owner() or not guess:
        return
    try:
        stage = live_stage()
        if stage and stage.poll == st.session_state[STAGE].poll and votes.is_open(stage):
            votes.vote(person().name, stage.poll, guess)
    except Refusal as refusal:
        st.toast(plain(refusal))


def own_vote() -> str:
    return votes.vote_of(person().name, st.session_state[STAGE].poll)


def show_turnout(choices: list[str]) -> None:
    """Under a question that is not yet revealed. Edited inputs may have taken its choices away."""
    if not is_shared():
        return
    stage = st.session_state[STAGE]
    if is_owner():
        if choices != stage.choices and _leads():
            show(replace(stage, choices=choices))
        _turnout(stage)
    elif mine := own_vote():
        st.html(f'<p class="lx-turnout">Your vote: {escape(mine)}</p>')


@st.fragment(run_every=1)
def _turnout(stage: Stage) -> None:
    with explained(), st.container(horizontal=True, vertical_alignment="center"):
        total = votes.counts(stage.poll).total()
        text = "1 has voted" if total == 1 else f"{total:,} have voted"
        is_closed = not votes.is_open(stage)
        if is_closed:
            text = f"Closed: {text}"
        if not _leads():
            text += ". Phones follow your tab in Present."
        st.html(f'<p class="lx-turnout">{text}</p>')
        if is_closed:
            st.button(
                "Vote again",
                help="Reveal closed this vote. This deletes its votes and opens it anew.",
                on_click=votes.vote_again,
                args=(stage.poll,),
                type="tertiary",
            )


def show_tally(fact: Fact) -> None:
    """Beside the computed answer, which phones are now given too."""
    if not is_shared() or not is_owner():
        return
    stage = st.session_state[STAGE]
    if _leads():
        votes.announce(stage.poll, fact)
    _show_bars(votes.tally(votes.with_answer(stage, fact)))


def show_unmarked_tally() -> None:
    """The class has voted even if the answer cannot be computed, as for want of a model."""
    if is_shared() and is_owner():
        _show_bars(votes.unmarked_tally(st.session_state[STAGE]))


def _show_bars(bars: list[votes.Bar]) -> None:
    total = sum(bar.votes for bar in bars)
    if not bars:
        return
    classes = "lx-tally"
    if any(len(bar.label) > LONGEST_SHORT_LABEL for bar in bars):
        classes += " lx-long-labels"
    st.html(f'<div class="{classes}">{"".join(_bar(bar, total) for bar in bars)}</div>')


def _bar(bar: votes.Bar, total: int) -> str:
    label = f"✓ {bar.label}" if bar.is_right else bar.label
    kind = "lx-right" if bar.is_right else "lx-wrong"
    return (
        f'<div class="{kind}" style="--share: {bar.votes / total:.0%}">'
        f"<span>{escape(label)}</span><b>{bar.votes:,}</b></div>"
    )
