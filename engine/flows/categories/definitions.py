"""Categorising a sheet from a dictionary of definitions, with no examples."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

from lexiscope.engine.analysis.categories.definitions import assign, definitions_of, rolled_up
from lexiscope.engine.analysis.categories.dictionary import (
    Entry,
    answers_at,
    entries_in,
    entry_named,
    propose_columns,
)
from lexiscope.engine.analysis.categories.features import COMBINED
from lexiscope.engine.analysis.categories.predictions import Ids
from lexiscope.engine.corpus.columns import column_named
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows.categories.models import (
    AUTOMATIC,
    Model,
    model_checksum,
    model_name,
    sentence_spaces,
    sole_features,
)
from lexiscope.engine.flows.categories.result import Categorised
from lexiscope.engine.flows.categories.saving import sorter_of_definitions
from lexiscope.engine.flows.embedding import word_vectors_for
from lexiscope.engine.running import Runner, run_here
from lexiscope.engine.spaces.showcase import load_showcase
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.workspace.decisions.sorters import Sorter

READING = "Reading the dictionary"


@dataclass(frozen=True, repr=False, kw_only=True)
class FromDefinitions(Categorised):
    """The confidence is the best entry's lead over the second: an order, not a probability."""

    RUNNERS_UP: ClassVar[dict[str, int]] = {"second": 1, "third": 2}

    entries: list[Entry]
    earlier: Sequence[tuple[str, str]] = ()  # texts of other sheets, with their corrections

    def sorter(self, name: str) -> Sorter:
        return sorter_of_definitions(self, name)

    @property
    def summary(self) -> str:
        placed = int((~self.predictions.unassigned).sum())
        rows = "1 row" if placed == 1 else f"{placed:,} rows"
        return f"{rows} matched to {len(self._members):,} definitions{self._new_rows}"

    @cached_property
    def _members(self) -> dict[int, list[int]]:
        return answers_at(self.entries, self.settings["level"])

    def _category_for(self, label: str) -> str:
        return rolled_up(self.entries, self._members, label)

    def evidence(self, documents: Ids) -> dict[str, Any]:
        return {
            name.capitalize(): self.predictions.names(place)[documents]
            for name, place in self.RUNNERS_UP.items()
        }


def categorise_from_definitions(
    corpus: Corpus,
    dictionary: Corpus,
    code_column: str,
    title_column: str | None = None,
    level: int | None = None,
    *,
    words: Space | None = None,
    model: Model = AUTOMATIC,
    corrections: Mapping[int, str] | None = None,
    run: Runner = run_here,
    showcase: Space | None = None,
) -> FromDefinitions:
    """The dictionary's texts are the definitions. `corrections` may name entries of any level."""
    code_column = column_named(dictionary.metadata, code_column)
    if title_column is not None:
        title_column = column_named(dictionary.metadata, title_column)
    entries = run(READING, entries_in, dictionary, code_column, title_column)
    return categorise_from_entries(
        corpus,
        entries,
        {"label_column": code_column, "title_column": title_column, "level": level},
        words=words,
        model=model,
        corrections=corrections,
        run=run,
        showcase=showcase,
    )


def categorise_from_entries(
    corpus: Corpus,
    entries: list[Entry],
    settings: dict[str, Any],
    *,
    words: Space | None,
    model: Model,
    corrections: Mapping[int, str] | None,
    earlier: Sequence[tuple[str, str]] = (),
    run: Runner,
    showcase: Space | None,
) -> FromDefinitions:
    """`settings` has the `level`. The `earlier` corrections are texts and their entries' names."""
    level = settings["level"]
    answers_at(entries, level)
    corrections = dict(corrections or {})
    for name in {*corrections.values(), *(name for _, name in earlier)}:
        entry_named(entries, name)
    if showcase is None:
        showcase = load_showcase()
    texts = [text for text, _ in earlier]
    definitions = run("Reading the definitions", definitions_of, entries, corpus.tokeniser, texts)
    sentences = sentence_spaces(corpus, definitions, model, showcase, run)
    has_own_words = words is not None
    words = word_vectors_for([corpus, definitions], words, run, showcase)

    rows = frozenset(corrections.items())
    method = sole_features(model) or COMBINED
    inputs = corpus, entries, words, sentences, level, rows, method, list(earlier)
    return FromDefinitions(
        corpus=corpus,
        predictions=run("Matching", assign, *inputs),
        settings={
            **settings,
            "model": model_name(model, sentences),
            "checksum": model_checksum(sentences),
        },
        corrections=corrections,
        has_own_words=has_own_words,
        entries=entries,
        earlier=earlier,
    )


def proposed_columns(dictionary: Corpus) -> tuple[str, str | None]:
    """The columns that look like its codes and its titles."""
    code, title = propose_columns(dictionary.metadata)
    if code is None:
        raise Refusal("A dictionary needs a column of codes or names beside its definitions.")
    return code, title
