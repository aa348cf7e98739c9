"""Numba's `njit`, with the machine code kept in a folder of Lexiscope's own."""

import threading
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numba
import platformdirs

from lexiscope.engine.paths import ROOT

_CHOOSING_FOLDER = threading.Lock()


def compiled(**options: Any) -> Callable[[Callable[..., Any]], Any]:
    """Like `njit(cache=True, **options)`.

    Numba has one setting for the cache's folder, which it reads when a function is decorated. So
    it is ours for that moment only, and other packages' caches stay where they were.
    """

    def decorate(function: Callable[..., Any]) -> Any:
        with _CHOOSING_FOLDER:
            users_choice = numba.config.CACHE_DIR
            numba.config.CACHE_DIR = str(_cache_folder(users_choice))
            try:
                return numba.njit(cache=True, **options)(function)
            finally:
                numba.config.CACHE_DIR = users_choice

    return decorate


@cache
def _cache_folder(users_choice: str) -> Path:
    """Numba renews a function when its own file changes, but not when one that it calls into does.

    So the folder's name follows the trainer's files, which call into each other.
    """
    trainer = sorted(ROOT.glob("engine/spaces/predicted/trainer/*.py"))
    stamp = zlib.crc32(b"".join(path.read_bytes() for path in trainer))
    parent = users_choice or platformdirs.user_cache_dir("lexiscope", False, opinion=False)
    return Path(parent) / f"compiled-{stamp:x}"
