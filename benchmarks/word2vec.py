"""Word2vec beside gensim's corpus_file mode: python -m benchmarks.word2vec CORPUS.txt

The corpus has one sentence a line, in lower-case words with spaces between. gensim takes most of
the time: about three minutes for each of --dims on ten million words and two cores. Lexiscope's
runs are short enough for a passing disturbance to matter, so each is the median of three.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from numba import njit

from benchmarks.measure import print_table, run_command, timed
from lexiscope.engine.analysis.evaluation.scoring import evaluate
from lexiscope.engine.corpus.reading import read_corpus
from lexiscope.engine.spaces.methods import build_space
from lexiscope.engine.spaces.predicted.trainer.lanes import WIDE, total, zero_wide
from lexiscope.engine.spaces.predicted.trainer.products import plus
from lexiscope.engine.spaces.predicted.word2vec import warm_up
from lexiscope.engine.spaces.vector_files.read import read_vectors

GENSIM_DEFAULTS = {
    "window": 5, "negative": 5, "min_count": 5, "sample": 1e-3, "alpha": 0.025, "epochs": 5,
}  # fmt: skip
GENSIM_SCRIPT = """
import pathlib, sys, time
from gensim.models import Word2Vec
text, out, method, dim, threads = sys.argv[1:]
model = Word2Vec(sg=method == "skipgram", vector_size=int(dim), workers=int(threads))
model.build_vocab(corpus_file=text)
started = time.perf_counter()
model.train(corpus_file=text, total_words=model.corpus_total_words, epochs=model.epochs)
pathlib.Path(out + ".seconds").write_text(str(time.perf_counter() - started))
model.wv.save_word2vec_format(out, binary=True)
"""


@njit
def multiply_and_add(times, start):
    x = zero_wide() + start
    a, b, c = (x, x + 1, x + 2, x + 3), (x + 4, x + 5, x + 6, x + 7), (x - 1, x - 2, x - 3, x - 4)
    for _ in range(times):
        a, b, c = plus(a, a, x), plus(b, b, x), plus(c, c, x)
    for lanes in a + b + c:
        x += lanes
    return total(x)


def peak_rate():
    """Operations a second of one core that does nothing but multiply and add in registers."""
    multiply_and_add(1, 0.0)
    seconds = min(timed(multiply_and_add, 20_000_000, 0.0)[1] for _ in range(5))
    return 20_000_000 * 12 * WIDE * 2 / seconds


def quality(space):
    analogies, wordsim, _ = evaluate(space)
    return f"{analogies.text}, {wordsim.text}"


def gensim_run(args, out, method, dim):
    """Seconds in training, seconds and megabytes for the whole script, and the scores."""
    whole = run_command(
        sys.executable, "-c", GENSIM_SCRIPT, args.corpus, out, method, dim, args.threads
    )
    return float(Path(f"{out}.seconds").read_text()), *whole, quality(read_vectors(out))


def training_rows(args, corpus, peers, out):
    peak = peak_rate() * args.threads
    for dim in args.dims:
        for method in ("skipgram", "cbow"):
            same = {"dim": dim, "threads": args.threads, "phrases": False, "centre": False}
            spaces = [build_space(corpus, method, GENSIM_DEFAULTS | same) for _ in range(3)]
            space = sorted(spaces, key=lambda each: each.seconds)[1]
            peer, _, _, scores = peers[method, dim] = gensim_run(args, out, method, dim)
            share = f"{space.info['operations'] / space.seconds / peak:.0%}"
            yield (
                method,
                dim,
                space.seconds,
                peer,
                peer / space.seconds,
                share,
                quality(space),
                scores,
            )


def flags_of(settings):
    flags = []
    for name, value in settings.items():
        name = name.replace("_", "-")
        flags.append(f"--no-{name}" if value is False else f"--{name}={value}")
    return flags


def command_rows(args, peers, out):
    dim = 100 if 100 in args.dims else args.dims[0]
    same = GENSIM_DEFAULTS | {"dim": dim, "phrases": False, "centre": False}
    train = ["-m", "engine", "train", args.corpus, "--out", out, "--threads", args.threads]
    for method in ("skipgram", "cbow"):
        _, peer, peer_memory, scores = peers[method, dim]
        yield method, f"gensim script, {dim} dimensions", peer, 1.0, peer_memory, scores
        flags = flags_of(same | {"method": method})
        runs = [run_command(sys.executable, *train, *flags) for _ in range(3)]
        seconds, memory = sorted(runs)[1]
        yield method, "`train`", seconds, peer / seconds, memory, quality(read_vectors(out))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--dims", type=int, nargs="+", default=[100])
    parser.add_argument("--threads", type=int, default=2)
    args = parser.parse_args()
    warm_up()
    corpus, peers = read_corpus([args.corpus]), {}
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder) / "vectors.bin"
        header = ["Training", "Dimensions", "Lexiscope s", "gensim s", "Ratio", "Share of peak"]
        print_table(
            [*header, "Analogies, WordSim", "gensim's"], training_rows(args, corpus, peers, out)
        )
        print_table(
            ["Training", "Text to saved file", "Seconds", "Ratio", "Peak MB", "Analogies, WordSim"],
            command_rows(args, peers, out),
        )


if __name__ == "__main__":
    main()
