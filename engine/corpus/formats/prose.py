"""The text of PDF, Word, HTML and Markdown files, with a blank line between paragraphs."""

import io
import re
import threading
from html.parser import HTMLParser
from typing import Any

from lexiscope.engine.corpus.units import paragraphs
from lexiscope.engine.errors import Refusal

PDFIUM = threading.Lock()  # PDFium serves one thread at a time
BLOCK_TAGS = re.compile(
    "address|article|aside|blockquote|body|caption|d[dlt]|details|div|fig(caption|ure)|footer"
    "|form|h[1-6r]|header|li|main|[ou]l|option|p|pre|section|summary|table|title|tr"
)
# PDFium marks most hyphens at the end of a line itself, with U+FFFE or U+0002.
BROKEN_WORD = re.compile(
    r"\b([^\W\d]+)(?:[\ufffe\x02]\n?|[-\u00ad\u2010] ?\n)([^\W\d]+)(\S*)[ \n]?"
)
HIDDEN_TAGS = {"script", "style", "template", "noscript", "svg", "nav"}


def pdf_text(data: bytes, notes: list[str]) -> str:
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
    text = "\n".join(pages).replace("\r\n", "\n")
    compounds = set(re.findall(r"\b\w+-\w+", text.lower()))

    def mended(broken: re.Match[str]) -> str:
        """`exam-` `ple` is one word, but `well-` `known` keeps a hyphen that it has elsewhere."""
        start, end, punctuation = broken.groups()
        keep = (end[0].isupper() and start[-1].islower()) or f"{start}-{end}".lower() in compounds
        return f"{start}{'-' * keep}{end}{punctuation}\n"

    return "\n\n".join(paragraphs(BROKEN_WORD.sub(mended, text), printed=True))


def docx_text(data: bytes, notes: list[str]) -> str:
    """Every paragraph in order, with those in tables, text boxes and tracked insertions."""
    import docx
    from docx.opc.exceptions import OpcError

    try:
        body = docx.Document(io.BytesIO(data)).element.body
    except (OpcError, KeyError, ValueError, SyntaxError) as problem:
        raise Refusal("is not a sound Word file. Save it again as .docx.") from problem
    found = []
    for paragraph in body.xpath(".//w:p[not(ancestor::*[local-name()='Fallback'])]"):
        runs = paragraph.xpath(".//w:r[not(ancestor::w:moveFrom)]")
        own = [run for run in runs if next(run.iterancestors(paragraph.tag)) is paragraph]
        found.append("".join(run.text for run in own))
    return "\n\n".join(found)


def html_text(markup: str) -> str:
    reader = _VisibleText()
    reader.feed(markup)
    reader.close()
    return re.sub(r" ?\n\s*", "\n\n", re.sub("  +", " ", "".join(reader.parts)))


def markdown_text(markup: str) -> str:
    from markdown_it import MarkdownIt

    markup = re.sub(r"\A---\n(?:[\w-]+:.*\n(?:[ -]+[^-\n].*\n)*)+---\n", "", markup)  # front matter
    return html_text(MarkdownIt().enable("table").render(markup))


class _VisibleText(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self.hidden_by: str | None = None

    def handle_starttag(self, tag: str, attrs: Any) -> None:
        if tag in HIDDEN_TAGS:
            self.hidden_by = self.hidden_by or tag
        self._separate(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag == self.hidden_by:
            self.hidden_by = None
        self._separate(tag)

    def handle_data(self, data: str) -> None:
        if not self.hidden_by:
            self.parts.append(re.sub(r"\s+", " ", data))

    def _separate(self, tag: str) -> None:
        if BLOCK_TAGS.fullmatch(tag):
            self.parts.append("\n")
        elif tag in ("br", "td", "th", "img"):
            self.parts.append(" ")
