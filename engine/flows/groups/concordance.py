"""Every hit of a word, a phrase or a pattern, in its context and with its metadata."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexiscope.engine.analysis.groups.concordance import near
from lexiscope.engine.analysis.groups.lines import Line, Pieces, all_pieces, lines_at, pieces_of
from lexiscope.engine.analysis.groups.patterns import Places, documents_at, pattern_of, places_of
from lexiscope.engine.analysis.groups.selection import field_named, selected
from lexiscope.engine.analysis.similarity.lookup import why_missing
from lexiscope.engine.corpus.arrays import strings, to_arrow, to_numpy
from lexiscope.engine.corpus.columns import unique_names
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.corpus.sheets import row_numbers
from lexiscope.engine.costs import Cost, costs
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows.result import Result
from lexiscope.engine.running import Runner, run_here

if TYPE_CHECKING:
    import pandas as pd

SORTS = {
    "text": "Order of the text",
    "left": "Words before",
    "right": "Words after",
    "hit": "The hit itself",
}
PAGE = 20  # hits
MOST_ROWS = 2_000_000  # in a whole table
BATCH = 20_000  # hits
READ_AT_ONCE = 3_000_000  # tokens; longer documents are found through an index of the corpus
SORTED_WORDS = 3
INDEXES: WeakKeyDictionary[Corpus, Pieces] = WeakKeyDictionary()


@dataclass(frozen=True)
class Search:
    """`sort` is one of `SORTS` or a column. `values` of the column `by` filter the hits."""

    query: str
    sort: str = "text"
    near: str = ""
    by: str = ""
    values: tuple[str, ...] = ()


@dataclass(frozen=True)
class Hits:
    """Where each hit starts, in order; its length in tokens; how many there were unfiltered."""

    places: Places
    length: int
    documents: int
    unfiltered: int


@dataclass(frozen=True, repr=False, eq=False)
class Concordance(Result):
    corpus: Corpus
    hits: Hits
    settings: Search
    run: Runner = run_here

    def __len__(self) -> int:
        return len(self.hits.places)

    def __repr__(self) -> str:
        return f"{self.summary}\n{self.page(1)!r}"

    @property
    def pages(self) -> int:
        return max(1, (len(self) + PAGE - 1) // PAGE)

    @property
    def summary(self) -> str:
        hits = self.hits
        noun = "hit" if len(self) == 1 else "hits"
        sentence = (
            f"{len(self):,} {noun} of “{self.settings.query.strip()[:60]}” in {hits.documents:,} "
            f"of {len(self.corpus):,} documents."
        )
        if hits.unfiltered > len(self):
            return f"{sentence} The filters leave out {hits.unfiltered - len(self):,} more."
        return sentence

    @property
    def table(self) -> "pd.DataFrame":
        """Every hit: left, hit and right, then its document's number or row, and its metadata."""
        if len(self) > MOST_ROWS:
            raise Refusal(f"A table holds {MOST_ROWS:,} hits, not {len(self):,}. Add a filter.")
        return self._rows(self.hits.places)

    def page(self, number: int) -> "pd.DataFrame":
        """Twenty rows of `table`, without making the rest. Pages count from 1."""
        if not isinstance(number, int) or not 1 <= number <= self.pages:
            raise Refusal(f"The page must be from 1 to {self.pages:,}, not {number!r}.")
        return self._rows(self.hits.places[(number - 1) * PAGE : number * PAGE])

    def _index(self) -> Pieces:
        if self.corpus not in INDEXES:
            INDEXES[self.corpus] = self.run("Indexing the text", all_pieces, self.corpus)
        return INDEXES[self.corpus]

    def _rows(self, places: Places) -> "pd.DataFrame":
        corpus = self.corpus
        order = np.argsort(places)
        lines: list[Line] = []
        for start in range(0, len(places), BATCH):
            batch = places[order[start : start + BATCH]]
            documents = np.unique(documents_at(corpus, batch))
            size = (corpus.offsets[documents + 1] - corpus.offsets[documents]).sum()
            pieces = pieces_of(corpus, documents) if size <= READ_AT_ONCE else self._index()
            lines += lines_at(corpus, pieces, batch, self.hits.length)
        cells = np.array(lines, object).reshape(-1, 3)[np.argsort(order)]
        columns = dict(zip(("left", "hit", "right"), cells.T, strict=True))
        return with_metadata(corpus, documents_at(corpus, places), columns)


def concordance(corpus: Corpus, search: Search, run: Runner = run_here) -> Concordance:
    return Concordance(corpus, run("Searching", find_hits, corpus, search), search, run)


def _table_cost(corpus: Corpus, search: Search, hits: int) -> Cost:
    read = min(len(corpus.tokens), hits * len(corpus.tokens) / len(corpus))
    return Cost(3e-7 * read + 3e-5 * hits, 30 * read + 1500 * hits)


@costs(_table_cost)
def whole_table(corpus: Corpus, search: Search, hits: int) -> "pd.DataFrame":
    """The table of a download. `hits` is how many it will hold, which decides its cost."""
    return concordance(corpus, search).table


def with_metadata(
    corpus: Corpus, documents: NDArray[np.intp], columns: dict[str, Any]
) -> "pd.DataFrame":
    """These columns, then each document's number (in a sheet, its row) and its metadata."""
    import pandas as pd

    metadata = corpus.metadata
    cells = [column.take(to_arrow(documents)).to_pandas() for column in metadata.columns]
    noun = "document" if corpus.sheet is None else "row"
    names = unique_names([*columns, noun, *metadata.column_names])
    numbers = row_numbers(corpus)[documents]
    return pd.DataFrame(dict(zip(names, [*columns.values(), numbers, *cells], strict=True)))


def _search_cost(corpus: Corpus, search: Search) -> Cost:
    seconds = 5e-9 * len(corpus.tokens)
    if search.values or search.sort not in SORTS:
        seconds += 1e-6 * len(corpus)
    if "*" in search.query.split():  # any word at all
        seconds += 1e-7 * len(corpus.tokens)
    return Cost(seconds, 4 * len(corpus.tokens))


@costs(_search_cost)
def find_hits(corpus: Corpus, search: Search) -> Hits:
    pattern = pattern_of(corpus, search.query)
    places = places_of(corpus, pattern)
    unfiltered = len(places)
    if not pattern:
        raise Refusal(why_missing(search.query, corpus.words, corpus.tokeniser))
    if search.near.strip():
        places = near(corpus, places, places_of(corpus, pattern_of(corpus, search.near)))
    documents = documents_at(corpus, places)
    if search.values:
        kept = selected(field_named(corpus, search.by), search.values)[documents]
        places = places[kept]
        documents = documents[kept]
    if search.sort != "text":
        keys = _sort_keys(corpus, places, documents, len(pattern), search.sort)
        places = places[np.argsort(keys, kind="stable")]
    different = int(np.count_nonzero(np.diff(documents, prepend=-1)))
    return Hits(places, len(pattern), different, unfiltered)


def _sort_keys(
    corpus: Corpus, places: Places, documents: NDArray[np.intp], length: int, sort: str
) -> NDArray[np.int64]:
    """Words sort by their spelling, nearest first; a column by its order, with blanks last."""
    if sort not in SORTS:
        field = field_named(corpus, sort)
        ranks = np.arange(len(field.values)) if field.ordered else _alphabetical(field.values)
        return np.append(ranks, len(ranks))[field.codes[documents]]
    steps = {
        "left": range(-1, -1 - SORTED_WORDS, -1),
        "right": range(length, length + SORTED_WORDS),
        "hit": range(SORTED_WORDS),
    }[sort]
    ranks = _alphabetical(corpus.words) + 1
    base = len(ranks) + 1
    first = corpus.offsets[documents]
    end = corpus.offsets[documents + 1]
    keys = np.zeros(len(places), np.int64)
    for step in steps[: 62 // base.bit_length()]:
        at = places + step
        words = ranks[corpus.tokens.take(at, mode="clip")]
        keys = keys * base + np.where((first <= at) & (at < end), words, 0)
    return keys


def _alphabetical(texts: list[str]) -> NDArray[np.int64]:
    """Each text's place in the alphabet, whatever its case."""
    ranks = pc.rank(pc.utf8_lower(strings(texts)), tiebreaker="first")
    return to_numpy(ranks).astype(np.int64) - 1
