"""Every page's tabs and choices, over every kind of space: a result or a refusal, never a crash."""

import itertools
import random

import pytest

from tests.pages.harness import PAGES, Screen

SPACES = ["sparse", "dense", "imported", "continued", "documents", "brought", "tiny", "showcase"]
WALKED = [page for page in PAGES if page not in ("home", "lessons")]


def visit(page, start, *choices):
    query = start | {choice.key: choice.value for choice in choices}
    screen = Screen(page, **query)
    assert not screen.crashes, f"{page} at {query}"
    return screen


def walk(page, start, singles, pairs):
    """Each tab; then in it, up to so many of its choices and of their pairs."""
    draw = random.Random(page)
    for tab in visit(page, start).tabs() or [None]:
        opened = [tab] if tab else []
        choices = visit(page, start, *opened).choices()
        both = [pair for pair in itertools.combinations(choices, 2) if pair[0].key != pair[1].key]
        for choice in draw.sample(choices, min(singles, len(choices))):
            visit(page, start, *opened, choice)
        for pair in draw.sample(both, min(pairs, len(both))):
            visit(page, start, *opened, *pair)


@pytest.mark.parametrize("page", WALKED)
@pytest.mark.parametrize("space", ["sparse", "tiny"])
def test_every_tab(addresses, page, space):
    walk(page, addresses[space], singles=0, pairs=1)


@pytest.mark.slow
@pytest.mark.parametrize("page", WALKED)
@pytest.mark.parametrize("space", SPACES)
def test_every_choice_and_some_pairs(addresses, page, space):
    walk(page, addresses[space], singles=1000, pairs=6)
