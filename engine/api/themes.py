"""`lx.themes`."""

import os
from typing import TYPE_CHECKING, Any

from lexiscope.engine.api import arguments
from lexiscope.engine.api.corpora import Corpus
from lexiscope.engine.api.handles import SpaceHandle, corpus_in, space_in
from lexiscope.engine.api.progress import progress_bar
from lexiscope.engine.errors import Refusal
from lexiscope.engine.running import run_here, running_here

if TYPE_CHECKING:
    from lexiscope.engine.flows.themes.result import Themes

__all__ = ["themes"]


def themes(corpus: Corpus, model: Any = "auto", *, vectors: Any = None, seed: int = 1) -> "Themes":
    """Up to 15 themes with finer subthemes, from no labels. One seed gives one result.

    `model` is what `lx.embed` takes or gives, or "blend", which needs no download. "auto" is the
    installed sentence model for the texts' language, or else "blend". `vectors` are your own, in
    place of a model: an array, a column's name or a file.

    The result's `table` is the sheet plus `theme` and `subtheme`. It has `outline`, `figure`,
    `quotes(theme)` and `rows(theme)`. `rename`, `merge`, `split`, `move`, `add` and `undo` each
    give new themes, and `save` keeps them for another sheet.
    """
    from dataclasses import replace

    from lexiscope.engine.flows.themes.brought import vectors_for
    from lexiscope.engine.flows.themes.finding import find_themes
    from lexiscope.engine.flows.themes.vectors import named_model
    from lexiscope.engine.spaces.documents.brought import brought_space

    source = corpus_in(corpus)
    seed = arguments.whole_number(seed, "seed", 0)
    if vectors is not None and not (isinstance(model, str) and model == "auto"):
        raise Refusal("Give a model or vectors, not both.")
    given = model if vectors is None else vectors
    with progress_bar() as progress:
        run = running_here(progress)
        chosen: Any
        if isinstance(given, SpaceHandle):
            chosen = space_in(given, "model")
        elif not isinstance(given, str | os.PathLike):
            chosen = brought_space(source, given)
        elif vectors is None:
            chosen = named_model(source, given, run, progress)
        else:
            chosen = vectors_for(given, source)
        return replace(find_themes(source, chosen, seed, run), run=run_here)
