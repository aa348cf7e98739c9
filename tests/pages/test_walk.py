"""Every page's tabs and choices, over every kind of space: a result or a refusal, never a crash."""

import itertools
import random
from collections import defaultdict

import pytest

from tests.pages.harness import PAGES, Screen

SPACES = ["sparse", "dense", "imported", "continued", "documents", "brought", "tiny"]
OF_SPACES = ["compare", "train", "inside", "map", "analogies", "evaluate"]
OF_CORPORA = [page for page in PAGES if page not in (*OF_SPACES, "home", "lessons")]
MOST_OPTIONS = 4


def visit(page, start, *choices):
    query = start | {choice.key: choice.value for choice in choices}
    screen = Screen(page, **query)
    assert not screen.crashes, f"{page} at {query}"
    return screen


def few_of_each(choices, draw):
    """A long list of options is sampled. The samples and umap-learn would only take long."""
    by_key = defaultdict(list)
    for choice in choices:
        if choice.key != "umap-learn" and "(sample)" not in choice.value:
            by_key[choice.key].append(choice)
    return [
        choice
        for options in by_key.values()
        for choice in draw.sample(options, min(len(options), MOST_OPTIONS))
    ]


def walk(page, space, start, singles, pairs):
    """Each tab; then in it, up to so many of its choices and of their pairs."""
    draw = random.Random(f"{page} {space}")
    for tab in visit(page, start).tabs() or [None]:
        opened = [tab] if tab else []
        choices = few_of_each(visit(page, start, *opened).choices(), draw)
        both = [pair for pair in itertools.combinations(choices, 2) if pair[0].key != pair[1].key]
        for choice in draw.sample(choices, min(singles, len(choices))):
            visit(page, start, *opened, choice)
        for pair in draw.sample(both, min(pairs, len(both))):
            visit(page, start, *opened, *pair)


@pytest.mark.parametrize("page", OF_SPACES + OF_CORPORA)
@pytest.mark.parametrize("space", ["sparse", "tiny"])
def test_every_tab(addresses, page, space):
    walk(page, space, addresses[space], singles=0, pairs=1)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("page", "space"),
    [*itertools.product(OF_SPACES, SPACES), *itertools.product(OF_CORPORA, ["dense", "tiny"])],
)
def test_choices_singly_and_in_pairs(addresses, page, space):
    walk(page, space, addresses[space], singles=40, pairs=4)
