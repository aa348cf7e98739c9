"""Where a checkout keeps its environments, and the Pythons that they may have."""

import os
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
UV_HOME = ROOT / ".uv"  # only on a computer that has no uv of its own
PYTHONS = ("3.11", "3.12", "3.13")


def program(environment: Path, name: str) -> Path:
    if os.name == "nt":
        return environment / "Scripts" / f"{name}.exe"
    return environment / "bin" / name
