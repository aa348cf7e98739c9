"""What `run` and `run.bat` do: keep .venv up to date, then start a command or the tests in it.

Any Python from 3.8 on runs this, with nothing installed.
"""

from __future__ import annotations

import os
import sys
from pathlib import Path

from layout import PYTHONS, ROOT, VENV, program

# What each file lists, as arguments to the installer.
LISTS = {
    "requirements.txt": ["-r", "requirements.txt", "pip"],
    "pyproject.toml": ["--group", "dev"],
}


def is_usable(environment: Path) -> bool:
    """Whether it has a supported Python, which has not since been uninstalled."""
    settings = environment / "pyvenv.cfg"
    if not settings.exists() or not program(environment, "python").exists():
        return False
    lines = settings.read_text(encoding="utf-8").splitlines()
    versions = [line.partition("=")[2].strip() for line in lines if line.startswith("version")]
    return any(".".join(version.split(".")[:2]) in PYTHONS for version in versions)


def is_installed(name: str) -> bool:
    copy = VENV / f"installed-{name}"
    return copy.exists() and copy.read_bytes() == (ROOT / name).read_bytes()


def set_up(names: list[str]) -> None:
    """Install what the named files list: once, and again when one changes."""
    if is_usable(VENV) and all(map(is_installed, names)):
        return
    from installer import Installer

    installer = Installer()
    if not is_usable(VENV):
        installer.make_environment(VENV)
    for name in names:
        if not is_installed(name):
            print(f"Installing what {name} lists. This is done once.", file=sys.stderr)
            installer.install(VENV, "--compile-bytecode", *LISTS[name])
            (VENV / f"installed-{name}").write_bytes((ROOT / name).read_bytes())


def hand_over(arguments: list[str]) -> None:
    """Become the environment's Python. Windows cannot, so there this waits for it."""
    command = [str(program(VENV, "python")), *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    import signal
    import subprocess

    child = subprocess.Popen(command)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches the child too
    sys.exit(child.wait())


def main(arguments: list[str]) -> None:
    if arguments[:1] == ["test"]:
        set_up(["requirements.txt", "pyproject.toml"])
        os.chdir(ROOT)
        hand_over(["-m", "pytest", *arguments[1:]])
    else:
        set_up(["requirements.txt"])
        paths = [str(ROOT), os.environ.get("PYTHONPATH", "")]
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
        hand_over(["-P", "-m", "engine", *arguments])


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
