"""Each hit as it stands in the source, with the text on its left and right."""

from dataclasses import dataclass
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexiscope.engine.analysis.groups.concordance import BREAK, marked
from lexiscope.engine.corpus.arrays import (
    bytes_of,
    cut,
    ranges,
    starts,
    strings,
    to_arrow,
    to_numpy,
)
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.corpus.encode import encode
from lexiscope.engine.corpus.markup import all_without_tags
from lexiscope.engine.costs import Cost, costs

PIECE = 1_000  # bytes
CONTEXT = 12  # runs of text between spaces, on each side
LONGEST_CONTEXT = 120  # characters

Line = tuple[str, str, str]
Numbers = NDArray[np.int64]


@dataclass(frozen=True)
class Pieces:
    """Source text in short pieces, with each one's document and the position of its first token."""

    texts: pa.Table
    documents: Numbers
    first_tokens: Numbers


def pieces_of(corpus: Corpus, documents: NDArray[np.integer]) -> Pieces:
    """`documents` are different, and in order."""
    texts = strings(corpus.texts.take(to_arrow(documents)))
    if corpus.tokeniser.drops_markup:
        texts = all_without_tags(texts)  # before it is cut, since a tag may hold spaces
    data, bounds = bytes_of(texts)
    cuts = []
    for text in np.flatnonzero(np.diff(bounds) > PIECE).tolist():
        at, end = bounds[text : text + 2].tolist()
        while (gap := BREAK.search(data, min(at + PIECE, end), end)) and gap.end() < end:
            at = gap.end()
            cuts.append(at)
    following = np.searchsorted(bounds, cuts)
    pieces = cut(data, np.insert(bounds, following, cuts))
    counts = 1 + np.bincount(following - 1, minlength=len(documents))
    first_tokens = _first_tokens(corpus, pieces, corpus.offsets[documents], counts)
    return Pieces(pa.table({"text": pieces}), np.repeat(documents, counts), first_tokens)


def _cutting_cost(corpus: Corpus) -> Cost:
    return Cost(1.5e-7 * len(corpus.tokens), 30 * len(corpus.tokens))


@costs(_cutting_cost)
def all_pieces(corpus: Corpus) -> Pieces:
    return pieces_of(corpus, np.arange(len(corpus)))


def lines_at(corpus: Corpus, pieces: Pieces, places: Numbers, length: int) -> list[Line]:
    """The hits of `length` tokens that start at these positions, which the pieces hold."""
    held = np.searchsorted(pieces.first_tokens, places, "right") - 1
    last_held = np.searchsorted(pieces.first_tokens, places + length - 1, "right") - 1
    around = ranges(held - 1, last_held - held + 3)
    needed = np.unique(around.clip(0, len(pieces.documents) - 1))
    split = pc.ascii_split_whitespace(strings(pieces.texts["text"].take(to_arrow(needed))))
    chunks = split.values
    counts = np.diff(to_numpy(split.offsets))
    first_tokens = _first_tokens(corpus, chunks, pieces.first_tokens[needed], counts)
    documents = np.repeat(pieces.documents[needed], counts)

    first = np.searchsorted(first_tokens, places, "right") - 1
    end = np.searchsorted(first_tokens, places + length - 1, "right")
    low = np.maximum(first - CONTEXT, np.searchsorted(documents, documents[first]))
    high = np.minimum(end + CONTEXT, np.searchsorted(documents, documents[first], "right"))
    tokeniser = corpus.tokeniser

    @cache
    def parted(middle: str, skipped: int) -> Line:
        """The hit, and what touches it: punctuation, or words where no space parts them."""
        text = tokeniser.visible(middle)
        spans = [span for span, words in marked(text, tokeniser) for _ in words]
        spans = spans[skipped : skipped + length] or [(0, len(text))]
        start = spans[0][0]
        stop = spans[-1][1]
        return text[:start][-LONGEST_CONTEXT:], text[start:stop], text[stop:][:LONGEST_CONTEXT]

    lines = []
    for left, middle, right, skipped in zip(
        _joined(chunks, low, first),
        _joined(chunks, first, end),
        _joined(chunks, end, high),
        (places - first_tokens[first]).tolist(),
        strict=True,
    ):
        before, hit, after = parted(middle, skipped)
        left = f"{tokeniser.visible(left[-LONGEST_CONTEXT:])} {before}"[-LONGEST_CONTEXT:]
        right = f"{after} {tokeniser.visible(right[:LONGEST_CONTEXT])}"[:LONGEST_CONTEXT]
        lines.append((left.lstrip(), hit, right.rstrip()))
    return lines


def _first_tokens(corpus: Corpus, parts: pa.Array, origins: Numbers, counts: Numbers) -> Numbers:
    """Where each part's tokens start. Text `i` has `counts[i]` parts, from `origins[i]` on."""
    offsets = encode(parts, corpus.tokeniser)[2]
    return offsets[:-1] + np.repeat(origins - offsets[starts(counts)[:-1]], counts)


def _joined(chunks: pa.Array, first: Numbers, end: Numbers) -> list[str]:
    taken = chunks.take(to_arrow(ranges(first, end - first)))
    lists = pa.LargeListArray.from_arrays(to_arrow(starts(end - first)), taken)
    return [" ".join(text.split()) for text in pc.binary_join(lists, strings([" "])[0]).to_pylist()]
