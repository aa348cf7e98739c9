"""The options for reading a file of vectors, which several commands share."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from lexiscope.engine.commands.inputs import add_table_options, print_notes, table_reading
from lexiscope.engine.flows.importing import Imported, import_file
from lexiscope.engine.spaces.vector_files.loaded import KINDS, VectorChoices


def add_vector_options(parser: ArgumentParser, has_corpus_options: bool = False) -> None:
    """The options for reading a corpus have several of these already."""
    add = parser.add_argument_group("reading vectors").add_argument
    if not has_corpus_options:
        add("--metadata", type=Path, metavar="F", help="the labels of a .npy or a Projector TSV")
        add("--text-column", metavar="C", help="a table's column of words or texts")
        add_table_options(parser)
    add("--vector-column", metavar="C", help="a table's column of lists, or a range: d0:d299")
    add("--kind", choices=KINDS, help="what a table's rows are (default: by their length)")


def vectors_from(args: Namespace, path: Path, first: int | None = None) -> Imported:
    """The vectors that the options describe. Guesses and notes go to stderr."""
    choices = VectorChoices(
        first, args.text_column, args.vector_column, args.kind, table_reading(args)
    )
    imported = import_file(path, args.metadata, choices)
    if imported.guesses and imported.settings != choices:
        print_notes([f"{imported.guesses}; see --text-column, --vector-column and --kind."])
    print_notes(imported.space.notes)
    return imported
