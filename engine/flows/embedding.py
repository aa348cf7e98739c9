"""A corpus's space of documents: the one way to it, for every page, command and notebook."""

import os
from dataclasses import replace
from pathlib import Path

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.costs import Cost, costs
from lexiscope.engine.errors import Refusal
from lexiscope.engine.running import Runner, run_here
from lexiscope.engine.spaces.documents.collection import Collection
from lexiscope.engine.spaces.documents.method import document_methods, key_of
from lexiscope.engine.spaces.documents.word_vectors import automatic_words, check_word_vectors
from lexiscope.engine.spaces.method import Settings
from lexiscope.engine.spaces.methods import build_space, resolved_settings, title_of
from lexiscope.engine.spaces.showcase import load_showcase
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.spaces.transformers.minilm import MINILM, settings_for


def embed(
    corpus: Corpus,
    key: str,
    words: Space | None = None,
    settings: Settings | None = None,
    run: Runner = run_here,
    showcase: Space | None = None,
) -> Collection:
    """`key` names a method of documents. An average takes `words`, or else the automatic ones.

    `showcase` saves loading it again, where the caller has it already.
    """
    method = document_methods()[key]
    settings = resolved_settings(corpus, key, settings)
    label = f"Building {title_of(key)}"
    if method.over_words is None:
        if words is not None:
            raise Refusal(f"{method.title} uses no word vectors. Leave them out, or choose SIF.")
        return Collection(corpus, run(label, build_space, corpus, key, settings))
    words = word_vectors_for([corpus], words, run, showcase)
    return Collection(corpus, run(label, average_space, corpus, key, words), words)


def method_named(model: str | os.PathLike[str]) -> tuple[str, Settings]:
    """The key of a method's name or title, or of a model's folder, and the settings it implies."""
    methods = document_methods()
    if isinstance(model, str):
        for key, method in methods.items():
            if model.casefold() in (key, method.name, method.title.casefold()):
                return key, {}
    folder = Path(os.path.expanduser(model))  # noqa: PTH111
    if not model or not os.path.isdir(folder):  # noqa: PTH112
        names = ", ".join(method.name for method in methods.values())
        raise Refusal(f"The model must be one of {names}, or a model's folder, not “{model}”.")
    return key_of(MINILM), settings_for(str(folder.resolve()))


def collection_of(corpus: Corpus, space: Space, words: Space | None = None) -> Collection:
    """A space that was made earlier. Word vectors that were automatic are found again."""
    if words is None and "words" in space.parents:
        automatic = automatic_words([corpus], load_showcase())
        if automatic.id == space.parents["words"]:
            words = automatic
    return Collection(corpus, space, words)


def word_vectors_for(
    corpora: list[Corpus], chosen: Space | None, run: Runner, showcase: Space | None
) -> Space:
    """The chosen word vectors, or else those that suit the texts."""
    if chosen is not None:
        check_word_vectors(chosen)
        return chosen
    return automatic_words(corpora, load_showcase() if showcase is None else showcase, run)


def _averaging_cost(corpus: Corpus, key: str, words: Space) -> Cost:
    cells = len(corpus) + len(corpus.words)
    seconds = 5e-7 * len(corpus.tokens) + 3e-8 * cells * words.dim + 1e-6 * len(words)
    return Cost(seconds + 3e-10 * words.dim**3, 30 * len(corpus.tokens) + 12 * cells * words.dim)


@costs(_averaging_cost)
def average_space(corpus: Corpus, key: str, words: Space) -> Space:
    over_words = document_methods()[key].over_words
    assert over_words is not None
    return replace(over_words(corpus, words), method=key)
