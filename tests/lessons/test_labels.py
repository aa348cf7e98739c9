"""Labels keep off the lines of their figures."""

import numpy as np
import pytest

from lexiscope.engine.figures.labelled import label_annotations
from lexiscope.engine.figures.plane import vector_arrows


def test_a_label_gives_way_to_a_line():
    point = np.array([[100.0, 100.0]])
    view = (np.zeros(2), np.full(2, 200.0), 1)
    upright = np.array([[100.0, 0.0], [100.0, 200.0]])
    (alone,) = label_annotations(point, ["word"], *view)
    (beside,) = label_annotations(point, ["word"], *view, lines=[upright])
    assert alone["ax"] == 0 and alone["ay"] < 0
    assert beside["ax"] > 0 and beside["ay"] == 0


@pytest.mark.parametrize("b", [(5, 5), (7, 10)])
def test_the_nearer_vector_is_named_away_from_the_way_to_the_other(b):
    near, far = vector_arrows(np.array([1.0, 2.0]), np.array(b, float), False).layout.annotations
    assert (near.text, far.text) == ("a = [1, 2]", f"b = [{b[0]}, {b[1]}]")
    assert near.ax < 0


def test_both_of_any_two_vectors_are_named():
    for a, b in np.random.default_rng(0).integers(-9, 10, (20, 2, 2)).astype(float):
        assert len(vector_arrows(a, b, False).layout.annotations) == 2
