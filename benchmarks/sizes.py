"""The same inputs at three sizes, for the benchmarks of pages, commands and Python.

The corpus has one document a line, and each size is its first lines. Labels, groups and years are
synthetic: they follow from a line's first letter and its place.
"""

import argparse
import csv
import re
import tempfile
from pathlib import Path

from lexiscope.engine.jobs.warm_up import compile_everything

SIZES = (50_000, 2_000_000, 20_000_000)
LABELLED = 1000
DEFINITIONS = ("water and rivers", "houses and buildings", "war and armies", "money and trade")


def parser_for(description, parts):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--sizes", type=int, nargs="+", default=SIZES)
    parser.add_argument("--parts", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--skip", type=re.compile, default="^$", help="rows to leave out")
    return parser


def each_size(args):
    """Each size, and a folder with its inputs that lasts until the next."""
    compile_everything()
    for size in args.sizes:
        with tempfile.TemporaryDirectory() as name:
            write_inputs(_first_lines(args.corpus, size), Path(name))
            yield size, Path(name)


def write_inputs(lines, folder):
    """`sheet.csv` is `new.csv` with the labels of `known.csv`, a group and a year."""
    (folder / "text.txt").write_text("\n".join([*lines, ""]), "utf-8")
    labels = [f"kind {ord(line[0]) % 10}" for line in lines[:LABELLED]]
    labels += [""] * (len(lines) - len(labels))
    groups = (f"group {ord(line[0]) % 3}" for line in lines)
    years = (1990 + 30 * place // len(lines) for place in range(len(lines)))
    tables = {
        "known": (["text", "label"], zip(lines[:LABELLED], labels, strict=False)),
        "new": (["text"], zip(lines, strict=True)),
        "sheet": (
            ["text", "label", "group", "year"],
            zip(lines, labels, groups, years, strict=True),
        ),
        "definitions": (["code", "title"], enumerate(DEFINITIONS, 1)),
    }
    for name, (header, rows) in tables.items():
        with (folder / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file)
            writer.writerow(header)
            writer.writerows(rows)


def _first_lines(source, size):
    lines = []
    words = 0
    with source.open(encoding="utf-8") as file:
        for line in filter(None, map(str.strip, file)):
            lines.append(line)
            words += len(line.split())
            if words >= size:
                return lines
    raise SystemExit(f"{source} has {words:,} words, not {size:,}. Give other --sizes.")
