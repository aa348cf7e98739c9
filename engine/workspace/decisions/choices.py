"""What a person last chose: a corpus, a space, a dictionary, a lesson."""

from lexiscope.engine.workspace.decisions.decision import Decision


class Choice(Decision, frozen=True):
    KIND = "choices"

    what: str
    value: str

    @property
    def key(self) -> str:
        return self.what
