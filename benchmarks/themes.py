"""Themes against BERTopic: python -m benchmarks.themes BANKING.csv NLTK_DATA PEER_PYTHON CACHE

BANKING.csv has the columns text and category. NLTK_DATA holds corpora/reuters and
corpora/mac_morpho. PEER_PYTHON is the interpreter of an environment with BERTopic. The texts'
vectors are kept in the folder CACHE; making them takes a few minutes, and the multilingual model.
"""

import argparse
import csv
import json
import resource
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

import numpy as np
from sklearn.metrics import adjusted_mutual_info_score

import lexiscope as lx
from benchmarks.measure import print_table

SAMPLE = 3000  # texts of each newspaper
PASSAGE = 50  # words
LARGE = 100_000


def banking(path):
    with path.open(encoding="utf-8", newline="") as file:
        return [(row["text"], row["category"]) for row in csv.DictReader(file)]


def reuters(folder):
    """The opening of each story that has just one of the 12 commonest topics."""
    lines = [line.split() for line in (folder / "cats.txt").read_text().splitlines()]
    single = [line for line in lines if len(line) == 2]
    common = dict(Counter(topic for _, topic in single).most_common(12))
    stories = sampled([line for line in single if line[1] in common])
    return [
        (" ".join((folder / name).read_text("latin-1").split()[:PASSAGE]), topic)
        for name, topic in stories
    ]


def folha(folder):
    """Passages of a Brazilian newspaper, under the section that each file's name begins with."""
    passages = []
    for path in sorted(folder.glob("*.txt")):
        words = [line.rpartition("_")[0] for line in path.read_text("latin-1").splitlines()]
        for start in range(0, len(words) - PASSAGE, PASSAGE):
            passages.append((" ".join(words[start : start + PASSAGE]), path.name[:2]))
    return sampled(passages)


def sampled(rows):
    return [rows[at] for at in np.random.default_rng(0).permutation(len(rows))[:SAMPLE]]


def cached(path, rows, model):
    if not path.exists():
        texts, labels = zip(*rows, strict=True)
        vectors = lx.embed(lx.from_texts(list(texts)), model).vectors
        np.savez(path, texts=texts, labels=labels, vectors=vectors)
    return path


def scores(labels, themes):
    return [adjusted_mutual_info_score(labels, level) for level in themes.columns.values()]


def against_bertopic(paths, python):
    script = Path(__file__).with_name("themes_peer.py")
    printed = subprocess.run([python, "-P", script, *paths], check=True, stdout=subprocess.PIPE)
    rows = []
    for path, peer in zip(paths, json.loads(printed.stdout.splitlines()[-1]), strict=True):
        data = np.load(path)
        labels = data["labels"]
        corpus = lx.from_texts(data["texts"].tolist())
        vectors = data["vectors"]
        lx.themes(lx.from_texts(data["texts"][:300].tolist()), vectors[:300])
        started = time.process_time()
        themes = lx.themes(corpus, vectors)
        seconds = time.process_time() - started
        ours = scores(labels, themes)
        theirs = max(adjusted_mutual_info_score(labels, peer[kind]) for kind in ("found", "all"))
        rows.append(
            [
                path.stem,
                f"{ours[0]:.3f} ({len(themes.names)})",
                f"{ours[1]:.3f} ({len(themes.outline)})",
                f"{theirs:.3f} ({len(set(peer['all']))})",
                f"{max(ours) - theirs:+.3f}",
                f"{seconds:.1f} against {peer['seconds']:.1f}",
                f"{max(scores(labels, lx.themes(corpus, 'blend'))):.3f}",
            ]
        )
    heads = ["AMI (groups)", "Themes", "Subthemes", "BERTopic", "Lead", "CPU s", "No download"]
    print_table(heads, rows)


def at_scale(path):
    """Synthetic: the bank's questions repeated, with noise on their vectors so that all differ."""
    data = np.load(path)
    random = np.random.default_rng(0)
    rows = random.integers(len(data["texts"]), size=LARGE)
    vectors = data["vectors"][rows]
    vectors += 0.01 * random.standard_normal(vectors.shape, np.float32)
    texts = data["texts"].tolist()
    corpus = lx.from_texts([texts[row] for row in rows])
    started = time.perf_counter()
    cpu = time.process_time()
    themes = lx.themes(corpus, vectors)
    themes.quotes(themes.names[0])
    times = f"{time.perf_counter() - started:.1f} s ({time.process_time() - cpu:.1f} s of CPU)"
    unit = 1e9 if sys.platform == "darwin" else 1e6
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / unit
    ami = max(scores(data["labels"][rows], themes))
    print(f"{LARGE:,} synthetic rows: {times}, {peak:.2f} GB at the peak, AMI {ami:.3f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("banking", "nltk_data", "peer_python", "cache"):
        parser.add_argument(name, type=Path)
    args = parser.parse_args()
    args.cache.mkdir(exist_ok=True)
    corpora = args.nltk_data / "corpora"
    paths = [
        cached(args.cache / "banking.npz", banking(args.banking), "minilm"),
        cached(args.cache / "reuters.npz", reuters(corpora / "reuters"), "minilm"),
        cached(args.cache / "folha.npz", folha(corpora / "mac_morpho"), "multilingual"),
    ]
    against_bertopic(paths, args.peer_python)
    at_scale(paths[0])
