"""`corpus FILE...`: read files and count their words."""

import json
from argparse import ArgumentParser, Namespace

from lexiscope.engine.commands.inputs import add_corpus_options, corpus_from

SHOWN = 20


def configure(parser: ArgumentParser) -> None:
    add_corpus_options(parser)
    parser.add_argument("--json", action="store_true", help="print every word's count, as JSON")


def run(args: Namespace) -> None:
    corpus = corpus_from(args)
    counts = dict(zip(corpus.words, corpus.counts.tolist(), strict=True))
    if args.json:
        print(
            json.dumps({"documents": len(corpus), "tokens": len(corpus.tokens), "counts": counts})
        )
        return
    print(f"{len(corpus):,} documents, {len(corpus.tokens):,} words, {len(counts):,} different")
    for word in corpus.words[:SHOWN]:
        print(f"{counts[word]:>12,}  {word}")
