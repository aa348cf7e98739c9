"""The baseline: IF a text has this word THEN it is that category. The surest rule fires."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from lexiscope.engine.spaces.counted.weighting import binary

Ids = NDArray[np.intp]


@dataclass(frozen=True)
class Rules:
    """Rule `i`: word `words[i]` means `categories[i]`, as in `right[i]` of `seen[i]` examples.

    The last rule has no word. It is the ELSE, and gives the commonest category.
    """

    words: Ids
    categories: Ids
    right: Ids
    seen: Ids

    def fired(self, counts: sparse.csr_array) -> Ids:
        """The first rule that applies to each document."""
        last = len(self.words)
        priority = np.zeros(counts.shape[1])
        priority[self.words] = last - np.arange(last)
        held = sparse.csr_array(
            (priority[counts.indices], counts.indices, counts.indptr), counts.shape
        )
        return last - held.max(axis=1).toarray().astype(np.intp)


def learn_rules(counts: sparse.csr_array, labels: Ids) -> Rules:
    """From documents x words. A rule must be right more often than not, and the ELSE is last."""
    ones = np.ones(len(labels), np.float32)
    membership = sparse.csr_array((ones, (np.arange(len(labels)), labels)))
    by_word = (binary(counts).T @ membership).tocsr()
    right = by_word.max(axis=1).toarray()
    seen = by_word.sum(axis=1)
    words = np.argsort(-right / (seen + 1), kind="stable")
    words = words[2 * right[words] > seen[words]]
    commonest = by_word[words].argmax(axis=1) if len(words) else words
    sizes = np.bincount(labels)
    return Rules(
        words,
        np.append(commonest, sizes.argmax()),
        np.append(right[words], sizes.max()).astype(np.intp),
        np.append(seen[words], len(labels)).astype(np.intp),
    )
