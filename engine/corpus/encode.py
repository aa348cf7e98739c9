"""Many texts to token ids at once.

Text repeats itself. So Arrow cuts it at spaces into *chunks* such as `Hello,` and numbers the
different ones; the tokeniser sees each of those once; and a table look-up does the rest.
"""

import re
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lexiscope.engine.corpus.arrays import Texts, bytes_of, cut, ranges, starts, strings, to_numpy
from lexiscope.engine.corpus.markup import all_without_tags
from lexiscope.engine.corpus.terms import WHOLE_LINK
from lexiscope.engine.corpus.tokeniser import FIRST_RULES, Tokeniser
from lexiscope.engine.progress import Progress, portion, quiet

BATCH_BYTES = 2_000_000
SPACE = re.compile(rb"\s")
DROPPED = -1  # in place of an id: a piece that is no word
GAP = -2  # the end of a chunk

Ids = NDArray[np.int32]
Offsets = NDArray[np.int64]


def encode(
    texts: Texts, tokeniser: Tokeniser, progress: Progress = quiet
) -> tuple[list[str], Ids, Offsets]:
    """The words in order of first use, every token's word, and where each text's tokens start."""
    import pyarrow.compute as pc

    texts = strings(texts)
    if tokeniser.drops_markup:
        texts = all_without_tags(texts)
    data, text_bounds = bytes_of(texts)
    if len(text_bounds) == 1:
        return [], np.zeros(0, np.int32), np.zeros(1, np.int64)
    bounds, is_text_bound = _cut_long_texts(data, text_bounds)
    batches = []
    slices = _batches(cut(data, bounds))
    pool = ThreadPoolExecutor(min(pa.cpu_count(), 8))
    try:
        for batch in pool.map(_chunks, slices):
            batches.append(batch)
            progress(0.6 * len(batches) / len(slices), "Splitting into words")
    finally:
        pool.shutdown(cancel_futures=True)

    chunks = pc.dictionary_encode(pa.chunked_array([batch[0] for batch in batches]))
    chunks = chunks.combine_chunks() if len(chunks) else pc.dictionary_encode(strings([]))
    words, spelling, first = _tokenise(chunks.dictionary, tokeniser, portion(progress, 0.6, 0.9))
    batch_starts = starts([len(different) for different, _, _ in batches])
    numbers = np.split(to_numpy(chunks.indices), batch_starts[1:-1])
    sizes = np.diff(first).astype(np.int32)

    tokens, lengths = [], []
    for number in numbers:
        _, used, chunk_bounds = batches.pop(0)
        size = sizes[number][used]
        tokens.append(spelling[ranges(first[number][used], size)])
        lengths.append(np.diff(starts(size)[chunk_bounds]))
        progress(0.9 + 0.1 * len(tokens) / len(numbers), "Numbering words")
    pa.default_memory_pool().release_unused()
    return words, np.concatenate(tokens), starts(np.concatenate(lengths))[is_text_bound]


def encode_with(
    texts: Texts, tokeniser: Tokeniser, index: Mapping[str, int], progress: Progress = quiet
) -> tuple[Ids, Offsets]:
    """New texts as ids in a given vocabulary, and their offsets. Unknown words are left out."""
    words, tokens, offsets = encode(texts, tokeniser, progress)
    tokens = np.array([index.get(word, -1) for word in words], np.int32)[tokens]
    known = tokens >= 0
    return tokens[known], starts(known)[offsets]


def _cut_long_texts(data: memoryview, bounds: Offsets) -> tuple[Offsets, NDArray[np.bool_]]:
    """Add bounds at spaces, so that no piece is much over a batch. Marks the original bounds."""
    cuts = []
    for text in np.flatnonzero(np.diff(bounds) > BATCH_BYTES):
        at = bounds[text]
        end = bounds[text + 1]
        while space := SPACE.search(data, at + BATCH_BYTES, end):
            at = space.start()
            cuts.append(at)
    places = np.searchsorted(bounds, cuts)
    return np.insert(bounds, places, cuts), np.insert(np.ones(len(bounds), bool), places, False)


def _batches(texts: pa.Array) -> list[pa.Array]:
    batch = bytes_of(texts)[1][:-1] // BATCH_BYTES
    edges = [0, *np.flatnonzero(np.diff(batch)) + 1, len(texts)]
    return [texts[start:end] for start, end in pairwise(edges)]


def _chunks(texts: pa.Array) -> tuple[pa.Array, Ids, Ids]:
    """The different chunks, which one stands at each place, and where each text's places start."""
    import pyarrow.compute as pc

    split = pc.ascii_split_whitespace(texts)
    numbered = pc.dictionary_encode(split.values)
    return numbered.dictionary, to_numpy(numbered.indices), to_numpy(split.offsets)


def _tokenise(
    chunks: pa.Array, tokeniser: Tokeniser, progress: Progress
) -> tuple[list[str], Ids, Offsets]:
    """Like `encode`, for texts without spaces: one call to the tokeniser takes thousands."""
    import pyarrow.compute as pc

    index = {"": DROPPED}
    number = {"\n": GAP}
    found = []
    if tokeniser.rules != FIRST_RULES:
        # Posts have a different link each, and Arrow drops those far faster than the tokeniser.
        chunks = pc.replace_substring_regex(chunks, WHOLE_LINK, "")
    batches = _batches(chunks)
    for done, batch in enumerate(batches):
        progress(done / len(batches), "Finding word boundaries")
        pieces = tokeniser.pieces("\n".join([*batch.to_pylist(), ""]))
        new = [piece for piece in dict.fromkeys(pieces) if piece not in number]
        for piece, word in zip(new, tokeniser.words(new), strict=True):
            number[piece] = index.setdefault(word, len(index) - 1)
        found.append(np.fromiter(map(number.__getitem__, pieces), np.int32, len(pieces)))
    ids = np.concatenate(found)
    ids = ids[ids != DROPPED]
    gaps = np.flatnonzero(ids == GAP)
    return list(index)[1:], ids[ids != GAP], np.append(0, gaps - np.arange(len(gaps)))
