"""Change of meaning: between two parts of a corpus, or between two models."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from lexiscope.engine.analysis.evaluation.stability import retrain
from lexiscope.engine.analysis.groups.change import Change, measure_change, steady_neighbours
from lexiscope.engine.analysis.groups.side_models import runs_for, train_side
from lexiscope.engine.analysis.groups.splits import Split
from lexiscope.engine.analysis.similarity.lookup import find, row_of
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows.batches import BatchRunner
from lexiscope.engine.flows.result import Result
from lexiscope.engine.progress import Progress, quiet
from lexiscope.engine.spaces.recipes import Lineage, common_ancestor, recipe_of, why_not_retrainable
from lexiscope.engine.spaces.space import Space

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go

TOP = 10
NO_DIFFERENCE = "No difference beyond chance. "
STEADY_USES = 100  # the usual least count of a word in such studies
STEADY_WORDS = 1_000_000  # with fewer, words whose meanings were swapped are often missed
BRIEF = 3  # neighbours in the table of the words that moved most


@dataclass(frozen=True, repr=False)
class MeaningChange(Result):
    """`sides` has the models of each side, and `leaders` the rows of `neighbors`."""

    change: Change
    leaders: list[list[str]]
    sides: list[list[Space]]
    names: list[str]
    notes: list[str]
    settings: dict[str, Any]

    @property
    def table(self) -> "pd.DataFrame":
        """Every shared word, the most changed first, with its cosine distances."""
        import pandas as pd

        change = self.change
        columns = {
            "word": change.words,
            "moved": change.moved,
            "new seed": change.seeds,
            "shuffled texts": change.chance,
            "excess": change.excess,
        }
        return pd.DataFrame({name: cells for name, cells in columns.items() if cells is not None})

    @property
    def neighbors(self) -> "pd.DataFrame":
        """The nearest words on each side, for the words that moved most."""
        import pandas as pd

        columns = ["word", f"{self.names[0]}: nearest words", self.names[1]]
        return pd.DataFrame(self.leaders, columns=columns)

    @property
    def figure(self) -> "go.Figure | None":
        """None when nothing passes, as the words that moved most are then only noise."""
        from lexiscope.engine.figures.scores import change_figure

        if self.change.is_null:
            return None
        return change_figure(self.change, TOP)

    @property
    def summary(self) -> str:
        change = self.change
        among = f"{len(change.words):,} shared words"
        if change.margin is not None and change.ceiling is not None:
            beyond = int((change.excess > change.margin).sum())
            by_chance = len(change.words) // 20
            passing = (
                f"Of the {among}, {beyond:,} pass a mark that about {by_chance:,} would pass by "
                "chance."
            )
            if change.is_null:
                return f"{NO_DIFFERENCE}{passing}"
            if beyond <= by_chance:
                outliers = np.count_nonzero(change.excess > change.ceiling)
                passing += f" Trust only the top {outliers:,}: no word moved so far by chance."
            return (
                f"The orange line is movement beyond noise. {passing} Words also move when the "
                "topics round them do: read their sentences."
            )
        if change.is_null:
            return f"{NO_DIFFERENCE}None of the {among} moved further than with a new seed."
        if change.seeds is not None:
            return (
                f"The orange line is movement beyond the noise between seeds, among {among}. "
                "Another sample of the same kind of text would move words too, and rare words most."
            )
        return f"These are the top of {among}. With no second seed, some of this may be noise."

    @property
    def text_needed(self) -> str:
        """Whether a change would have shown, by the size of the sides and the words' uses."""
        models = [model for model, *_ in self.sides]
        counts = [model.counts for model in models if model.counts is not None]
        if len(counts) < len(models):
            return "These vectors come without counts, so the text needed cannot be estimated."
        uses = np.min([each[self.change.rows[:, side]] for side, each in enumerate(counts)], axis=0)
        steady = np.count_nonzero(uses >= STEADY_USES)
        sizes = [int(each.sum()) for each in counts]
        smaller = self.names[int(np.argmin(sizes))]
        basis = (
            f"As a rule of thumb, it takes {STEADY_WORDS:,} words on each side, and a word needs "
            f"{STEADY_USES} uses on each side. The model of “{smaller}” learnt from {min(sizes):,} "
            f"words, rare ones aside, and {steady:,} of the {len(uses):,} words have those uses."
        )
        if min(sizes) < STEADY_WORDS:
            return f"With so little text, even a large change may be missed. {basis}"
        return f"There is enough text to show a large change in a common word. {basis}"

    def describe(self, word: str) -> str:
        """A word's place in the ranking, and how far it moved."""
        change = self.change
        places = np.flatnonzero(change.rows[:, 0] == find(self.sides[0][0], word))
        if not len(places):
            return f"“{word[:60]}” is not ranked: it is rare or absent on one side."
        place = places[0]
        moved = change.moved[place]
        sentence = f"Number {place + 1:,} of {len(change.words):,}: it moved {moved:.2f}"
        if change.seeds is None:
            return f"{sentence}."
        return f"{sentence}, where noise gives {moved - change.excess[place]:.2f}."

    def nearest(self, word: str, side: int) -> list[str]:
        """A word's neighbours before (side 0) or after (side 1)."""
        if side not in (0, 1):
            raise Refusal(f"side must be 0 or 1, not {side!r}.")
        models = self.sides[side]
        return steady_neighbours(models, row_of(models[0], word), TOP)


def change_within(corpus: Corpus, split: Split, run: BatchRunner) -> MeaningChange:
    """Each side is trained twice, and so are random halves, to tell change from noise."""
    (planned,) = run("Splitting", runs_for, [(corpus, split)])
    calls = [(corpus, split, *each) for each in planned]
    models = run(f"Training {len(calls)} models", train_side, calls)
    before, after, controls = models[0:4:2], models[1:4:2], models[4:]
    ((change, leaders),) = run("Aligning", align, [(before, after, controls, [])])
    names = [name[:1].upper() + name[1:] for name in split.names]
    return MeaningChange(change, leaders, [before, after], names, [], asdict(split))


def rerun_models(lineages: Sequence[Lineage], run: BatchRunner) -> list[tuple[Space, Space]]:
    """Each model that has a seed and can be made again, with its run from another seed.

    The training that both share cannot make them differ, so only what came after it is repeated.
    """
    _check_pair(lineages)
    shared = common_ancestor(*lineages)
    seeded = [
        lineage
        for lineage in lineages
        if lineage[0][0].id != shared
        and "seed" in lineage[0][0].settings
        and why_not_retrainable(lineage) is None
    ]
    if not seeded:
        return []
    calls = [(recipe_of(lineage, since=shared), 1) for lineage in seeded]
    again = run("Training again to measure the noise", retrain, calls)
    return [(lineage[0][0], model) for lineage, model in zip(seeded, again, strict=True)]


def change_between(
    lineages: Sequence[Lineage],
    names: Sequence[str],
    reruns: Sequence[tuple[Space, Space]],
    run: BatchRunner,
) -> MeaningChange:
    """Movement is measured between the two models as they are; `reruns` only measure the noise."""
    _check_pair(lineages)
    before, after = (lineage[0][0] for lineage in lineages)
    notes = []
    for name, lineage in zip(names, lineages, strict=True):
        reason = why_not_retrainable(lineage)
        if reason is not None and lineage[0][0].id != common_ancestor(*lineages):
            notes.append(f"The noise of {name} is not measured: {reason}.")
    ((change, leaders),) = run("Aligning", align, [([before], [after], [], reruns)])
    settings = {"noise": bool(reruns)}
    return MeaningChange(change, leaders, [[before], [after]], list(names), notes, settings)


def _check_pair(lineages: Sequence[Lineage]) -> None:
    before, after = (lineage[0][0] for lineage in lineages)
    if before.id == after.id:
        raise Refusal("Both sides are the same model. Choose two different ones.")
    if before.kind != "words" or after.kind != "words":
        raise Refusal("Change of meaning compares words. Choose two models of words.")


def align(
    before: Sequence[Space],
    after: Sequence[Space],
    controls: Sequence[Space],
    reruns: Sequence[tuple[Space, Space]],
    progress: Progress = quiet,
) -> tuple[Change, list[list[str]]]:
    """The change, and each word that moved most with its nearest words on both sides."""
    change = measure_change(before, after, controls, reruns, progress)
    leaders = []
    for word, (old_row, new_row) in zip(change.words[:TOP], change.rows.tolist(), strict=False):
        old = steady_neighbours(before, old_row, BRIEF)
        new = steady_neighbours(after, new_row, BRIEF)
        leaders.append([word, ", ".join(old), ", ".join(new)])
    return change, leaders
