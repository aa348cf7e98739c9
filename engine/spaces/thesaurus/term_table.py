"""A user's own table of terms, such as the export of an ontology."""

import re
from dataclasses import dataclass

import pyarrow as pa

from lexiscope.engine.spaces.space import Space
from lexiscope.engine.spaces.thesaurus.concepts import Concept, thesaurus_space

PARENT = re.compile(r"(?i)parent|broader|hypernym|is.?a$")
CONCEPT = re.compile(r"(?i)(^|[\W_])(id|cui|code|uri)$|^(concept|group|synset)$|conceptid")
TERM = re.compile(r"(?i)term|label|synonym|name|word|alias|abbreviation|^str$")


@dataclass(frozen=True)
class Columns:
    """Rows with the same `concept` are one concept; without that column, each row is one."""

    terms: tuple[str, ...]
    concept: str | None = None
    parent: str | None = None


def propose_columns(table: pa.Table) -> Columns:
    """By their names. Where no name tells, every column holds terms."""
    parent = next(filter(PARENT.search, table.column_names), None)
    names = [name for name in table.column_names if not PARENT.search(name)]
    concept = next(filter(CONCEPT.search, names), None)
    names = [name for name in names if not CONCEPT.search(name)]
    return Columns(tuple(filter(TERM.search, names)) or tuple(names), concept, parent)


def term_space(table: pa.Table, columns: Columns) -> Space:
    """A cell may hold several terms or parents, with `|` or `;` between them.

    A parent is given as a concept, or as one of its terms.
    """

    def items(name: str | None) -> list[list[str]]:
        if name is None:
            return [[] for _ in range(len(table))]
        return [_items(cell) for cell in table[name].to_pylist()]

    concepts: dict[str, Concept] = {}
    rows = zip(*map(items, (columns.concept, columns.parent, *columns.terms)), strict=True)
    for number, (key, parents, *cells) in enumerate(rows):
        terms = [term for cell in cells for term in cell]
        if terms:
            row_key = f"|{number}"  # which no cell can hold
            concept = concepts.setdefault("|".join(key) or row_key, Concept(terms[0]))
            concept.terms += terms
            concept.parents += parents
    named = {term.casefold(): key for key, concept in concepts.items() for term in concept.terms}
    for concept in concepts.values():
        concept.parents = [
            parent if parent in concepts else named.get(parent.casefold(), parent)
            for parent in concept.parents
        ]
    return thesaurus_space(concepts)


def _items(cell: str) -> list[str]:
    parts = [part.strip() for part in re.split("[|;\n\0]", cell)]
    return [part for part in parts if part]
