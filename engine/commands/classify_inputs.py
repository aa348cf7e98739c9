"""The two sheets that `classify` reads, and the vectors or the model for them."""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path

import pyarrow as pa

from lexiscope.engine.commands.inputs import print_notes, table_reading
from lexiscope.engine.corpus.arrays import strings, to_arrow
from lexiscope.engine.corpus.columns import column_named, find_name, propose_text_column
from lexiscope.engine.corpus.corpus import Corpus, from_texts
from lexiscope.engine.corpus.options import tokeniser_from
from lexiscope.engine.corpus.ordering import settle_dates
from lexiscope.engine.corpus.parts import read_rows
from lexiscope.engine.corpus.reading import in_own_language, read_table
from lexiscope.engine.corpus.sheets import filled_rows, sheet_fields
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows.categories.models import AUTOMATIC, Model
from lexiscope.engine.flows.embedding import embed, method_named
from lexiscope.engine.progress import Progress
from lexiscope.engine.running import running_here
from lexiscope.engine.spaces.space import Space


def read_labelled(args: Namespace) -> tuple[pa.Table, str, str]:
    """LABELLED's table, its column of labels and its column of text."""
    notes: list[str] = []
    known = read_table(args.labelled, args.text_column or args.label_column, notes)
    print_notes(notes)
    label = column_in(known, args.label_column, args.labelled)
    if known.num_columns < 2:
        raise Refusal(f"{args.labelled.name} needs a column of text beside “{label}”.")
    name = args.text_column or propose_text_column(known.drop_columns(label))
    text = column_in(known, name, args.labelled)
    if text == label:
        raise Refusal("The text and the labels are the same column. Name two different ones.")
    return known, label, text


def read_new(args: Namespace, required: str | None, likely: str | None) -> Corpus:
    """NEW, with its text from the `required` column, or else the `likely` or the wordiest one."""
    notes: list[str] = []
    rows = read_rows(args.new, replace(table_reading(args), text_column=required or likely), notes)
    table = rows.table
    if required:
        column = column_in(table, required, args.new)
    else:
        column = find_name(table.column_names, likely) or propose_text_column(table)
    if not required or not (args.text_column or args.new_text_column):
        notes.append(f"The text is from column “{column}”.")
    tokeniser = tokeniser_from(args.language)
    if args.language is None:
        tokeniser = in_own_language(tokeniser, [table[column]], notes)
    filled = table.take(to_arrow(filled_rows(strings(table[column]))))
    others = {name: strings(filled[name]) for name in filled.column_names if name != column}
    metadata, _ = settle_dates(others, args.dates, notes)
    print_notes(notes)
    if not len(filled):
        raise Refusal(f"{args.new.name}: Column “{column}” is empty. Choose another.")
    corpus = from_texts(filled[column], tokeniser, metadata)
    if table.num_columns == 1 and not rows.data:  # prose, which has no sheet to give back
        return corpus
    return replace(corpus, reading={"text_column": column}, **sheet_fields(rows, column))


def column_in(table: pa.Table, name: str, file: Path) -> str:
    try:
        return column_named(table, name)
    except Refusal as refusal:
        raise Refusal(f"{file.name}: {refusal}") from None


def chosen_model(args: Namespace, corpus: Corpus, progress: Progress) -> Model:
    """A model that is named is downloaded, if it is not here."""
    if args.vectors is not None:
        return brought_vectors(args.vectors, corpus, args.new)
    if args.minilm is False:
        return None
    name = "minilm" if args.minilm else args.model
    if name in (None, AUTOMATIC):
        return AUTOMATIC
    if name.lower().endswith(".npy"):
        return brought_vectors(name, corpus, args.new)
    key, settings = method_named(name, progress)
    if not settings:
        return key
    return embed(corpus, key, settings=settings, run=running_here(progress)).space


def example_vectors(args: Namespace, examples: Corpus) -> Space:
    value = args.example_vectors or args.vectors
    if value is None or (args.example_vectors is None and Path(value).is_file()):
        raise Refusal(f"Give the vectors of {args.labelled.name} too, with --example-vectors.")
    return brought_vectors(value, examples, args.labelled)


def brought_vectors(value: str, corpus: Corpus, file: Path) -> Space:
    from lexiscope.engine.flows.themes.brought import vectors_for

    try:
        return vectors_for(value, corpus)
    except Refusal as refusal:
        raise Refusal(f"{file.name}: {refusal}") from None
