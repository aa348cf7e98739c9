"""`neighbors FILE WORD`: a word's nearest neighbours in a count space, or in a vector file."""

import json
from argparse import ArgumentParser, BooleanOptionalAction, Namespace

from lexiscope.engine.analysis.similarity.neighbours import METRICS
from lexiscope.engine.commands.inputs import add_corpus_options, corpus_from, print_notes
from lexiscope.engine.commands.vector_inputs import add_vector_options, vectors_from
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows.neighbours import UNSEEN, Nearness, document_row, find_neighbours
from lexiscope.engine.spaces.method import Settings
from lexiscope.engine.spaces.methods import COUNTED, build_space

OPTIONS = ("window", "offsets", "ngrams", "length", "min_count", "smoothing", "dummy")
# The weightings that turn a space of raw counts into another method.
REWEIGHTED: dict[tuple[str, str], tuple[str, Settings]] = {
    ("document", "tfidf"): ("tfidf", {}),
    ("document", "textbook"): ("tfidf", {}),
    ("document", "smoothed"): ("tfidf", {"weighting": "smoothed"}),
    ("context", "ppmi"): ("ppmi", {"offsets": True, "min_count": 1}),
}


def configure(parser: ArgumentParser) -> None:
    add_corpus_options(parser, many=False)
    add_vector_options(parser, has_corpus_options=True)
    add = parser.add_argument
    add("word", metavar="WORD", help="a word; among documents, a whole text or its number")
    add(
        "--space",
        choices=[*COUNTED, "vectors"],
        default="context",
        help="vectors reads FILE as a vector file (default: context)",
    )
    add("--top", type=int, default=10, metavar="N", help="how many neighbours (default: 10)")
    add("--metric", choices=METRICS, default="cosine", help="what near means (default: cosine)")
    add("--width", type=float, metavar="S", help="the Gaussian's s (default: WORD's length)")
    add("--json", action="store_true", help="print JSON")
    add = parser.add_argument_group("counting").add_argument
    add(
        "--weighting",
        choices=("counts", "binary", "tfidf", "textbook", "smoothed", "ppmi"),
        help="tfidf (textbook) and smoothed suit the document space, ppmi the context space "
        "(default: counts)",
    )
    add("--window", type=int, metavar="N", help="words on each side (default: 2)")
    add("--offsets", action=BooleanOptionalAction, help="whether contexts keep their positions")
    add("--ngrams", type=int, metavar="N", help="the most words in a term (default: 1)")
    add("--length", type=int, metavar="N", help="characters in a run (default: 3)")
    add("--smoothing", type=float, metavar="A", help="PPMI's power of contexts (default: 0.75)")
    add("--dummy", action=BooleanOptionalAction, help="whether one-hot drops its last column")
    add("--min-count", type=int, metavar="N", help="leave out rarer words")


def run(args: Namespace) -> None:
    if args.top < 1:
        raise Refusal(f"--top must be 1 or more, not {args.top}.")
    if args.width is not None and not (args.metric == "gaussian" and args.width > 0):
        raise Refusal("--width must be above 0, and goes with --metric gaussian.")
    method, settings = _method(args)
    word = args.word
    if method == "vectors":
        if settings:
            raise Refusal("A vector file is already counted. Leave out the counting options.")
        imported = vectors_from(args, args.files[0])
        corpus, space = imported.corpus, imported.space
        if space.kind == "documents":
            word = document_row(space, corpus, word)
    else:
        corpus = corpus_from(args)
        space = build_space(corpus, method, settings)
        print_notes(space.notes)
    nearness = Nearness(args.top, args.metric, args.width)
    result = find_neighbours(space, word, nearness, corpus, unrelated=True)
    if result.unseen:
        print_notes([UNSEEN])
    found = result.records
    if args.json:
        print(json.dumps(found))
        return
    for entry in found:
        remark = "" if entry["cosine"] else "  (nothing in common)"
        print(f"{entry[args.metric]:10.4f}  {entry[space.kind.removesuffix('s')]}{remark}")


def _method(args: Namespace) -> tuple[str, Settings]:
    """The method and the settings that the options ask for."""
    chosen = {name: value for name in OPTIONS if (value := getattr(args, name)) is not None}
    if (args.space, args.weighting) in REWEIGHTED:
        method, settings = REWEIGHTED[args.space, args.weighting]
        return method, settings | chosen
    suited = next((space for space, weighting in REWEIGHTED if weighting == args.weighting), None)
    if args.weighting == args.space or not args.weighting:
        return args.space, chosen
    if suited and args.space != "tfidf":
        raise Refusal(f"--weighting {args.weighting} goes with --space {suited}.")
    return args.space, chosen | {"weighting": args.weighting}
