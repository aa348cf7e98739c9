"""`lx.embed` and `lx.categorise`."""

import os
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from lexiscope.engine.api import arguments
from lexiscope.engine.api.corpora import Corpus
from lexiscope.engine.api.handles import SpaceHandle, corpus_in, space_in
from lexiscope.engine.api.progress import progress_bar
from lexiscope.engine.api.space import Space
from lexiscope.engine.errors import Refusal
from lexiscope.engine.running import running_here

if TYPE_CHECKING:
    from lexiscope.engine.flows.categories.result import Categorised

__all__ = ["categorise", "embed"]


def embed(corpus: Corpus, model: Any = "sif", words: Space | None = None, **settings: Any) -> Space:
    """A vector for each document.

    `model` is "tfidf", "lsa", "mean", "sif", "minilm", "multilingual", any encoder's name on
    Hugging Face or its folder, or an array of your own with a row for each document. A named model
    is downloaded once; all but MiniLM need the transformers extra. "mean" and "sif" average
    `words`: by default the showcase vectors for English, and otherwise vectors made from the
    corpus. "lsa" takes `dim`.
    """
    from lexiscope.engine.flows import embedding
    from lexiscope.engine.spaces.documents.brought import brought_space

    source = corpus_in(corpus)
    if isinstance(model, SpaceHandle):
        raise Refusal('To average these word vectors, use lx.embed(corpus, "sif", words=space).')
    if not isinstance(model, str | os.PathLike):
        if words is not None or settings:
            raise Refusal("Your own vectors are used as they are. Leave out the other arguments.")
        return Space(brought_space(source, model), source)
    vectors = None if words is None else space_in(words, "words")
    with progress_bar() as progress:
        key, implied = embedding.method_named(model, progress)
        built = embedding.embed(source, key, vectors, settings | implied, running_here(progress))
    if built.words is None:
        return Space(built.space, source)
    return Space(built.space, source, {"words": Space(built.words) if words is None else words})


def categorise(
    corpus: Corpus,
    examples: Corpus | None = None,
    *,
    definitions: Corpus | None = None,
    label_column: str | None = None,
    title_column: str | None = None,
    level: int | None = None,
    model: Any = "auto",
    words: Space | None = None,
    corrections: Mapping[int, str] | None = None,
) -> "Categorised":
    """A category for each row: from its own labelled rows, from `examples`, or from `definitions`.

    `label_column` holds the labels or the dictionary's codes; without it, the likeliest columns are
    taken. `title_column` and `level` go with `definitions`. `model` adds a sentence model: "auto"
    is MiniLM if it is installed and the texts are English, None is none, and "minilm", a folder, an
    array or a space of this corpus's documents is that one. `corrections` are learnt from, as
    {row: category} with rows numbered as in the result's `review`.

    The result's `table` is the sheet plus `predicted` and `confidence`. From examples, it also has
    `accuracy`, `methods`, `mistakes`, `rules` and `boundary(first, second)`.
    """
    from lexiscope.engine.flows.categories.definitions import (
        categorise_from_definitions,
        proposed_columns,
    )
    from lexiscope.engine.flows.categories.examples import categorise_from_examples
    from lexiscope.engine.flows.categories.result import by_document

    source = corpus_in(corpus)
    if examples is not None and definitions is not None:
        raise Refusal("Give examples or definitions, not both.")
    if definitions is None and (title_column is not None or level is not None):
        raise Refusal("title_column and level go with definitions.")
    for name, column in (("label_column", label_column), ("title_column", title_column)):
        if column is not None:
            arguments.instance(column, str, name)
    if level is not None:
        level = arguments.whole_number(level, "level")
    options: dict[str, Any] = {
        "words": None if words is None else space_in(words, "words"),
        "corrections": None if corrections is None else by_document(source, corrections),
        "model": _sentence_model(corpus, model),
    }
    with progress_bar() as progress:
        options["run"] = running_here(progress)
        if definitions is None:
            labelled = None if examples is None else corpus_in(examples, "examples")
            return categorise_from_examples(source, labelled, label_column, **options)
        dictionary = corpus_in(definitions, "definitions")
        if label_column is None:
            label_column, likely_titles = proposed_columns(dictionary)
            title_column = title_column or likely_titles
        return categorise_from_definitions(
            source, dictionary, label_column, title_column, level, **options
        )


def _sentence_model(corpus: Corpus, model: Any) -> Any:
    from lexiscope.engine.flows.categories.models import AUTOMATIC

    if model is None or (isinstance(model, str) and model == AUTOMATIC):
        return model
    if not isinstance(model, SpaceHandle):
        model = embed(corpus, model)
    return space_in(model, "model")
