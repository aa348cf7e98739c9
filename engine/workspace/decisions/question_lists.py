"""A person's own analogy questions or rated pairs, on which their models are also scored."""

from dataclasses import asdict

from lexiscope.engine.analysis.evaluation.question_sets import (
    AnalogySet,
    QuestionSet,
    SimilaritySet,
)
from lexiscope.engine.workspace.decisions.decision import Decision


class QuestionList(Decision, frozen=True):
    """Analogy questions under the titles of their `sections`; or else `pairs` and `ratings`."""

    KIND = "question_lists"

    name: str
    sections: dict[str, list[list[str]]] = {}
    pairs: list[list[str]] = []
    ratings: list[float] = []

    @staticmethod
    def of(questions: QuestionSet) -> "QuestionList":
        return QuestionList(**asdict(questions))

    @property
    def key(self) -> str:
        return self.name

    @property
    def questions(self) -> QuestionSet:
        if self.sections:
            return AnalogySet(self.name, self.sections)
        return SimilaritySet(self.name, self.pairs, self.ratings)
