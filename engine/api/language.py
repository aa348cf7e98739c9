"""What the Language models page shows: rules, subwords, and models of the next word."""

from collections.abc import Sequence

from lexiscope.engine.analysis.sequences.training import CELLS
from lexiscope.engine.api import arguments
from lexiscope.engine.api.handles import CorpusHandle, SpaceHandle, corpus_in, space_in
from lexiscope.engine.api.progress import progress_bar
from lexiscope.engine.flows import expert
from lexiscope.engine.flows import subwords as pieces
from lexiscope.engine.flows.sequences import gates as reading
from lexiscope.engine.flows.sequences import guessing
from lexiscope.engine.flows.sequences import models as training
from lexiscope.engine.flows.sequences import negation as sentiment
from lexiscope.engine.flows.sequences.models import LanguageModels

__all__ = [
    "chain",
    "continue_text",
    "gates",
    "language_models",
    "negation",
    "next_word",
    "subwords",
]


def chain(
    rules: str | Sequence[str],
    true: Sequence[str] = (),
    false: Sequence[str] = (),
    *,
    goal: str | None = None,
    forward: bool = False,
) -> expert.Chain:
    """Chain IF-THEN rules, one to a line, back from the goal or `forward` from the facts.

    The result has `reached`, the `question` that it needs answered, and `after(steps)`.
    """
    return expert.chain(
        "\n".join(arguments.strings(rules, "rules")),
        arguments.strings(true, "true"),
        arguments.strings(false, "false"),
        None if goal is None else arguments.instance(goal, str, "goal"),
        arguments.instance(forward, bool, "forward"),
    )


def subwords(corpus: CorpusHandle, text: str, merges: int = pieces.MOST_MERGES) -> pieces.Subwords:
    """Learn byte-pair merges from the corpus (`table`), and split the text by them (`pieces`)."""
    source = corpus_in(corpus)
    text = arguments.instance(text, str, "text")
    merges = arguments.whole_number(merges, "merges", 0, pieces.MOST_MERGES)
    with progress_bar() as progress:
        learnt = pieces.learn(source, max(merges, 1), progress)
    return pieces.split(source, learnt, text, merges)


def language_models(corpus: CorpusHandle, *, seed: int = 1) -> LanguageModels:
    """Train a trigram model and a small LSTM. The result shows their held-out perplexity."""
    seed = arguments.whole_number(seed, "seed", 0)
    with progress_bar() as progress:
        return training.language_models(corpus_in(corpus), seed, progress)


def next_word(
    models: LanguageModels | SpaceHandle, text: str, top: int = guessing.TOP
) -> guessing.Guesses:
    """The likeliest words after the text, by `language_models` or by a word2vec space."""
    text = arguments.instance(text, str, "text")
    top = arguments.whole_number(top, "top")
    if isinstance(models, SpaceHandle):
        return guessing.word2vec_guesses(space_in(models), text, top)
    return guessing.next_word(_models_in(models), text, top)


def continue_text(
    models: LanguageModels, text: str = "", *, temperature: float = 0.8, seed: int = 1
) -> guessing.Writing:
    """Three ways to finish the sentence by each of the `language_models`."""
    return guessing.continue_text(
        _models_in(models),
        arguments.instance(text, str, "text"),
        arguments.number(temperature, "temperature", 0, 2),
        arguments.whole_number(seed, "seed", 0),
    )


def gates(models: LanguageModels, text: str, cell: int | None = None) -> reading.Gates:
    """One LSTM cell's gates word by word; by default the liveliest. `memory` shows every cell."""
    if cell is not None:
        cell = arguments.whole_number(cell, "cell", 1, CELLS)
    return reading.gates(_models_in(models), arguments.instance(text, str, "text"), cell)


def negation(text: str = sentiment.EXAMPLE) -> sentiment.Negation:
    """A review's sentiment by bags of words and by an LSTM, trained on synthetic reviews."""
    text = arguments.instance(text, str, "text")
    return sentiment.negation(sentiment.remembered_judges(), text)


def _models_in(value: object) -> LanguageModels:
    return arguments.instance(value, LanguageModels, "models", "Make one with lx.language_models.")
