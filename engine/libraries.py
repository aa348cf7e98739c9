"""Libraries that requirements.txt leaves out on the platforms for which they have no wheel."""

from importlib.util import find_spec

from lexiscope.engine.errors import Refusal


def has_library(module: str) -> bool:
    return find_spec(module) is not None


def require_library(module: str, feature: str) -> None:
    """Refuse `feature` before any of its work, if this computer lacks the library for it."""
    if not has_library(module):
        raise Refusal(
            f"{feature} needs the library {module}, which is not installed: it has no ready-made "
            "build for some kinds of computer. Choose another method, or see docs/install.md."
        )
