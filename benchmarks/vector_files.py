"""Loading and saving vector files, beside gensim and pandas, on synthetic vectors.

python -m benchmarks.vector_files [--words N] [--dim N]
"""

import argparse
import json
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from gensim.models import KeyedVectors

from benchmarks.measure import print_table, timed
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.spaces.vector_files.read import read_vectors
from lexiscope.engine.spaces.vector_files.write import write_vectors


def pandas_wide(path):
    return pd.read_csv(path, index_col=0).to_numpy(np.float32)


def pandas_lists(path):
    return np.array(pd.read_csv(path)["embedding"].map(json.loads).tolist(), np.float32)


def pandas_parquet(path):
    return np.stack(pd.read_parquet(path)["embedding"])


TABLES = [
    ("wide.csv", "wide", pandas_wide),
    ("lists.csv", "list", pandas_lists),
    ("lists.parquet", "list", pandas_parquet),
]


def comparisons(words, dim, folder):
    vectors = np.random.default_rng(0).normal(0, 0.3, (words, dim)).astype(np.float32)
    space = Space([f"word{row}" for row in range(words)], vectors)
    peer = KeyedVectors(dim)
    peer.add_vectors(space.labels, vectors)
    for kind, suffix in (("text", ".txt"), ("binary", ".bin")):
        path = folder / f"vectors{suffix}"
        binary = kind == "binary"
        ours = timed(write_vectors, space, path)[1]
        theirs = timed(peer.save_word2vec_format, path, binary=binary)[1]
        yield f"Save {kind}", ours, theirs, theirs / ours, ""
        loaded, ours = timed(read_vectors, path)
        expected, theirs = timed(KeyedVectors.load_word2vec_format, path, binary=binary)
        same = loaded.labels == expected.index_to_key and (loaded.vectors == expected.vectors).all()
        yield f"Load {kind}", ours, theirs, theirs / ours, "equal" if same else "DIFFERENT"
    for name, layout, peer_load in TABLES:
        path = folder / name
        ours = timed(write_vectors, space, path, layout=layout)[1]
        if name == "wide.csv":
            frame = pd.DataFrame(vectors, space.labels)
            theirs = timed(frame.to_csv, folder / "peer.csv")[1]
            yield f"Save {name}", ours, theirs, theirs / ours, ""
        loaded, ours = timed(read_vectors, path)
        expected, theirs = timed(peer_load, path)
        same = np.array_equal(loaded.vectors, expected)
        yield f"Load {name}", ours, theirs, theirs / ours, "equal" if same else "DIFFERENT"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, default=44_000)
    parser.add_argument("--dim", type=int, default=300)
    args = parser.parse_args()
    header = f"{args.words:,} x {args.dim}", "Lexiscope (s)", "Peer (s)", "Times faster", "Check"
    with tempfile.TemporaryDirectory() as folder:
        print_table(header, comparisons(args.words, args.dim, Path(folder)))


if __name__ == "__main__":
    main()
