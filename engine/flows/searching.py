"""Finding documents: by a query, or by their likeness to each other."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from lexiscope.engine.analysis.documents.duplicates import (
    Duplicates,
    near_duplicates,
    nearest_documents,
)
from lexiscope.engine.analysis.documents.search import Match, matches, query_direction
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.costs import Cost, costs
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows.result import Result
from lexiscope.engine.running import Runner, run_here
from lexiscope.engine.spaces.documents.collection import Collection, placing_method
from lexiscope.engine.spaces.space import Space

if TYPE_CHECKING:
    import pandas as pd

LEAST_COSINE = 0.85
MATCH_LENGTH = 2000  # characters of a text
DUPLICATE_LENGTH = 300


def excerpt(corpus: Corpus, document: int, longest: int) -> str:
    """The start of a document, on one line."""
    text = " ".join(corpus.texts[document].as_py()[: 2 * longest].split())
    if len(text) <= longest:
        return text
    return f"{text[: longest - 1]}…"


@dataclass(frozen=True, repr=False)
class Matches(Result):
    """`found` is best first. `understood` is whether the method knows any word of the query."""

    collection: Collection
    found: list[Match]
    understood: bool
    settings: dict[str, Any]

    @property
    def table(self) -> "pd.DataFrame":
        import pandas as pd

        method = self.collection.method.title
        rows = [
            (
                method,
                match.document + 1,
                match.cosine,
                ", ".join(match.carriers),
                excerpt(self.collection.corpus, match.document, MATCH_LENGTH),
            )
            for match in self.found
        ]
        return pd.DataFrame(rows, columns=["method", "document", "cosine", "carried by", "text"])

    @property
    def summary(self) -> str:
        if not self.understood:
            return "It knows no word of the query."
        if not self.found:
            return "No text has a positive cosine with the query."
        return self.collection.method.caveat


def search(collection: Collection, query: str, top: int = 5, run: Runner = run_here) -> Matches:
    """The documents nearest to a query, with the words that carried each match."""
    label = f"Searching by {collection.method.title}"
    if not query.strip():
        raise Refusal("Type what you are looking for.")
    parts = collection.corpus, collection.space, collection.words
    found, understood = run(label, find_matches, *parts, query, top)
    return Matches(collection, found, understood, {"query": query, "top": top})


def _search_cost(corpus: Corpus, space: Space, words: Space | None, query: str, top: int) -> Cost:
    cells = space.vectors.nnz if space.is_sparse else space.vectors.size
    explained = min(top, len(corpus))
    tokens = explained * len(corpus.tokens) / len(corpus)
    explaining = explained * placing_method(space).seconds_to_explain + 2e-7 * tokens
    return Cost(1e-9 * cells + explaining, 20 * len(space) + 4 * space.dim)


@costs(_search_cost)
def find_matches(
    corpus: Corpus, space: Space, words: Space | None, query: str, top: int
) -> tuple[list[Match], bool]:
    collection = Collection(corpus, space, words)
    direction = query_direction(collection, query)
    return matches(collection, direction, top), bool(direction.any())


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
        import pandas as pd

        documents = self.found.rows.tolist()
        columns = {
            "Group": self.found.groups,
            "Document": self.found.rows + 1,
            "Text": [excerpt(self.corpus, document, DUPLICATE_LENGTH) for document in documents],
            "Cosine with its nearest": self.found.cosines,
        }
        return pd.DataFrame(columns)

    @property
    def summary(self) -> str:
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
    nearest = run("Comparing every pair", nearest_documents, collection.space)
    closest = float(nearest.cosines.max(initial=0))
    found = near_duplicates(nearest, least)
    return NearDuplicates(collection.corpus, found, closest, {"least": least})
