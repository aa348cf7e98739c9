"""The options for reading a corpus, which several commands share."""

import sys
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Iterable
from pathlib import Path

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.corpus.reading import Reading, draft_corpus
from lexiscope.engine.corpus.tokeniser import NUMBER_CHOICES, Tokeniser
from lexiscope.engine.corpus.units import UNITS
from lexiscope.engine.errors import Refusal
from lexiscope.engine.progress import Progress, quiet


def add_corpus_options(parser: ArgumentParser, many: bool = True) -> None:
    """Add `FILE...` (or one `FILE`), and how to read and tokenise it."""
    parser.add_argument(
        "files", nargs="+" if many else 1, type=Path, metavar="FILE",
        help="text, PDF, Word, HTML, a table, an archive or a folder",
    )  # fmt: skip
    add = parser.add_argument_group("reading").add_argument
    add("--text-column", metavar="C", help="a table's column of text (default: the wordiest)")
    add("--unit", choices=UNITS, help="what one document is (default: by the files' layout)")
    add("--header", action=BooleanOptionalAction, help="whether a table's first row names columns")
    add("--language", default="en", metavar="L", help="a code or name, such as tr (default: en)")
    add("--keep-case", action="store_true", help="do not lower-case")
    add("--drop-stop-words", action="store_true", help="leave out words such as the and of")
    add("--stem", action="store_true", help="cut words to their stems")
    add("--numbers", choices=NUMBER_CHOICES, default="keep", help="merge makes them all NUM")


def corpus_from(args: Namespace, progress: Progress = quiet) -> Corpus:
    """The corpus that the options describe. Notes on the reading go to stderr."""
    tokeniser = Tokeniser(
        args.language, not args.keep_case, args.drop_stop_words, args.stem, args.numbers
    )
    reading = Reading(args.text_column, args.unit, args.header)
    draft = draft_corpus(args.files, reading, tokeniser, progress=progress)
    if len(draft.columns) > 1 and not args.text_column:
        print_notes([f"The text is from column “{draft.text_column}”; see --text-column."])
    if "paragraph" in draft.units and not args.unit:
        print_notes(["Each paragraph is a document; see --unit."])
    print_notes(draft.corpus.notes)
    return draft.corpus


def check_output(out: Path, inputs: Iterable[Path]) -> None:
    """Refuse, before any work, a place that cannot be written or that holds an input."""
    if out.is_dir() or not out.parent.is_dir():
        raise Refusal(f"{out} cannot be written. Name a file in a folder that exists.")
    if out.exists() and any(path.exists() and out.samefile(path) for path in inputs):
        raise Refusal(f"{out.name} is one of the files to read. Choose another --out.")


def print_notes(notes: Iterable[str]) -> None:
    for note in notes:
        print("note:", *note.split(), file=sys.stderr)
