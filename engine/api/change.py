"""`lx.change` and `lx.change_within`: which words changed their meaning."""

from collections.abc import Iterable

from lexiscope.engine.analysis.groups.splits import Split, chosen_split, side_corpus
from lexiscope.engine.api import arguments
from lexiscope.engine.api.corpus import Corpus
from lexiscope.engine.api.handles import CorpusHandle, SpaceHandle, corpus_in
from lexiscope.engine.api.progress import progress_bar
from lexiscope.engine.api.space_training import lineage_in
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows import change as flow
from lexiscope.engine.flows.batches import in_turn

__all__ = ["change", "change_within", "split"]


def change(
    before: SpaceHandle,
    after: SpaceHandle,
    *,
    names: Iterable[str] = ("Before", "After"),
    noise: bool = True,
) -> flow.MeaningChange:
    """How far each word moved between two models: `.table`, `.figure` and `.neighbors`.

    With `noise`, each model is trained once more, and words are ranked by how much further they
    moved than with a new seed.
    """
    lineages = [lineage_in(before, "before"), lineage_in(after, "after")]
    names = arguments.strings(names, "names")
    if len(names) != 2:
        raise Refusal("names must be two, one for each model.")
    noise = arguments.instance(noise, bool, "noise")
    with progress_bar() as progress:
        run = in_turn(progress)
        reruns = flow.rerun_models(lineages, run) if noise else []
        return flow.change_between(lineages, names, reruns, run)


def change_within(
    corpus: CorpusHandle,
    column: str,
    *,
    at: str | float | None = None,
    values: Iterable[str | float] | None = None,
) -> flow.MeaningChange:
    """Like `change`, between the two parts that `split` gives, on which models are trained."""
    chosen = _checked_split(corpus, column, at, values)
    with progress_bar() as progress:
        return flow.change_within(corpus_in(corpus), chosen, in_turn(progress))


def split(
    corpus: CorpusHandle,
    column: str,
    *,
    at: str | float | None = None,
    values: Iterable[str | float] | None = None,
) -> tuple[Corpus, Corpus]:
    """Two parts of a corpus, each large enough to train on.

    They are the documents whose `column` is below the number or date `at`, and the rest; or those
    with each of two `values`. With neither, the corpus is cut near its middle.
    """
    chosen = _checked_split(corpus, column, at, values)
    source = corpus_in(corpus)
    return Corpus(side_corpus(source, chosen, 0)), Corpus(side_corpus(source, chosen, 1))


def _checked_split(
    corpus: CorpusHandle, column: str, at: str | float | None, values: Iterable[str | float] | None
) -> Split:
    if values is not None and (at is not None or not isinstance(values, list | tuple)):
        raise Refusal("Give either at, or a list of two values.")
    return chosen_split(
        corpus_in(corpus),
        arguments.instance(column, str, "column"),
        "" if at is None else str(at),
        [str(value) for value in values or ()],
    )
