"""Where compiled threads wait for each other, asleep and without the interpreter's lock.

Thread 0 leads. Every other thread has two of Python's own locks, which any thread may release:
one says that it has arrived, and the other lets it go on.
"""

from typing import TypeAlias

import numpy as np
from numba import njit, types
from numpy.typing import NDArray

from lexiscope.engine.compiling import compiled

Locks: TypeAlias = NDArray[np.intp]

ARRIVED = 0
GO_ON = 1
WAIT = 1

_allocate = types.ExternalFunction("PyThread_allocate_lock", types.intp())
_acquire = types.ExternalFunction("PyThread_acquire_lock", types.intc(types.intp, types.intc))
_release = types.ExternalFunction("PyThread_release_lock", types.void(types.intp))
_free = types.ExternalFunction("PyThread_free_lock", types.void(types.intp))


@compiled()
def allocate(locks: Locks) -> None:
    """Fill a table of threads by two with locks that are held."""
    for thread in range(1, len(locks)):
        for kind in range(2):
            locks[thread, kind] = _allocate()
            _acquire(locks[thread, kind], WAIT)


@compiled()
def free(locks: Locks) -> None:
    for thread in range(1, len(locks)):
        for kind in range(2):
            _release(locks[thread, kind])
            _free(locks[thread, kind])


@njit
def arrive(locks: Locks, thread: int) -> None:
    """The leader returns once every thread has arrived."""
    if thread > 0:
        _release(locks[thread, ARRIVED])
    else:
        for other in range(1, len(locks)):
            _acquire(locks[other, ARRIVED], WAIT)


@njit
def go_on(locks: Locks, thread: int) -> None:
    """The others return once the leader has called this."""
    if thread > 0:
        _acquire(locks[thread, GO_ON], WAIT)
    else:
        for other in range(1, len(locks)):
            _release(locks[other, GO_ON])
