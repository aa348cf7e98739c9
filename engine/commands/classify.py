"""`classify LABELLED NEW --out F`: NEW's rows, each with a category and a confidence."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from lexiscope.engine.analysis.categories.examples import RULES, Learnt
from lexiscope.engine.commands.inputs import (
    add_table_options,
    check_output,
    print_notes,
    table_reading,
)
from lexiscope.engine.commands.status import status
from lexiscope.engine.corpus.cell_values import with_cell_values
from lexiscope.engine.corpus.columns import column_named, propose_text_column
from lexiscope.engine.corpus.corpus import Corpus, from_texts
from lexiscope.engine.corpus.options import tokeniser_from
from lexiscope.engine.corpus.parts import read_rows
from lexiscope.engine.corpus.reading import in_own_language, read_table
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows.categories.definitions import categorise_from_definitions
from lexiscope.engine.flows.categories.examples import categorise_from_examples
from lexiscope.engine.flows.categories.from_examples import FromExamples
from lexiscope.engine.flows.categories.models import automatic_model
from lexiscope.engine.flows.categories.result import Categorised, with_categories
from lexiscope.engine.running import running_here
from lexiscope.engine.spaces.documents.method import key_of
from lexiscope.engine.spaces.showcase import load_showcase
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.spaces.transformers import minilm_files
from lexiscope.engine.spaces.transformers.minilm import MINILM
from lexiscope.engine.tables import write_table


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("labelled", type=Path, metavar="LABELLED", help="a table of examples, or a dictionary")
    add("new", type=Path, metavar="NEW", help="the table to categorise")
    add("--label-column", required=True, metavar="C", help="LABELLED's categories or codes")
    add("--text-column", metavar="C", help="the column of text (default: the wordiest)")
    add("--new-text-column", metavar="C", help="NEW's column of text, if its name differs")
    add("--out", required=True, type=Path, metavar="F", help="a .csv or .xlsx")
    add("--language", metavar="L", help="a code or name (default: that of NEW's text)")
    add(
        "--minilm",
        action=BooleanOptionalAction,
        help="download MiniLM if need be, or leave it out (default: use it if here)",
    )
    add_table_options(parser)
    add = parser.add_argument_group("from definitions alone").add_argument
    add("--definitions", action="store_true", help="LABELLED defines each category")
    add("--title-column", metavar="C", help="the entries' titles")
    add("--level", type=int, metavar="N", help="answer with codes of at most N levels")


def run(args: Namespace) -> None:
    if not args.definitions and (args.title_column or args.level is not None):
        raise Refusal("--title-column and --level go with --definitions.")
    check_output(args.out, [args.labelled, args.new])
    tokeniser = tokeniser_from(args.language)
    notes: list[str] = []
    known = read_table(args.labelled, args.text_column or args.label_column, notes)
    label, text = _label_and_text(known, args)
    wanted = args.new_text_column
    if not wanted and not args.definitions:
        wanted = text
    new = read_rows(args.new, replace(table_reading(args), text_column=wanted or text), notes)
    table = new.table
    new_text = _column(table, wanted, args.new) if wanted else propose_text_column(table)
    if not args.text_column or not wanted:
        notes.append(f"The text is from column “{new_text}”.")
    if args.language is None:
        tokeniser = in_own_language(tokeniser, [table[new_text]], notes)
    print_notes(notes)

    title = _column(known, args.title_column, args.labelled) if args.title_column else None
    columns = {name: known[name] for name in (label, title) if name is not None}
    source = from_texts(known[text], tokeniser, columns)
    corpus = from_texts(table[new_text], tokeniser)
    showcase = load_showcase()
    model = _model(corpus, showcase, wanted=args.minilm)
    with status() as progress:
        options: dict[str, Any] = {"model": model, "showcase": showcase}
        options["run"] = running_here(progress)
        result: Categorised
        if args.definitions:
            result = categorise_from_definitions(
                corpus, source, label, title, args.level, **options
            )
        else:
            result = categorise_from_examples(corpus, source, label, **options)
    if isinstance(result, FromExamples):
        _print_accuracy(result.learnt)
    values = with_cell_values(table, new.numbers, new.dialect, new.data)
    frame = with_categories(values, np.arange(len(table)), result.final, result.RUNNERS_UP)
    write_table(frame, args.out, typed=True)
    print_notes(result.notes)
    unassigned = result.predictions.unassigned.sum()
    print(f"Wrote {len(table):,} rows to {args.out}; {unassigned:,} have no known word.")


def _label_and_text(known: pa.Table, args: Namespace) -> tuple[str, str]:
    label = _column(known, args.label_column, args.labelled)
    if known.num_columns < 2:
        raise Refusal(f"{args.labelled.name} needs a column of text beside “{label}”.")
    name = args.text_column or propose_text_column(known.drop_columns(label))
    text = _column(known, name, args.labelled)
    if text == label:
        raise Refusal("The text and the labels are the same column. Name two different ones.")
    return label, text


def _column(table: pa.Table, name: str, file: Path) -> str:
    try:
        return column_named(table, name)
    except Refusal as refusal:
        raise Refusal(f"{file.name}: {refusal}") from None


def _model(corpus: Corpus, showcase: Space, wanted: bool | None) -> str | None:
    """MiniLM if it is asked for, or if nothing is said and it is here and suits the texts."""
    model = None
    if wanted is None:
        model = automatic_model(corpus, showcase)
    elif wanted:
        if not MINILM.is_installed():
            minilm_files.download()
        model = key_of(MINILM)
    if model is not None:
        print_notes(["MiniLM is in use; --no-minilm is quicker."])
    return model


def _print_accuracy(learnt: Learnt) -> None:
    accuracy = learnt.accuracy
    if accuracy is None:
        return
    print(
        f"{learnt.method}: {accuracy.share:.1%} of held-out examples right "
        f"(keyword rules: {learnt.held_out_score(RULES):.1%})."
    )
    interval = f"{accuracy.low:.1%} to {accuracy.high:.1%}"
    print_notes([f"That score allows for the choice of method. Its 95% interval is {interval}."])
