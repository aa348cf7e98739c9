"""Categorising a sheet from labelled examples, in it or in another."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexiscope.engine.analysis.categories.examples import Learnt, learn
from lexiscope.engine.analysis.categories.known_labels import known_labels
from lexiscope.engine.analysis.categories.labels import (
    CorrectedRows,
    likeliest_label_column,
    propose_label_column,
)
from lexiscope.engine.analysis.categories.smoothing import FEWEST_ROWS, smoothed_space
from lexiscope.engine.corpus.columns import column_named
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.costs import Cost, costs
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows.categories.from_examples import FromExamples
from lexiscope.engine.flows.categories.models import (
    AUTOMATIC,
    Model,
    model_checksum,
    model_name,
    sentence_spaces,
    sole_features,
)
from lexiscope.engine.flows.embedding import word_vectors_for
from lexiscope.engine.progress import Progress, quiet
from lexiscope.engine.running import Runner, run_here
from lexiscope.engine.spaces.showcase import load_showcase
from lexiscope.engine.spaces.space import Space


def categorise_from_examples(
    corpus: Corpus,
    examples: Corpus | None = None,
    label_column: str | None = None,
    *,
    words: Space | None = None,
    model: Model = AUTOMATIC,
    example_vectors: Space | None = None,
    corrections: Mapping[int, str] | None = None,
    example_corrections: Mapping[int, str] | None = None,
    run: Runner = run_here,
    showcase: Space | None = None,
) -> FromExamples:
    """Without `examples`, the corpus's own labelled rows serve.

    The method is chosen and tested on the labels, and then refitted with the `corrections`.
    `example_corrections` are those that were made to the sheet of examples.
    """
    corrections = dict(corrections or {})
    earlier = dict(example_corrections or {})
    if examples is not None and len(examples) == len(corpus) and examples.id == corpus.id:
        examples = None
        example_vectors = None
    corpora = [corpus] if examples is None else [corpus, examples]
    column = checked_label_column(corpora[-1], label_column, is_own=examples is None)
    if showcase is None:
        showcase = load_showcase()
    sentences = sentence_spaces(corpus, examples, model, showcase, run, example_vectors)
    smoothed = None
    if sum(map(len, sentences)) >= FEWEST_ROWS:
        smoothed = run("Finding each row's neighbours", smoothed_space, sentences)
    has_own_words = words is not None
    words = word_vectors_for(corpora, words, run, showcase)

    inputs = corpora, column, frozenset(earlier.items()), words, sentences, smoothed
    comparison = run("Learning", learn_labels, *inputs, sole_features(model))
    learnt = comparison
    if corrections:
        rows = frozenset(corrections.items())
        calibration = comparison.calibration if comparison.guesses else None
        learnt = run("Refitting", learn_labels, *inputs, comparison.method, rows, calibration)
    return FromExamples(
        corpus=corpus,
        predictions=learnt.predictions,
        settings={
            "label_column": column,
            "model": model_name(model, sentences),
            "checksum": model_checksum(sentences),
            "method": learnt.method,
        },
        corrections=corrections,
        has_own_words=has_own_words,
        learnt=learnt,
        comparison=comparison if comparison.guesses else learnt,
        examples=corpora[-1],
        example_corrections=earlier,
        words=words,
        sentences=sentences,
    )


def label_columns(examples: Corpus) -> list[str]:
    columns: list[str] = examples.metadata.column_names
    if not columns:
        raise Refusal(
            "These texts have no column of labels. Add a sheet with some rows labelled, or take "
            "examples from another one. With only a dictionary, categorise from definitions."
        )
    return columns


def proposed_labels(examples: Corpus, *, is_own: bool) -> str | None:
    """A sheet's own column must look surely like labels. In another, the likeliest will do."""
    if is_own:
        return propose_label_column(examples.metadata)
    return likeliest_label_column(examples.metadata)


def checked_label_column(examples: Corpus, name: str | None, *, is_own: bool) -> str:
    """The column of that name, or else the one that looks like labels."""
    label_columns(examples)
    if name is not None:
        return column_named(examples.metadata, name)
    proposed = proposed_labels(examples, is_own=is_own)
    if proposed is None:
        raise Refusal("No column looks like labels. Choose one, or categorise from definitions.")
    return proposed


def _cost(corpora: list[Corpus], column: str, *others: object) -> Cost:
    source = corpora[-1]
    labelled = pc.mean(pc.not_equal(source.metadata[column], "")).as_py() or 0
    example_tokens = labelled * len(source.tokens)
    tokens = sum(len(corpus.tokens) for corpus in corpora)
    seconds = 1.5 + 1e-4 * example_tokens + 2e-6 * tokens
    return Cost(seconds, 2e8 + 500 * example_tokens + 100 * tokens)


@costs(_cost)
def learn_labels(
    corpora: list[Corpus],
    column: str,
    example_corrections: CorrectedRows,
    words: Space,
    sentences: list[Space],
    smoothed: Space | None,
    method: str | None,
    corrections: CorrectedRows = frozenset(),
    calibration: NDArray[np.floating] | None = None,
    progress: Progress = quiet,
) -> Learnt:
    """The examples are in the last corpus."""
    cells, notes = known_labels(corpora, column, example_corrections)
    learnt = learn(
        corpora, cells, words, sentences, method, corrections, smoothed, calibration, progress
    )
    noted = replace(learnt.predictions, notes=[*learnt.predictions.notes, *notes])
    return replace(learnt, predictions=noted)
