"""The text of an RTF file, with its footnotes, title and author."""

import re

from striprtf.striprtf import rtf_to_text

from lexiscope.engine.corpus.formats.passages import Paragraphs, Passage
from lexiscope.engine.errors import Refusal

# Control words that striprtf reads otherwise than a reader would, and what it is given instead.
REWRITES = {
    r"\{\\field\{": r"{\\field {",  # it would add each link's address to the text
    r"\{(?:\\\*)?\\footnote(?![a-z])": r"{\\tab",  # it would drop footnotes
    r"\{\\v(?![a-z0])": r"{\\*\\v",  # it would show hidden text
    r"(?<!\\)\\(?:nest)?cell(?![a-z])": r"\\par",
    r"(?<!\\)\\(?:line|page)(?![a-z])": r"\\tab",
}


def read_rtf(data: bytes, notes: list[str]) -> list[Passage]:
    source = data.decode("cp1252", "replace")
    if not source.lstrip().startswith("{\\rtf"):
        raise Refusal("is not a sound RTF file. Save it again, or rename it to .txt.")
    for pattern, replacement in REWRITES.items():
        source = re.sub(pattern, replacement, source)
    paragraphs = Paragraphs()
    paragraphs.describe(title=_property(source, "title"), author=_property(source, "author"))
    for line in _plain(source).split("\n"):
        paragraphs.add(line)
        paragraphs.end()
    return paragraphs.passages()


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
