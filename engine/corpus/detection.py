"""Proposing the language of a text."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TypeAlias

import pyarrow as pa

from lexiscope.engine.corpus.arrays import bytes_of, strings
from lexiscope.engine.corpus.languages import LANGUAGES, stop_words
from lexiscope.engine.corpus.tokeniser import Tokeniser

EXCERPTS = 24  # taken at even steps through the text
EXCERPT_BYTES = 300
FUNCTION_WORD_SHARE = 0.1  # of the words, at least; prose has three to five times as many
FUNCTION_WORD_KINDS = 3
MANY_WORDS = (
    150  # different ones; enough to trust the model on notes and lists that have no grammar
)
CODES = {"iw": "he", "fil": "tl", "bs": "hr"}  # the model's code, and the one used here
OWN_SCRIPT = {"zh", "ja", "ko", "th", "el", "he", "hy", "ta", "bn", "gu"}

Sample: TypeAlias = bytes | pa.Array | pa.ChunkedArray


def detect_language(samples: Sequence[Sample]) -> str | None:
    """The language of most of some UTF-8 texts or columns; None if it is in doubt.

    The model, CLD3, is sure of itself even on two words or on a list of codes. So the text must
    bear its answer out, by its script or by its function words.
    """
    import gcld3

    text = " ".join(word for word in Tokeniser()(_excerpts(samples)) if word[0].isalpha())
    model = gcld3.NNetLanguageIdentifier(min_num_bytes=0, max_num_bytes=len(text.encode()) + 1)
    found = model.FindLanguage(text)
    language = CODES.get(found.language, found.language)
    if found.is_reliable and language in LANGUAGES and _bears_out(text, language):
        return language
    if _bears_out(text, "en"):
        return "en"
    return None


def _bears_out(text: str, language: str) -> bool:
    if language in OWN_SCRIPT:
        beyond_latin = sum(letter >= "\u0370" for letter in text)
        latin = sum(letter.isalpha() for letter in text) - beyond_latin
        return beyond_latin >= 4 and beyond_latin > latin / 2
    words = Tokeniser(language)(text)
    own = [word for word in words if word in stop_words(language)]
    if len(set(own)) < FUNCTION_WORD_KINDS:
        return False
    is_prose = len(own) >= FUNCTION_WORD_SHARE * len(words)
    if language == "en":
        return is_prose
    english = [word for word in words if word in stop_words("en")]
    return len(own) > len(english) and (is_prose or len(set(words)) >= MANY_WORDS)


def _excerpts(samples: Sequence[Sample]) -> str:
    """A few KB from all over the samples, each in proportion to its size."""
    chunks: list[bytes | pa.Array] = []
    for sample in samples:
        if isinstance(sample, bytes):
            chunks.append(sample)
        elif isinstance(sample, pa.ChunkedArray):
            chunks += map(strings, sample.chunks)
        else:
            chunks.append(strings(sample))
    sizes = [_size(chunk) for chunk in chunks]
    step = max(sum(sizes) // EXCERPTS, EXCERPT_BYTES)
    excerpts = []
    at = 0
    for chunk, size in zip(chunks, sizes, strict=True):
        while at < size:
            excerpts.append(_excerpt(chunk, at))
            at += step
        at -= size
    return b" ".join(excerpts).decode(errors="ignore")


def _size(chunk: bytes | pa.Array) -> int:
    if isinstance(chunk, bytes):
        return len(chunk)
    bounds = bytes_of(chunk)[1]
    return int(bounds[-1] - bounds[0])


def _excerpt(chunk: bytes | pa.Array, at: int) -> bytes:
    if isinstance(chunk, bytes):
        return chunk[at : at + EXCERPT_BYTES]
    data, bounds = bytes_of(chunk)
    start = bounds[0] + at
    end = min(start + EXCERPT_BYTES, bounds[-1])
    cell_ends = bounds[bounds.searchsorted(start, "right") : bounds.searchsorted(end)]
    edges = sorted({start, *cell_ends.tolist(), end})
    return b" ".join(data[first:last] for first, last in pairwise(edges))
