"""The text of a Word file as a reader sees it: with footnotes, and without hidden text."""

import posixpath

from lexiscope.engine.corpus.formats.passages import Paragraphs, Passage
from lexiscope.engine.corpus.formats.xml_tree import Element, Package, attribute, name_of, named

CHARACTERS = {"br": " ", "cr": " ", "tab": " ", "ptab": " ", "noBreakHyphen": "-"}
# Formatting, tracked deletions, ruby glosses, and the second copy of each text box.
UNREAD = {"pPr", "rPr", "del", "moveFrom", "rt", "Fallback"}
NOTE_KINDS = {"footnoteReference": "footnote", "endnoteReference": "endnote"}


def read_word(data: bytes, notes: list[str]) -> list[Passage]:
    """Every paragraph in order, with those in tables, text boxes and tracked insertions."""
    package = Package(data, "Word", notes)
    main = _related(package, "").get("officeDocument", "")
    document = package.xml(main)
    reader = _Reader(package, _related(package, main))
    paragraphs = Paragraphs()
    reader.walk(document, paragraphs)
    if reader.saw_hidden_text:
        notes.append("has hidden text, which was left out.")
    return paragraphs.passages()


def _related(package: Package, part: str) -> dict[str, str]:
    """The parts that one refers to, by their kind."""
    folder, name = posixpath.split(part)
    listing = posixpath.join(folder, "_rels", f"{name}.rels")
    if listing not in package:
        return {}
    related = {}
    for link in named(package.xml(listing), "Relationship"):
        target = posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/")
        if target in package:
            related[posixpath.basename(link.get("Type", ""))] = target
    return related


class _Reader:
    def __init__(self, package: Package, related: dict[str, str]) -> None:
        self.saw_hidden_text = False
        self._notes: dict[tuple[str, str], Element] = {}
        for kind in NOTE_KINDS.values():
            if f"{kind}s" in related:
                for note in named(package.xml(related[f"{kind}s"]), kind):
                    self._notes[kind, attribute(note, "id")] = note
        self._hidden_styles: set[str] = set()
        if "styles" in related:
            for style in named(package.xml(related["styles"]), "style"):
                if _is_on(style.find("{*}rPr/{*}vanish")):
                    self._hidden_styles.add(attribute(style, "styleId"))

    def walk(self, parent: Element, paragraphs: Paragraphs) -> None:
        for element in parent:
            name = name_of(element)
            if name in UNREAD:
                continue
            if name == "r" and self._is_hidden(element):
                self.saw_hidden_text |= element.find("{*}t") is not None
            elif name == "t" and _setting(parent, "{*}rPr/{*}vertAlign") == "superscript":
                paragraphs.add_raised(element.text or "")
            elif name == "t":
                paragraphs.add(element.text)
            elif name in CHARACTERS:
                paragraphs.add(CHARACTERS[name])
            elif name in NOTE_KINDS:
                note = self._notes.pop((NOTE_KINDS[name], attribute(element, "id")), ())
                self._add_aside(note, paragraphs)
            elif name == "txbxContent":
                self._add_aside(element, paragraphs)
            else:
                self.walk(element, paragraphs)
                if name == "p":
                    paragraphs.end()

    def _add_aside(self, content: Element, paragraphs: Paragraphs) -> None:
        aside = Paragraphs()
        self.walk(content, aside)
        paragraphs.add_aside(aside)

    def _is_hidden(self, run: Element) -> bool:
        vanish = run.find("{*}rPr/{*}vanish")
        if vanish is not None:
            return _is_on(vanish)
        if not self._hidden_styles:
            return False
        styles = {_setting(run, "{*}rPr/{*}rStyle"), _setting(run.getparent(), "{*}pPr/{*}pStyle")}
        return not self._hidden_styles.isdisjoint(styles)


def _setting(element: Element, path: str) -> str:
    found = element.find(path)
    return "" if found is None else attribute(found, "val")


def _is_on(switch: Element | None) -> bool:
    return switch is not None and attribute(switch, "val") not in ("0", "false", "off")
