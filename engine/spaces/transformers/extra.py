"""The optional extra that runs any pretrained model, and the line that installs it."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Lock
from typing import Any

import cachetools

from lexiscope.engine.errors import Refusal
from lexiscope.engine.libraries import has_library
from lexiscope.engine.spaces.transformers.model_folders import ModelFolder

LIBRARIES = ("sentence_transformers", "transformers", "torch")
REQUIREMENTS = ("sentence-transformers>=6.3", "transformers>=5.27")  # as in pyproject.toml
KEPT_BYTES = 700_000_000  # of weights in one process, which a visitor's job has room for


def has_extra() -> bool:
    return all(map(has_library, LIBRARIES))


def install_line() -> str:
    """A command that adds the extra to the environment that is running, from any folder."""
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    wanted = " ".join(f'"{requirement}"' for requirement in REQUIREMENTS)
    if has_library("pip"):
        return f"{python} -m pip install {wanted}"
    return f"uv pip install --python {python} {wanted}"


def require_extra(model: str) -> None:
    if not has_extra():
        raise Refusal(
            f"{model} needs the optional transformers extra. Stop Lexiscope, and add it with: "
            f"{install_line()}"
        )


def best_device() -> str:
    """A GPU if there is one."""
    from sentence_transformers.util import get_device_name

    return str(get_device_name())


@dataclass(frozen=True)
class _Loaded:
    model: Any
    size: int


_LOADED: cachetools.LRUCache[Any, _Loaded] = cachetools.LRUCache(KEPT_BYTES, lambda one: one.size)
_LOADING = Lock()


def kept_loaded(load: Callable[[ModelFolder], Any], folder: ModelFolder) -> Any:
    """What `load` makes of a folder, once. The least recently used models make room first."""
    require_extra(folder.title)
    # PyTorch's idle threads would otherwise spin, and take the cores from the app and its jobs.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    key = (load, folder.checksum)
    size = min(folder.weight_bytes, KEPT_BYTES)
    with _LOADING:
        if key not in _LOADED:
            while _LOADED.currsize + size > KEPT_BYTES:
                _LOADED.popitem()
            with _explained(folder):
                _LOADED[key] = _Loaded(load(folder), size)
        return _LOADED[key].model


@contextmanager
def _explained(folder: ModelFolder) -> Iterator[None]:
    from transformers.utils import logging

    logging.disable_progress_bar()
    try:
        yield
    except (Refusal, MemoryError):
        raise
    except Exception as problem:  # the libraries have no error type of their own
        cause = str(problem).partition("\n")[0][:200]
        raise Refusal(
            f"{folder.title} could not be loaded ({cause}). Its files may be damaged, or it may "
            "be another kind of model. Download it again, or choose another."
        ) from problem
