"""Long documents cut into passages, for the methods that learn from what shares a document."""

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.corpus.arrays import ranges
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.errors import Refusal
from lexiscope.engine.spaces.method import Setting, Settings

PASSAGE = Setting(
    "passage",
    "Passage length",
    "Longer documents are cut into passages of this many words; 0 keeps them whole.",
    int,
    0,
    10**6,
)


def default_passage(corpus: Corpus) -> int:
    """Whole documents, unless they are few and long."""
    few_and_long = len(corpus) < 1000 and len(corpus.tokens) > 1000 * len(corpus)
    return 200 if few_and_long else 0


def passage_offsets(corpus: Corpus, settings: Settings) -> NDArray[np.int64]:
    """Like `corpus.offsets`, for passages. Empty documents have none."""
    lengths = np.diff(corpus.offsets)
    longest = settings["passage"] or max(1, len(corpus.tokens))
    pieces = (lengths + longest - 1) // longest
    place_in_document = ranges(np.zeros_like(pieces), pieces)
    firsts = np.repeat(corpus.offsets[:-1], pieces) + longest * place_in_document
    if len(firsts) < 2:
        raise Refusal(
            "This method compares documents, and the corpus has only one. Use a passage length of "
            f"{min(200, max(1, len(corpus.tokens) // 4))}, or add more documents."
        )
    return np.append(firsts, len(corpus.tokens))
