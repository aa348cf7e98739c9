"""Add an exported workspace to this one."""

import argparse
import sys
from pathlib import Path

from lexiscope.engine.workspace.importing import import_workspace
from lexiscope.engine.workspace.people import OWNER, Person


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE.zip")


def run(args: argparse.Namespace) -> None:
    restored = import_workspace(Person(OWNER), args.file)
    for name in restored.names:
        print(name)
    for sentence in restored.left_out:
        print(sentence, file=sys.stderr)
