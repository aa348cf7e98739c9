"""Concepts, each with its terms and its broader concepts, as a sparse space of the terms."""

from dataclasses import dataclass, field

import numpy as np
from scipy import sparse

from lexiscope.engine.corpus.tokeniser import Tokeniser
from lexiscope.engine.errors import Refusal
from lexiscope.engine.spaces.space import Space

BROADER = 0.5  # so that synonyms come first, and then terms of the same kind
NAME_LENGTH = 70


@dataclass
class Concept:
    """`parents` are the keys of broader concepts."""

    name: str
    terms: list[str] = field(default_factory=list)
    parents: list[str] = field(default_factory=list)


def thesaurus_space(concepts: dict[str, Concept]) -> Space:
    """1 for each of a term's concepts, and `BROADER` for their parents.

    Terms with more senses come first, since those tend to be the commoner ones.
    """
    tokeniser = Tokeniser()
    columns = {key: at for at, key in enumerate(concepts)}
    rows: dict[str, dict[int, float]] = {}
    for key, concept in concepts.items():
        for term in concept.terms:
            label = "_".join(tokeniser.normalise(term).split())
            if not label:
                continue
            row = rows.setdefault(label, {})
            row[columns[key]] = 1
            for parent in concept.parents:
                column = columns.setdefault(parent, len(columns))
                row.setdefault(column, BROADER)
    labels = sorted(rows, key=lambda label: (-len(rows[label]), label.count("_")))
    offsets = np.cumsum([0, *(len(rows[label]) for label in labels)], dtype=np.int32)
    indices = np.array([column for label in labels for column in rows[label]], np.int32)
    if len(set(indices.tolist())) == len(indices):
        raise Refusal("No two terms share a concept. Choose the columns of synonyms or concepts.")
    values = np.array([value for label in labels for value in rows[label].values()], np.float32)
    vectors = sparse.csr_array((values, indices, offsets), (len(labels), len(columns)))
    vectors.sort_indices()
    names = [concepts[key].name if key in concepts else key for key in columns]
    names = [name[:NAME_LENGTH] for name in names]
    return Space(labels, vectors, features=names, method="thesaurus")
