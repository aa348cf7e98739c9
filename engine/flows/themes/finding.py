"""The themes of a corpus: the one way to them, for the page, the command and Python."""

import numpy as np

from lexiscope.engine.analysis.themes.finding import NONE, SAMPLE, Labels, find_partition
from lexiscope.engine.analysis.themes.naming import Namer
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.costs import Cost, costs
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows.categories.models import AUTOMATIC
from lexiscope.engine.flows.themes.arrangement import OTHER, POSSIBLY_NEW, Arrangement
from lexiscope.engine.flows.themes.result import Themes
from lexiscope.engine.flows.themes.vectors import Model, theme_space
from lexiscope.engine.progress import Progress, portion, quiet
from lexiscope.engine.running import Runner, run_here
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.workspace.decisions.themes import Subtheme

SEED = 1
LARGEST_SEED = 2**31 - 1


def find_themes(
    corpus: Corpus,
    model: Model = AUTOMATIC,
    seed: int = SEED,
    run: Runner = run_here,
    showcase: Space | None = None,
) -> Themes:
    """Up to 15 themes with their subthemes. Rows that are like no others are left as Other."""
    if not 0 <= seed <= LARGEST_SEED:
        raise Refusal(f"The seed must be from 0 to {LARGEST_SEED:,}, not {seed:,}.")
    space = theme_space(corpus, model, run, showcase)
    subtheme_of, themes, names = run("Finding themes", named_partition, corpus, space, seed)
    outline = list(map(Subtheme, themes, names))
    return Themes(corpus, space, Arrangement(subtheme_of, outline), (), {"seed": seed}, run)


def _cost(corpus: Corpus, space: Space, seed: int) -> Cost:
    width = space.vectors.nnz / len(space) if space.is_sparse else space.dim
    sampled = min(len(space), SAMPLE)
    seconds = 1 + sampled**2 * (2e-9 + 2e-11 * width) + 1e-4 * sampled + 2e-8 * len(space) * width
    return Cost(seconds, 4e8 + 16 * sampled * width + 1000 * len(space))


@costs(_cost)
def named_partition(
    corpus: Corpus, space: Space, seed: int, progress: Progress = quiet
) -> tuple[Labels, list[str], list[str]]:
    """Each row's subtheme; and each subtheme's theme and own name. An only one has its theme's."""
    found = find_partition(space.vectors, seed, portion(progress, 0, 0.8))
    progress(0.8, "Naming the themes")
    namer = Namer(corpus)
    reserved = [OTHER, POSSIBLY_NEW]
    theme_of_row = np.append(found.theme_of, NONE)[found.subtheme_of]
    theme_names = namer.names(_groups(theme_of_row), reserved)
    names = namer.names(_groups(found.subtheme_of), reserved)
    themes = [theme_names[theme] for theme in found.theme_of]
    for place in np.flatnonzero(np.bincount(found.theme_of)[found.theme_of] == 1):
        names[place] = themes[place]
    return found.subtheme_of, themes, names


def _groups(labels: Labels) -> list[Labels]:
    return [np.flatnonzero(labels == label) for label in range(labels.max() + 1)]
