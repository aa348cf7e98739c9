"""`lx.change` and `lx.change_within`: which words changed their meaning."""

from collections.abc import Iterable

from lexiscope.engine.analysis.groups.side_models import side_corpus
from lexiscope.engine.api import arguments
from lexiscope.engine.api.corpus import Corpus
from lexiscope.engine.api.groups import Choice, checked_split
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
    corpus: CorpusHandle, by: str | None = None, group: Choice = None, other: Choice = None
) -> flow.MeaningChange:
    """Like `change`, between the two parts that `split` gives, on which models are trained."""
    chosen = checked_split(corpus, by, group, other)
    with progress_bar() as progress:
        return flow.change_within(corpus_in(corpus), chosen, in_turn(progress))


def split(
    corpus: CorpusHandle, by: str | None = None, group: Choice = None, other: Choice = None
) -> tuple[Corpus, Corpus]:
    """Two parts of a corpus, each large enough to train on. They are chosen as for `keywords`."""
    chosen = checked_split(corpus, by, group, other)
    source = corpus_in(corpus)
    return Corpus(side_corpus(source, chosen, 0)), Corpus(side_corpus(source, chosen, 1))
