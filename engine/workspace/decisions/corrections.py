"""The categories that a person gave to rows, in place of the predicted ones."""

from collections.abc import Mapping

from msgspec.structs import replace

from lexiscope.engine.fingerprint import fingerprint
from lexiscope.engine.workspace.decisions.decision import Decision


class Corrections(Decision, frozen=True):
    """`labels` has the category of each corrected document of the texts `texts_id`.

    The categories are those of `column` in the texts `source_id`: examples, or a dictionary, all of
    whose levels share one record. The `pending` documents have not been learnt from yet.
    """

    KIND = "corrections"

    texts_id: str
    source_id: str
    column: str
    labels: dict[int, str] = {}
    pending: list[int] = []

    @property
    def key(self) -> str:
        return fingerprint(self.texts_id, self.source_id, self.column)

    @property
    def about(self) -> tuple[str, ...]:
        return (self.texts_id,)

    @property
    def learnt_labels(self) -> dict[int, str]:
        pending = set(self.pending)
        return {row: label for row, label in self.labels.items() if row not in pending}

    @property
    def pending_labels(self) -> dict[int, str]:
        return {row: self.labels[row] for row in self.pending if row in self.labels}

    def changed(self, changes: Mapping[int, str | None]) -> "Corrections":
        """None withdraws a correction. A new one is pending; one that was learnt is relearnt."""
        labels = dict(self.labels)
        pending = set(self.pending)
        for row, label in changes.items():
            if not label:
                labels.pop(row, None)
                pending.discard(row)
                continue
            if row not in labels:
                pending.add(row)
            labels[row] = label
        return replace(self, labels=labels, pending=sorted(pending))

    def refitted(self) -> "Corrections":
        return replace(self, pending=[])
