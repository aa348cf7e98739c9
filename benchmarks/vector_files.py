"""Loading and saving vector files, beside gensim, on synthetic vectors.

python -m benchmarks.vector_files [--words N] [--dim N]
"""

import argparse
import tempfile
from pathlib import Path

import numpy as np
from gensim.models import KeyedVectors

from benchmarks.measure import print_table, timed
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.spaces.vector_files.read import read_vectors
from lexiscope.engine.spaces.vector_files.write import write_vectors


def comparisons(words, dim, folder):
    vectors = np.random.default_rng(0).normal(0, 0.3, (words, dim)).astype(np.float32)
    space = Space([f"word{row}" for row in range(words)], vectors)
    peer = KeyedVectors(dim)
    peer.add_vectors(space.labels, vectors)
    for kind, suffix in (("text", ".txt"), ("binary", ".bin")):
        path, binary = folder / f"vectors{suffix}", kind == "binary"
        ours = timed(write_vectors, space, path)[1]
        theirs = timed(peer.save_word2vec_format, path, binary=binary)[1]
        yield f"Save {kind}", ours, theirs, theirs / ours, ""
        loaded, ours = timed(read_vectors, path)
        expected, theirs = timed(KeyedVectors.load_word2vec_format, path, binary=binary)
        same = loaded.labels == expected.index_to_key and (loaded.vectors == expected.vectors).all()
        yield f"Load {kind}", ours, theirs, theirs / ours, "equal" if same else "DIFFERENT"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, default=44_000)
    parser.add_argument("--dim", type=int, default=300)
    args = parser.parse_args()
    header = f"{args.words:,} x {args.dim}", "Lexiscope (s)", "gensim (s)", "Times faster", "Check"
    with tempfile.TemporaryDirectory() as folder:
        print_table(header, comparisons(args.words, args.dim, Path(folder)))


if __name__ == "__main__":
    main()
