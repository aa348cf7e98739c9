"""The text of an XML file of any kind."""

from lexiscope.engine.corpus.formats import tei
from lexiscope.engine.corpus.formats.html_file import read_html
from lexiscope.engine.corpus.formats.passages import Paragraphs, Passage
from lexiscope.engine.corpus.formats.xml_tree import Element, name_of, parse_xml, text_of

BLOCKS = {"p", "para", "paragraph", "div", "section", "title", "head", "item", "li"}
GAPS = {"br", "lb", "td", "cell", "xref"}
SUPERSCRIPTS = {"sup", "superscript"}


def read_xml(text: bytes, notes: list[str]) -> list[Passage]:
    """Each element that holds text is a paragraph, along with the elements inside that text."""
    root = parse_xml(text, notes, "utf-8")
    if name_of(root) in tei.ROOTS:
        return tei.read_tei(root)
    if name_of(root) == "html":
        return read_html(text, notes)
    paragraphs = Paragraphs()
    paragraphs.describe(title=_only(root, "title"), author=_only(root, "author"))
    _walk(root, paragraphs)
    return paragraphs.passages()


def _only(root: Element, name: str) -> str:
    """The one element of this name near the root. Of several, none speaks for the whole file."""
    found = root.findall(f"{{*}}{name}") + root.findall(f"*/{{*}}{name}")
    return text_of(found[0]) if len(found) == 1 else ""


def _walk(element: Element, paragraphs: Paragraphs, *, in_text: bool = False) -> None:
    name = name_of(element)
    is_block = not in_text or name in BLOCKS
    own_text = [element.text, *(child.tail for child in element)]
    has_text = any(text and not text.isspace() for text in own_text)
    if is_block:
        paragraphs.end()
    elif name in GAPS:
        paragraphs.add(" ")
    if name in SUPERSCRIPTS:
        paragraphs.add_raised(element.text or "")
    else:
        paragraphs.add(element.text)
    for child in element:
        _walk(child, paragraphs, in_text=has_text or not is_block)
        paragraphs.add(child.tail)
    if is_block:
        paragraphs.end()
