"""The chapters of an EPUB in reading order, with its title and author."""

import posixpath
from urllib.parse import unquote

from lexiscope.engine.corpus.formats.html_file import add_html
from lexiscope.engine.corpus.formats.passages import Paragraphs, Passage
from lexiscope.engine.corpus.formats.text import to_utf8
from lexiscope.engine.corpus.formats.xml_tree import Element, Package, named, text_of
from lexiscope.engine.errors import Refusal

ENCRYPTION = "META-INF/encryption.xml"


def read_epub(data: bytes, notes: list[str]) -> list[Passage]:
    package = Package(data, "EPUB", notes)
    root_file = package.xml("META-INF/container.xml").find(".//{*}rootfile")
    if root_file is None:
        raise package.unsound()
    path = root_file.get("full-path", "")
    book = package.xml(path)
    chapters = _chapters(book, posixpath.dirname(path))
    if not _encrypted(package).isdisjoint(chapters):
        raise Refusal("is copy-protected (DRM). Use a copy that is not.")
    paragraphs = Paragraphs()
    authors = "; ".join(map(text_of, named(book, "creator")))
    paragraphs.describe(title=text_of(book.find(".//{*}title")), author=authors)
    missing = [chapter for chapter in chapters if chapter not in package]
    if missing:
        notes.append(f"lacks {len(missing)} of its {len(chapters)} parts, such as {missing[0]}.")
    for chapter in chapters:
        if chapter in package:
            add_html(to_utf8(package.read(chapter), notes).decode(), paragraphs)
    return paragraphs.passages()


def _chapters(book: Element, folder: str) -> list[str]:
    """The parts that hold text, each once, without the table of contents."""
    paths = {}
    for item in named(book, "item"):
        is_contents = "nav" in item.get("properties", "").split()
        if not is_contents and not item.get("media-type", "").startswith("image/"):
            path = posixpath.join(folder, unquote(item.get("href", "")))
            paths[item.get("id")] = posixpath.normpath(path)
    spine = [reference.get("idref") for reference in named(book, "itemref")]
    return list(dict.fromkeys(paths[item] for item in spine if item in paths))


def _encrypted(package: Package) -> set[str]:
    """Books that anyone may read still encrypt their fonts."""
    if ENCRYPTION not in package:
        return set()
    references = named(package.xml(ENCRYPTION), "CipherReference")
    return {unquote(reference.get("URI", "")) for reference in references}
