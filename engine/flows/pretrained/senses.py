"""One word across a corpus: a contextual vector for each use, and the senses that they fall in."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from threadpoolctl import threadpool_limits

from lexiscope.engine.analysis.context import senses
from lexiscope.engine.analysis.context.senses import Dense, Groups
from lexiscope.engine.analysis.context.uses import Use, count_uses, uses_of
from lexiscope.engine.analysis.groups.concordance import document_name
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.costs import Cost, costs
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows.result import Result
from lexiscope.engine.progress import Progress, portion, quiet
from lexiscope.engine.running import Runner, run_here
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.spaces.transformers import minilm_files
from lexiscope.engine.spaces.transformers.encoder import LAYERS
from lexiscope.engine.spaces.transformers.minilm import encoder

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go

USUAL_USES = 1000
MOST_USES = 5000
SENSE_LAYER = LAYERS
WEAK = 0.15  # a silhouette below this is no sign of separate senses
LABEL_WORDS = 4


@dataclass(frozen=True)
class Reading:
    """What MiniLM makes of a word's uses. Arrays go by layer first, and lists by grouping."""

    uses: list[Use]
    total: int
    vectors: Dense
    points: Dense
    groupings: list[Groups]
    names: list[list[str]]
    separations: list[list[float]]
    checksum: str


@dataclass(frozen=True, repr=False)
class Senses(Result):
    """The senses are found once, in `SENSE_LAYER`, so that they can be followed through all."""

    corpus: Corpus
    word: str
    reading: Reading
    layer: int
    count: int

    @property
    def settings(self) -> dict[str, Any]:
        return {"word": self.word, "layer": self.layer, "senses": self.count}

    @property
    def groups(self) -> Groups:
        return self.reading.groupings[self.count - 1]

    @property
    def names(self) -> list[str]:
        return self.reading.names[self.count - 1]

    @cached_property
    def space(self) -> Space:
        """A row for each use, which knows its document."""
        uses = self.reading.uses
        settings = {"word": self.word, "layer": self.layer, "checksum": self.reading.checksum}
        return Space(
            [_label(number, use) for number, use in enumerate(uses, 1)],
            np.array(self.reading.vectors[self.layer]),
            method="occurrences",
            settings=settings,
            corpus_id=self.corpus.id,
            tokeniser=self.corpus.tokeniser,
            documents=np.array([use.document for use in uses], np.int64),
        )

    def typical(self, sense: int, top: int) -> list[Use]:
        """The different sentences that are nearest to the centre of a sense, counted from 1."""
        rows = senses.typical_uses(self.reading.vectors[SENSE_LAYER], self.groups, sense - 1)
        different: dict[str, Use] = {}
        for row in rows:
            different.setdefault(self.reading.uses[row].sentence, self.reading.uses[row])
        return list(different.values())[:top]

    @property
    def table(self) -> "pd.DataFrame":
        """Every use, with its document's row, its sense and its place on this layer's map."""
        import pandas as pd

        uses = self.reading.uses
        columns = {
            "document": [use.document for use in uses],
            "name": [document_name(self.corpus, use.document) for use in uses],
            "sense": self.groups + 1,
            "company": [self.names[group] for group in self.groups],
            "sentence": [use.sentence for use in uses],
            "x": self.reading.points[self.layer, :, 0],
            "y": self.reading.points[self.layer, :, 1],
        }
        return pd.DataFrame(columns)

    @property
    def figure(self) -> "go.Figure":
        from lexiscope.engine.figures.senses import sense_map

        return sense_map(self.reading.points[self.layer], self.groups, self.reading.uses)

    @property
    def summary(self) -> str:
        shown = len(self.reading.uses)
        if shown == 1:
            return f"“{self.word}” has one use here, so there is nothing to compare it with."
        which = f"the {shown:,} uses"
        if shown < self.reading.total:
            which = f"{shown:,} of the {self.reading.total:,} uses"
        parts = [f"Each point is one of {which} of “{self.word}”."]
        separations = self.reading.separations[self.count - 1]
        if self.layer == 0:
            parts.append("At layer 0 they differ only by position and spelling.")
        elif self.count == 1:
            parts.append("They are shown as one group.")
        elif separations[SENSE_LAYER] < WEAK:
            parts.append(f"They fall into no clear senses: these {self.count} groups run together.")
        else:
            parts.append(
                f"In layer {self.layer}, its {self.count} groups have a silhouette of "
                f"{separations[self.layer]:z.2f}, against {separations[0]:z.2f} at layer 0. "
                "A group may be a sense, or just a set phrase."
            )
        if self.corpus.tokeniser.language != "en":
            parts.append("MiniLM learnt English, so it reads this language poorly.")
        return " ".join(parts)


def word_senses(
    corpus: Corpus,
    word: str,
    layer: int = LAYERS,
    count: int | None = None,
    limit: int = USUAL_USES,
    run: Runner = run_here,
) -> Senses:
    """Without a `count` of senses, the one that separates best is taken."""
    word = word.strip()
    count_uses(corpus, word)
    checksum = minilm_files.located().checksum
    reading = run("Reading every use", read_uses, corpus, word, limit, checksum)
    possible = len(reading.groupings)
    if count is None:
        count = senses.best_count([layers[SENSE_LAYER] for layers in reading.separations])
    if count > possible:
        raise Refusal(
            f"“{word}” has too few different uses for {count} senses. Ask for {possible} at most."
        )
    return Senses(corpus, word, reading, layer, count)


def _reading_cost(corpus: Corpus, word: str, limit: int, checksum: str) -> Cost:
    uses = min(count_uses(corpus, word), limit)
    return Cost(1 + 0.006 * uses, 2e8 + 5e4 * uses)


@costs(_reading_cost)
def read_uses(
    corpus: Corpus, word: str, limit: int, checksum: str, progress: Progress = quiet
) -> Reading:
    progress(0, "Finding its sentences")
    uses = uses_of(corpus, word, limit)
    if not uses:
        raise Refusal(f"No sentence with “{word}” can be quoted. Try another word.")
    parts = [(use.before, use.word, use.after) for use in uses]
    vectors = encoder().layer_by_layer(parts, portion(progress, 0.2, 0.9))
    progress(0.9, "Grouping the uses")
    # These matrices are small: a second thread would only wait, and wait long on a busy machine.
    with threadpool_limits(1):
        groupings = senses.groupings(vectors[SENSE_LAYER])
        points = senses.layer_maps(vectors)
        separations = senses.separations(vectors, groupings)
    names = senses.sense_names(uses, groupings, corpus.tokeniser)
    total = count_uses(corpus, word)
    return Reading(uses, total, vectors, points, groupings, names, separations, checksum)


def _label(number: int, use: Use) -> str:
    before, after = use.excerpt(LABEL_WORDS)
    return f"{number}: {before}{use.word}{after}".replace("\n", " ")
