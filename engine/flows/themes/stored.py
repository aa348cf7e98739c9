"""A person's changes to the themes of a corpus, kept in their workspace."""

from dataclasses import replace

import numpy as np

from lexiscope.engine.analysis.themes.finding import NONE
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows.categories.corrections import SAVED
from lexiscope.engine.flows.categories.models import AUTOMATIC
from lexiscope.engine.flows.themes.applied import apply_themes
from lexiscope.engine.flows.themes.arrangement import Arrangement
from lexiscope.engine.flows.themes.finding import SEED, find_themes
from lexiscope.engine.flows.themes.result import Themes
from lexiscope.engine.flows.themes.vectors import Model, theme_space
from lexiscope.engine.running import Runner, run_here
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.workspace.decisions.sorters import Sorter
from lexiscope.engine.workspace.decisions.themes import EditedThemes
from lexiscope.engine.workspace.store import Workspace


class StoredThemes:
    """Each model and seed has changes of its own, and so has each set of `saved` themes.

    With those, `model` is the sheet's own vectors if they need them, and otherwise AUTOMATIC.
    """

    def __init__(
        self,
        workspace: Workspace,
        corpus: Corpus,
        model: Model = AUTOMATIC,
        seed: int = SEED,
        saved: Sorter | None = None,
    ) -> None:
        self.model = model
        self._workspace = workspace
        self._corpus = corpus
        self._saved = saved
        if saved is not None:
            vectors = SAVED + saved.name
        elif isinstance(model, Space):
            vectors = model.id
        else:
            vectors = model
        self._blank = EditedThemes(corpus.texts_id, vectors, seed)

    def read(self, run: Runner = run_here, showcase: Space | None = None) -> Themes:
        corpus = self._corpus
        seed = self._blank.seed
        record = self._workspace.decision(EditedThemes, self._blank.key)
        if record is None:
            return self._unchanged(run, showcase)
        if not _fits(record, len(corpus)):
            raise Refusal("The stored changes to these themes are damaged. Choose another seed.")
        found = Arrangement(np.array(record.subtheme_of, np.intp), record.outline)
        edits = tuple(record.edits)
        if self._saved is not None:
            return replace(self._unchanged(run, showcase), found=found, edits=edits)
        space = theme_space(corpus, self.model, run, showcase)
        return Themes(corpus, space, found, edits, {"seed": seed}, run)

    def _unchanged(self, run: Runner, showcase: Space | None) -> Themes:
        if self._saved is None:
            return find_themes(self._corpus, self.model, self._blank.seed, run, showcase)
        vectors = self.model if isinstance(self.model, Space) else None
        return apply_themes(self._saved, self._corpus, vectors, run, showcase)

    def write(self, themes: Themes) -> None:
        if not themes.edits:
            self._workspace.withdraw(self._blank)
            return
        blank = self._blank
        first = themes.found.subtheme_of.tolist(), themes.found.outline
        edits = list(themes.edits)
        self._workspace.record(
            EditedThemes(blank.texts_id, blank.vectors, blank.seed, *first, edits)
        )


def edited_themes(workspace: Workspace, corpus: Corpus) -> list[EditedThemes]:
    """The records of this corpus's texts, the most changed first."""
    records = workspace.decisions(EditedThemes)
    own = [record for record in records if record.texts_id == corpus.texts_id]
    return sorted(own, key=lambda record: -len(record.edits))


def choose_saved(workspace: Workspace, corpus: Corpus, name: str) -> None:
    """Have this sheet open on these saved themes, or with "" on its own."""
    workspace.choose(f"themes of {corpus.texts_id}", name)


def chosen_saved(workspace: Workspace, corpus: Corpus) -> str:
    """The last choice, or else wherever the most changes were made."""
    chosen = workspace.chosen(f"themes of {corpus.texts_id}")
    if chosen is not None:
        return chosen
    records = edited_themes(workspace, corpus)
    if records and records[0].vectors.startswith(SAVED):
        return records[0].vectors.removeprefix(SAVED)
    return ""


def _fits(record: EditedThemes, documents: int) -> bool:
    places = len(record.outline)
    if len(record.subtheme_of) != documents:
        return False
    if not all(NONE <= place < places for place in set(record.subtheme_of)):
        return False
    for edit in record.edits:
        arguments = 1 if edit.action == "split" else 2
        if len(edit.outline) < places or len(edit.arguments) != arguments:
            return False
        places = len(edit.outline)
        if not all(0 <= row < documents and NONE <= to < places for row, to in edit.moved.items()):
            return False
    return True
