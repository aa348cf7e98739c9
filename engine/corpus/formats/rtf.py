"""The text of an RTF file, with its footnotes, title and author."""

import re

from striprtf.striprtf import rtf_to_text

from lexiscope.engine.corpus.formats.passages import RAISED, Paragraphs, Passage
from lexiscope.engine.errors import Refusal

# Control words that striprtf reads otherwise than a reader would, and what it is given instead.
REWRITES = {
    r"\{\\field\{": r"{\\field {",  # it would add each link's address to the text
    r"\{\\v(?![a-z0])": r"{\\*\\v",  # it would show hidden text
    r"(?<!\\)\\(?:nest)?cell(?![a-z])": r"\\par",
    r"(?<!\\)\\(?:line|page)(?![a-z])": r"\\tab",
}
SUPERSCRIPT = re.compile(r"(\\super(?:\s*\\[a-z]++-?\d*+)*+\s+)(-?\d+)")
FOOTNOTE_START = re.compile(r"\{(?:\\\*)?\\footnote(?![a-z])")
BRACE = re.compile(r"\\.|[{}]")
NOTE_EDGE = "\x01"


def read_rtf(data: bytes, notes: list[str]) -> list[Passage]:
    source = data.decode("cp1252", "replace")
    if not source.lstrip().startswith("{\\rtf"):
        raise Refusal("is not a sound RTF file. Save it again, or rename it to .txt.")
    for pattern, replacement in REWRITES.items():
        source = re.sub(pattern, replacement, source)
    paragraphs = Paragraphs()
    paragraphs.describe(title=_property(source, "title"), author=_property(source, "author"))
    source = SUPERSCRIPT.sub(lambda found: found[1] + found[2].translate(RAISED), source)
    for at, text in enumerate(_plain(_with_footnotes(source)).split(NOTE_EDGE)):
        if at % 2 == 0:
            _add_lines(text, paragraphs)
        else:
            footnote = Paragraphs()
            _add_lines(text, footnote)
            paragraphs.add_aside(footnote)
    return paragraphs.passages()


def _add_lines(text: str, paragraphs: Paragraphs) -> None:
    first, *others = text.split("\n")
    paragraphs.add(first)
    for line in others:
        paragraphs.end()
        paragraphs.add(line)


def _with_footnotes(source: str) -> str:
    """Each footnote, which striprtf would drop, as ordinary text between two `NOTE_EDGE`s."""
    parts = []
    done = 0
    while start := FOOTNOTE_START.search(source, done):
        end = _group_end(source, start.end())
        note = source[start.end() : end]
        parts += [source[done : start.start()], NOTE_EDGE, "{", note, NOTE_EDGE]
        done = end
    return "".join(parts) + source[done:]


def _group_end(source: str, inside: int) -> int:
    depth = 1
    for found in BRACE.finditer(source, inside):
        if found[0] == "{":
            depth += 1
        elif found[0] == "}":
            depth -= 1
        if depth == 0:
            return found.end()
    return len(source)


def _property(source: str, name: str) -> str:
    found = re.search(rf"\{{\\{name}(?![a-z]) ?([^{{}}]*)\}}", source)
    if not found:
        return ""
    code_page = re.search(r"\\ansicpg\d+", source)
    return _plain("{\\rtf1" + (code_page[0] if code_page else "") + " " + found[1] + "}")


def _plain(source: str) -> str:
    try:
        text: str = rtf_to_text(source, errors="replace")
    except (LookupError, TypeError, ValueError, OverflowError) as problem:
        raise Refusal("is an RTF file that cannot be read. Save it as .docx.") from problem
    # RTF writes an emoji as the two halves of its UTF-16.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
