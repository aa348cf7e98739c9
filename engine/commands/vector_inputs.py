"""The options for reading a file of vectors, which several commands share."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from lexiscope.engine.commands.inputs import print_notes
from lexiscope.engine.flows.importing import Imported, import_file
from lexiscope.engine.spaces.vector_files.loaded import KINDS, VectorChoices


def add_vector_options(parser: ArgumentParser, text_column: bool = True) -> None:
    """A parser that has `--text-column` already passes `text_column=False`."""
    add = parser.add_argument_group("reading vectors").add_argument
    add("--metadata", type=Path, metavar="F", help="the labels of a .npy or a Projector TSV")
    if text_column:
        add("--text-column", metavar="C", help="a table's column of words or texts")
    add("--vector-column", metavar="C", help="a table's column of lists, or a range: d0:d299")
    add("--kind", choices=KINDS, help="what a table's rows are (default: by their length)")


def vectors_from(args: Namespace, path: Path, first: int | None = None) -> Imported:
    """The vectors that the options describe. Guesses and notes go to stderr."""
    choices = VectorChoices(first, args.text_column, args.vector_column, args.kind)
    imported = import_file(path, args.metadata, choices)
    if imported.guesses and imported.settings != choices:
        print_notes([f"{imported.guesses}; see --text-column, --vector-column and --kind."])
    print_notes(imported.space.notes)
    return imported
