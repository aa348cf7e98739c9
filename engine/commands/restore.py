"""Add an exported workspace to this one."""

import argparse
from pathlib import Path

from lexiscope.engine.workspace.people import OWNER, Person
from lexiscope.engine.workspace.transfer import import_workspace


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE.zip")


def run(args: argparse.Namespace) -> None:
    for name in import_workspace(Person(OWNER), args.file):
        print(name)
