"""The reading text of a TEI edition, with its title, author and speakers."""

import re

from lexiscope.engine.corpus.formats.passages import Paragraphs, Passage
from lexiscope.engine.corpus.formats.xml_tree import Element, attribute, name_of, named, text_of

ROOTS = {"TEI", "TEI.2", "teiCorpus"}
BLOCKS = re.compile(
    "ab|argument|byline|castItem|closer|dateline|div[1-7]?|epigraph|head|item|lg|opener|p|row"
    "|salute|signed|text|titlePart|trailer"
)
GAPS = {"cb", "cell", "gap", "l", "label", "lb", "pb", "s", "space"}
ASIDES = {"figure", "note", "stage"}
# Running heads, deletions, descriptions by the editor, and labels that become metadata.
UNREAD = {"del", "desc", "figDesc", "fw", "index", "speaker", "teiHeader"}
ALTERNATIVES = {"app", "choice"}
PREFERRED = {"corr", "expan", "lem", "reg"}


def read_tei(root: Element) -> list[Passage]:
    paragraphs = Paragraphs()
    for work in root.iter("{*}TEI", "{*}TEI.2"):
        statement = "{*}teiHeader/{*}fileDesc/{*}titleStmt"
        authors = map(text_of, work.iterfind(f"{statement}/{{*}}author"))
        title = text_of(work.find(f"{statement}/{{*}}title"))
        paragraphs.describe(title=title, author="; ".join(authors))
        cast = {
            attribute(person, "id"): text_of(person.find("{*}persName"))
            for person in named(work, "person")
        }
        for text in work.iterchildren("{*}text", "{*}sourceDoc"):
            _walk(text, paragraphs, cast)
    return paragraphs.passages()


def _walk(element: Element, paragraphs: Paragraphs, cast: dict[str, str]) -> None:
    name = name_of(element)
    if name in UNREAD:
        return
    if name in ALTERNATIVES:
        readings = sorted(element, key=lambda reading: name_of(reading) not in PREFERRED)
        for reading in readings[:1]:
            _walk(reading, paragraphs, cast)
    elif name in ASIDES:
        aside = Paragraphs()
        _walk_inside(element, aside, cast)
        paragraphs.add_aside(aside)
    elif name in ("sp", "u"):
        outer = paragraphs.fields.get("speaker", "")
        paragraphs.describe(speaker=_speaker(element, cast))
        _walk_inside(element, paragraphs, cast)
        paragraphs.describe(speaker=outer)
    elif BLOCKS.fullmatch(name):
        paragraphs.end()
        _walk_inside(element, paragraphs, cast)
        paragraphs.end()
    elif _is_raised(element):
        paragraphs.add_raised(element.text or "")
    else:
        if _joins(element):
            paragraphs.join_next()
        elif name in GAPS or _follows_word(element):
            paragraphs.add(" ")
        _walk_inside(element, paragraphs, cast)


def _walk_inside(element: Element, paragraphs: Paragraphs, cast: dict[str, str]) -> None:
    paragraphs.add(element.text)
    for child in element:
        _walk(child, paragraphs, cast)
        paragraphs.add(child.tail.lstrip() if child.tail and _joins(child) else child.tail)


def _is_raised(element: Element) -> bool:
    look = element.get("rend", "") + element.get("rendition", "")
    return "sup" in look and not len(element)


def _joins(element: Element) -> bool:
    """Whether this is a line or page break inside a word."""
    return bool(element.get("break") == "no")


def _follows_word(element: Element) -> bool:
    """Editions that tag every word may have no spaces between them."""
    before = element.getprevious()
    if name_of(element) != "w" or before is None or element.get("join") in ("left", "both"):
        return False
    return name_of(before) == "w"


def _speaker(speech: Element, cast: dict[str, str]) -> str:
    """The name in the list of persons, or the printed label, or else the bare reference."""
    references = [who.removeprefix("#") for who in speech.get("who", "").split()]
    if references and all(map(cast.get, references)):
        return "; ".join(cast[who] for who in references)
    return text_of(speech.find("{*}speaker")).rstrip(".:") or "; ".join(references)
