from functools import partial

import numpy as np
import pytest

from lexiscope.engine.costs import Cost, cost_of, costs
from lexiscope.engine.jobs.job import call_key


def key(function):
    return call_key(function, (), {})


def adder(amount):
    return lambda: amount + 1


def first(*values, key=None):
    return values[0]


def last(*values):
    return values[-1]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (lambda: 1, lambda: 2),
        (lambda x=1: x, lambda x=2: x),
        (lambda: np.sin(1), lambda: np.cos(1)),
        (adder(1), adder(2)),
        (eval("lambda: word", {"word": "a"}), eval("lambda: word", {"word": "b"})),
        (Cost(1).within, Cost(2).within),
        (partial(first, 1), partial(last, 1)),
        (partial(first, 1), partial(first, 2)),
        (partial(first, key=adder(1)), partial(first, key=adder(2))),
    ],
)
def test_different_functions_never_share_a_key(one, other):
    assert key(one) != key(other)


def test_a_function_made_again_keeps_its_key():
    assert key(adder(1)) == key(adder(1))
    assert key(partial(first, 1)) == key(partial(first, 1))


def test_a_partial_costs_what_its_function_does():
    function = costs(lambda rows, dim=1: Cost(rows * dim))(lambda rows, dim=1: None)
    assert cost_of(partial(function, dim=3), 2) == Cost(6)
    assert cost_of(max, 2) is None
