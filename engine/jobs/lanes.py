"""Jobs wait in three lanes, each with slots of its own, so that large work never holds up small."""

from enum import Enum

from lexiscope.engine.costs import Cost

LARGEST_SMALL_JOB = Cost(seconds=10, bytes=500e6)
LARGE_SLOTS = 1
SMALL_SLOTS = 2


class Lane(Enum):
    TRAINING = "training"
    LARGE = "large"
    SMALL = "small"


def lane_for(cost: Cost | None, long: bool) -> Lane:
    if long:
        return Lane.TRAINING
    if cost is None or cost.within(LARGEST_SMALL_JOB):
        return Lane.SMALL
    return Lane.LARGE
