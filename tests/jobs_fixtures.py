"""Work for the job tests, which workers import by name, and ways to submit and await it."""

import errno
import os
import sys
import time
from pathlib import Path
from types import ModuleType

import numpy as np
import psutil

from lexiscope.engine.errors import Refusal
from lexiscope.engine.jobs.job import make_order
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.workspace.people import OWNER, Person

OWNERS = Person(OWNER)
FIRST = Person("a" * 32)
SECOND = Person("b" * 32)


def submit(queue, person, function, *args, keep_as=None, long=True):
    return queue.submit(person, "Job", make_order(person, function, args, {}), keep_as, long)


def until(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def ended(ticket):
    until(lambda: not ticket.active)
    return ticket


def worker_of(ticket):
    return psutil.Process(until(lambda: ticket.job.progress()[2].get("pid")))


def write_words(corpus, file):
    file.write(" ".join(corpus.words).encode())
    return ["Nothing was left out."]


def fill_the_disk(file):
    file.write(b"half")
    raise OSError(errno.ENOSPC, "No space left on device")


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


def hold_memory(size):
    held = np.ones(size, np.uint8)
    time.sleep(0.5)  # long enough for whatever watches memory to see it
    return held.nbytes


LOADED = []


def keep_loaded(size, is_model):
    """Stands in for loading a model. It outlasts a check of the limits, and one for leaks."""
    if is_model:
        sys.modules.setdefault("torch", ModuleType("torch"))
    LOADED.append(b"x" * size)
    time.sleep(1.2)
    return len(LOADED)
