"""A person's saved corrections to one way of categorising a corpus."""

from collections.abc import Mapping

from msgspec.structs import replace

from lexiscope.engine.corpus.columns import find_name
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.workspace.decisions.corrections import Corrections
from lexiscope.engine.workspace.decisions.sorters import Sorter
from lexiscope.engine.workspace.store import Workspace


class SavedCorrections:
    """The categories are those of `column` in `source`: examples, a dictionary, or a saved one."""

    def __init__(
        self, workspace: Workspace, corpus: Corpus, source: Corpus | Sorter, column: str
    ) -> None:
        self._workspace = workspace
        self._documents = range(len(corpus))
        source_id = source.texts_id if isinstance(source, Corpus) else f"saved {source.name}"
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
