"""What every benchmark shares: a stopwatch, peak memory of a command, and Markdown tables."""

import os
import subprocess
import threading
import time
from contextlib import suppress

import psutil

from lexiscope.engine.paths import ROOT

SILENT = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


def timed(function, *args, **kwargs):
    """The function's result and the seconds it took."""
    started = time.perf_counter()
    result = function(*args, **kwargs)
    return result, time.perf_counter() - started


class Peak:
    """While it is open, `megabytes` follows the most memory of a process and all its children."""

    def __init__(self, process):
        self.process, self.megabytes, self.closed = process, 0.0, threading.Event()

    def __enter__(self):
        threading.Thread(target=self._follow, daemon=True).start()
        return self

    def __exit__(self, *problem):
        self.closed.set()

    def _follow(self):
        while not self.closed.wait(0.05):
            with suppress(psutil.Error):
                family = [self.process, *self.process.children(recursive=True)]
                resident = sum(member.memory_info().rss for member in family)
                self.megabytes = max(self.megabytes, resident / 1e6)


def run_command(*command, cwd=None):
    """Run a command to its end; the seconds it took and its peak memory in megabytes."""
    started, environment = time.perf_counter(), os.environ | {"PYTHONPATH": str(ROOT)}
    arguments = [str(part) for part in command]
    process = subprocess.Popen(arguments, cwd=cwd, env=environment, **SILENT)
    with Peak(psutil.Process(process.pid)) as peak:
        if process.wait():
            raise subprocess.CalledProcessError(process.returncode, command)
    return time.perf_counter() - started, peak.megabytes


def print_table(header, rows):
    """Print rows as they are measured; floats get three significant digits."""
    print(f"\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        cells = [f"{float(f'{cell:.3g}'):g}" if isinstance(cell, float) else cell for cell in row]
        print(f"| {' | '.join(map(str, cells))} |", flush=True)
