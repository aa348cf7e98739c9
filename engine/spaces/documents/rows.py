"""What every space of documents shares: its labels, and a note of the rows it could not place."""

from typing import Any

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.spaces.counted.bag_of_words import document_names
from lexiscope.engine.spaces.space import Space, Vectors, row_lengths


def document_space(corpus: Corpus, vectors: Vectors, notes: list[str], **fields: Any) -> Space:
    if unplaced := int((row_lengths(vectors) == 0).sum()):
        notes = [*notes, f"{unplaced:,} document(s) have no known word, and so no place."]
    labels = document_names(corpus)
    return Space(labels, vectors, "documents", notes=notes, corpus_id=corpus.id, **fields)
