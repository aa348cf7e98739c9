"""What counts as one document: a file, a paragraph, a line, a sentence or a table's row."""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise

import numpy as np
import pyarrow as pa
from icu4py.breakers import SentenceBreaker

from lexiscope.engine.corpus import markup
from lexiscope.engine.corpus.arrays import cut, strings

UNITS = ("file", "paragraph", "line", "sentence", "row")
SAMPLE_BYTES = 200_000
BLOCK_BYTES = 4_000_000

BLANK_LINE = re.compile(r"\n\s*\n")
SENTENCE_END = re.compile(r"[.!?:。！？।؟][\"'’”)\]_]*\s*$")
# A line break inside Chinese, Japanese or Thai text is no gap between words.
UNSPACED = "[\u0e00-\u0eff\u3000-\u30ff\u4e00-\u9fff\uff00-\uffef]"
WRAP_IN_UNSPACED = re.compile(f"\n(?<={UNSPACED}\n)(?={UNSPACED})")


def natural_unit(text: bytes) -> str:
    """Paragraphs where lines are broken to a width, as in a printed book; otherwise lines."""
    sample = text[:SAMPLE_BYTES].decode(errors="ignore").strip()
    lines = [line.rstrip() for line in sample.split("\n")]
    followed = [(line, after) for line, after in pairwise(lines) if line and after]
    if not followed:
        return "line"
    width = _width(lines)
    wrapped = sum(
        _is_full(line, after, width) and not SENTENCE_END.search(line[-20:])
        for line, after in followed
    )
    # Lines of one length may as well be a list: a book's paragraphs end as sentences do.
    last_lines = [line for line, after in pairwise([*lines, ""]) if line and not after]
    has_paragraphs = len(last_lines) > 1 or len(re.findall(r"[.!?] ", sample)) > len(lines) / 10
    sentence_ends = sum(bool(SENTENCE_END.search(line[-20:])) for line in lines)
    has_sentences = sentence_ends > max(len(last_lines) / 4, len(lines) / 100)
    is_wrapped = 30 <= width <= 135 and wrapped > len(followed) / 2
    return "paragraph" if is_wrapped and has_paragraphs and has_sentences else "line"


def split(text: bytes, unit: str, language: str) -> pa.Array:
    """UTF-8 text as documents, trimmed, without blank ones."""
    import pyarrow.compute as pc

    if unit in ("paragraph", "sentence"):
        unwrap = unit == "paragraph" or natural_unit(text) == "paragraph"
        found = []
        for block in _blocks(text):
            texts = paragraphs(block) if unwrap else [block]
            if unit == "sentence":
                texts = [sentence for part in texts for sentence in sentences(part, language)]
            found.append(strings(texts))
        pieces = strings(pa.chunked_array(found, pa.large_string()))
    elif unit == "file":
        pieces = cut(text, [0, len(text)])
    else:
        pieces = cut(text, np.concatenate([[0], *_line_ends(text), [len(text)]]))
    pieces = pc.utf8_trim_whitespace(pieces)
    filled = pc.binary_length(pieces).cast(pa.bool_())
    return pieces if filled.false_count == 0 else pieces.filter(filled)


def sentences(text: str, language: str) -> list[str]:
    """ICU's sentences, which know abbreviations such as `Mr.`. Joined, they are the text again."""
    pieces = SentenceBreaker(markup.masked(text), f"{language}@ss=standard")
    bounds = accumulate(map(len, pieces), initial=0)
    return [text[start:end] for start, end in pairwise(bounds)]


def paragraphs(text: str, printed: bool = False) -> list[str]:
    """The blocks between blank lines, unwrapped. A printed page has no blank lines, so there, and
    in any text without them, a paragraph ends with a sentence that leaves room on its line."""
    blocks = BLANK_LINE.split(text.strip())
    if printed or len(blocks) == 1:
        width = _width(text.split("\n"))
        blocks = [part for block in blocks for part in _by_short_lines(block.split("\n"), width)]
    return [" ".join(WRAP_IN_UNSPACED.sub("", block).split()) for block in blocks]


def _blocks(text: bytes) -> Iterator[str]:
    """A long text a part at a time, cut at blank lines where it has them."""
    gap = re.compile(rb"\n\s*\n")
    if not gap.search(text):
        gap = re.compile(rb"(?<=[.!?])\n")
    start = 0
    while start < len(text):
        found = gap.search(text, start + BLOCK_BYTES)
        end = found.end() if found else len(text)
        yield text[start:end].decode()
        start = end


def _by_short_lines(lines: list[str], width: float) -> Iterator[str]:
    start = 0
    for end, (line, after) in enumerate(pairwise(lines), 1):
        indented = after[:1].isspace() and not line[:1].isspace()
        if SENTENCE_END.search(line[-20:]) and (indented or not _is_full(line, after, width)):
            yield "\n".join(lines[start:end])
            start = end
    yield "\n".join(lines[start:])


def _width(lines: list[str]) -> float:
    lengths = sorted(len(line) for line in lines if line) or [0]
    return lengths[len(lengths) * 95 // 100]


def _is_full(line: str, after: str, width: float) -> bool:
    """Whether the next line's first word had no room on this one."""
    next_word = after.lstrip()[:20].partition(" ")[0]
    return len(line) + 1 + len(next_word) > 0.9 * width


def _line_ends(text: bytes) -> Iterator[np.ndarray]:
    inner = np.frombuffer(text, np.uint8)[:-1]
    for start in range(0, len(inner), 10_000_000):
        yield np.flatnonzero(inner[start : start + 10_000_000] == ord("\n")) + start
