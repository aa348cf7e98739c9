"""The categories that a person gave to rows, in place of the predicted ones."""

from lexiscope.engine.fingerprint import fingerprint
from lexiscope.engine.workspace.decisions.decision import Decision


class Corrections(Decision, frozen=True):
    """`labels` has the category of each corrected document of the texts `texts_id`.

    The categories are those of `column` in the texts `source_id`: examples, or a dictionary.
    """

    KIND = "corrections"

    texts_id: str
    source_id: str
    column: str
    labels: dict[int, str] = {}

    @property
    def key(self) -> str:
        return fingerprint(self.texts_id, self.source_id, self.column)

    @property
    def about(self) -> tuple[str, ...]:
        return (self.texts_id,)
