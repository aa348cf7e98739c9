"""Parsing XML, alone or inside a ZIP, with no entity expanded and nothing fetched."""

import io
import re
import zipfile
from collections.abc import Iterator
from html.entities import html5
from typing import Any

from lxml import etree

from lexiscope.engine.corpus.sources import DAMAGE, ZIP_START
from lexiscope.engine.errors import Refusal

Element = Any  # lxml's

NAMED_ENTITY = re.compile(rb"&(?!(?:amp|lt|gt|quot|apos);)([A-Za-z_:\x80-\xff][\w.:\x80-\xff-]*);")
DAMAGED = "is damaged or has a password. Save a plain copy."


def parse_xml(data: bytes, notes: list[str], encoding: str | None = None) -> Element:
    """The root element. HTML's names for characters are read, and any other entity is left out."""
    unknown: list[str] = []

    def character(entity: re.Match[bytes]) -> bytes:
        name = entity[1].decode(errors="replace")
        if f"{name};" not in html5:
            unknown.append(name)
        return b"".join(b"&#%d;" % ord(letter) for letter in html5.get(f"{name};", " "))

    parser = etree.XMLParser(
        encoding=encoding,
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    try:
        root = etree.fromstring(NAMED_ENTITY.sub(character, data).lstrip(), parser)
    except etree.XMLSyntaxError as problem:
        raise Refusal(f"is not sound XML: {problem.msg}. Mend it, or save it as text.") from problem
    unknown += [entity.name for entity in root.iter(etree.Entity)]  # left by UTF-16
    etree.strip_elements(root, etree.Entity, with_tail=False)
    if unknown:
        notes.append(
            f"uses entities of its own {len(unknown):,} time(s), such as &{unknown[0][:40]};. "
            "They were left out. To keep their text, write it in their place."
        )
    return root


def name_of(element: Element) -> str:
    """An element's name without its namespace."""
    return str(element.tag).rpartition("}")[2]


def attribute(element: Element, name: str) -> str:
    """An attribute in any namespace, or ""."""
    for key, value in element.items():
        if key.rpartition("}")[2] == name:
            return str(value)
    return ""


def named(root: Element, name: str) -> Iterator[Element]:
    """The elements of this name in any namespace, at any depth."""
    yield from root.iter(f"{{*}}{name}")


def text_of(element: Element | None) -> str:
    return "" if element is None else " ".join("".join(element.itertext()).split())


class Package:
    """A document that is a ZIP of parts. `sources.Unpacker` has checked the sizes it promises."""

    def __init__(self, data: bytes, kind: str, notes: list[str]) -> None:
        self._kind = kind
        self._notes = notes
        if not data.startswith(ZIP_START):
            raise Refusal(DAMAGED)
        try:
            self._archive = zipfile.ZipFile(io.BytesIO(data))
        except DAMAGE as problem:
            raise Refusal(DAMAGED) from problem
        self._members = {member.filename: member for member in self._archive.infolist()}

    def __contains__(self, part: str) -> bool:
        return part in self._members

    def read(self, part: str) -> bytes:
        if part not in self:
            raise self.unsound()
        member = self._members[part]
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise self.unsound()
        try:
            with self._archive.open(member) as stream:
                return stream.read(member.file_size + 1)
        except (*DAMAGE, RuntimeError, ValueError) as problem:
            raise Refusal(DAMAGED) from problem

    def xml(self, part: str) -> Element:
        return parse_xml(self.read(part), self._notes)

    def unsound(self) -> Refusal:
        return Refusal(f"is not a sound {self._kind} file. Open it and save it again.")
