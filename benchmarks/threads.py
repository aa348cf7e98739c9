"""Word2vec's quality and cost as threads rise: python -m benchmarks.threads CORPUS.txt

Two cores are enough to run it. The speed-up on as many cores as threads is a prediction: the time
outside the rounds, each round's largest share of its processor time, and the waking of threads.
"""

import argparse
import sys
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

import numpy as np

from benchmarks.measure import print_table, run_command, timed
from benchmarks.word2vec import GENSIM_DEFAULTS, flags_of
from lexiscope.engine.analysis.evaluation.scoring import evaluate
from lexiscope.engine.corpus.reading import read_corpus
from lexiscope.engine.spaces.methods import build_space
from lexiscope.engine.spaces.predicted.trainer import training
from lexiscope.engine.spaces.predicted.trainer.team import Team
from lexiscope.engine.spaces.predicted.word2vec import warm_up


class TimedTeam(Team):
    """Adds up the seconds of its rounds: as they passed, of processor time, and as predicted."""

    passed = used = predicted = 0.0

    def read(self, passages, rate, seeds):
        before = time.process_time()
        sums, seconds = timed(super().read, passages, rate, seeds)
        used = time.process_time() - before
        products = self.board.results[:, 2]
        TimedTeam.passed += seconds
        TimedTeam.used += used
        TimedTeam.predicted += used * products.max() / products.sum() + waking(len(products))
        return sums


def waking(threads):
    """Seconds allowed in a round: three times over, the leader wakes, and wakes each in turn."""
    if threads == 1:
        return 0
    return 3 * (2 * 50e-6 + threads * 5e-6)


def one_run(corpus, method, settings):
    """The three scores, then seconds: of processor time, outside the rounds, and as predicted."""
    TimedTeam.passed = TimedTeam.used = TimedTeam.predicted = 0.0
    with patch.object(training, "Team", TimedTeam):
        space = build_space(corpus, method, settings)
    serial = space.seconds - TimedTeam.passed
    scores = [score.value for score in evaluate(space)]
    return *scores, serial + TimedTeam.used, serial, serial + TimedTeam.predicted


def rows(args, corpus, out):
    settings = {} if args.own_defaults else GENSIM_DEFAULTS | {"phrases": False, "centre": False}
    for method in args.methods:
        alone = None
        for threads in args.threads:
            chosen = settings | {"threads": threads}
            runs = [one_run(corpus, method, chosen | {"seed": seed}) for seed in (1, 2, 3)]
            analogies, wordsim, simlex, used, serial, predicted = np.mean(runs, axis=0)
            train = ["-m", "engine", "train", args.corpus, "--out", out, "--method", method]
            _, megabytes = run_command(sys.executable, *train, *flags_of(chosen))
            alone = alone or used
            scores = f"{analogies:.1%}", f"{wordsim:.3f}", f"{simlex:.3f}"
            yield (
                method,
                threads,
                *scores,
                used,
                megabytes,
                f"{serial / used:.1%}",
                alone / predicted,
            )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--methods", nargs="+", default=["skipgram", "cbow"])
    parser.add_argument("--threads", type=int, nargs="+", default=[1, 8, 16])
    parser.add_argument("--own-defaults", action="store_true", help="in place of gensim's settings")
    args = parser.parse_args()
    warm_up()
    corpus = read_corpus([args.corpus])
    header = ["Training", "Threads", "Analogies", "WordSim", "SimLex", "Processor seconds"]
    header += ["Peak MB of `train`", "Serial share", "Predicted speed-up"]
    with tempfile.TemporaryDirectory() as folder:
        print_table(header, rows(args, corpus, Path(folder) / "vectors.bin"))


if __name__ == "__main__":
    main()
