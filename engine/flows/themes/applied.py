"""Saved themes applied to another sheet, where they can be changed and saved again."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from lexiscope.engine.analysis.themes.blend import BLEND
from lexiscope.engine.analysis.themes.finding import NONE
from lexiscope.engine.analysis.themes.placing import NEW, place
from lexiscope.engine.corpus.corpus import Corpus, from_texts
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows.categories.models import model_checksum, model_with_checksum
from lexiscope.engine.flows.embedding import embed
from lexiscope.engine.flows.themes.arrangement import POSSIBLY_NEW, Arrangement
from lexiscope.engine.flows.themes.brought import sheet_vectors
from lexiscope.engine.flows.themes.result import Themes
from lexiscope.engine.flows.themes.saved import Examples, Facts, sorter_of
from lexiscope.engine.flows.themes.vectors import fitted_together, theme_space
from lexiscope.engine.running import Runner, run_here
from lexiscope.engine.spaces.documents.method import document_method, document_methods
from lexiscope.engine.spaces.documents.rows import document_space
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.workspace.decisions.sorters import Sorter
from lexiscope.engine.workspace.decisions.themes import Subtheme

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, repr=False, eq=False)
class AppliedThemes(Themes):
    """Themes whose rows were placed by saved examples. Those near no example are Possibly new."""

    saved: Sorter = field(kw_only=True)

    @property
    def summary(self) -> str:
        now = self.arrangement
        new = now.size(now.possibly_new)
        themed = len(self.corpus) - new - now.size(now.other)
        which = "the themes" if self.edits else "the saved themes"
        return f"{themed:,} of {len(self.corpus):,} texts fit {which}; {new:,} possibly new"

    @property
    def origin(self) -> str:
        return (
            f"Each text has the theme of its nearest examples in “{self.saved.name}”, and some "
            f"will be misplaced. {POSSIBLY_NEW} holds those that are near no example."
        )

    @property
    def notes(self) -> list[str]:
        if set(self.saved.facts_as(Facts).outline) <= self._places.keys():
            return self.space.notes
        replaced = (
            f"“{self.saved.name}” has been saved anew since you changed its themes here. Undo "
            "your changes to use it as it is now."
        )
        return [replaced, *self.space.notes]

    @property
    def given_names(self) -> set[str]:
        """Saved names stand too, so that one month can be set beside the next."""
        saved = {name for each in self.found.outline for name in (each.theme, each.name)}
        return super().given_names | saved

    @property
    def possibly_new(self) -> "pd.DataFrame":
        """The rows that are near no example, the most typical of them first."""
        if POSSIBLY_NEW in self.names:
            return self.rows(POSSIBLY_NEW)
        return self._rows_table([])

    def sorter(self, name: str) -> Sorter:
        """These themes, with the examples of this sheet and of the earlier ones."""
        return sorter_of(self, name, self._earlier_examples())

    def _earlier_examples(self) -> Examples:
        """Without those of a subtheme that was redrawn here, or of a theme that was given up."""
        facts = self.saved.facts_as(Facts)
        outdated = self._outdated_places()
        places = {NONE: NONE}
        for earlier, subtheme in enumerate(facts.outline):
            if subtheme in self._places and self._places[subtheme] not in outdated:
                places[earlier] = self._places[subtheme]
        contents = facts.texts or list(self.saved.array("vectors"))
        earlier_places = self.saved.array("places").tolist()
        rows = [row for row, earlier in enumerate(earlier_places) if earlier in places]
        kept_places = np.array([places[earlier_places[row]] for row in rows], np.intp)
        return Examples(kept_places, [contents[row] for row in rows])

    def _outdated_places(self) -> set[int]:
        given_up = {theme.name for theme in self.found.themes} - set(self.names)
        outline = self.arrangement.outline
        outdated = {place for place, each in enumerate(outline) if each.theme in given_up}
        before = self.found
        for edit in self.edits:
            if edit.action != "move":
                outdated.update(before.subtheme_of[list(edit.moved)].tolist())
            before = before.after([edit])
        return outdated

    @cached_property
    def _places(self) -> dict[Subtheme, int]:
        """The place of each subtheme, under every name that it has had on this sheet."""
        places: dict[Subtheme, int] = {}
        for outline in (self.found.outline, *(edit.outline for edit in self.edits)):
            for at, subtheme in enumerate(outline):
                places.setdefault(subtheme, at)
        return places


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
        space = document_space(corpus, new, method=facts.fitted, parents={"examples": known.id})
    else:
        examples = saved.array("vectors")
        if examples.ndim != 2 or len(examples) != len(places):
            raise saved.damaged("its vectors do not fit its examples")
        if vectors is None:
            vectors = _same_model(saved.name, facts, corpus, run)
        _check_model(saved.name, facts, vectors)
        space = theme_space(corpus, vectors, run)
        if space.dim != examples.shape[1]:
            raise Refusal(
                f"“{saved.name}” was found in vectors of {examples.shape[1]:,} numbers, and these "
                f"have {space.dim:,}. Give vectors from the same model."
            )
    placed = run("Applying the themes", place, examples, places, space.vectors)
    outline = [*facts.outline, Subtheme(POSSIBLY_NEW, POSSIBLY_NEW)]
    found = Arrangement(np.where(placed == NEW, len(facts.outline), placed), outline)
    return AppliedThemes(corpus, space, found, (), {"saved": saved.name}, run, saved=saved)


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
