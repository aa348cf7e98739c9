"""Every method, and the questions put to a space: python -m benchmarks.spaces CORPUS

The corpus has one document a line.
"""

import argparse
import sys
from pathlib import Path
from statistics import median

import numpy as np
from gensim.models import FastText, KeyedVectors, LdaModel, Word2Vec
from sklearn.decomposition import TruncatedSVD

from benchmarks.measure import print_table, run_command, timed
from lexiscope.engine.analysis.evaluation.question_sets import google
from lexiscope.engine.analysis.evaluation.scoring import ANALOGY_WORDS, evaluate, score_analogies
from lexiscope.engine.analysis.similarity.neighbours import neighbours
from lexiscope.engine.corpus.corpus import term_matrix
from lexiscope.engine.corpus.reading import read_corpus
from lexiscope.engine.corpus.samples import gensim_data, load_sample
from lexiscope.engine.spaces.factorised.truncated_svd import truncated_svd
from lexiscope.engine.spaces.methods import COUNTED, TRAINED, build_space
from lexiscope.engine.spaces.showcase import load_showcase
from lexiscope.engine.spaces.space import Space


def methods(corpus, names):
    for name in names:
        build_space(load_sample("news"), name)
        space = build_space(corpus, name)
        yield TRAINED[name], space.seconds, space.dim, *(score.text for score in evaluate(space))


def beside_gensim(corpus, path, method, kind, ours, theirs):
    """Both train with the same settings; gensim in its corpus_file mode."""
    same = {"epochs": 3, "alpha": 0.04, "sample": 1e-4, "min_count": 5}
    space = build_space(corpus, method, same | ours | {"phrases": False, "centre": False})
    peer = kind(sg=1, vector_size=space.dim, workers=space.settings["threads"], **same, **theirs)
    peer.build_vocab(corpus_file=str(path))
    words = peer.corpus_total_words
    seconds = timed(peer.train, corpus_file=str(path), total_words=words, epochs=peer.epochs)[1]
    both = evaluate(space), evaluate(Space(peer.wv.index_to_key, peer.wv.vectors))
    scores = " against ".join(f"{each[0].text}, {each[1].text}" for each in both)
    return TRAINED[method], space.seconds, "gensim", seconds, seconds / space.seconds, scores


def peers(corpus, path):
    yield beside_gensim(corpus, path, "hierarchical", Word2Vec, {}, {"hs": 1, "negative": 0})
    runs = {"negative": 5, "min_n": 3, "max_n": 5}
    sizes = runs | {"buckets": 200_000}, runs | {"bucket": 200_000}
    yield beside_gensim(corpus, path, "fasttext", FastText, *sizes)

    matrix = build_space(corpus, "ppmi").vectors
    ours, theirs = timed(truncated_svd, matrix, 100)[1], timed(TruncatedSVD(100).fit, matrix)[1]
    yield "SVD of PPMI to 100", ours, "`TruncatedSVD`", theirs, theirs / ours, ""

    wikipedia = load_sample("wikipedia")
    topics = build_space(wikipedia, "lda", {"passage": 0})
    counts = term_matrix(wikipedia)[:, [wikipedia.index[word] for word in topics.labels]]
    bags = [list(zip(row.indices, row.data, strict=True)) for row in counts]
    theirs = timed(LdaModel, bags, topics.dim, passes=10)[1]
    row = "LDA of the Wikipedia sample", topics.seconds, "`LdaModel`, 10 passes", theirs
    yield *row, theirs / topics.seconds, ""

    space = load_showcase()
    peer = KeyedVectors(space.dim)
    peer.add_vectors(space.labels, space.vectors)
    score, ours = timed(score_analogies, space, google())
    questions = gensim_data("questions-words.txt")
    (expected, _), theirs = timed(peer.evaluate_word_analogies, questions, ANALOGY_WORDS)
    same = "same score" if abs(score.value - expected) < 1e-9 else "DIFFERENT score"
    yield "The analogy set", ours, "gensim's evaluator", theirs, theirs / ours, same


def lookups(corpus):
    """The dense vectors are synthetic."""
    vectors = np.random.default_rng(0).normal(size=(100_000, 300)).astype(np.float32)
    spaces = {title: build_space(corpus, key, {"min_count": 1}) for key, title in COUNTED.items()}
    for title, space in (spaces | {"Dense, 300 numbers": Space([""] * 100_000, vectors)}).items():
        neighbours(space, 0)
        times = [
            timed(neighbours, space, int(row))[1] for row in np.geomspace(1, len(space) - 1, 21)
        ]
        yield title, f"{len(space):,}", 1000 * median(times), 1000 * max(times)


def rank_imports():
    """Why `intervals` has its own ranks and Spearman: `evaluate` would pay for SciPy's at start."""
    own = "lexiscope.engine.commands.evaluate"
    for title, modules in (("Lexiscope's", own), ("SciPy's", f"{own}, scipy.stats")):
        yield (
            title,
            min(run_command(sys.executable, "-c", f"import {modules}")[0] for _ in range(3)),
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--methods", nargs="*", choices=TRAINED, default=list(TRAINED))
    args = parser.parse_args()
    corpus = read_corpus([args.corpus])
    header = ["At its defaults", "Seconds", "Dimensions", "Analogies", "WordSim", "SimLex"]
    print_table(header, methods(corpus, args.methods))
    header = ["Work", "Lexiscope (s)", "Peer", "Peer (s)", "Times faster", "Check"]
    print_table(header, peers(corpus, args.corpus))
    print_table(["Neighbours in", "Words", "Median ms", "Slowest ms"], lookups(corpus))
    print_table(["Ranks and Spearman", "Seconds to start `evaluate`"], rank_imports())


if __name__ == "__main__":
    main()
