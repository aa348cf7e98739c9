"""The methods of `lx.Space` for neighbours and the reasons for them."""

from typing import TYPE_CHECKING

from lexiscope.engine.analysis.similarity.neighbours import METRICS, between
from lexiscope.engine.analysis.similarity.unseen import including
from lexiscope.engine.api import arguments
from lexiscope.engine.api.handles import CorpusHandle, SpaceHandle, corpus_in
from lexiscope.engine.flows import inside, reasons
from lexiscope.engine.flows.neighbours import Nearness, find_neighbours

if TYPE_CHECKING:
    import pandas as pd


class SimilarityMethods(SpaceHandle):
    def neighbors(
        self,
        word: str | int,
        top: int = 10,
        metric: str = "cosine",
        width: float | None = None,
        *,
        unrelated: bool = False,
    ) -> "pd.DataFrame":
        """The nearest other words and their cosines, best first. A number means that row.

        The metric "euclidean" or "gaussian" adds its own column and ranks by that. Words that have
        nothing in common with this one are left out, unless `unrelated`.
        """
        word = arguments.word_or_row(word, len(self._space))
        settings = nearness(top, metric, width)
        return find_neighbours(self._space, word, settings, self._corpus, unrelated=unrelated).table

    def similarity(self, first: str, second: str, metric: str = "cosine") -> float:
        """The cosine of two words, or their "euclidean" or "gaussian" value."""
        space, a = including(self._space, arguments.instance(first, str, "first"), self._corpus)
        space, b = including(space, arguments.instance(second, str, "second"), self._corpus)
        return between(space, a, b, arguments.one_of(metric, METRICS, "metric"))

    def why(self, first: str, second: str, corpus: CorpusHandle | None = None) -> reasons.Reasons:
        """The features that make two words close.

        A dense space's columns have no names, so there it is the contexts that the words share in
        `corpus`, which is the space's own unless given.
        """
        first = arguments.instance(first, str, "first")
        second = arguments.instance(second, str, "second")
        source = self._corpus if corpus is None else corpus_in(corpus)
        return reasons.explain(self._space, first, second, source)

    def predictions(self, word: str) -> inside.Predicted:
        """The words that a word2vec model expects near this one, beside its neighbours."""
        return inside.predict(self._space, arguments.instance(word, str, "word"), self._corpus)


def nearness(top: int, metric: str, width: float | None) -> Nearness:
    if width is not None:
        width = arguments.number(width, "width", 0)
    return Nearness(
        arguments.whole_number(top, "top"), arguments.one_of(metric, METRICS, "metric"), width
    )
