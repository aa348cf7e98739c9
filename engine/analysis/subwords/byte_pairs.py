"""Byte-pair encoding: start from letters, and keep joining the commonest neighbouring pair."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from lexiscope.engine.progress import Progress, quiet

Pair = tuple[str, str]


@dataclass(frozen=True)
class Merge:
    """`count` is how often the two stood together when they were joined."""

    left: str
    right: str
    count: int


def joined(pieces: list[str], left: str, right: str) -> list[str]:
    """The pieces with each `left` that is followed by `right` made one with it."""
    result: list[str] = []
    for piece in pieces:
        if piece == right and result and result[-1] == left:
            result[-1] = left + right
        else:
            result.append(piece)
    return result


def learn_merges(
    words: Sequence[str], counts: Sequence[int], most: int, progress: Progress = quiet
) -> list[Merge]:
    """Ties go to the first pair in the alphabet. A pair that occurs once is never joined."""
    spellings = [list(word) for word in words]
    totals: Counter[Pair] = Counter()
    holders: defaultdict[Pair, set[int]] = defaultdict(set)
    for row, pieces in enumerate(spellings):
        for pair in pairwise(pieces):
            totals[pair] += counts[row]
            holders[pair].add(row)
    queue = sorted((-total, pair) for pair, total in totals.items())

    merges: list[Merge] = []
    while queue and len(merges) < most:
        negated, best = heapq.heappop(queue)
        if -negated != totals[best]:
            continue  # its count has changed, and it is in the queue again
        if totals[best] < 2:
            break
        progress(len(merges) / most, "Joining pairs")
        merges.append(Merge(*best, totals[best]))
        changes: defaultdict[Pair, int] = defaultdict(int)
        for row in holders.pop(best):
            for pair in pairwise(spellings[row]):
                changes[pair] -= counts[row]
            spellings[row] = joined(spellings[row], *best)
            for pair in pairwise(spellings[row]):
                changes[pair] += counts[row]
                holders[pair].add(row)
        for pair, change in changes.items():
            if change:
                totals[pair] += change
                heapq.heappush(queue, (-totals[pair], pair))
    return merges


def stages(words: Sequence[str], merges: Sequence[Merge]) -> dict[int, list[list[str]]]:
    """The words' pieces at the start, and after each merge that changes them, by its number."""
    spellings = [list(word) for word in words]
    found = {0: spellings}
    present = {pair for pieces in spellings for pair in pairwise(pieces)}
    for number, merge in enumerate(merges, 1):
        if (merge.left, merge.right) in present:
            spellings = [joined(pieces, merge.left, merge.right) for pieces in spellings]
            present = {pair for pieces in spellings for pair in pairwise(pieces)}
            found[number] = spellings
    return found
