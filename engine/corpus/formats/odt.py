"""The text of an OpenDocument file, with its footnotes, title and author."""

import re

from lexiscope.engine.corpus.formats.passages import Paragraphs, Passage
from lexiscope.engine.corpus.formats.xml_tree import (
    DAMAGED,
    Element,
    Package,
    attribute,
    name_of,
    named,
    text_of,
)
from lexiscope.engine.errors import Refusal

MANIFEST = "META-INF/manifest.xml"
GAPS = {"line-break", "s", "tab"}
ASIDES = {"note-body", "text-box"}
# Comments, tracked deletions, footnote numbers, and what describes a picture or an index.
UNREAD = re.compile(
    "annotation|binary-data|desc|hidden-text|note-citation|ruby-text|.*-source|tracked-changes"
)


def read_odt(data: bytes, notes: list[str]) -> list[Passage]:
    package = Package(data, "OpenDocument", notes)
    if MANIFEST in package and b"encryption-data" in package.read(MANIFEST):
        raise Refusal(DAMAGED)
    content = package.xml("content.xml")
    paragraphs = Paragraphs()
    if "meta.xml" in package:
        meta = package.xml("meta.xml")
        author = text_of(meta.find(".//{*}initial-creator")) or text_of(meta.find(".//{*}creator"))
        paragraphs.describe(title=text_of(meta.find(".//{*}title")), author=author)
    styles = _text_styles(package.xml("styles.xml")) if "styles.xml" in package else {}
    styles |= _text_styles(content)
    for body in content.iterchildren("{*}body"):
        _walk(body, paragraphs, styles)
    return paragraphs.passages()


def _text_styles(root: Element) -> dict[str, Element]:
    found = named(root, "text-properties")
    return {attribute(properties.getparent(), "name"): properties for properties in found}


def _walk(element: Element, paragraphs: Paragraphs, styles: dict[str, Element]) -> None:
    name = name_of(element)
    style = styles.get(attribute(element, "style-name") or "?", {})
    is_hidden = "none" in (attribute(element, "display"), attribute(style, "display"))
    if is_hidden or UNREAD.fullmatch(name):
        return
    if name in GAPS:
        paragraphs.add(" ")
    elif name in ASIDES:
        aside = Paragraphs()
        _walk_inside(element, aside, styles)
        paragraphs.add_aside(aside)
    elif name == "span" and not len(element) and _is_raised(style):
        paragraphs.add_raised(element.text or "")
    else:
        _walk_inside(element, paragraphs, styles)
        if name in ("p", "h"):
            paragraphs.end()


def _walk_inside(element: Element, paragraphs: Paragraphs, styles: dict[str, Element]) -> None:
    paragraphs.add(element.text)
    for child in element:
        _walk(child, paragraphs, styles)
        paragraphs.add(child.tail)


def _is_raised(style: Element) -> bool:
    """The position is `super`, `sub` or a percentage of the line's height."""
    position = attribute(style, "text-position")
    return bool(position) and not position.startswith(("sub", "-", "0"))
