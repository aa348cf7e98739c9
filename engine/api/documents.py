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
    from lexiscope.engine.workspace.decisions.sorters import Sorter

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
    saved: Any = None,
    label_column: str | None = None,
    title_column: str | None = None,
    level: int | None = None,
    model: Any = "auto",
    words: Space | None = None,
    corrections: Mapping[int, str] | None = None,
    example_corrections: Mapping[int, str] | None = None,
    example_vectors: Any = None,
) -> Any:
    """A category for each row: from its own labelled rows, `examples`, `definitions` or `saved`.

    `saved` is the file or the workspace's name of a saved categoriser, or of saved themes.
    `label_column` holds the labels or the dictionary's codes; without it, the likeliest columns are
    taken. `title_column` and `level` go with `definitions`. `model` is "auto" (the installed one
    that suits the language, or the saved one), None, a space of this corpus's documents, or what
    `lx.embed` takes; with an array, give the examples' as `example_vectors`. `corrections` are
    learnt from, as {row: category} with rows numbered as in the result's `review`, and so are the
    `example_corrections` of the sheet of examples.

    The result's `table` is the sheet plus `predicted` and `confidence`; it also has `find`,
    `to_file`, `summarise` and `save`. From examples, it has `accuracy`, `methods`, `mistakes`,
    `rules` and `boundary(first, second)`.
    """
    from lexiscope.engine.flows.categories.definitions import (
        categorise_from_definitions,
        proposed_columns,
    )
    from lexiscope.engine.flows.categories.examples import categorise_from_examples
    from lexiscope.engine.flows.categories.result import by_document
    from lexiscope.engine.flows.categories.saved import apply_saved

    source = corpus_in(corpus)
    if examples is not None and definitions is not None:
        raise Refusal("Give examples or definitions, not both.")
    if saved is not None and any(
        part is not None for part in (examples, definitions, label_column)
    ):
        raise Refusal("What was saved holds its categories. Give no examples or definitions.")
    if examples is None and (example_corrections is not None or example_vectors is not None):
        raise Refusal("example_corrections and example_vectors go with examples.")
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
    if examples is not None and example_corrections is not None:
        labelled_rows = by_document(corpus_in(examples, "examples"), example_corrections)
        options["example_corrections"] = labelled_rows
    if examples is not None and example_vectors is not None:
        options["example_vectors"] = _sentence_model(examples, example_vectors)
    with progress_bar() as progress:
        options["run"] = running_here(progress)
        if saved is not None:
            return apply_saved(source, _sorter(saved), **options)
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


def _sorter(saved: Any) -> "Sorter":
    from lexiscope.engine.workspace.decisions.sorters import Sorter
    from lexiscope.engine.workspace.sorter_files import find_sorter

    if isinstance(saved, Sorter):
        return saved
    arguments.path(saved, "saved")
    sorter = find_sorter(saved)
    if sorter is None:
        raise Refusal(
            f"“{saved}” is neither the file nor the name of a saved categoriser or saved themes. "
            "lx.Workspace().sorters has the names."
        )
    return sorter


def _sentence_model(corpus: Corpus, model: Any) -> Any:
    from lexiscope.engine.flows.categories.models import AUTOMATIC

    if model is None or (isinstance(model, str) and model == AUTOMATIC):
        return model
    if not isinstance(model, SpaceHandle):
        model = embed(corpus, model)
    return space_in(model, "model")
