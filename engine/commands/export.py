"""Write the workspace as one file."""

import argparse
import sys
from pathlib import Path

from lexiscope.engine.files import atomic_write
from lexiscope.engine.workspace.exporting import export_workspace
from lexiscope.engine.workspace.people import OWNER, Person


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE.zip")


def run(args: argparse.Namespace) -> None:
    with atomic_write(args.file) as file:
        left_out = export_workspace(Person(OWNER), file)
    for sentence in left_out:
        print(sentence, file=sys.stderr)
