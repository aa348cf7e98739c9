"""Keywords, trends and the concordance on 20 million words, with synthetic metadata.

python -m benchmarks.groups CORPUS.txt    one document a line; it is repeated up to --words
"""

import argparse
import time
from pathlib import Path

import numpy as np

import lexiscope as lx
from benchmarks.measure import print_table, timed
from lexiscope.engine.corpus.corpus import from_texts

LINES_A_BOOK = 5_000


def with_synthetic_metadata(texts):
    random = np.random.default_rng(1)
    years = random.integers(1800, 2021, len(texts)).astype(str).tolist()
    parties = random.choice(["red", "blue"], len(texts)).tolist()
    return lx.Corpus(from_texts(texts, metadata={"year": years, "party": parties}))


def peer_keywords(corpus):
    """The usual few lines, which test nothing but single words as independent draws."""
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.feature_selection import chi2

    return chi2(CountVectorizer().fit_transform(corpus.texts), corpus.metadata["party"])


def rows(corpus, layout):
    words = corpus.word_counts["word"]
    commonest, usual = words[0], words[500]
    pattern = f"{usual[:3]}*"
    kept = lx.concordance(corpus, commonest, sort="right")
    steps = {
        "Keywords": lambda: lx.keywords(corpus, "party", "red").table,
        "Keywords and phrases": lambda: lx.keywords(corpus, "party", "red", phrases=True).table,
        "Trend of three words": lambda: lx.trend(corpus, words[500:503]).table,
        "Trend of a wildcard": lambda: lx.trend(corpus, pattern).table,
        "First page of hits": lambda: lx.concordance(corpus, usual).page(1),
        "Wildcard, sorted and filtered": lambda: lx.concordance(
            corpus, pattern, sort="left", by="year", group="from 1900"
        ).page(1),
        "The commonest word, sorted": lambda: lx.concordance(corpus, commonest, sort="right").page(
            1
        ),
        "Its next page": lambda: kept.page(2),
        "Every hit of a wildcard": lambda: lx.concordance(corpus, pattern).table,
    }
    for name, step in steps.items():
        yield measured(layout, name, step)


def measured(layout, name, step):
    started = time.process_time()
    seconds = timed(step)[1]
    return layout, name, seconds, time.process_time() - started


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--words", type=int, default=20_000_000)
    parser.add_argument("--no-peer", action="store_true")
    args = parser.parse_args()
    lines = args.corpus.read_text("utf-8").splitlines()
    wanted = round(len(lines) * args.words / sum(line.count(" ") + 1 for line in lines))
    lines = (lines * (wanted // len(lines) + 1))[:wanted]
    books = ["\n".join(lines[at : at + LINES_A_BOOK]) for at in range(0, wanted, LINES_A_BOOK)]
    lx.keywords(with_synthetic_metadata(lines[:500]), "party", "red").table  # noqa: B018  imports

    header = ["Documents", "Step", "Seconds", "Processor seconds"]
    for layout, texts in (("lines", lines), ("books", books)):
        corpus = with_synthetic_metadata(texts)
        print(f"\n{corpus.summary}")
        print_table(header, rows(corpus, layout))
    if not args.no_peer:
        name = "`CountVectorizer` and `chi2`, from the raw text"
        print_table(header, [measured("books", name, lambda: peer_keywords(corpus))])


if __name__ == "__main__":
    main()
