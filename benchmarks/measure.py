"""What every benchmark shares: a stopwatch, peak memory of a command, and Markdown tables."""

import os
import subprocess
import threading
import time
from contextlib import suppress

import psutil

from lexiscope.engine.paths import ROOT


def timed(function, *args, **kwargs):
    """The function's result and the seconds it took."""
    started = time.perf_counter()
    result = function(*args, **kwargs)
    return result, time.perf_counter() - started


class Peak:
    """While it is open, `megabytes` follows the most memory of a process and all its children.

    `unmapped_megabytes` leaves out the files and libraries that they map, where Linux tells them.
    """

    def __init__(self, process, with_children=True):
        self.with_children = with_children
        self.process = process
        self.megabytes = 0.0
        self.unmapped_megabytes = 0.0
        self.closed = threading.Event()

    def __enter__(self):
        threading.Thread(target=self._follow, daemon=True).start()
        return self

    def __exit__(self, *problem):
        self.closed.set()
        self._sample()

    def _follow(self):
        while not self.closed.wait(0.05):
            self._sample()

    def _sample(self):
        with suppress(psutil.Error):
            family = [self.process]
            if self.with_children:
                family += self.process.children(recursive=True)
            memories = [member.memory_info() for member in family]
            resident = sum(memory.rss for memory in memories)
            mapped = sum(getattr(memory, "shared", 0) for memory in memories)
            self.megabytes = max(self.megabytes, resident / 1e6)
            self.unmapped_megabytes = max(self.unmapped_megabytes, (resident - mapped) / 1e6)


def processor_seconds(process):
    """Of a process and its children, both those that run and those that have ended."""
    seconds = 0.0
    for member in [process, *process.children(recursive=True)]:
        with suppress(psutil.Error):
            seconds += sum(member.cpu_times()[:4])
    return seconds


def run_command(*command, cwd=None, **variables):
    """Run a command to its end; the seconds it took and its peak memory in megabytes."""
    started = time.perf_counter()
    environment = os.environ | {"PYTHONPATH": str(ROOT)} | variables
    arguments = [str(part) for part in command]
    process = subprocess.Popen(
        arguments, cwd=cwd, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    )
    with Peak(psutil.Process(process.pid)) as peak:
        _, said = process.communicate()
    if process.returncode:
        raise SystemExit(f"{' '.join(arguments)} failed: {said.decode(errors='replace')}")
    return time.perf_counter() - started, peak.megabytes


def print_table(header, rows):
    """Print rows as they are measured; floats get three significant digits."""
    print(f"\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        cells = [f"{float(f'{cell:.3g}'):g}" if isinstance(cell, float) else cell for cell in row]
        print(f"| {' | '.join(map(str, cells))} |", flush=True)
