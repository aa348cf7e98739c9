"""`convert VECTORS --out F`: rewrite a vector file, or a pretrained set, in another format."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from lexiscope.engine.commands.inputs import check_output, print_notes
from lexiscope.engine.commands.vector_inputs import add_vector_options, vectors_from
from lexiscope.engine.errors import Refusal
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.spaces.vector_files import write
from lexiscope.engine.spaces.vector_files.pretrained import PRETRAINED, fetch_pretrained

PRETRAINED_HELP = (
    f"instead, one of {', '.join(PRETRAINED)}; or the token table of a language model such as "
    "distilgpt2, by its name on Hugging Face or its folder"
)


def configure(parser: ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("vectors", nargs="?", type=Path, metavar="VECTORS", help="a vector file")
    source.add_argument("--pretrained", metavar="MODEL", help=PRETRAINED_HELP)
    add = parser.add_argument
    add("--out", required=True, type=Path, metavar="F", help=f"ends in {', '.join(write.FORMATS)}")
    add("--first", type=int, metavar="N", help="take only the first N rows")
    add("--layout", choices=write.LAYOUTS, help="of a table (default: wide CSV, list Parquet)")
    add_vector_options(parser)


def run(args: Namespace) -> None:
    write.check_destination(args.out, args.layout)
    inputs = [path for path in (args.vectors, args.metadata) if path]
    for output in write.paths_written(args.out):
        check_output(output, inputs)
    if args.pretrained:
        if args.metadata or args.text_column or args.vector_column or args.kind:
            raise Refusal("A pretrained set has no columns. Leave out the options for reading.")
        space = _pretrained(args.pretrained, args.first)
        corpus = None
        print_notes(space.notes)
    else:
        imported = vectors_from(args, args.vectors, args.first)
        space = imported.space
        corpus = imported.corpus
    write.write_vectors(space, args.out, corpus, args.layout)
    print_notes(write.omissions(space, args.out.suffix, corpus))
    print(f"Wrote {len(space):,} vectors of {space.dim:,} numbers to {args.out}")


def _pretrained(name: str, first: int | None) -> Space:
    from lexiscope.engine.spaces.transformers.model_folders import model_named
    from lexiscope.engine.spaces.transformers.token_table import token_table

    if name in PRETRAINED:
        return fetch_pretrained(name, PRETRAINED[name].words if first is None else first)
    model = model_named(name)
    if model is None:
        raise Refusal(
            f"--pretrained takes {', '.join(PRETRAINED)}, a model's folder, or a name on Hugging "
            f"Face such as distilbert/distilgpt2, not “{name}”."
        )
    return token_table(model, first)
