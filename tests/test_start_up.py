"""What a command leaves unloaded, since imports are most of its time on a small file."""

import subprocess
import sys

import pytest

from lexiscope.engine.paths import ROOT

HEAVY = {"pandas", "plotly", "sklearn", "numba", "streamlit", "scipy"}


@pytest.mark.parametrize(
    ("arguments", "unneeded"),
    [
        (["corpus", "{}/vectors.txt"], {"lexiscope.engine.corpus.formats.workbooks"}),
        (["convert", "{}/vectors.txt", "--out", "{}/vectors.bin"], {"chardet"}),
    ],
)
def test_a_command_imports_only_what_it_uses(arguments, unneeded, tmp_path):
    (tmp_path / "vectors.txt").write_text("2 2\nowl 1 0\nbarn 1 1\n")
    command = [sys.executable, "-X", "importtime", "-m", "engine"]
    command += [argument.format(tmp_path) for argument in arguments]
    log = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "numpy" in imported
    assert not imported & (HEAVY | unneeded)
