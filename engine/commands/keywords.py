"""`keywords FILE... --by COLUMN --group VALUE`: the words that mark a group of documents."""

import json
from argparse import ArgumentParser, Namespace
from typing import Any

from lexiscope.engine.analysis.groups.splits import chosen_split
from lexiscope.engine.commands.inputs import add_corpus_options, corpus_from, print_notes
from lexiscope.engine.flows.groups.keywords import find_keywords

SHOWN = 15  # of each group


def configure(parser: ArgumentParser) -> None:
    add_corpus_options(parser)
    add = parser.add_argument_group("groups").add_argument
    add("--by", metavar="COLUMN", help="a column, or file or folder (default: the likeliest)")
    several: dict[str, Any] = {"action": "append", "default": [], "metavar": "VALUE"}
    add("--group", **several, help="a value, or a range such as 1900..1950; may be repeated")
    add("--other", **several, help="what to set it against (default: the rest)")
    add("--phrases", action="store_true", help="also list pairs of words")
    add("--test-unit", metavar="C", help="what the test takes as one text: document, or a column")
    parser.add_argument("--json", action="store_true", help="print every word, strongest first")


def run(args: Namespace) -> None:
    corpus = corpus_from(args)
    split = chosen_split(corpus, args.by, args.group, args.other)
    result = find_keywords(corpus, split, args.phrases, args.test_unit)
    print_notes([result.basis, *result.notes])
    if args.json:
        print(json.dumps(result.records))
        return
    print(result.summary)
    for side, name in enumerate(result.names):
        rows = result.marking(side)[:SHOWN]
        if len(rows):
            print(f"\n{'count':>10} {'other':>10} {'G2':>10} {'log ratio':>10}  more in {name}")
        for row in rows:
            count, other_count = result.counts[:, row]
            numbers = f"{result.g2[row]:>10,.1f} {result.log_ratio[row]:>10.2f}"
            print(f"{count:>10,} {other_count:>10,} {numbers}  {result.words[row]}")
