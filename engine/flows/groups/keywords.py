"""The words and phrases that mark each of two groups."""

from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from lexiscope.engine.analysis.groups import keyness
from lexiscope.engine.analysis.groups.pairs import pair_matrix
from lexiscope.engine.analysis.groups.selection import (
    DOCUMENT,
    FEWEST_FILES,
    FILE,
    unit_column,
    units_of,
)
from lexiscope.engine.analysis.groups.splits import Split, members
from lexiscope.engine.corpus.columns import unique_names
from lexiscope.engine.corpus.corpus import Corpus, term_matrix
from lexiscope.engine.corpus.tokeniser import Tokeniser
from lexiscope.engine.costs import Cost, costs
from lexiscope.engine.flows.result import Result
from lexiscope.engine.progress import Progress, quiet

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go

LEADERS = 6  # of each group
MOST_LISTED = 1000


@dataclass(frozen=True, repr=False)
class Keywords(Result):
    """Every word of the two groups, by falling G². `counts` and `spread` have a row for each group.

    `spread` is how many texts have the word; `sizes` and `texts` are each group's words and texts.
    """

    words: list[str]
    counts: NDArray[np.int64]
    spread: NDArray[np.int64]
    g2: NDArray[np.float64]
    log_ratio: NDArray[np.float64]
    beyond_chance: NDArray[np.bool_]
    names: list[str]
    sizes: list[int]
    texts: list[int]
    tokeniser: Tokeniser
    notes: list[str]
    settings: dict[str, Any]

    @property
    def records(self) -> list[dict[str, Any]]:
        columns = {name: list(np.asarray(cells, object)) for name, cells in self._columns.items()}
        return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]

    @property
    def table(self) -> "pd.DataFrame":
        """A positive log ratio marks the first group, and a negative one the other."""
        import pandas as pd

        spread = {"texts": self.spread[0], "other_texts": self.spread[1]}
        return pd.DataFrame(self._columns | spread)

    @property
    def leaders(self) -> "pd.DataFrame":
        """The strongest of each group that are beyond chance, with their counts in both."""
        import pandas as pd

        rows = np.concatenate([self.marking(side)[:LEADERS] for side in (0, 1)])
        cells = [[self.words[row] for row in rows], *self.counts[:, rows]]
        cells += [self.g2[rows].round().astype(int), self.log_ratio[rows]]
        names = unique_names(["word", *self.names, "G²", "log ratio"])
        return pd.DataFrame(dict(zip(names, cells, strict=True)))

    @property
    def passing(self) -> "pd.DataFrame":
        """The first thousand rows of `table` that are beyond chance."""
        table = self.table
        return table[table.pop("beyond_chance")].head(MOST_LISTED)

    @property
    def figure(self) -> "go.Figure":
        from lexiscope.engine.figures.groups import keywords_figure

        marking = [self.marking(0), self.marking(1), np.flatnonzero(~self.beyond_chance)]
        return keywords_figure(self.words, self.log_ratio, self.g2, marking, self.names)

    @property
    def summary(self) -> str:
        if min(self.texts) < 2:
            name = self.names[int(np.argmin(self.texts))]
            return (
                f"No difference beyond chance can be shown: “{name}” is a single text. Add texts, "
                "or read the files by paragraph."
            )
        if not self.beyond_chance.any():
            return (
                f"No difference beyond chance between “{self.names[0]}” and “{self.names[1]}”: "
                "given how the texts vary, no word stands out. Small differences take more texts."
            )
        parts = []
        for side, name in enumerate(self.names):
            rows = self.marking(side)
            first = ", ".join(self.words[row] for row in rows[:3])
            parts.append(f"{len(rows):,} for “{name}”" + (f" ({first})" if first else ""))
        return f"Keywords beyond chance: {parts[0]}, and {parts[1]}."

    @property
    def basis(self) -> str:
        """What was compared and how, to cite."""
        unit = self.settings["unit"]
        noun = unit if unit in (DOCUMENT, FILE) else f"“{unit}” value"
        groups = [
            f"“{name}” ({texts:,} {noun if texts == 1 else f'{noun}s'}, {size:,} words)"
            for name, texts, size in zip(self.names, self.texts, self.sizes, strict=True)
        ]
        return (
            f"By {self.settings['column']}: {groups[0]} against {groups[1]}. The test takes each "
            f"{noun} as one unit, and holds false discoveries to {keyness.FALSE_DISCOVERIES:.0%}."
        )

    def marking(self, side: int) -> NDArray[np.intp]:
        """The rows beyond chance that the first group (0) or the other (1) uses more."""
        in_first = self.counts[0] / self.sizes[0] > self.counts[1] / self.sizes[1]
        return np.flatnonzero(self.beyond_chance & (in_first if side == 0 else ~in_first))

    def describe(self, word: str) -> str:
        """One word's rate in each group, and whether they differ."""
        if word not in self.words:
            word = " ".join(self.tokeniser(word.replace("_", " "))) or word
        if word not in self.words:
            return f"“{word[:60]}” is not among the words of these groups."
        row = self.words.index(word)
        rates = [
            f"{1e4 * self.counts[side, row] / self.sizes[side]:,.2f} in “{name}”"
            for side, name in enumerate(self.names)
        ]
        verdict = "beyond chance" if self.beyond_chance[row] else "no difference beyond chance"
        return f"Uses of “{word}” in 10,000 words: {rates[0]} and {rates[1]}; {verdict}."

    @property
    def _columns(self) -> dict[str, Any]:
        return {
            "word": self.words,
            "count": self.counts[0],
            "other_count": self.counts[1],
            "g2": self.g2,
            "log_ratio": self.log_ratio,
            "beyond_chance": self.beyond_chance,
        }


def _cost(corpus: Corpus, split: Split, phrases: bool = False, unit: str | None = None) -> Cost:
    return Cost(0.02 + 1.2e-7 * len(corpus.tokens), 45 * len(corpus.tokens))


@costs(_cost)
def find_keywords(
    corpus: Corpus,
    split: Split,
    phrases: bool = False,
    unit: str | None = None,
    progress: Progress = quiet,
) -> Keywords:
    """`unit` is what the test counts as one text: "document", or a column."""
    groups = members(corpus, split)
    notes = _notes(corpus, split, groups)
    unit = unit_column(corpus, unit)
    progress(0, "Counting words")
    words = corpus.words
    matrix = term_matrix(corpus)
    if phrases:
        progress(0.4, "Counting phrases")
        pairs, by_document = pair_matrix(corpus, keyness.LEAST_COUNT)
        words = words + pairs
        matrix = sparse.hstack([matrix, by_document], format="csr")
    progress(0.7, "Comparing the groups")
    one, other = (keyness.usage(*_merged(corpus, matrix, rows, unit)) for rows in groups)

    table = one.counts, other.counts, one.size, other.size
    g2 = keyness.g_squared(*table)
    totals = one.counts + other.counts
    tested = totals >= keyness.LEAST_COUNT
    beyond = np.zeros(len(words), bool)
    beyond[tested] = keyness.beyond_chance(keyness.p_values(one.of(tested), other.of(tested)))
    files = _files_in_parts(corpus, groups, unit)
    if 0 < files < FEWEST_FILES:
        for rows, against in zip(groups, (other, one), strict=True):
            counts, sizes = _merged(corpus, matrix, rows, FILE)
            passed = counts[:, beyond].toarray()
            beyond[beyond] = ~keyness.rests_on_one_part(passed, sizes, against.of(beyond))
    order = np.argsort(-g2, kind="stable")
    order = order[totals[order] > 0]
    return Keywords(
        words=[words[row] for row in order.tolist()],
        counts=np.array([one.counts[order], other.counts[order]], np.int64),
        spread=np.array([one.spread[order], other.spread[order]]),
        g2=g2[order],
        log_ratio=keyness.log_ratio(*table)[order],
        beyond_chance=beyond[order],
        names=split.names,
        sizes=[int(one.size), int(other.size)],
        texts=[one.texts, other.texts],
        tokeniser=corpus.tokeniser,
        notes=notes + _files_notes(files),
        settings=asdict(split) | {"phrases": phrases, "unit": unit},
    )


def _merged(corpus: Corpus, matrix: Any, rows: NDArray[np.intp], unit: str) -> tuple[Any, Any]:
    """The counts and the length of each text that these documents make up."""
    lengths = np.diff(corpus.offsets)
    rows = rows[lengths[rows] > 0]
    if unit == DOCUMENT:
        return matrix[rows], lengths[rows]
    texts = np.unique(units_of(corpus, unit)[rows], return_inverse=True)[1]
    entries = np.ones(len(rows)), (texts, rows)
    merging = sparse.csr_array(entries, shape=(texts.max() + 1, len(corpus)))
    return merging @ matrix, merging @ lengths


def _notes(corpus: Corpus, split: Split, groups: list[NDArray[np.intp]]) -> list[str]:
    outside = len(corpus) - sum(map(len, groups))
    if not outside:
        return []
    why = "are in neither group" if split.other else f"have no {split.column}"
    return [f"{outside:,} of the {len(corpus):,} documents {why}, and are left out."]


def _files_in_parts(corpus: Corpus, groups: list[NDArray[np.intp]], unit: str) -> int:
    """How many files the test's texts are parts of; 0 if they are not parts of files."""
    if unit != DOCUMENT or FILE not in corpus.metadata.column_names:
        return 0
    files = units_of(corpus, FILE)[np.concatenate(groups)]
    count = len(np.unique(files))
    return count if count < len(files) else 0


def _files_notes(files: int) -> list[str]:
    if not files:
        return []
    caution = "One may come from a single file."
    if files < FEWEST_FILES:
        caution = "Where a group has several files, a word that rests on one of them does not pass."
    return [
        f"The documents are parts of {files:,} file(s), so the keywords tell these files apart. "
        f"{caution}"
    ]
