"""The name under which a call's result is cached. It covers every input, the code included."""

import inspect
import marshal
from collections.abc import Callable
from functools import cache, partial
from types import CodeType
from typing import Any

from lexiscope.engine.fingerprint import fingerprint
from lexiscope.engine.paths import ROOT

STABLE_MARSHAL = 2  # later versions depend on reference counts


def call_key(function: Callable[..., Any], args: Any, kwargs: Any) -> str:
    return fingerprint(_source_stamp(), _identity(function), args, kwargs)


@cache
def _source_stamp() -> str:
    """Changes with the source, so that an upgrade never meets an older version's results."""
    paths = sorted([*ROOT.glob("engine/**/*.py"), *ROOT.glob("pages/**/*.py")])
    return fingerprint([path.read_bytes() for path in paths])


def _identity(value: Any) -> Any:
    """What tells a function from every other. Anything else stands for itself."""
    if isinstance(value, partial):
        keywords = {name: _identity(item) for name, item in value.keywords.items()}
        return [_identity(value.func), [_identity(item) for item in value.args], keywords]
    if inspect.ismethod(value):
        return [_identity(value.__func__), _identity(value.__self__)]
    if inspect.ismodule(value):
        return value.__name__
    if inspect.isfunction(value) and "<" in value.__qualname__:
        return _unnamed_identity(value)
    if callable(value) and hasattr(value, "__qualname__"):
        return [value.__module__, value.__qualname__]
    return value


def _unnamed_identity(function: Any) -> list[Any]:
    """A lambda or an inner function is its code, and the values that it takes from outside."""
    used = _names_in(function.__code__) & function.__globals__.keys()
    named = {name: function.__globals__[name] for name in used}
    named |= inspect.getclosurevars(function).nonlocals
    named |= function.__kwdefaults__ or {}
    return [
        marshal.dumps(function.__code__, STABLE_MARSHAL),
        [_identity(default) for default in function.__defaults__ or ()],
        {name: _identity(value) for name, value in named.items() if value is not function},
    ]


def _names_in(code: CodeType) -> set[str]:
    inner = [_names_in(item) for item in code.co_consts if isinstance(item, CodeType)]
    return set(code.co_names).union(*inner)
