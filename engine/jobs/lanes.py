"""Jobs wait in lanes, each with slots of its own, so that large work never holds up small."""

from enum import Enum

from lexiscope.engine.costs import Cost

LARGEST_SMALL_JOB = Cost(seconds=10, bytes=500e6)
USUAL_TRAINING_SECONDS = 60
LARGE_SLOTS = 1
SMALL_SLOTS = 2


class Lane(Enum):
    TRAINING = "training"
    LONG_TRAINING = "long training"
    LARGE = "large"
    SMALL = "small"


def lane_for(cost: Cost | None, long: bool) -> Lane:
    if long and cost is not None and cost.seconds > USUAL_TRAINING_SECONDS:
        return Lane.LONG_TRAINING
    if long:
        return Lane.TRAINING
    if cost is None or cost.within(LARGEST_SMALL_JOB):
        return Lane.SMALL
    return Lane.LARGE
