"""Compile the Numba code once after an install, behind everything that users ask for."""

from pkgutil import resolve_name

COMPILERS = (
    "lexiscope.engine.spaces.predicted.word2vec:warm_up",
    "lexiscope.engine.analysis.projection:warm_up",
    "lexiscope.engine.analysis.categories.svm:warm_up",
    "lexiscope.engine.spaces.factorised.sparse_product:warm_up",
)


def compile_everything() -> None:
    for name in COMPILERS:
        resolve_name(name)()
