"""Themes kept as examples, with every change in them, and applied to another sheet."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.analysis.themes.blend import BLEND
from lexiscope.engine.analysis.themes.finding import NONE, Labels
from lexiscope.engine.analysis.themes.placing import NEW, place
from lexiscope.engine.corpus.arrays import to_arrow
from lexiscope.engine.corpus.corpus import Corpus, from_texts
from lexiscope.engine.corpus.tokeniser import Tokeniser
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows.categories.models import model_checksum, model_with_checksum
from lexiscope.engine.flows.embedding import embed
from lexiscope.engine.flows.sheet_rows import rows_table
from lexiscope.engine.flows.sorted_rows import SortedRows, Sorting
from lexiscope.engine.flows.themes.arrangement import OTHER, POSSIBLY_NEW, theme_columns
from lexiscope.engine.flows.themes.brought import sheet_vectors
from lexiscope.engine.flows.themes.vectors import fitted_together, is_fitted, theme_space
from lexiscope.engine.running import Runner, run_here
from lexiscope.engine.spaces.documents.method import document_method, document_methods
from lexiscope.engine.spaces.space import Space, row_lengths
from lexiscope.engine.workspace.decisions.sorters import Sorter
from lexiscope.engine.workspace.decisions.themes import Subtheme

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go

    from lexiscope.engine.flows.themes.result import Themes

EXAMPLES = 12_000  # besides one of each subtheme, and every row that was moved by hand


class Facts(msgspec.Struct, frozen=True):
    """Beside these are the array `places`, of each example in the outline, and perhaps `vectors`.

    `fitted` names a method that works from the examples' `texts`. Without one, their vectors are
    kept: they are from the pretrained `model` with that `checksum`, or else the user's own.
    """

    outline: list[Subtheme]
    tokeniser: Tokeniser
    fitted: str = ""
    texts: list[str] = []
    model: str = ""
    checksum: str = ""


def sorter_of(themes: "Themes", name: str) -> Sorter:
    now = themes.arrangement
    space = themes.space
    corpus = themes.corpus
    drawn = np.random.default_rng(0).permutation(len(corpus))[:EXAMPLES]
    firsts = np.unique(now.subtheme_of, return_index=True)[1]
    by_hand = [row for edit in themes.edits if edit.action == "move" for row in edit.moved]
    rows = np.unique(np.concatenate([drawn, firsts, by_hand])).astype(np.intp)
    rows = rows[row_lengths(space.vectors)[rows] > 0]
    arrays = {"places": now.subtheme_of[rows]}
    if is_fitted(space):
        texts = corpus.texts.take(to_arrow(rows)).to_pylist()
        facts = Facts(now.outline, corpus.tokeniser, space.method, texts)
        return Sorter.of(name, "themes", facts, arrays)
    method = document_method(space)
    facts = Facts(now.outline, corpus.tokeniser)
    if method is not None:
        checksum = model_checksum([space])
        facts = Facts(now.outline, corpus.tokeniser, model=method.name, checksum=checksum)
    return Sorter.of(name, "themes", facts, {**arrays, "vectors": space.dense(rows)})


@dataclass(frozen=True, repr=False, eq=False)
class AppliedThemes(SortedRows):
    """`table` is the sheet plus `theme` and `subtheme`, which may be Other or Possibly new."""

    corpus: Corpus
    outline: list[Subtheme]
    subtheme_of: Labels
    closeness: NDArray[np.float32]
    notes: list[str]
    settings: dict[str, Any]

    @cached_property
    def columns(self) -> dict[str, list[str]]:
        return theme_columns(self.subtheme_of, self.outline)

    @property
    def sorting(self) -> Sorting:
        remark = (
            f"Each text has the theme of its nearest examples in “{self.settings['saved']}”, and "
            f"some will be misplaced. {POSSIBLY_NEW} holds those that are near no example."
        )
        themes, subthemes = self.columns.values()
        return Sorting("theme", themes, self.closeness, subthemes, (OTHER, POSSIBLY_NEW), (remark,))

    @property
    def summary(self) -> str:
        themed = np.count_nonzero(self.subtheme_of > NONE)
        new = np.count_nonzero(self.subtheme_of == NEW)
        return (
            f"{themed:,} of {len(self.corpus):,} texts fit the saved themes; {new:,} possibly new"
        )

    @property
    def figure(self) -> "go.Figure":
        return self.summarise("", 0).figure

    @property
    def possibly_new(self) -> "pd.DataFrame":
        """The rows that are near no example, the furthest first."""
        rows = np.flatnonzero(self.subtheme_of == NEW)
        return rows_table(self.corpus, rows[np.argsort(self.closeness[rows], kind="stable")], {})


def apply_themes(
    saved: Sorter,
    corpus: Corpus,
    vectors: Space | None = None,
    run: Runner = run_here,
    showcase: Space | None = None,
) -> AppliedThemes:
    """`vectors` are the corpus's own, for themes that were found in vectors made elsewhere."""
    facts = saved.facts_as(Facts)
    places = saved.array("places")
    is_sound = places.ndim == 1 and places.dtype.kind == "i" and len(places) > 1
    if not is_sound or places.min() < NONE or places.max() >= len(facts.outline):
        raise saved.damaged("its examples do not fit its themes")
    if facts.fitted:
        if vectors is not None:
            raise Refusal(f"“{saved.name}” works from the texts alone. Leave the vectors out.")
        if len(facts.texts) != len(places) or facts.fitted not in _fitted_methods():
            raise saved.damaged("its examples cannot be read")
        known = from_texts(facts.texts, facts.tokeniser)
        examples, new = fitted_together(known, corpus, facts.fitted, run, showcase)
    else:
        examples = saved.array("vectors")
        if examples.ndim != 2 or len(examples) != len(places):
            raise saved.damaged("its vectors do not fit its examples")
        if vectors is None:
            vectors = _same_model(saved.name, facts, corpus, run)
        _check_model(saved.name, facts, vectors)
        new = theme_space(corpus, vectors, run).vectors
        if new.shape[1] != examples.shape[1]:
            raise Refusal(
                f"“{saved.name}” was found in vectors of {examples.shape[1]:,} numbers, and these "
                f"have {new.shape[1]:,}. Give vectors from the same model."
            )
    subtheme_of, closeness = run("Applying the themes", place, examples, places, new)
    notes = []
    if unplaced := np.count_nonzero(row_lengths(new) == 0):
        notes.append(f"{unplaced:,} row(s) have no known word, and are left as {OTHER}.")
    return AppliedThemes(
        corpus, facts.outline, subtheme_of, closeness, notes, {"saved": saved.name}
    )


def needs_vectors(saved: Sorter) -> bool:
    """Whether the themes were found in vectors made elsewhere."""
    return not saved.facts.get("fitted") and not saved.facts.get("model")


def _fitted_methods() -> list[str]:
    return [BLEND, *(key for key, each in document_methods().items() if not each.is_pretrained)]


def _same_model(name: str, facts: Facts, corpus: Corpus, run: Runner) -> Space:
    """A file may come from anyone, so only a model that is installed is used."""
    if not facts.model:
        own = sheet_vectors(corpus)
        if own is None:
            raise Refusal(
                f"“{name}” was found in vectors made elsewhere. Give this sheet's, from the same "
                "model."
            )
        return own
    key = model_with_checksum(facts.checksum, corpus)
    if key is None:
        raise Refusal(
            f"“{name}” was found with the model “{facts.model}”, and the same one is not "
            "installed. Add it on Documents, under Models, or name it with --model or model=."
        )
    return embed(corpus, key, run=run).space


def _check_model(name: str, facts: Facts, vectors: Space) -> None:
    """Two models' vectors may be of one length, and still mean nothing to each other."""
    method = document_method(vectors)
    if method is None or not facts.model:
        return
    if method.name != facts.model and model_checksum([vectors]) != facts.checksum:
        raise Refusal(
            f"“{name}” was found with the model “{facts.model}”, and these vectors are from "
            f"{method.title}. Use the same model."
        )
