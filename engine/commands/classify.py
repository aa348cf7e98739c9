"""`classify LABELLED NEW --out F`: NEW's rows, each with a category and a confidence.

In place of LABELLED it takes a saved categoriser or saved themes.
"""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from pathlib import Path
from typing import Any

from lexiscope.engine.analysis.categories.examples import RULES, Learnt
from lexiscope.engine.commands import classify_inputs as inputs
from lexiscope.engine.commands.inputs import add_table_options, check_output, print_notes
from lexiscope.engine.commands.outputs import add_output_options, check_outputs, write_outputs
from lexiscope.engine.commands.status import status
from lexiscope.engine.corpus.corpus import Corpus, from_texts
from lexiscope.engine.corpus.sheets import original_rows
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows.categories.definitions import categorise_from_definitions
from lexiscope.engine.flows.categories.examples import categorise_from_examples
from lexiscope.engine.flows.categories.from_examples import FromExamples
from lexiscope.engine.flows.categories.models import AUTOMATIC, automatic_model, is_brought
from lexiscope.engine.flows.categories.result import Categorised
from lexiscope.engine.flows.categories.saved import apply_saved
from lexiscope.engine.running import running_here
from lexiscope.engine.spaces.documents.method import document_methods
from lexiscope.engine.spaces.showcase import load_showcase
from lexiscope.engine.workspace.decisions.sorters import Sorter
from lexiscope.engine.workspace.sorter_files import find_sorter


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "labelled",
        type=Path,
        metavar="LABELLED",
        help="a table of examples, a dictionary, or the file or name of what was saved",
    )
    add("new", type=Path, metavar="NEW", help="the table to categorise")
    add("--label-column", metavar="C", help="LABELLED's categories or codes")
    add("--text-column", metavar="C", help="the column of text (default: the wordiest)")
    add("--new-text-column", metavar="C", help="NEW's column of text, if its name differs")
    add("--language", metavar="L", help="a code or name (default: that of NEW's text)")
    add("--save", type=Path, metavar="S", help="a file of the categoriser, for another sheet")
    add("--example-vectors", metavar="COLUMN_OR_FILE", help="LABELLED's (default: as --vectors)")
    add = parser.add_mutually_exclusive_group().add_argument
    add(
        "--model",
        metavar="M",
        help="tfidf, lsa, mean, sif, minilm, multilingual, a hub name or a folder",
    )
    add("--vectors", metavar="COLUMN_OR_FILE", help="your own vectors, one for each row of NEW")
    add(
        "--minilm",
        action=BooleanOptionalAction,
        help="download MiniLM if need be, or use no model (default: use one that is here)",
    )
    add_output_options(parser)
    add_table_options(parser)
    add = parser.add_argument_group("from definitions alone").add_argument
    add("--definitions", action="store_true", help="LABELLED defines each category")
    add("--title-column", metavar="C", help="the entries' titles")
    add("--level", type=int, metavar="N", help="answer with codes of at most N levels")


def run(args: Namespace) -> None:
    if not args.definitions and (args.title_column or args.level is not None):
        raise Refusal("--title-column and --level go with --definitions.")
    check_output(args.out, _input_paths(args))
    saved = find_sorter(args.labelled)
    result = _from_table(args) if saved is None else _from_saved(args, saved)
    if isinstance(result, FromExamples):
        _print_accuracy(result.comparison)
    write_outputs(result, args)
    print_notes(result.notes)
    rows = len(original_rows(result.corpus)[0])
    if saved is None:
        unassigned = rows - len(result.corpus) + result.predictions.unassigned.sum()
        print(f"Wrote {rows:,} rows to {args.out}; {unassigned:,} have no known word.")
    else:
        print(f"{result.summary}. Wrote {rows:,} rows to {args.out}.")
    if args.save is not None:
        result.save(args.save)


def _from_table(args: Namespace) -> Categorised:
    if args.label_column is None:
        if not args.labelled.exists():
            raise Refusal(f"There is no file “{args.labelled}”, and nothing saved by that name.")
        raise Refusal(
            f"{args.labelled.name} is not a saved categoriser. If it is a table, name its labels "
            "with --label-column."
        )
    known, label, text = inputs.read_labelled(args)
    required = args.new_text_column
    if not required and not args.definitions:
        required = text
    corpus = inputs.read_new(args, required, text)
    _check_outputs(args, corpus)
    source = from_texts(known[text], corpus.tokeniser, known.drop_columns(text))
    title = None
    if args.title_column:
        title = inputs.column_in(known, args.title_column, args.labelled)
    if title == text:  # a dictionary of titles alone, which are read as its definitions
        title = None

    showcase = load_showcase()
    with status() as progress:
        model = inputs.chosen_model(args, corpus, progress)
        if model == AUTOMATIC:
            model = automatic_model(corpus, showcase)
            if model is not None:
                print_notes(
                    [f"{document_methods()[model].title} is in use; --no-minilm is quicker."]
                )
        options: dict[str, Any] = {"model": model, "showcase": showcase}
        options["run"] = running_here(progress)
        if args.definitions:
            return categorise_from_definitions(corpus, source, label, title, args.level, **options)
        if is_brought(model) or args.example_vectors:
            options["example_vectors"] = inputs.example_vectors(args, source)
        return categorise_from_examples(corpus, source, label, **options)


def _from_saved(args: Namespace, saved: Sorter) -> Any:
    if args.label_column or args.definitions or args.example_vectors:
        raise Refusal(
            f"“{saved.name}” holds its categories. Leave out --label-column, --definitions and "
            "--example-vectors."
        )
    if args.save is not None and saved.kind == "themes":
        raise Refusal("Applying themes does not change them. Leave out --save.")
    likely = str(saved.facts.get("text_column", "")) or None
    corpus = inputs.read_new(args, args.new_text_column or args.text_column, likely)
    _check_outputs(args, corpus)
    with status() as progress:
        model = inputs.chosen_model(args, corpus, progress)
        return apply_saved(corpus, saved, model=model, run=running_here(progress))


def _input_paths(args: Namespace) -> list[Path]:
    vectors = (args.vectors, args.example_vectors, args.model)
    return [args.labelled, args.new, *(Path(value) for value in vectors if value)]


def _check_outputs(args: Namespace, corpus: Corpus) -> None:
    check_outputs(args, _input_paths(args), corpus)
    if args.save is None:
        return
    others = [*_input_paths(args), args.out, args.summary]
    if args.save.resolve() in [path.resolve() for path in others if path]:
        raise Refusal(f"{args.save.name} is already in use here. Choose another --save.")
    check_output(args.save, [])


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
