"""`convert VECTORS --out F`: rewrite a vector file, or a pretrained set, in another format."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from lexiscope.engine.commands.inputs import check_output, print_notes
from lexiscope.engine.spaces.vector_files.pretrained import PRETRAINED, fetch_pretrained
from lexiscope.engine.spaces.vector_files.read import read_vectors
from lexiscope.engine.spaces.vector_files.write import FORMATS, check_destination, write_vectors


def configure(parser: ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("vectors", nargs="?", type=Path, metavar="VECTORS", help="a vector file")
    source.add_argument("--pretrained", choices=PRETRAINED, help="download this set instead")
    add = parser.add_argument
    add("--out", required=True, type=Path, metavar="F", help=f"ends in {', '.join(FORMATS)}")
    add("--first", type=int, metavar="N", help="take only the first N words")
    add("--metadata", type=Path, metavar="F", help="the labels of a Projector TSV")


def run(args: Namespace) -> None:
    check_destination(args.out)
    check_output(args.out, filter(None, [args.vectors, args.metadata]))
    if args.pretrained:
        first = PRETRAINED[args.pretrained].words if args.first is None else args.first
        space = fetch_pretrained(args.pretrained, first)
    else:
        space = read_vectors(args.vectors, args.first, args.metadata)
    print_notes(space.notes)
    write_vectors(space, args.out)
    print(f"Wrote {len(space):,} vectors of {space.dim:,} numbers to {args.out}")
