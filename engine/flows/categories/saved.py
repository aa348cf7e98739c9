"""Categorising a new sheet with a saved categoriser."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from lexiscope.engine.analysis.categories.dictionary import Entry, path_of
from lexiscope.engine.analysis.categories.novelty import far_from_examples
from lexiscope.engine.corpus.corpus import Corpus, from_texts
from lexiscope.engine.corpus.tokeniser import Tokeniser
from lexiscope.engine.costs import Cost, costs
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows.categories.definitions import FromDefinitions, categorise_from_entries
from lexiscope.engine.flows.categories.examples import categorise_from_examples
from lexiscope.engine.flows.categories.from_examples import FromExamples
from lexiscope.engine.flows.categories.models import (
    AUTOMATIC,
    Model,
    is_brought,
    model_with_checksum,
)
from lexiscope.engine.flows.categories.result import Categorised
from lexiscope.engine.flows.categories.stored import (
    VECTORS,
    Stored,
    StoredDefinitions,
    StoredExamples,
)
from lexiscope.engine.flows.embedding import embed
from lexiscope.engine.running import Runner, run_here
from lexiscope.engine.spaces.documents.brought import brought_space
from lexiscope.engine.spaces.documents.method import document_methods
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.workspace.decisions.sorters import Sorter

if TYPE_CHECKING:
    from lexiscope.engine.flows.themes.applied import AppliedThemes

KINDS = ("examples", "definitions")
OTHER_WORDS = "It was made with word vectors of your own. The automatic ones are used here."


def apply_saved(
    corpus: Corpus,
    saved: Sorter,
    *,
    words: Space | None = None,
    model: Model = AUTOMATIC,
    corrections: Mapping[int, str] | None = None,
    run: Runner = run_here,
) -> "Categorised | AppliedThemes":
    """A saved categoriser or saved themes, whichever it is."""
    if saved.kind in KINDS:
        return categorise_from_saved(
            corpus, saved, words=words, model=model, corrections=corrections, run=run
        )
    from lexiscope.engine.flows.themes.applied import apply_themes

    if words is not None or corrections:
        raise Refusal("Saved themes take neither word vectors nor corrections. Leave them out.")
    vectors = None
    if isinstance(model, Space):
        vectors = model
    elif model is not None and model != AUTOMATIC:
        vectors = embed(corpus, model, run=run).space
    return apply_themes(saved, corpus, vectors, run)


def categorise_from_saved(
    corpus: Corpus,
    saved: Sorter,
    *,
    words: Space | None = None,
    model: Model = AUTOMATIC,
    corrections: Mapping[int, str] | None = None,
    run: Runner = run_here,
    showcase: Space | None = None,
) -> Categorised:
    """Rows that fit nothing are marked as possibly new. The `model` is the saved one by default."""
    stored = saved.facts_as(Stored)
    if model == AUTOMATIC:
        model = _saved_model(saved, stored, corpus)
    result: Categorised
    if saved.kind == "examples":
        result = _from_examples(corpus, saved, words, model, corrections, run, showcase)
    else:
        result = _from_definitions(corpus, saved, words, model, corrections, run, showcase)
    if stored.own_words and words is None:
        notes = [*result.notes, OTHER_WORDS]
        return replace(result, predictions=replace(result.predictions, notes=notes))
    return result


def needs_vectors(saved: Sorter) -> bool:
    """Whether it was made with the user's own vectors, which a new sheet must then have too."""
    return VECTORS in saved.arrays


def _saved_model(saved: Sorter, stored: Stored, corpus: Corpus) -> Model:
    """Only a model that is here: a file from elsewhere never starts a download."""
    if needs_vectors(saved):
        from lexiscope.engine.flows.themes.brought import sheet_vectors

        own = sheet_vectors(corpus)
        if own is None:
            raise Refusal(
                f"“{saved.name}” was made with your own vectors. Bring this sheet's, from the same "
                "model: --vectors in the command, or model= in Python."
            )
        return own
    if stored.model is None:
        return None
    for key, method in document_methods().items():
        if method.name == stored.model and method.is_installed():
            return key
    if key_by_files := model_with_checksum(stored.checksum, corpus):
        return key_by_files
    raise Refusal(
        f"“{saved.name}” was made with the model “{stored.model}”, which is not installed. Add it "
        "under Models, or name it with --model or model=."
    )


def _reading_cost(saved: Sorter, tokeniser: Tokeniser) -> Cost:
    size = sum(map(len, saved.facts_as(StoredExamples).texts))
    return Cost(1e-7 * size, 10 * size)


@costs(_reading_cost)
def examples_in(saved: Sorter, tokeniser: Tokeniser) -> Corpus:
    stored = saved.facts_as(StoredExamples)
    return from_texts(stored.texts, tokeniser, {stored.label_column: stored.labels})


def _from_examples(
    corpus: Corpus,
    saved: Sorter,
    words: Space | None,
    model: Model,
    corrections: Mapping[int, str] | None,
    run: Runner,
    showcase: Space | None,
) -> FromExamples:
    stored = saved.facts_as(StoredExamples)
    examples = run("Reading the saved examples", examples_in, saved, corpus.tokeniser)
    vectors = None
    if is_brought(model):
        if not needs_vectors(saved):
            raise Refusal(f"“{saved.name}” was not made with your own vectors. Leave them out.")
        vectors = brought_space(examples, saved.array(VECTORS))
    result = categorise_from_examples(
        corpus,
        examples,
        stored.label_column,
        words=words,
        model=model,
        example_vectors=vectors,
        corrections=corrections,
        example_corrections={place: stored.labels[place] for place in stored.corrected},
        run=run,
        showcase=showcase,
    )
    learnt = result.learnt
    inputs = result.corpora, result.words, result.sentences, learnt.examples, learnt.groups
    return replace(result, far=run("Looking for what is new", far_from_examples, *inputs))


def _from_definitions(
    corpus: Corpus,
    saved: Sorter,
    words: Space | None,
    model: Model,
    corrections: Mapping[int, str] | None,
    run: Runner,
    showcase: Space | None,
) -> FromDefinitions:
    stored = saved.facts_as(StoredDefinitions)
    result = categorise_from_entries(
        corpus,
        [Entry(name, code, path_of(code), text) for name, code, text in stored.entries],
        {"label_column": stored.label_column, "level": stored.level},
        words=words,
        model=model,
        corrections=corrections,
        earlier=stored.corrections,
        run=run,
        showcase=showcase,
    )
    return replace(result, far=result.predictions.scores[:, 0] < stored.least_score)
