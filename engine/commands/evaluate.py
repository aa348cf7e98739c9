"""`evaluate VECTORS...`: scores on analogies and word similarity, with coverage and intervals."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from lexiscope.engine.analysis.evaluation.question_sets import QuestionSet
from lexiscope.engine.analysis.evaluation.scoring import ANALOGY_WORDS, SIMILARITY_WORDS, Score
from lexiscope.engine.commands.inputs import print_notes
from lexiscope.engine.commands.vector_inputs import add_vector_options, vectors_from
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows.evaluating import score_models


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("vectors", nargs="+", type=Path, metavar="VECTORS", help="one vector file, or several")
    add(
        "--list",
        action="append",
        default=[],
        type=Path,
        metavar="F",
        help="also score your own analogies or rated pairs; may be repeated",
    )
    add(
        "--words",
        type=int,
        default=ANALOGY_WORDS,
        metavar="N",
        help=f"answer analogies among the N most frequent words (default: {ANALOGY_WORDS})",
    )
    add(
        "--own-vocabulary",
        action="store_true",
        help="score several files each on its own words, not on those they share",
    )
    add("--sections", action="store_true", help="print each section of the analogies")
    add("--json", action="store_true", help="print JSON: an object, or a list for several files")
    add_vector_options(parser)


def run(args: Namespace) -> None:
    if args.words < 4:
        raise Refusal(f"An analogy has four words, so --words must be 4 or more, not {args.words}.")
    own = _own_lists(args.list)
    most_words = max(args.words, SIMILARITY_WORDS)
    spaces = [vectors_from(args, path, most_words).space for path in args.vectors]
    names = [str(path) for path in args.vectors]
    board = score_models(names, spaces, own, shared=not args.own_vocabulary, words=args.words)
    if not board.has_scores:
        print_notes([board.summary])
    shared = board.settings["shared"]
    results = list(zip(names, board.scores, board.words, strict=True))
    if args.json:
        reports = [
            {"vectors": path, "words": words, "shared_vocabulary": shared}
            | {"scores": list(map(as_json, scores))}
            for path, scores, words in results
        ]
        print(json.dumps(reports if len(reports) > 1 else reports[0], indent=2, ensure_ascii=False))
        return
    for path, scores, words in results:
        print(f"{path}: {words:,} {'shared ' if shared else ''}words")
        for score in scores:
            print(_line(score.name, score))
            for section in score.sections if args.sections else []:
                print(_line(f"  {section.name}", section))


def as_json(score: Score) -> dict[str, Any]:
    counts = {"attempted": score.attempted, "skipped": score.skipped, "total": score.total}
    common = {"interval": score.interval, **counts, "coverage": score.coverage}
    if score.correct is None:
        return {"name": score.name, "spearman": score.value, **common}
    sections = {"sections": list(map(as_json, score.sections))} if score.sections else {}
    return (
        {"name": score.name, "accuracy": score.value, "correct": score.correct} | common | sections
    )


def _line(name: str, score: Score) -> str:
    interval = f"({score.interval_text})" if score.interval else ""
    return f"  {name:<30}{score.text:>9} {interval:<18} {score.counts_text}"


def _own_lists(paths: list[Path]) -> list[QuestionSet]:
    if not paths:
        return []
    from lexiscope.engine.analysis.evaluation.own_lists import read_list

    notes: list[str] = []
    lists = [read_list(path, notes) for path in paths]
    print_notes(notes)
    return lists
