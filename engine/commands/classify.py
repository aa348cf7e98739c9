"""`classify LABELLED NEW --out F`: NEW's rows, each with a category and a confidence."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from pathlib import Path

import numpy as np
import pyarrow as pa

from lexiscope.engine.analysis.categories.definitions import assign
from lexiscope.engine.analysis.categories.dictionary import entries_of
from lexiscope.engine.analysis.categories.examples import RULES, learn
from lexiscope.engine.analysis.categories.verdicts import Verdicts, with_verdicts
from lexiscope.engine.commands.inputs import check_output, print_notes
from lexiscope.engine.commands.status import status
from lexiscope.engine.corpus.columns import column_named, propose_text_column
from lexiscope.engine.corpus.corpus import Corpus, from_texts
from lexiscope.engine.corpus.reading import read_table
from lexiscope.engine.corpus.tokeniser import Tokeniser
from lexiscope.engine.errors import Refusal
from lexiscope.engine.spaces.documents.word_vectors import can_read
from lexiscope.engine.spaces.methods import build_space
from lexiscope.engine.spaces.showcase import load_showcase
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.spaces.transformers import minilm_files
from lexiscope.engine.tables import write_table


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("labelled", type=Path, metavar="LABELLED", help="a table of examples, or a dictionary")
    add("new", type=Path, metavar="NEW", help="the table to categorise")
    add("--label-column", required=True, metavar="C", help="LABELLED's categories or codes")
    add("--text-column", metavar="C", help="the column of text (default: the wordiest)")
    add("--new-text-column", metavar="C", help="NEW's column of text, if its name differs")
    add("--out", required=True, type=Path, metavar="F", help="a .csv or .xlsx")
    add("--language", default="en", metavar="L", help="a code or name (default: en)")
    add("--minilm", action=BooleanOptionalAction,
        help="download MiniLM if need be, or leave it out (default: use it if here)")  # fmt: skip
    add = parser.add_argument_group("from definitions alone").add_argument
    add("--definitions", action="store_true", help="LABELLED defines each category")
    add("--title-column", metavar="C", help="the entries' titles")
    add("--level", type=int, metavar="N", help="answer with codes of at most N levels")


def run(args: Namespace) -> None:
    if not args.definitions and (args.title_column or args.level is not None):
        raise Refusal("--title-column and --level go with --definitions.")
    check_output(args.out, [args.labelled, args.new])
    tokeniser, notes = Tokeniser(args.language), []  # type: ignore[var-annotated]
    known = read_table(args.labelled, args.text_column or args.label_column, notes)
    label = _column(known, args.label_column, args.labelled)
    if known.num_columns < 2:
        raise Refusal(f"{args.labelled.name} needs a column of text beside “{label}”.")
    text = args.text_column or propose_text_column(known.drop_columns(label))
    if (text := _column(known, text, args.labelled)) == label:
        raise Refusal("The text and the labels are the same column. Name two different ones.")
    wanted = args.new_text_column or (None if args.definitions else text)
    table = read_table(args.new, wanted or text, notes)
    new_text = _column(table, wanted, args.new) if wanted else propose_text_column(table)
    notes += [f"The text is from column “{new_text}”."] * (not args.text_column or not wanted)
    print_notes(notes)

    corpus, cells = from_texts(table[new_text], tokeniser), known[label].to_pylist()
    if args.definitions:
        titles = [""] * len(cells)
        if args.title_column:
            titles = known[_column(known, args.title_column, args.labelled)].to_pylist()
        entries = entries_of(known[text].to_pylist(), cells, titles)
        sentences = next(iter(_sentences([corpus], args.minilm)), None)
        with status() as progress:
            found = assign(corpus, entries, args.level, sentences, progress=progress)
    else:
        found = _from_examples([corpus, from_texts(known[text], tokeniser)], cells, args.minilm)
    frame = with_verdicts(table, np.arange(len(table)), found, args.definitions)
    write_table(frame, args.out, typed=True)
    print_notes(found.notes)
    print(
        f"Wrote {len(table):,} rows to {args.out}; {found.unassigned.sum():,} have no known word."
    )


def _from_examples(corpora: list[Corpus], cells: list[str], minilm: bool | None) -> Verdicts:
    sentences = _sentences(corpora, minilm)
    with status() as progress:
        learnt = learn(corpora, [""] * len(corpora[0]) + cells, sentences, progress=progress)
    if learnt.guesses:
        print(
            f"{learnt.method}: {learnt.accuracy(learnt.method):.1%} of held-out examples right "
            f"(keyword rules: {learnt.accuracy(RULES):.1%})."
        )
    return learnt.verdicts


def _column(table: pa.Table, name: str, file: Path) -> str:
    try:
        return column_named(table, name)
    except Refusal as refusal:
        raise Refusal(f"{file.name}: {refusal}") from None


def _sentences(corpora: list[Corpus], wanted: bool | None) -> list[Space]:
    """MiniLM's spaces: if asked for, or else if the model is here and the texts are English."""
    if wanted and not minilm_files.is_installed():
        minilm_files.download()
    if wanted is None:
        wanted = minilm_files.is_installed() and can_read(load_showcase(), corpora[-1:])
    print_notes(["MiniLM is in use; --no-minilm is quicker."] * wanted)
    with status() as progress:
        return [build_space(each, "doc-minilm", progress=progress) for each in corpora if wanted]
