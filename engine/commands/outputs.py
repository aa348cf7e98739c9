"""What the commands that sort a sheet write: the sheet with columns added, and a summary."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

from lexiscope.engine.analysis.summaries.cross_tables import cross_column
from lexiscope.engine.commands.inputs import check_output, print_notes
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows.sorted_rows import SortedRows
from lexiscope.engine.flows.summaries.summary import summary_suffix
from lexiscope.engine.sheets.own_file import output_suffix


def add_output_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("output").add_argument
    add("--out", required=True, type=Path, metavar="F", help="your file back, as .xlsx or .csv")
    add("--summary", type=Path, metavar="F", help="also a summary, as .html or .xlsx")
    add("--by", metavar="C", help="the column of the summary's cross-table, or month")


def check_outputs(args: Namespace, inputs: Sequence[Path], corpus: Corpus) -> None:
    """Refuse, before the work, whatever could not be written after it."""
    check_output(args.out, inputs)
    output_suffix(corpus, args.out)
    if args.summary is None:
        if args.by is not None:
            raise Refusal("--by goes with --summary.")
        return
    summary_suffix(args.summary)
    if args.summary.resolve() in [path.resolve() for path in (args.out, *inputs)]:
        raise Refusal(f"{args.summary.name} is already in use here. Choose another --summary.")
    check_output(args.summary, inputs)
    if args.by:
        cross_column(corpus, args.by)


def write_outputs(result: SortedRows, args: Namespace) -> None:
    print_notes(result.to_file(args.out))
    if args.summary is not None:
        result.summarise(args.by).to_file(args.summary)
