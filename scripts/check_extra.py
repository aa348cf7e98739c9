"""Run the tests of the transformers extra, in an environment of its own. Arguments go to pytest.

The extra is added by the very line that the app shows. PyTorch goes first, at a fixed version, from
wherever pip's settings say: point them at its CPU build to save 4 GB.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from installer import Installer
from layout import PYTHONS, ROOT, program

TORCH = "torch==2.13.0"
QUICKLY = "--quiet --no-compile"
PRINT_LINE = (
    "from lexiscope.engine.spaces.transformers.extra import install_line; print(install_line())"
)

if __name__ == "__main__":
    installer = Installer()
    with tempfile.TemporaryDirectory() as scratch:
        environment = Path(scratch, "extra")
        python = str(program(environment, "python"))
        installer.make_environment(environment, PYTHONS[0])
        installer.install(environment, "-r", "requirements.txt", "pip", "pytest", "hypothesis")
        subprocess.run([python, "-m", "pip", "install", *QUICKLY.split(), TORCH], check=True)
        line = subprocess.check_output([python, "-c", PRINT_LINE], cwd=ROOT, text=True).strip()
        subprocess.run(f"{line} {QUICKLY}", shell=True, check=True)
        pytest = [python, "-m", "pytest", "-q", "tests/extra", *sys.argv[1:]]
        sys.exit(subprocess.run(pytest, cwd=ROOT, env=os.environ | {"CI": "true"}).returncode)
