"""Why two words are close: the parts of their cosine, or the contexts that they share."""

from dataclasses import astuple, dataclass

import pandas as pd
import plotly.graph_objects as go

from lexiscope.engine.analysis.similarity.neighbours import between
from lexiscope.engine.analysis.similarity.reasons import Feature, cosine_parts, shared_contexts
from lexiscope.engine.analysis.similarity.unseen import including
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.errors import Refusal
from lexiscope.engine.figures.bars_and_curves import bars
from lexiscope.engine.flows.result import Result
from lexiscope.engine.spaces.space import Space

SHOWN = 7
WINDOW = 5  # for a space that has none of its own


@dataclass(frozen=True, repr=False)
class Reasons(Result):
    """Without a `window` the features add up to the cosine. With one they are only evidence."""

    words: tuple[str, str]
    cosine: float
    features: list[Feature]
    window: int | None

    @property
    def table(self) -> pd.DataFrame:
        worth = "part of the cosine" if self.window is None else "strength"
        columns = ["feature", f"first: {self.words[0]}", f"second: {self.words[1]}", worth]
        return pd.DataFrame(map(astuple, self.features), columns=columns)

    @property
    def figure(self) -> go.Figure | None:
        if not self.features:
            return None
        if self.window is None:
            return self._parts_figure()
        series = {
            f"times near {self.words[0]}": [feature.first for feature in self.features],
            f"times near {self.words[1]}": [feature.second for feature in self.features],
        }
        return bars([feature.name for feature in self.features], series, height=300)

    @property
    def summary(self) -> str:
        return f"{self.words[0]} and {self.words[1]} have a cosine of {self.cosine:.4f}"

    @property
    def reading(self) -> str:
        """How to take the figure, or why there is none."""
        if self.window is None:
            return "" if self.features else "They have no feature in common, so the cosine is 0."
        caveat = "Evidence, not a decomposition: a dense space's columns have no names."
        if not self.features:
            return f"{caveat} No word is unusually common near both in this corpus."
        return f"{caveat} These words are unusually common within {self.window} places of both."

    def _parts_figure(self) -> go.Figure:
        shown, rest = self.features[:SHOWN], self.features[SHOWN:]
        labels = [feature.name for feature in shown]
        values = [feature.worth for feature in shown]
        if rest:
            labels.append(f"the other {len(rest):,}")
            values.append(sum(feature.worth for feature in rest))
        series = {f"These add up to the cosine, {sum(values):.4f}": values}
        return bars(labels, series, 4, marked=labels[SHOWN:], height=260)


def explain(space: Space, first: str, second: str, corpus: Corpus | None) -> Reasons:
    """`corpus` is where to look for evidence, if the space's columns have no names."""
    own = corpus if corpus is not None and corpus.id == space.corpus_id else None
    space, a = including(space, first, own)
    space, b = including(space, second, own)
    words = (space.labels[a], space.labels[b])
    cosine = between(space, a, b)
    if space.features is not None:
        return Reasons(words, cosine, cosine_parts(space, a, b), None)
    if corpus is None:
        raise Refusal("This space's columns have no names. Give a corpus to look for evidence in.")
    window = space.settings.get("window", WINDOW)
    return Reasons(words, cosine, shared_contexts(corpus, *words, window, SHOWN), window)
