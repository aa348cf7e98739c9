"""A corpus's space of documents: the one way to it, for every page, command and notebook."""

import os
from dataclasses import replace
from pathlib import Path

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.costs import Cost, costs
from lexiscope.engine.errors import Refusal
from lexiscope.engine.progress import Progress, quiet
from lexiscope.engine.running import Runner, run_here
from lexiscope.engine.spaces.documents.collection import Collection
from lexiscope.engine.spaces.documents.method import document_methods, method_with
from lexiscope.engine.spaces.documents.word_vectors import (
    automatic_words,
    can_read,
    check_word_vectors,
    tokeniser_for,
)
from lexiscope.engine.spaces.method import Settings
from lexiscope.engine.spaces.methods import build_space, resolved_settings, title_of
from lexiscope.engine.spaces.showcase import load_showcase
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.spaces.transformers import (
    any_encoder,
    extra,
    getting,
    minilm,
    minilm_files,
    model_folders,
)

MINILM_KEY = "doc-minilm"
ENCODER_KEY = "doc-encoder"
PROPOSED = {MINILM_KEY: getting.MINILM, ENCODER_KEY: model_folders.MULTILINGUAL}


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
    key, _, model = key.partition(":")
    if model:
        settings = any_encoder.settings_for(model) | (settings or {})
    settings = resolved_settings(corpus, key, settings)
    method = method_with(key, settings)
    label = (
        f"Building Documents by {method.title}"
        if method.with_model
        else f"Building {title_of(key)}"
    )
    if method.over_words is None:
        if words is not None:
            raise Refusal(f"{method.title} uses no word vectors. Leave them out, or choose SIF.")
        return Collection(corpus, run(label, build_space, corpus, key, settings))
    words = word_vectors_for([corpus], words, run, showcase)
    return Collection(corpus, run(label, average_space, corpus, key, words), words)


def method_named(model: str | os.PathLike[str], progress: Progress = quiet) -> tuple[str, Settings]:
    """The key and the settings for a method's name, or a model's hub name or folder.

    A model that is not here is downloaded, so this is for commands and Python, and not for pages.
    """
    methods = document_methods()
    if isinstance(model, str):
        for key, method in methods.items():
            is_named = model.casefold() in (key, method.name, method.title.casefold())
            if is_named and method.with_model is None:
                if key == MINILM_KEY:
                    getting.ensure_model(getting.MINILM, progress)
                return key, {}
    name = model_folders.model_named(PROPOSED.get(str(model), model))
    if name is None:
        names = ", ".join(method.name for method in methods.values())
        raise Refusal(
            f"The model must be one of {names}, a name on Hugging Face such as "
            f"intfloat/e5-small-v2, or a model's folder, not “{model}”."
        )
    if name == getting.MINILM:
        return method_named(MINILM_KEY, progress)
    if not model_folders.is_hub_name(name):
        if _is_onnx(Path(name)):
            return MINILM_KEY, minilm.settings_for(name)
        model_folders.located(name)
    extra.require_extra(model_folders.title_of_model(name))
    getting.ensure_model(name, progress)
    return ENCODER_KEY, any_encoder.settings_for(name)


def _is_onnx(folder: Path) -> bool:
    """A folder that has both forms is run as safetensors, where the extra is installed."""
    if extra.has_extra() and any(folder.glob("*.safetensors")):
        return False
    return minilm_files.network_in(folder) is not None


def proposed_model(corpus: Corpus, showcase: Space, run: Runner = run_here) -> str:
    """The key of the pretrained method for the corpus's language, whether or not it is here."""
    if run("Checking the language", can_read, showcase, [corpus]):
        return MINILM_KEY
    return ENCODER_KEY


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
    tokens = len(corpus.tokens)
    cells = (len(corpus) + min(len(corpus.words), len(words))) * words.dim
    looking_up = 1e-6 * (len(corpus.words) + len(words))
    seconds = 1e-9 * tokens * words.dim + 2e-8 * cells + 3e-10 * words.dim**3 + looking_up
    if corpus.tokeniser != tokeniser_for(words):
        return Cost(seconds + 4e-7 * tokens, 30 * tokens + 5 * cells)
    return Cost(seconds, 10 * tokens + 5 * cells)


@costs(_averaging_cost)
def average_space(corpus: Corpus, key: str, words: Space) -> Space:
    over_words = document_methods()[key].over_words
    assert over_words is not None
    return replace(over_words(corpus, words), method=key)
