"""The options for reading a corpus, which several commands share."""

import sys
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.corpus.options import DATE_ORDERS, Reading, tokeniser_from
from lexiscope.engine.corpus.tokeniser import NUMBER_CHOICES
from lexiscope.engine.corpus.units import UNITS
from lexiscope.engine.errors import Refusal
from lexiscope.engine.progress import Progress, quiet


def add_corpus_options(parser: ArgumentParser, many: bool = True) -> None:
    """Add `FILE...` (or one `FILE`), and how to read and tokenise it."""
    parser.add_argument(
        "files",
        nargs="+" if many else 1,
        type=Path,
        metavar="FILE",
        help="text, a document, a book, subtitles, a table, an archive or a folder",
    )
    add = parser.add_argument_group("reading").add_argument
    add("--text-column", metavar="C", help="a table's column of text (default: the wordiest)")
    add("--unit", choices=UNITS, help="what one document is (default: by the files' layout)")
    add("--metadata", type=Path, metavar="F", help="a table with a row for each file, by its name")
    add_table_options(parser)
    add = parser.add_argument_group("words").add_argument
    add("--language", metavar="L", help="a code or name, such as tr (default: the text's own)")
    add("--keep-case", action="store_true", help="do not lower-case")
    add("--drop-stop-words", action="store_true", help="leave out words such as the and of")
    add("--stop-words", default="", metavar="A,B", help="words of your own to leave out")
    add("--stem", action="store_true", help="cut words to their stems")
    add("--numbers", choices=NUMBER_CHOICES, default="keep", help="merge makes them all NUM")
    add("--keep-markup", action="store_true", help="count tags and Gutenberg's licence as words")


def add_table_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("layout (default: worked out from the file)").add_argument
    add("--sheet", metavar="NAME", help="a workbook's sheet, or * for all")
    add("--separator", metavar="S", help="comma, semicolon, tab, pipe, none, or one character")
    add("--header", action=BooleanOptionalAction, help="whether a table names its columns")
    add("--header-row", type=int, metavar="N", help="the row that names them, from 1; 0 for none")
    add("--encoding", metavar="E", help="such as utf-8 or windows-1250")
    add("--dates", choices=DATE_ORDERS, help="how to read a column of dates such as 01/02/2024")


def table_reading(args: Namespace) -> Reading:
    """What the options of `add_table_options` say."""
    return Reading(
        header=args.header,
        header_row=args.header_row,
        sheet=args.sheet,
        separator=args.separator,
        encoding=args.encoding,
        dates=args.dates,
    )


def corpus_from(args: Namespace, progress: Progress = quiet) -> Corpus:
    """The corpus that the options describe. Notes on the reading go to stderr."""
    from lexiscope.engine.corpus.reading import draft_corpus

    tokeniser = tokeniser_from(
        args.language,
        keep_case=args.keep_case,
        drop_stop_words=args.drop_stop_words,
        stem=args.stem,
        numbers=args.numbers,
        stop_words=args.stop_words,
        keep_markup=args.keep_markup,
    )
    reading = replace(
        table_reading(args),
        text_column=args.text_column,
        unit=args.unit,
        metadata=args.metadata,
        detect_language=args.language is None,
    )
    draft = draft_corpus(args.files, reading, tokeniser, progress=progress)
    if len(draft.choices.columns) > 1 and not args.text_column:
        print_notes([f"The text is from column “{draft.choices.text_column}”; see --text-column."])
    if "paragraph" in draft.choices.units and not args.unit:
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
