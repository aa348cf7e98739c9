"""A person's saved corrections to one way of categorising a corpus."""

from collections.abc import Mapping
from dataclasses import dataclass

from msgspec.structs import replace

from lexiscope.engine.corpus.columns import find_name
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.workspace.decisions.corrections import Corrections
from lexiscope.engine.workspace.decisions.sorters import Sorter
from lexiscope.engine.workspace.store import Workspace

SAVED = "saved "


class SavedCorrections:
    """The categories are those of `column` in `source`: examples, a dictionary, or a saved one."""

    def __init__(
        self, workspace: Workspace, corpus: Corpus, source: Corpus | Sorter, column: str
    ) -> None:
        self._workspace = workspace
        self._documents = range(len(corpus))
        source_id = source.texts_id if isinstance(source, Corpus) else SAVED + source.name
        self._blank = Corrections(corpus.texts_id, source_id, column)
        self.key = self._blank.key

    def read(self) -> Corrections:
        record = self._workspace.decision(Corrections, self.key) or self._blank
        labels = {row: label for row, label in record.labels.items() if row in self._documents}
        return replace(record, labels=labels)

    def change(self, changes: Mapping[int, str | None]) -> None:
        """Give these documents these categories. None withdraws a correction."""
        self._write(self.read().changed(changes))

    def refit(self) -> None:
        """Have every correction learnt from."""
        self._write(self.read().refitted())

    def _write(self, record: Corrections) -> None:
        if record.labels:
            self._workspace.record(record)
        else:
            self._workspace.withdraw(record)


@dataclass(frozen=True)
class Source:
    """The name of a saved categoriser, or the id of another sheet and its column of labels."""

    saved: str | None = None
    sheet: str | None = None
    column: str | None = None
    is_dictionary: bool = False


def corrected_source(workspace: Workspace, corpus: Corpus) -> Source:
    """Where the categories came from when most of this sheet's corrections were made."""
    own = [each for each in workspace.decisions(Corrections) if each.texts_id == corpus.texts_id]
    record = max(own, key=lambda each: len(each.labels), default=None)
    if record is None or record.source_id == corpus.texts_id:
        return Source()
    if record.source_id.startswith(SAVED):
        saved = workspace.decision(Sorter, record.source_id.removeprefix(SAVED))
        return Source(saved=None if saved is None else saved.name)
    for entry in workspace.entries("corpora"):
        if entry.texts_id != record.source_id:
            continue
        metadata = entry.load().metadata
        if record.column in metadata.column_names:
            has_no_repeats = len(metadata[record.column].unique()) == len(metadata)
            return Source(sheet=entry.id, column=record.column, is_dictionary=has_no_repeats)
    return Source()


def corrections_of_examples(workspace: Workspace, examples: Corpus, column: str) -> dict[int, str]:
    """All that were made to a sheet under labels of this name, wherever its examples came from."""
    records = [
        record
        for record in workspace.decisions(Corrections)
        if record.texts_id == examples.texts_id and find_name([record.column], column)
    ]
    labels: dict[int, str] = {}
    for record in sorted(records, key=lambda record: record.source_id == examples.texts_id):
        labels |= record.labels
    return {row: label for row, label in labels.items() if 0 <= row < len(examples)}
