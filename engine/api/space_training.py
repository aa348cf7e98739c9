"""The methods of `lx.Space` for how it was trained, and more training."""

from typing import Any, Self

from lexiscope.engine.analysis.evaluation.stability import DEEPEST
from lexiscope.engine.api import arguments
from lexiscope.engine.api.handles import CorpusHandle, SpaceHandle, corpus_in, space_in
from lexiscope.engine.api.progress import progress_bar
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows.batches import in_turn
from lexiscope.engine.flows.history import History, history
from lexiscope.engine.flows.lineage import lineage_of
from lexiscope.engine.flows.stability import RUNS, TOP, Stability, stability
from lexiscope.engine.spaces.predicted.continuing import continue_training, was_continued
from lexiscope.engine.spaces.recipes import Lineage
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.workspace.people import OWNER, Person


class TrainingMethods(SpaceHandle):
    def history(self, moment: float = 1.0) -> History:
        """How the model formed: its loss curve or spectrum as `.figure`, and `.loss` as a table.

        `.table` has the watched words' neighbours when the share `moment` of the training was
        done; for a topic model its topics, and for a continued model what moved.
        """
        return history(_words_in(self), arguments.number(moment, "moment", 0, 1))

    def continue_training(self, corpus: CorpusHandle, **settings: Any) -> Self:
        """A new model: this skip-gram or CBOW one, after more training on another corpus.

        The settings are epochs, alpha, min_count, sample, threads, seed and watch.
        """
        source = corpus_in(corpus)
        with progress_bar() as progress:
            continued = continue_training(self._space, source, settings, progress)
        return type(self)(continued, source, {"model": self})

    def stability(
        self, word: str, runs: int = RUNS, *, resample: bool = False, top: int = TOP
    ) -> Stability:
        """Which of a word's neighbours hold when the model is made again with other seeds.

        `resample` also draws the documents again at random, as a method with no seed always does.
        """
        _words_in(self)
        word = arguments.instance(word, str, "word")
        runs = arguments.whole_number(runs, "runs", 2)
        resample = arguments.instance(resample, bool, "resample")
        top = arguments.whole_number(top, "top", 1, DEEPEST)
        with progress_bar() as progress:
            return stability(lineage_in(self), word, runs, resample, top, run=in_turn(progress))


def lineage_in(handle: SpaceHandle, name: str = "space") -> Lineage:
    """A saved model's ancestors are looked for in the workspace."""
    space = space_in(handle, name)
    ancestors: Lineage = []
    if was_continued(space) and "model" in handle._parents:
        ancestors = lineage_in(handle._parents["model"])
    elif was_continued(space):
        ancestors = lineage_of(Person(OWNER), space)[1:]
    return [(space, handle._corpus), *ancestors]


def _words_in(handle: SpaceHandle) -> Space:
    if handle._space.kind != "words":
        raise Refusal(f"This is for a model of words, and these are {handle._space.kind}.")
    return handle._space
