"""`lx.evaluate`, and the other tests of a model."""

import warnings
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from lexiscope.engine.analysis.evaluation.question_sets import (
    AnalogySet,
    QuestionSet,
    SimilaritySet,
    standard_sets,
)
from lexiscope.engine.analysis.evaluation.scoring import ANALOGY_WORDS
from lexiscope.engine.api import arguments
from lexiscope.engine.api.handles import SpaceHandle, corpus_in, space_in
from lexiscope.engine.api.progress import progress_bar
from lexiscope.engine.api.space_training import lineage_in
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows import sweeping
from lexiscope.engine.flows.batches import in_turn
from lexiscope.engine.flows.evaluating import Leaderboard, score_models
from lexiscope.engine.spaces.methods import WORD_METHODS, title_of
from lexiscope.engine.spaces.recipes import last_step_of, new_recipe, with_settings
from lexiscope.engine.workspace.people import OWNER, Person

if TYPE_CHECKING:
    import pandas as pd

__all__ = ["evaluate", "leaderboard", "sweep", "word_lists"]


def evaluate(
    spaces: Any, lists: Any = (), *, shared: bool = True, words: int = ANALOGY_WORDS
) -> "pd.DataFrame":
    """Scores on the Google analogies, WordSim-353, SimLex-999 and one's own `lists`.

    `spaces` is one space, a list, or a dictionary by name. With `shared`, several are scored on
    the words that they all have. Analogies are answered among the `words` most frequent.
    Each of `lists` is a file of analogies or rated pairs, or one of `lx.word_lists()`.
    """
    return leaderboard(spaces, lists, shared=shared, words=words).table


def leaderboard(
    spaces: Any, lists: Any = (), *, shared: bool = True, words: int = ANALOGY_WORDS
) -> Leaderboard:
    """Like `evaluate`, whose table is `.table`, with `.figure` and `.sections()` too."""
    names, models = _named_spaces(spaces)
    if isinstance(lists, Mapping):
        lists = list(lists.values())
    elif isinstance(lists, str) or not isinstance(lists, Iterable):
        lists = [lists]
    own = [_question_set(each) for each in lists]
    shared = arguments.instance(shared, bool, "shared")
    words = arguments.whole_number(words, "words", 4)
    with progress_bar() as progress:
        return score_models(names, models, own, shared, words, progress)


def sweep(
    source: Any,
    values: Mapping[str, Iterable[float]],
    method: str | None = None,
    *,
    score_on: Any = "Google analogies",
    **settings: Any,
) -> sweeping.Sweep:
    """Train, time and score a model for each combination, such as {"dim": [50, 100]}.

    `source` is a corpus, on which `method` (skip-gram unless given) is tried; or a model, whose
    last training is repeated. `settings` hold for every trial. `score_on` is the name of a
    standard set, or a list as in `evaluate`.
    """
    if not isinstance(source, SpaceHandle):
        method = arguments.one_of(method or "skipgram", WORD_METHODS, "method")
        recipe = new_recipe(corpus_in(source, "source"), method)
    elif method is None:
        recipe = last_step_of(lineage_in(source))
    else:
        raise Refusal("A model keeps its method. Pass its corpus to try another.")
    if not isinstance(values, Mapping) or not all(isinstance(v, Iterable) for v in values.values()):
        raise Refusal('values must list what to try for each setting, such as {"dim": [50, 100]}.')
    tried = {name: list(each) for name, each in values.items()}
    standard = (questions for questions in standard_sets() if questions.name == score_on)
    questions = next(standard, None) or _question_set(score_on)
    with progress_bar() as progress:
        return sweeping.sweep(with_settings(recipe, settings), tried, questions, in_turn(progress))


def word_lists() -> dict[str, QuestionSet]:
    """The lists that were added on the Evaluate page, by name."""
    from lexiscope.engine.flows.question_lists import saved_lists

    return {questions.name: questions for questions in saved_lists(Person(OWNER).workspace)}


def _named_spaces(spaces: Any) -> tuple[list[str], list[Any]]:
    if isinstance(spaces, Mapping):
        return list(map(str, spaces)), [space_in(space) for space in spaces.values()]
    if not isinstance(spaces, list | tuple):
        spaces = [spaces]
    models = [space_in(space) for space in spaces]
    titles = [title_of(model.method) for model in models]
    names = [
        f"{title} ({number})" if titles.count(title) > 1 else title
        for number, title in enumerate(titles, 1)
    ]
    return names, models


def _question_set(source: Any) -> QuestionSet:
    if isinstance(source, AnalogySet | SimilaritySet):
        return source
    from lexiscope.engine.analysis.evaluation.own_lists import read_list

    path = arguments.path(source, "A list")
    if not path.is_file():
        raise Refusal(
            f"There is no file called {path}. Check the path, or pass one of lx.word_lists()."
        )
    notes: list[str] = []
    questions = read_list(path, notes)
    for note in notes:
        warnings.warn(note, stacklevel=4)
    return questions
