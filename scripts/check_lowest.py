"""Run the engine's tests with each library at the lowest version that requirements.txt allows.

Arguments go to pytest.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from installer import Installer
from layout import PYTHONS, ROOT, program

NOT_THE_ENGINE = ["--ignore=tests/browser", "--ignore=tests/pages"]

if __name__ == "__main__":
    installer = Installer()
    with tempfile.TemporaryDirectory() as scratch:
        environment = Path(scratch, "lowest")
        installer.make_environment(environment, PYTHONS[0])
        installer.install(environment, "--resolution", "lowest-direct", "-r", "requirements.txt")
        installer.install(environment, "--group", "dev")
        pytest = [str(program(environment, "python")), "-m", "pytest", "-q", *NOT_THE_ENGINE]
        variables = {name: value for name, value in os.environ.items() if name != "CI"}
        sys.exit(subprocess.run([*pytest, *sys.argv[1:]], cwd=ROOT, env=variables).returncode)
