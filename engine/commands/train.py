"""`train FILE... --out F`: raw text to a vector file. The flags come from the methods' settings."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from pathlib import Path
from typing import Any

from lexiscope.engine.commands.inputs import (
    add_corpus_options,
    check_output,
    corpus_from,
    print_notes,
)
from lexiscope.engine.commands.status import status
from lexiscope.engine.spaces.method import Setting
from lexiscope.engine.spaces.methods import METHODS, TRAINED, build_space
from lexiscope.engine.spaces.vector_files.write import check_destination, write_vectors


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def every_setting() -> dict[str, dict[str, Setting]]:
    """For each setting's name, the methods that have it."""
    found: dict[str, dict[str, Setting]] = {}
    for method in TRAINED:
        for setting in METHODS[method].method.settings:
            found.setdefault(setting.name, {})[method] = setting
    return found


def configure(parser: ArgumentParser) -> None:
    add_corpus_options(parser)
    add = parser.add_argument
    add("--out", type=Path, required=True, metavar="F", help="word2vec .bin or .txt")
    add("--method", choices=TRAINED, default="skipgram", help="default: skipgram")
    add = parser.add_argument_group("settings", "Defaults adapt to the corpus.").add_argument
    for name, by_method in every_setting().items():
        setting = next(iter(by_method.values()))
        only = f" [{', '.join(by_method)}]" if len(by_method) < len(TRAINED) else ""
        choices = dict.fromkeys(choice for each in by_method.values() for choice in each.choices)
        kind: dict[str, Any] = {"type": setting.type, "choices": list(choices) or None}
        if setting.type is bool:
            kind = {"action": BooleanOptionalAction}
        add(flag(name), help=(setting.help + only).replace("%", "%%"), **kind)


def run(args: Namespace) -> None:
    title = METHODS[args.method].title
    chosen = {}
    for name, by_method in every_setting().items():
        value = getattr(args, name)
        if value is None:
            continue
        if args.method in by_method:
            chosen[name] = by_method[args.method].checked(value)
        else:
            print_notes([f"{title} has no use for {flag(name)}."])
    check_destination(args.out)
    check_output(args.out, args.files)

    with status() as progress:
        space = build_space(corpus_from(args, progress), args.method, chosen, progress)
    write_vectors(space, args.out)
    print_notes(space.notes)
    if "watch" in chosen:
        for word, nearest in space.info["neighbours"][-1].items():
            print(f"{word}: {', '.join(nearest)}")
    print(f"{title}: {len(space):,} words, {space.dim} dimensions, saved as {args.out}")
