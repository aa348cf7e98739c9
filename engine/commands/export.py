"""Write the workspace as one file."""

import argparse
from pathlib import Path

from lexiscope.engine.files import atomic_write
from lexiscope.engine.workspace.people import OWNER, Person
from lexiscope.engine.workspace.transfer import export_workspace


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE.zip")


def run(args: argparse.Namespace) -> None:
    with atomic_write(args.file) as file:
        export_workspace(Person(OWNER), file)
