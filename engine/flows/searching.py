"""Finding documents: by a query, or by their likeness to each other."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from lexiscope.engine.analysis.documents.duplicates import (
    Duplicates,
    near_duplicates,
    nearest_documents,
)
from lexiscope.engine.analysis.documents.search import (
    Match,
    matches,
    query_direction,
    telling_words,
    unknown_words,
)
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.costs import Cost, costs
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows.result import Result
from lexiscope.engine.flows.sheet_rows import rows_table
from lexiscope.engine.running import Runner, run_here
from lexiscope.engine.spaces.documents.collection import Collection, placing_method
from lexiscope.engine.spaces.space import Space

if TYPE_CHECKING:
    import pandas as pd

LEAST_COSINE = 0.85


def excerpt(corpus: Corpus, document: int, longest: int) -> str:
    """The start of a document, on one line."""
    text = " ".join(corpus.texts[document].as_py()[: 2 * longest].split())
    if len(text) <= longest:
        return text
    return f"{text[: longest - 1]}…"


@dataclass(frozen=True, repr=False)
class Matches(Result):
    """`found` is best first. `unknown` are the query's words that the method has nothing for.

    The query is not `understood` if it has no others, or only such as `the`.
    """

    collection: Collection
    found: list[Match]
    understood: bool
    unknown: list[str]
    settings: dict[str, Any]

    @property
    def table(self) -> "pd.DataFrame":
        """Each match with its row in the sheet, its whole text and the sheet's other columns."""
        columns = {
            "method": [self.collection.method.title] * len(self.found),
            "cosine": [match.cosine for match in self.found],
            "carried by": [", ".join(match.carriers) for match in self.found],
        }
        documents = [match.document for match in self.found]
        return rows_table(self.collection.corpus, documents, columns)

    @property
    def summary(self) -> str:
        unknown = ", ".join(f"“{word}”" for word in self.unknown)
        if not self.understood:
            if unknown:
                return f"It does not know {unknown}, so nothing matches."
            return "It knows no word of the query."
        remark = self.collection.method.caveat
        if not self.found:
            remark = "No text has a positive cosine with the query."
        if unknown:
            return f"It does not know {unknown}, and went by the rest. {remark}".strip()
        return remark


def search(collection: Collection, query: str, top: int = 5, run: Runner = run_here) -> Matches:
    """The documents nearest to a query, with the words that carried each match."""
    label = f"Searching by {collection.method.title}"
    if not query.strip():
        raise Refusal("Type what you are looking for.")
    parts = collection.corpus, collection.space, collection.words
    found, understood, unknown = run(label, find_matches, *parts, query, top)
    return Matches(collection, found, understood, unknown, {"query": query, "top": top})


def _search_cost(corpus: Corpus, space: Space, words: Space | None, query: str, top: int) -> Cost:
    cells = space.vectors.nnz if space.is_sparse else space.vectors.size
    explained = min(top, len(corpus))
    tokens = explained * len(corpus.tokens) / len(corpus)
    explaining = explained * placing_method(space).seconds_to_explain + 2e-7 * tokens
    return Cost(1e-9 * cells + explaining, 20 * len(space) + 4 * space.dim)


@costs(_search_cost)
def find_matches(
    corpus: Corpus, space: Space, words: Space | None, query: str, top: int
) -> tuple[list[Match], bool, list[str]]:
    collection = Collection(corpus, space, words)
    telling = telling_words(collection, query)
    unknown = unknown_words(collection, telling)
    if unknown and unknown == telling:
        return [], False, unknown
    direction = query_direction(collection, query)
    return matches(collection, direction, top), bool(direction.any()), unknown


@dataclass(frozen=True, repr=False)
class NearDuplicates(Result):
    """`closest` is the highest cosine of any two different texts."""

    corpus: Corpus
    found: Duplicates
    closest: float
    settings: dict[str, Any]

    def __len__(self) -> int:
        return len(self.found.rows)

    @property
    def table(self) -> "pd.DataFrame":
        """Each text with its row in the sheet, its group and the sheet's other columns."""
        columns = {"group": self.found.groups, "cosine with its nearest": self.found.cosines}
        return rows_table(self.corpus, self.found.rows, columns)

    @property
    def summary(self) -> str:
        if self.caveat:
            return f"{self.finding.removesuffix('.')}. {self.caveat}"
        return self.finding

    @property
    def caveat(self) -> str:
        """What an approximate search may have missed; empty after an exact one."""
        return self.found.caveat

    @property
    def finding(self) -> str:
        if len(self) == 0:
            least = self.settings["least"]
            return (
                f"No two texts have a cosine of {least:.2f}. The closest have {self.closest:.2f}."
            )
        groups = "1 group" if self.found.groups[-1] == 1 else f"{self.found.groups[-1]:,} groups"
        return f"{len(self):,} texts fall into {groups} of near-duplicates"


def find_duplicates(
    collection: Collection, least: float = LEAST_COSINE, run: Runner = run_here
) -> NearDuplicates:
    """Groups of documents that a chain of cosines of at least `least` joins."""
    nearest = run("Comparing the texts", nearest_documents, collection.space)
    closest = float(nearest.cosines.max(initial=0))
    found = near_duplicates(nearest, least)
    return NearDuplicates(collection.corpus, found, closest, {"least": least})
