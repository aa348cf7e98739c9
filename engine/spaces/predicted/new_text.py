"""What new text brings to a trained model: more words, and new uses of the old ones."""

from collections import Counter
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.spaces.space import Space

LISTED = 12  # words in the account of what moved


def joint_vocabulary(
    model: Space, text: Corpus, min_count: int
) -> tuple[Corpus, NDArray[np.int64]]:
    """The text renumbered for the model's words and its own, and each one's count in the text."""
    in_text = dict(zip(text.words, text.counts.tolist(), strict=True))
    totals = Counter(dict(zip(model.labels, np.asarray(model.counts).tolist(), strict=True)))
    totals.update({word: n for word, n in in_text.items() if n >= min_count or word in totals})
    kept = [word for word, _ in totals.most_common()]
    words = kept + [word for word in text.words if word not in totals]
    index = {word: row for row, word in enumerate(words)}
    tokens = np.array([index[word] for word in text.words], np.int32)[text.tokens]
    counts = np.array([totals.get(word) or in_text[word] for word in words])
    seen = np.array([in_text.get(word, 0) for word in kept])
    return replace(text, words=words, counts=counts, tokens=tokens), seen


def what_moved(
    before: Space, after: Space, old_rows: NDArray[np.intp], seen: NDArray[np.int64]
) -> dict[str, Any]:
    """The old words that turned furthest and the commonest new words, with their neighbours."""
    cosines = np.einsum("ij,ij->i", before.unit, after.unit[old_rows])
    moved = []
    for row in np.argsort(cosines)[:LISTED]:
        if seen[old_rows[row]]:
            neighbours = _nearest(before, row), _nearest(after, old_rows[row])
            moved.append([before.labels[row], float(cosines[row]), *neighbours])
    new = np.setdiff1d(np.arange(len(after)), old_rows)
    added = [[after.labels[row], int(seen[row]), _nearest(after, row)] for row in new[:LISTED]]
    met = int(np.count_nonzero(seen[old_rows]))
    return {"moved": moved, "added": added, "new": len(new), "met": met}


def _nearest(space: Space, row: int) -> str:
    order = np.argsort(-(space.unit @ space.unit[row]))[:5]
    return ", ".join(space.labels[other] for other in order[order != row][:4])
