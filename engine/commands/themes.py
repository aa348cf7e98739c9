"""`themes FILE --out F`: FILE's rows, each with a theme and a subtheme."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from lexiscope.engine.commands.inputs import (
    add_table_options,
    check_output,
    print_notes,
    table_reading,
)
from lexiscope.engine.commands.outputs import add_output_options, check_outputs, write_outputs
from lexiscope.engine.commands.status import status
from lexiscope.engine.corpus.options import tokeniser_from
from lexiscope.engine.corpus.reading import draft_corpus
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows.categories.models import AUTOMATIC
from lexiscope.engine.flows.themes.brought import vectors_for
from lexiscope.engine.flows.themes.finding import SEED, find_themes
from lexiscope.engine.flows.themes.vectors import Model, named_model, vectors_title
from lexiscope.engine.running import running_here
from lexiscope.engine.workspace.sorter_files import write_sorter


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="a table with a text in each row")
    add("--text-column", metavar="C", help="the column of text (default: the wordiest)")
    add("--language", metavar="L", help="a code or name (default: the text's own)")
    add("--seed", type=int, default=SEED, metavar="N", help="one seed gives one result")
    add = parser.add_mutually_exclusive_group().add_argument
    add(
        "--model",
        default=AUTOMATIC,
        metavar="M",
        help="blend, minilm, multilingual, a hub name or a folder (default: the best one here)",
    )
    add("--vectors", metavar="COLUMN_OR_FILE", help="your own vectors, one for each row")
    add_output_options(parser)
    parser.add_argument("--save", type=Path, metavar="S", help="a file of the themes, for classify")
    add_table_options(parser)


def run(args: Namespace) -> None:
    reading = replace(
        table_reading(args), text_column=args.text_column, detect_language=args.language is None
    )
    draft = draft_corpus([args.file], reading, tokeniser_from(args.language))
    corpus = draft.corpus
    if len(draft.choices.columns) > 1 and not args.text_column:
        print_notes([f"The text is from column “{draft.choices.text_column}”; see --text-column."])
    print_notes(corpus.notes)
    inputs = [args.file] if args.vectors is None else [args.file, Path(args.vectors)]
    check_outputs(args, inputs, corpus)
    if args.save is not None:
        check_output(args.save, inputs)
        if args.save.resolve() in [path.resolve() for path in (args.out, args.summary) if path]:
            raise Refusal(f"{args.save.name} is already in use here. Choose another --save.")
    with status() as progress:
        runner = running_here(progress)
        model: Model
        if args.vectors is None:
            model = named_model(corpus, args.model, runner, progress)
        else:
            model = vectors_for(args.vectors, corpus)
        themes = find_themes(corpus, model, args.seed, runner)
    if args.vectors is None and args.model == AUTOMATIC:
        print_notes([f"The texts were compared by {vectors_title(themes.space)}; see --model."])
    print_notes(themes.space.notes)
    write_outputs(themes, args)
    if args.save is not None:
        write_sorter(themes.sorter(args.save.stem), args.save)
    now = themes.arrangement
    for theme in now.themes:
        print(f"{now.size(theme):>8,}  {theme.name}")
    print(f"{themes.summary}. Wrote {args.out}.")
