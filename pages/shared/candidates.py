"""The spaces that can be set side by side: saved ones, and any method on the chosen corpus."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, cast

import streamlit as st

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.costs import cost_of
from lexiscope.engine.fingerprint import fingerprint
from lexiscope.engine.spaces.method import Settings
from lexiscope.engine.spaces.methods import COUNTED, TRAINED, WORD_METHODS, build_space
from lexiscope.engine.spaces.space import Space
from lexiscope.pages.shared.computing import compute, compute_all
from lexiscope.pages.shared.pickers import built_space, chosen_name, model_choices, pick_corpus
from lexiscope.pages.shared.reporting import report
from lexiscope.pages.shared.text import explained, say

UNASKED_SECONDS = 75  # of processor time; longer training waits for a click
SHORT_SECONDS = 1  # a call that is expected to take less is no training


class NotReady(Exception):
    """A flow's calls have no results yet. The page already shows why, or how far they are."""


@dataclass(frozen=True)
class Candidates:
    corpus: Corpus
    names: dict[str, str]

    @staticmethod
    def pick(default: str = "sotu") -> "Candidates":
        """Draws the corpus picker."""
        corpus = pick_corpus(default)
        saved = {key: choice.name for key, choice in model_choices().items()}
        built = {key: f"{title} · {chosen_name('corpus')}" for key, title in WORD_METHODS.items()}
        return Candidates(corpus, saved | built)

    def load(
        self, keys: Sequence[str], settings: dict[str, Settings] | None = None
    ) -> dict[str, Space]:
        """The chosen spaces by key; those that a worker is still building are missing.

        `settings` are for the counted methods among them.
        """
        saved = model_choices()
        spaces = {key: cast(Space, saved[key].load()) for key in keys if key in saved}
        for key in filter(COUNTED.__contains__, keys):
            with explained():
                space = built_space(self.corpus, key, (settings or {}).get(key))
                if space is not None:
                    spaces[key] = space
        methods = [key for key in keys if key in TRAINED]
        if methods:
            calls: list[tuple] = [(self.corpus, method, {}) for method in methods]
            with suppress(NotReady):
                built = in_jobs("Building models", build_space, calls)
                spaces |= dict(zip(methods, built, strict=True))
        report().spaces |= {self.names[key]: space for key, space in spaces.items()}
        return {key: spaces[key] for key in keys if key in spaces}


def in_jobs(
    label: str, function: Callable[..., Any], calls: Sequence[tuple], unasked: float | None = None
) -> list[Any]:
    """The pages' `BatchRunner`. Long work waits for a click, and then counts as asked for.

    Work is long if it takes more than `unasked` seconds.
    """
    estimates = (cost_of(function, *call) for call in calls)
    seconds = sum(cost.seconds for cost in estimates if cost is not None)
    if len(calls) == 1 and seconds < SHORT_SECONDS:
        result = compute(label, function, *calls[0])
        results = None if result is None else [result]
    elif seconds <= (unasked or UNASKED_SECONDS):
        results = compute_all(label, function, calls)
    elif _agreed(label, calls, seconds):
        results = compute_all(label, function, calls, asked=True)
    else:
        results = None
    if results is None:
        raise NotReady
    return results


def _agreed(label: str, calls: Sequence[tuple], seconds: float) -> bool:
    agreed = st.session_state.setdefault("agreed", set())
    work = fingerprint(label, calls)
    if work in agreed:
        return True
    models = "1 model" if len(calls) == 1 else f"{len(calls)} models"
    minutes = "a minute" if seconds < 90 else f"{seconds / 60:,.0f} minutes"
    say(f"This trains {models}, which takes roughly {minutes} of one processor core.")
    st.button(
        f"Train {models}", key=f"go-{label}", type="primary", on_click=agreed.add, args=(work,)
    )
    return False
