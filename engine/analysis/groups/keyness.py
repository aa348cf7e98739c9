"""How much more one group uses a word than another does, and whether that is beyond chance.

G² (Dunning 1993) treats every word as a separate draw, so one text's burst looks like strong
evidence. It only ranks here. The test takes texts as its units (Lijffijt et al. 2016).
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse, special

FALSE_DISCOVERIES = 0.05
LEAST_COUNT = 5  # a rarer word could never pass, so it is not tested
SLIGHT = 3.84  # the G² that chance exceeds one time in twenty
ABSENT = 0.5  # the count of an absent word, in a ratio

Numbers = NDArray[np.float64]


@dataclass(frozen=True)
class Usage:
    """Each word in one group of `texts` texts and `size` words.

    `variance` is that of the word's rate, from how the texts differ; `scatter` is the texts'
    squared errors, each over its length. `freedom` is lower when a few texts hold most words.
    """

    counts: Numbers
    spread: NDArray[np.int64]
    variance: Numbers
    scatter: Numbers
    size: float
    texts: int
    freedom: float

    def of(self, words: NDArray[np.bool_]) -> "Usage":
        """The same for some of the words."""
        arrays = ("counts", "spread", "variance", "scatter")
        return replace(self, **{name: getattr(self, name)[words] for name in arrays})


def g_squared(count: Any, other_count: Any, size: Any, other_size: float) -> Numbers:
    """Over the whole 2 x 2 table: this word and all other words, in each group."""
    rate = (count + other_count) / (size + other_size)
    total = np.zeros(np.shape(rate))
    for observed, words in ((count, size), (other_count, other_size)):
        total += special.rel_entr(observed, words * rate)
        total += special.rel_entr(words - observed, words * (1 - rate))
    return np.maximum(2 * total, 0)


def log_ratio(count: Any, other_count: Any, size: float, other_size: float) -> Numbers:
    """Hardie's: each 1 is a doubling of the rate."""
    rate = np.maximum(count, ABSENT) / size
    other_rate = np.maximum(other_count, ABSENT) / other_size
    ratios: Numbers = np.log2(rate / other_rate)
    return ratios


def usage(counts: Any, lengths: NDArray[np.number]) -> Usage:
    """`counts` is sparse, with a row for each text and a column for each word. No text is empty."""
    sizes = lengths.astype(np.float64)
    size = sizes.sum()
    by_word = sparse.csr_array(counts, dtype=np.float64).T
    squares = type(by_word)((by_word.data**2, by_word.indices, by_word.indptr), by_word.shape)
    # A long text pulls the rate towards its own, which hides its error; this undoes that (HC2).
    weights = size / np.maximum(size - sizes, 1)
    totals = by_word @ np.ones(len(sizes))
    rates = totals / size
    errors = squares @ weights - 2 * rates * (by_word @ (weights * sizes))
    errors += rates**2 * (weights * sizes**2).sum()
    return Usage(
        counts=totals,
        spread=np.bincount(by_word.indices, minlength=len(totals)),
        variance=np.maximum(errors, 0) / size**2,
        scatter=np.maximum(squares @ (1 / sizes) - totals * rates, 0),
        size=float(size),
        texts=len(sizes),
        freedom=max(float(size**2 / (sizes**2).sum()) - 1, 1),
    )


def p_values(one: Usage, other: Usage) -> Numbers:
    """The largest p of three tests, since each has a case that fools it.

    Welch's t is fooled when a small group happens to lack a word, Student's t by a burst in a small
    group, and both by texts that are too alike, which G² is not.
    """
    if min(one.texts, other.texts) < 2:
        return np.ones(len(one.counts))
    difference = np.abs(one.counts / one.size - other.counts / other.size)
    tiny = 1e-60  # keeps 0 / 0 away where no text differs from the next

    first = one.variance + tiny
    second = other.variance + tiny
    freedom = (first + second) ** 2 / (first**2 / one.freedom + second**2 / other.freedom)
    welch = 2 * special.stdtr(freedom, -difference / np.sqrt(first + second))

    pooled_freedom = one.texts + other.texts - 2
    pooled = (one.scatter + other.scatter) / pooled_freedom * (1 / one.size + 1 / other.size)
    student = 2 * special.stdtr(pooled_freedom, -difference / np.sqrt(pooled + tiny))

    by_words = special.chdtrc(1, g_squared(one.counts, other.counts, one.size, other.size))
    largest: Numbers = np.max([welch, student, by_words], axis=0)
    return largest


def rests_on_one_part(counts: Numbers, sizes: Numbers, other: Usage) -> NDArray[np.bool_]:
    """The words whose lead over the `other` group is gone once some one part is left out.

    `counts` has a row for each part of a group, and `sizes` their lengths.
    """
    if len(sizes) < 2:
        return np.zeros(counts.shape[1], bool)
    other_rates = other.counts / other.size
    leads = counts.sum(axis=0) / sizes.sum() > other_rates
    rest = counts.sum(axis=0) - counts
    rest_sizes = (sizes.sum() - sizes)[:, None]
    still_leads = rest / rest_sizes > other_rates
    still_leads &= g_squared(rest, other.counts, rest_sizes, other.size) > SLIGHT
    fragile: NDArray[np.bool_] = leads & ~still_leads.all(axis=0)
    return fragile


def beyond_chance(p: Numbers) -> NDArray[np.bool_]:
    """Benjamini and Hochberg's rule: of the words that pass, at most 5% are expected to be luck."""
    from scipy.stats import false_discovery_control

    if not len(p):
        return np.zeros(0, bool)
    return np.atleast_1d(false_discovery_control(p)) <= FALSE_DISCOVERIES
