"""The spaces that can be set side by side: saved ones, and any method on the chosen corpus."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

import streamlit as st

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.fingerprint import fingerprint
from lexiscope.engine.spaces.method import Settings
from lexiscope.engine.spaces.methods import COUNTED, TRAINED, build_space
from lexiscope.engine.spaces.space import Space
from lexiscope.pages.shared.computing import compute_all
from lexiscope.pages.shared.pickers import built_space, chosen_name, model_choices, pick_corpus
from lexiscope.pages.shared.reporting import report
from lexiscope.pages.shared.text import explained, say

UNASKED_TOKENS = 3_000_000  # up to this size, training starts without a click
WORD_METHODS = TRAINED | COUNTED


@dataclass(frozen=True)
class Candidates:
    corpus: Corpus
    names: dict[str, str]

    @staticmethod
    def pick(default: str = "sotu") -> "Candidates":
        """Draws the corpus picker."""
        corpus = pick_corpus(default)
        built = {key: f"{title} · {chosen_name('corpus')}" for key, title in WORD_METHODS.items()}
        return Candidates(corpus, {key: c.name for key, c in model_choices().items()} | built)

    def load(
        self, keys: Sequence[str], settings: dict[str, Settings] | None = None
    ) -> dict[str, Space]:
        """The chosen spaces by key; those that a worker is still building are missing.

        `settings` are for the counted methods among them.
        """
        saved = model_choices()
        spaces = {key: cast(Space, saved[key].load()) for key in keys if key in saved}
        methods = [key for key in keys if key not in saved and key not in COUNTED]
        for key in filter(COUNTED.__contains__, keys):
            with explained():
                if space := built_space(self.corpus, key, (settings or {}).get(key)):
                    spaces[key] = space
        calls: list[tuple] = [(self.corpus, method, {}) for method in methods]
        if calls and go_ahead(self.corpus, calls, "build"):
            built = compute_all("Building models", build_space, calls)
            spaces |= dict(zip(methods, built or [], strict=False))
        report().spaces |= {self.names[key]: space for key, space in spaces.items()}
        return {key: spaces[key] for key in keys if key in spaces}


def go_ahead(corpus: Corpus, calls: Sequence[tuple], key: str) -> bool:
    """Whether to train these models: at once on a small corpus, after a click on a large one."""
    agreed = st.session_state.setdefault("agreed", set())
    if len(corpus.tokens) <= UNASKED_TOKENS or (asked := fingerprint(calls)) in agreed:
        return True
    models = f"{len(calls)} model{'s' * (len(calls) > 1)}"
    say(f"This trains {models} on a corpus of {len(corpus.tokens):,} words, which takes a while.")
    st.button(
        f"Train {models}", key=f"go-{key}", type="primary", on_click=agreed.add, args=(asked,)
    )
    return False
