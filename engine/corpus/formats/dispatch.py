"""Choosing the reader for a file of prose."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pkgutil import resolve_name

import numpy as np
import pyarrow as pa

from lexiscope.engine.corpus.arrays import strings, to_arrow
from lexiscope.engine.corpus.formats import gutenberg
from lexiscope.engine.corpus.formats.passages import Passage
from lexiscope.engine.corpus.formats.text import decode
from lexiscope.engine.corpus.sources import Upload
from lexiscope.engine.corpus.units import natural_unit, split
from lexiscope.engine.errors import Refusal

Reader = Callable[[bytes, list[str]], list[Passage]]

# Each reader is imported on first use. These take a file's bytes as they are.
BINARY_READERS = {
    ".pdf": "pdf:read_pdf",
    ".docx": "word:read_word",
    ".odt": "odt:read_odt",
    ".epub": "epub:read_epub",
    ".rtf": "rtf:read_rtf",
}
# These take UTF-8.
TEXT_READERS = {
    ".html": "html_file:read_html",
    ".htm": "html_file:read_html",
    ".xhtml": "html_file:read_html",
    ".md": "html_file:read_markdown",
    ".markdown": "html_file:read_markdown",
    ".xml": "xml_file:read_xml",
    ".tei": "xml_file:read_xml",
    ".srt": "subtitles:read_subtitles",
    ".vtt": "subtitles:read_subtitles",
}
SIGNATURES = {b"%PDF-": ".pdf", b"{\\rtf": ".rtf", b"WEBVTT": ".vtt"}  # these outweigh the name
SUFFIXES = (".txt", *BINARY_READERS, *TEXT_READERS)
UNREAD = {".doc", ".pages", ".ppt", ".pptx", ".svg"}


@dataclass(frozen=True)
class Prose:
    """A file's text, whether its format marks paragraphs, and a text file's encoding."""

    name: str
    passages: list[Passage]
    has_paragraphs: bool
    encoding: str = ""

    @cached_property
    def unit(self) -> str:
        """The unit that suits it."""
        return "paragraph" if self.has_paragraphs else natural_unit(self.passages[0].text)

    @cached_property
    def text(self) -> bytes:
        return b"\n\n".join(passage.text for passage in self.passages)

    def documents(self, unit: str, language: str) -> tuple[pa.Array, dict[str, pa.Array]]:
        """The texts of the documents, and their columns of metadata."""
        passages = [self._whole()] if unit == "file" else self.passages
        texts = [split(passage.text, unit, language) for passage in passages]
        columns = {}
        for name in self._field_names():
            passage_of = np.repeat(np.arange(len(passages)), list(map(len, texts)))
            values = strings(passage.fields.get(name, "") for passage in passages)
            columns[name] = values.take(to_arrow(passage_of))
        return strings(pa.chunked_array(texts)), columns

    def _field_names(self) -> list[str]:
        return list(dict.fromkeys(name for passage in self.passages for name in passage.fields))

    def _whole(self) -> Passage:
        fields = {}
        for name in self._field_names():
            values = dict.fromkeys(passage.fields.get(name, "") for passage in self.passages)
            fields[name] = "; ".join(filter(None, values))
        return Passage(self.text, fields)


def read_prose(
    file: Upload, notes: list[str], *, encoding: str | None = None, keep_markup: bool = False
) -> list[Prose]:
    """What a file holds. Refusals and notes are worded to follow the file's name."""
    data = file.data
    if not data:
        raise Refusal("is empty. Choose a file with text in it.")
    suffix = file.suffix
    for signature, true_suffix in SIGNATURES.items():
        if data.startswith(signature):
            suffix = true_suffix
    if suffix in UNREAD:
        raise Refusal("is in a format that cannot be read. Save it as .docx, PDF, CSV or text.")
    passages, encoding = _passages(data, suffix, notes, encoding)
    has_paragraphs = suffix in BINARY_READERS or suffix in TEXT_READERS
    if not keep_markup:
        books = [book for passage in passages for book in gutenberg.unwrapped(passage)]
        if books != passages:
            notes.append(gutenberg.NOTE)
            has_paragraphs |= len(books) == 1
        passages = books
    passages = [passage for passage in passages if not _is_blank(passage.text)]
    if not passages:
        raise Refusal("has no text in it. Choose a file that has.")
    return [Prose(file.name, passages, has_paragraphs, encoding)]


def _passages(
    data: bytes, suffix: str, notes: list[str], encoding: str | None
) -> tuple[list[Passage], str]:
    if suffix in BINARY_READERS:
        return _reader(BINARY_READERS[suffix])(data, notes), ""
    text, encoding = decode(data, notes, encoding)
    if suffix in TEXT_READERS and not _is_blank(text):
        return _reader(TEXT_READERS[suffix])(text, notes), encoding
    return [Passage(text)], encoding


def _reader(source: str) -> Reader:
    reader: Reader = resolve_name(f"{__package__}.{source}")
    return reader


def _is_blank(text: bytes) -> bool:
    return not text or text.isspace()
