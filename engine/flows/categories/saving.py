"""From a categorised sheet to what is saved of it."""

from typing import TYPE_CHECKING, Any

import numpy as np

from lexiscope.engine.flows.categories.models import is_brought
from lexiscope.engine.flows.categories.result import Categorised
from lexiscope.engine.flows.categories.stored import VECTORS, StoredDefinitions, StoredExamples
from lexiscope.engine.workspace.decisions.sorters import Sorter

if TYPE_CHECKING:
    from lexiscope.engine.flows.categories.definitions import FromDefinitions
    from lexiscope.engine.flows.categories.from_examples import FromExamples

LEAST_SHARE = 0.5  # of the median row's best score; a row with less fits no definition


def sorter_of_examples(result: "FromExamples", name: str) -> Sorter:
    """Every label and correction, learnt or not. A correction outdates other labels of its text."""
    learnt = result.learnt
    categories = learnt.predictions.categories
    labels = {
        document: categories[label]
        for document, label in zip(learnt.examples.tolist(), learnt.truth.tolist(), strict=True)
    }
    labels |= result.shown_corrections
    texts = [text for corpus in result.corpora for text in corpus.texts.to_pylist()]
    start = len(texts) - len(result.examples)
    corrected = [start + document for document in result.example_corrections]
    corrected += result.shown_corrections
    latest = {texts[document]: labels[document] for document in corrected if document in labels}
    documents = [
        document
        for document, label in sorted(labels.items())
        if latest.get(texts[document], label) == label
    ]

    facts = _shared_facts(result)
    arrays = {}
    if result.sentences and is_brought(result.sentences[0]):
        facts["model"] = None
        arrays[VECTORS] = np.vstack([space.vectors for space in result.sentences])[documents]
    corrections = set(corrected)
    stored = StoredExamples(
        texts=[texts[document] for document in documents],
        labels=[labels[document] for document in documents],
        corrected=[place for place, document in enumerate(documents) if document in corrections],
        **facts,
    )
    return Sorter.of(name, "examples", stored, arrays)


def sorter_of_definitions(result: "FromDefinitions", name: str) -> Sorter:
    corrections = dict(result.earlier)
    for document, label in {**result.corrections, **result.pending}.items():
        corrections[result.corpus.texts[document].as_py()] = label
    best = result.predictions.scores[~result.predictions.unassigned, 0]
    stored = StoredDefinitions(
        entries=[(entry.name, entry.code, entry.text) for entry in result.entries],
        level=result.settings["level"],
        corrections=list(corrections.items()),
        least_score=LEAST_SHARE * float(np.median(best)) if len(best) else 0.0,
        **_shared_facts(result),
    )
    return Sorter.of(name, "definitions", stored, {})


def _shared_facts(result: Categorised) -> dict[str, Any]:
    return {
        "text_column": result.corpus.reading.get("text_column", ""),
        "label_column": result.settings["label_column"],
        "model": result.settings["model"],
        "checksum": result.settings["checksum"],
        "own_words": result.has_own_words,
    }
