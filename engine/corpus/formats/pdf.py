"""The text of a PDF, with words that were broken at the end of a line made whole."""

import re
import threading

from lexiscope.engine.corpus.formats.passages import Passage
from lexiscope.engine.corpus.units import paragraphs
from lexiscope.engine.errors import Refusal

PDFIUM = threading.Lock()  # PDFium serves one thread at a time
# PDFium marks most hyphens at the end of a line itself, with U+FFFE or U+0002.
MARKED_HYPHEN = re.compile("[\ufffe\x02]\n?")
BROKEN_WORD = re.compile(r"\b(\w++)[-\u00ad\u2010] ?\n(\w+)([^\s-]*)[ \n]?")


def read_pdf(data: bytes, notes: list[str]) -> list[Passage]:
    import pypdfium2

    try:
        with PDFIUM, pypdfium2.PdfDocument(data) as document:
            pages = [page.get_textpage().get_text_range() for page in document]
    except pypdfium2.PdfiumError as problem:
        cause = "has a password" if "password" in str(problem) else "is a damaged PDF"
        raise Refusal(f"{cause}. Open it and save a plain copy.") from problem
    blank = sum(not page.strip() for page in pages)
    if blank == len(pages):
        raise Refusal("is a PDF with no text, probably a scan. Run OCR on it first.")
    if blank:
        notes.append(f"has no text on {blank} of its {len(pages)} pages. Scanned pages need OCR.")
    text = _mended("\n".join(pages).replace("\r\n", "\n"))
    return [Passage("\n\n".join(paragraphs(text, printed=True)).encode(errors="replace"))]


def _mended(text: str) -> str:
    compounds = set(re.findall(r"\b\w+-\w+", text.lower()))

    def whole(broken: re.Match[str]) -> str:
        start, end, punctuation = broken.groups()
        hyphen = "-" if _keeps_hyphen(start, end, compounds) else ""
        goes_on = broken.string.startswith("-", broken.end())
        return f"{start}{hyphen}{end}{punctuation}" + ("" if goes_on else "\n")

    return BROKEN_WORD.sub(whole, MARKED_HYPHEN.sub("-\n", text))


def _keeps_hyphen(start: str, end: str, compounds: set[str]) -> bool:
    """Not in `exam-ple`; but in `COVID-19`, `anti-French`, and words that have it elsewhere."""
    if start[-1].isdigit() or end[0].isdigit():
        return True
    changes_case = start[-1].isupper() != end[0].isupper()
    return changes_case or f"{start}-{end}".lower() in compounds
