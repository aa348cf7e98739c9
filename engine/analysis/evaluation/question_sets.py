"""Lists to score a space on: analogy questions, and word pairs that people rated."""

from dataclasses import dataclass
from functools import cache

from lexiscope.engine.corpus.samples import gensim_data


@dataclass(frozen=True)
class AnalogySet:
    """Questions a : b :: c : d, under the titles of their sections."""

    name: str
    sections: dict[str, list[list[str]]]

    @property
    def items(self) -> list[list[str]]:
        return [question for section in self.sections.values() for question in section]


@dataclass(frozen=True)
class SimilaritySet:
    name: str
    pairs: list[list[str]]
    ratings: list[float]

    @property
    def items(self) -> list[list[str]]:
        return self.pairs


QuestionSet = AnalogySet | SimilaritySet


def standard_sets() -> list[QuestionSet]:
    return [google(), wordsim(), simlex()]


@cache
def google() -> AnalogySet:
    """The 19,544 questions of Mikolov et al. (2013)."""
    sections: dict[str, list[list[str]]] = {}
    for section in gensim_data("questions-words.txt").read_text("utf-8").split(": ")[1:]:
        title, *lines = section.splitlines()
        sections[title] = [line.split() for line in lines]
    return AnalogySet("Google analogies", sections)


@cache
def wordsim() -> SimilaritySet:
    """How related 353 pairs are (Finkelstein et al. 2002)."""
    return _rated("WordSim-353", "wordsim353.tsv")


@cache
def simlex() -> SimilaritySet:
    """How alike, and not merely related, 999 pairs are (Hill, Reichart and Korhonen 2015)."""
    return _rated("SimLex-999", "simlex999.txt")


def _rated(name: str, file: str) -> SimilaritySet:
    lines = gensim_data(file).read_text("utf-8").splitlines()
    rows = [line.split("\t") for line in lines if not line.startswith("#")]
    return SimilaritySet(name, [row[:2] for row in rows], [float(row[2]) for row in rows])
