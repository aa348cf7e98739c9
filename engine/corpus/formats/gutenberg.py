"""A Project Gutenberg book without the header and the licence that wrap it."""

import re

from lexiscope.engine.corpus.formats.passages import Fields, Passage

MARKER = re.compile(rb"\*\*\* ?(START|END) OF TH(?:E|IS) PROJECT GUTENBERG E[^*]{0,400}\*\*\*")
CREDIT = re.compile(rb"\s*(?:Produced|E-text prepared) by (?:.+\n){1,6}\n")
SIGN_OFF = re.compile(rb"\nEnd of (?:the |this )?Project Gutenberg.*(?:\n.+){0,2}\s*\Z")
FIELD = re.compile(rb"^(Title|Author): *(.+)", re.MULTILINE)
LONGEST_WRAPPER = 30_000  # bytes; anything longer outside the markers is other text, and stays
NOTE = (
    "is from Project Gutenberg, whose header and licence were left out. Keep markup to keep them."
)


def unwrapped(passage: Passage) -> list[Passage]:
    """Each book in a passage, with its title and author. A text without markers stays whole."""
    if b"PROJECT GUTENBERG" not in passage.text:
        return [passage]
    stretches = MARKER.split(passage.text)  # text, marker, text, and so on
    if len(stretches) == 1:
        return [passage]
    markers = [None, *stretches[1::2], None]
    kept = []
    header: Fields = {}
    for at, text in enumerate(stretches[::2]):
        if markers[at] == b"START" or markers[at + 1] == b"END":
            kept.append(Passage(_trimmed(text), header | passage.fields))
        elif len(text) > LONGEST_WRAPPER:
            kept.append(Passage(text, passage.fields))
        found = FIELD.findall(text[-LONGEST_WRAPPER:])
        header = {name.decode().lower(): value.decode().strip() for name, value in found}
    return kept


def _trimmed(book: bytes) -> bytes:
    """Older books name their typists and sign off inside the markers."""
    credit = CREDIT.match(book)
    sign_off = SIGN_OFF.search(book, max(0, len(book) - 1000))
    start = credit.end() if credit else 0
    end = sign_off.start() if sign_off else len(book)
    return book[start:end].strip(b"\n")
