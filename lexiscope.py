"""Lexiscope in Python: `import lexiscope as lx`. docs/python.md lists what it offers.

This file makes its folder the package, so that `engine/` and `pages/` are `lexiscope.engine` and
`lexiscope.pages` both in a checkout and installed, and no other name is claimed.
"""

import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from lexiscope.engine.api import *  # noqa: F403

if not (3, 11) <= sys.version_info[:2] <= (3, 13):
    raise ImportError(
        f"Lexiscope needs Python 3.11, 3.12 or 3.13, and this is {sys.version.split()[0]}."
    )

__version__ = "0.2.0"
__path__ = [str(Path(__file__).resolve().parent)]


def __getattr__(name: str) -> Any:
    """The API is imported on first use, so that commands and workers do not wait for it."""
    if name == "__all__":
        return __dir__()
    if name.startswith("_") or name in ("engine", "pages") or name not in __dir__():
        raise AttributeError(f"module 'lexiscope' has no attribute '{name}'")
    return getattr(import_module("lexiscope.engine.api"), name)


def __dir__() -> list[str]:
    names = vars(import_module("lexiscope.engine.api"))
    return [
        name
        for name, value in names.items()
        if not name.startswith("_") and not isinstance(value, ModuleType)
    ]
