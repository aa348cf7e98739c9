"""uv, fetched if this computer lacks it, and told the index settings that pip has."""

from __future__ import annotations

import ast
import os
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

from layout import PYTHONS, ROOT, UV_HOME, VENV, program

# uv reads none of pip's settings, so each is passed on as the variables that uv does read.
VARIABLES = {
    "index-url": ["UV_INDEX_URL"],
    "extra-index-url": ["UV_EXTRA_INDEX_URL"],
    "find-links": ["UV_FIND_LINKS"],
    "trusted-host": ["UV_INSECURE_HOST"],
    "constraint": ["UV_CONSTRAINT"],
    "cert": ["SSL_CERT_FILE"],
    "client-cert": ["SSL_CLIENT_CERT"],
    "proxy": ["HTTPS_PROXY", "HTTP_PROXY"],
}
# Like pip, take the best version from any index, and trust the system's certificates.
LIKE_PIP = {"UV_INDEX_STRATEGY": "unsafe-best-match", "UV_SYSTEM_CERTS": "1"}
SECTIONS = ("global", "install", ":env:")  # each overrides those before it
HELP = "docs/install.md has other ways to install."


class Installer:
    def __init__(self) -> None:
        self.uv = shutil.which("uv") or _private_uv()
        settings = pip_settings()
        self.variables = {**LIKE_PIP, **uv_variables(settings), **os.environ}
        self.options = ["--only-binary", ":all:"]
        if settings.get("no-index", "").lower() in ("1", "true", "yes", "on"):
            self.options.append("--no-index")

    def make_environment(self, folder: Path, python: str | None = None) -> None:
        """With `python`, or else this one if it is supported, or one that uv finds or fetches."""
        if not python and f"{sys.version_info[0]}.{sys.version_info[1]}" in PYTHONS:
            python = sys.executable
        wanted = python or f">={PYTHONS[0]},<={PYTHONS[-1]}.99"
        _run(
            [self.uv, "venv", "--quiet", "--clear", "--no-project", "--python", wanted, folder],
            f"Lexiscope runs on Python {PYTHONS[0]} to {PYTHONS[-1]}, and uv could neither find "
            f"nor download one. Check the connection, or install Python {PYTHONS[-1]}.",
            self.variables,
        )

    def install(self, folder: Path, *arguments: str) -> None:
        python = program(folder, "python")
        _run(
            [self.uv, "pip", "install", "--quiet", "--python", python, *self.options, *arguments],
            "The libraries could not be installed. Check the connection, and run this again.",
            self.variables,
        )


def pip_settings() -> dict[str, str]:
    """What `pip install` would use, from its files and variables. Any pip at hand can say."""
    for python in (program(VENV, "python"), program(UV_HOME, "python"), Path(sys.executable)):
        if python.exists():
            command = [str(python), "-m", "pip", "config", "list"]
            listed = subprocess.run(command, capture_output=True, text=True)
            if listed.returncode == 0:
                return parse_settings(listed.stdout)
    return {}


def parse_settings(listing: str) -> dict[str, str]:
    """From lines such as `global.index-url='https://example.org/simple'`."""
    settings = {}
    for section in SECTIONS:
        for line in listing.splitlines():
            if line.startswith(f"{section}."):
                name, _, value = line[len(section) + 1 :].partition("=")
                settings[name] = ast.literal_eval(value)
    return settings


def uv_variables(settings: dict[str, str]) -> dict[str, str]:
    variables = {}
    for name, targets in VARIABLES.items():
        value = settings.get(name, "").strip()
        if name in ("extra-index-url", "find-links"):
            places = [place for place in value.split() if _is_there(place)]
            value = ("," if name == "find-links" else " ").join(places)
        elif name in ("trusted-host", "constraint"):
            value = " ".join(value.split())
        if value:
            variables.update(dict.fromkeys(targets, value))
    return variables


def _is_there(place: str) -> bool:
    """pip passes over a folder that is missing, where uv would stop."""
    if place.startswith("file:"):
        return Path(url2pathname(urlparse(place).path)).exists()
    return "://" in place or Path(place).exists()


def _private_uv() -> str:
    uv = program(UV_HOME, "uv")
    if not uv.exists():
        print("Fetching uv, which supplies Python and the libraries.", file=sys.stderr)
        _run(
            [sys.executable, "-m", "venv", "--clear", UV_HOME],
            "This Python cannot make environments. Install uv, or Debian's python3-venv.",
        )
        pip = [program(UV_HOME, "python"), "-m", "pip", "--disable-pip-version-check"]
        _run(
            [*pip, "install", "--quiet", "--only-binary", ":all:", "uv"],
            "uv could not be fetched. Check the connection, and run this again.",
        )
    return str(uv)


def _run(command: list[str | Path], failure: str, variables: dict[str, str] | None = None) -> None:
    """All that it prints goes to stderr, since a command's own output may be piped."""
    ended = subprocess.run(list(map(str, command)), cwd=ROOT, env=variables, stdout=sys.stderr)
    if ended.returncode != 0:
        sys.exit(f"{failure} {HELP}")
