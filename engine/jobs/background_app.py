"""The app in a process of its own, for a notebook or script that wants to show something."""

import os
import socket
import subprocess
import sys
import time
from urllib.parse import urlsplit

from lexiscope.engine.errors import Refusal
from lexiscope.engine.jobs.running import running_app
from lexiscope.engine.paths import ROOT, home

START_SECONDS = 120
STOP_SECONDS = 10
_STARTED: list[subprocess.Popen[bytes]] = []


def app_address() -> str:
    """The address of an app on this workspace, once it answers. One is started if need be."""
    process = None if running_app() else _start()
    deadline = time.monotonic() + START_SECONDS
    while time.monotonic() < deadline and (process is None or process.poll() is None):
        address = running_app()
        if address and _answers(address):
            if process:
                print(f"Started Lexiscope at {address} (process {process.pid}).", file=sys.stderr)
            return address
        time.sleep(0.1)
    stop_started_apps()
    raise Refusal(f"The app did not start. Its messages are in {home() / 'app.log'}.")


def stop_started_apps() -> None:
    while _STARTED:
        process = _STARTED.pop()
        process.terminate()
        try:
            process.wait(STOP_SECONDS)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()


def _start() -> subprocess.Popen[bytes]:
    """In a session of its own, so that interrupting a notebook's cell does not end it."""
    home().mkdir(mode=0o700, parents=True, exist_ok=True)
    with (home() / "app.log").open("wb") as log:
        process = subprocess.Popen(
            [sys.executable, "-m", "lexiscope.engine", "--no-browser"],
            cwd=ROOT,
            env=os.environ | {"LEXISCOPE_HOME": str(home())},
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
    _STARTED.append(process)
    return process


def _answers(address: str) -> bool:
    parts = urlsplit(address)
    try:
        socket.create_connection((parts.hostname, parts.port or 80), timeout=1).close()
    except OSError:
        return False
    return True
