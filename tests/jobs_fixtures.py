"""Work for the job tests. Workers import it by name, so it is a module of its own."""

import os
import time
from pathlib import Path

import numpy as np

from lexiscope.engine.errors import Refusal
from lexiscope.engine.spaces.space import Space


def count_words(corpus, log, progress):
    with Path(log).open("a") as file:
        file.write("ran\n")
    return Space(corpus.words, corpus.counts[:, None].astype(np.float32), corpus_id=corpus.id)


def wait_for(corpus, gate, progress):
    """Report this process, and finish once the file `gate` exists."""
    deadline = time.monotonic() + 120
    while not Path(gate).exists() and time.monotonic() < deadline:
        progress(0.5, "Waiting", pid=os.getpid())
        time.sleep(0.02)
    return count_words(corpus, f"{gate}.log", progress)


def ignore_cancelling(progress):
    time.sleep(0.3)
    progress(0.5, "Waiting", pid=os.getpid())
    time.sleep(120)


def refuse():
    raise Refusal("Too few words.")
