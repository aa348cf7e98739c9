"""The command line. With no command it opens the app."""

import argparse
import atexit
import gc
import io
import sys
from importlib import import_module

from lexiscope import __version__
from lexiscope.engine.errors import Refusal

COMMANDS = {
    "serve": "open the app (the default)",
    "corpus": "read files and count their words",
    "neighbors": "list a word's nearest neighbours in a count space",
    "train": "make word vectors from files",
    "convert": "rewrite a vector file in another format",
    "evaluate": "score vectors on analogies and word similarity",
    "map": "place vectors in two dimensions",
    "classify": "categorise the rows of a spreadsheet",
    "keywords": "find the words that mark a group of documents",
    "themes": "find the themes of a spreadsheet's rows",
    "export": "write the workspace as one file",
    "restore": "add an exported workspace to this one",
}
OBJECTS_BETWEEN_COLLECTIONS = 100_000


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> None:  # type: ignore[override]
        raise Refusal(f"{message} (see {self.prog} --help)")


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    if not arguments or (
        arguments[0].startswith("-") and arguments[0] not in ("-h", "--help", "--version")
    ):
        arguments = ["serve", *arguments]
    if arguments[0] != "serve":
        _collect_less_often()
    if isinstance(sys.stdout, io.TextIOWrapper):  # a pipe's encoding may lack a user's letters
        sys.stdout.reconfigure(errors="backslashreplace")
    parser = Parser(prog="lexiscope", description="See how text becomes vectors.")
    parser.add_argument("--version", action="version", version=f"lexiscope {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if name == arguments[0]:
            module = import_module(f"lexiscope.engine.commands.{name}")
            module.configure(command)
            command.set_defaults(run=module.run)
    try:
        args = parser.parse_args(arguments)
        args.run(args)
    except (Refusal, OSError) as problem:
        print("lexiscope:", *str(problem).split(), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _collect_less_often() -> None:
    """Most of a command's objects are its libraries', so searching them for garbage is wasted."""
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
