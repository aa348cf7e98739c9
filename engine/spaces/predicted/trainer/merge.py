"""Combining what several threads did to their copies of a row.

Adding the changes overshoots where they agree, and averaging them wastes what each learnt alone.
So their sum is scaled by Σ|change|² / |Σ change|², which is 1 for unrelated changes and 1/n for n
equal ones, much as in Adasum (Maleki et al. 2021). Changes agree above all along one axis, the
direction that the other layer's rows share. That part is scaled on its own, and so does not hold
back the rest.
"""

import numpy as np
from numba import njit

from lexiscope.engine.spaces.predicted.trainer.lanes import (
    WIDE,
    load_wide,
    prefetch,
    store,
    total,
    zero_wide,
)
from lexiscope.engine.spaces.predicted.trainer.layer import AHEAD, BLOCK, Layer, lowest
from lexiscope.engine.spaces.predicted.trainer.products import Floats, inlined

BOLDNESS = 2.0  # off the axis; a step of up to twice the ideal one cannot make matters worse
AXIS_ROWS = 128
TINY = 1e-30


@njit(error_model="numpy")
def find_axis(layer: Layer, other: Layer) -> None:
    """The direction of the other layer's mean, from rows 0, 1, 4, 9…: mostly the busy ones."""
    axis = layer.axis
    axis[:] = 0
    for root in range(AXIS_ROWS):
        if root * root < other.where.shape[1]:
            for column in range(len(axis)):
                axis[column] += other.weights[root * root, column]
    square = TINY
    for column in range(len(axis)):
        square += axis[column] ** 2
    for column in range(len(axis)):
        axis[column] /= np.sqrt(square)


@inlined
def add_change(
    weights: Floats, row: int, copy: int, axis: Floats, sums: Floats
) -> tuple[float, float]:
    """Add what was done to a copy to the row's sum; its squared length on the axis, and off it."""
    width = weights.shape[1]
    place = row % BLOCK * width
    square = zero_wide()
    product = zero_wide()
    for column in range(0, width, WIDE):
        prefetch(weights, (copy + AHEAD) * width + column)
        old = load_wide(weights, row * width + column)
        change = load_wide(weights, copy * width + column) - old
        square += change * change
        product += change * load_wide(axis, column)
        store(sums, place + column, load_wide(sums, place + column) + change)
    on_axis = total(product) ** 2
    return on_axis, abs(total(square) - on_axis)


@inlined
def apply_sum(
    weights: Floats, row: int, axis: Floats, sums: Floats, on_axis: float, off_axis: float
) -> None:
    """Move the row by its sum of changes, whose squared lengths add up as given."""
    width = weights.shape[1]
    place = row % BLOCK * width
    square = zero_wide()
    product = zero_wide()
    for column in range(0, width, WIDE):
        change = load_wide(sums, place + column)
        square += change * change
        product += change * load_wide(axis, column)
    along = total(product)
    scale_on = min(1.0, on_axis / (along**2 + TINY))
    scale_off = min(1.0, BOLDNESS * off_axis / (abs(total(square) - along**2) + TINY))
    for column in range(0, width, WIDE):
        change = scale_off * load_wide(sums, place + column)
        change += (scale_on - scale_off) * along * load_wide(axis, column)
        store(weights, row * width + column, load_wide(weights, row * width + column) + change)
        store(sums, place + column, zero_wide())


@njit(error_model="numpy")
def merge(layer: Layer, thread: int, sums: Floats) -> None:
    """Merge a run of blocks with this thread's part of the copies. `sums` is a block of zeros."""
    weights = layer.weights
    width = weights.shape[1]
    axis = layer.axis
    threads, blocks = layer.copied.shape
    on_axis = np.zeros(BLOCK, np.float32)
    off_axis = np.zeros(BLOCK, np.float32)
    firsts = layer.firsts[0]  # the first thread's copies stand for everyone's
    for block in range(blocks):
        if (firsts[block] - firsts[0]) * threads // (firsts[-1] - firsts[0] + 1) != thread:
            continue
        shared = np.uint64(0)
        soon = np.uint64(0)
        for other in range(threads):
            shared |= layer.copied[other, block]
            soon |= layer.copied[other, min(block + 1, blocks - 1)]
        for other in range(threads):
            marks = layer.copied[other, block]
            copy = layer.firsts[other, block]
            while marks:
                if soon:
                    later, soon = lowest(soon)
                    for column in range(0, width, WIDE):
                        prefetch(weights, (BLOCK * (block + 1) + later) * width + column)
                place, marks = lowest(marks)
                on, off = add_change(weights, BLOCK * block + place, copy, axis, sums)
                on_axis[place] += on
                off_axis[place] += off
                copy += 1
        while shared:
            place, shared = lowest(shared)
            apply_sum(weights, BLOCK * block + place, axis, sums, on_axis[place], off_axis[place])
            on_axis[place] = 0
            off_axis[place] = 0
