"""Categorising a sheet from labelled examples, in it or in another."""

from collections.abc import Mapping
from dataclasses import replace

import pyarrow.compute as pc

from lexiscope.engine.analysis.categories.examples import Learnt, learn
from lexiscope.engine.analysis.categories.labels import CorrectedRows, propose_label_column
from lexiscope.engine.corpus.columns import column_named
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.costs import Cost, costs
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows.categories.from_examples import FromExamples
from lexiscope.engine.flows.categories.models import AUTOMATIC, Model, model_name, sentence_spaces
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
    corrections: Mapping[int, str] | None = None,
    run: Runner = run_here,
    showcase: Space | None = None,
) -> FromExamples:
    """Without `examples`, the corpus's own labelled rows serve.

    The method is chosen on the labels alone, and then refitted with the `corrections`.
    """
    if examples is not None and len(examples) == len(corpus) and examples.id == corpus.id:
        examples = None
    corpora = [corpus] if examples is None else [corpus, examples]
    column = checked_label_column(corpora[-1], label_column)
    corrections = dict(corrections or {})
    if showcase is None:
        showcase = load_showcase()
    sentences = sentence_spaces(corpus, examples, model, showcase, run)
    words = word_vectors_for(corpora, words, run, showcase)

    inputs = corpora, column, words, sentences
    comparison = run("Learning", learn_labels, *inputs)
    learnt = comparison
    if corrections:
        rows = frozenset(corrections.items())
        learnt = run("Refitting", learn_labels, *inputs, comparison.method, rows)
        learnt = replace(learnt, optimism=comparison.optimism)
    return FromExamples(
        corpus=corpus,
        predictions=learnt.predictions,
        settings={"label_column": column, "model": model_name(sentences), "method": learnt.method},
        corrections=corrections,
        learnt=learnt,
        comparison=comparison if comparison.guesses else learnt,
        examples=corpora[-1],
        words=words,
    )


def label_columns(examples: Corpus) -> list[str]:
    columns: list[str] = examples.metadata.column_names
    if not columns:
        raise Refusal(
            "These texts have no column of labels. Add a sheet with some rows labelled, or take "
            "examples from another one. With only a dictionary, categorise from definitions."
        )
    return columns


def checked_label_column(examples: Corpus, name: str | None) -> str:
    """The column of that name, or else the one that looks like labels."""
    label_columns(examples)
    if name is not None:
        return column_named(examples.metadata, name)
    proposed = propose_label_column(examples.metadata)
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
    words: Space,
    sentences: list[Space],
    method: str | None = None,
    corrections: CorrectedRows = frozenset(),
    progress: Progress = quiet,
) -> Learnt:
    """The labels are in the last corpus."""
    unlabelled = [""] * sum(len(corpus) for corpus in corpora[:-1])
    cells = unlabelled + corpora[-1].metadata[column].to_pylist()
    return learn(corpora, cells, words, sentences, method, corrections, progress)
