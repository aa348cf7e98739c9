from functools import partial

import numpy as np
import pytest

from lexiscope.engine.corpus.corpus import from_texts
from lexiscope.engine.costs import Cost, cost_of, costs
from lexiscope.engine.jobs.keys import call_key


def key(function):
    return call_key(function, (), {})


def adder(amount):
    return lambda: amount + 1


def reading_a_global(value):
    return eval("lambda: [word for _ in range(2)]", {"word": value})


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (lambda: 1, lambda: 2),
        (lambda x=1: x, lambda x=2: x),
        (lambda: np.sin(1), lambda: np.cos(1)),
        (adder(1), adder(2)),
        (reading_a_global("a"), reading_a_global("b")),
        (partial(max, 1), partial(min, 1)),
        (partial(max, 1), partial(max, 2)),
        (partial(sorted, key=adder(1)), partial(sorted, key=adder(2))),
        (from_texts(["a"]).__len__, from_texts(["b"]).__len__),
    ],
)
def test_different_functions_never_share_a_key(one, other):
    assert key(one) != key(other)


def test_a_function_made_again_keeps_its_key():
    assert key(adder(1)) == key(adder(1))
    assert key(partial(max, 1)) == key(partial(max, 1))


def test_a_partial_costs_what_its_function_does():
    function = costs(lambda rows, dim=1: Cost(rows * dim))(lambda rows, dim=1: None)
    assert cost_of(partial(function, dim=3), 2) == Cost(6)
    assert cost_of(max, 2) is None
