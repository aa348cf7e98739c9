"""An Excel workbook with columns added. The parts that they do not touch are copied whole."""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import IO, BinaryIO

from lexiscope.engine.corpus.formats.xlsx import WORKBOOK, Package
from lexiscope.engine.corpus.sources import DAMAGE, MAX_BYTES, ZIP_START
from lexiscope.engine.errors import Refusal
from lexiscope.engine.sheets.added_columns import Added
from lexiscope.engine.sheets.worksheet import UnusualWorkbook, Worksheet, cell_text
from lexiscope.engine.sheets.xml_text import Area, attribute, letters, tags, with_attribute

CONTENT_TYPES = "[Content_Types].xml"
WORKBOOK_LINKS = "xl/_rels/workbook.xml.rels"
WITH_MACROS = b"application/vnd.ms-excel.sheet.macroEnabled.main+xml"
WITHOUT_MACROS = b"application/vnd.openxmlformats-officedocument.spreadsheetml.sheet.main+xml"
ANCHOR = re.compile(rb"(?s)<(?:\w+:)?(one|two)CellAnchor\b.*?</(?:\w+:)?\1CellAnchor>")
ANCHOR_PLACE = re.compile(rb"<(?:\w+:)?(?:col|row)>(\d+)<")
USUAL_DRAWING = 8  # columns and rows, for one that states only its first cell
ROWS_AT_ONCE = 2000
COMPRESSION = 3  # nearly as small as the default, in half the time
BLOCK = 2**22
LARGE_PART = 2**29


class Workbook:
    """A workbook with `added` beside the table of one sheet, ready to be written."""

    def __init__(self, data: bytes, sheet: str, added: Added, keep_macros: bool) -> None:
        self.notes: list[str] = []
        self._archive = zipfile.ZipFile(io.BytesIO(data))
        self._changed: dict[str, bytes] = {}
        self._left_out: set[str] = set()
        self._added = added
        if sum(part.file_size for part in self._archive.infolist()) > MAX_BYTES:
            raise Refusal(f"The workbook unpacks to more than {MAX_BYTES / 1e9:g} GB. Use CSV.")
        paths = Package(self._archive).sheet_paths
        if sheet not in paths:
            raise UnusualWorkbook
        self._path = paths[sheet]
        self._sheet = Worksheet(self._read(self._path))

        tables = self._linked("table")
        areas = tags(self._sheet.tail, "mergeCell")
        for path in tables:
            areas += tags(self._read(path), "table")
        self._area = self._sheet.free_area(added, [Area.of(attribute(a, "ref")) for a in areas])
        self._sheet.make_room(added, self._area)
        for path in tables:
            self._widen_table(path)
        self._widen_filter(list(paths).index(sheet))
        self._check_drawings()
        if not keep_macros:
            self._drop_macros()
        if any(name.startswith("_xmlsignatures/") for name in self._archive.namelist()):
            self.notes.append("The workbook has changed, so its digital signature no longer holds.")

    def write(self, file: BinaryIO) -> None:
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=COMPRESSION) as copy:
            for name, about in self._archive.NameToInfo.items():
                if name in self._left_out or about.is_dir():
                    continue
                with copy.open(name, "w", force_zip64=about.file_size > LARGE_PART) as part:
                    self._write_part(name, part)

    def _write_part(self, name: str, part: IO[bytes]) -> None:
        if name == self._path:
            pieces = self._sheet.pieces(self._added, self._area)
            while batch := b"".join(islice(pieces, ROWS_AT_ONCE)):
                part.write(batch)
        elif name in self._changed:
            part.write(self._changed[name])
        else:
            for block in self._blocks(name):
                part.write(block)

    def _widen_table(self, path: str) -> None:
        """An Excel table takes in the columns, so that they are sorted with their rows."""
        xml = self._read(path)
        table = tags(xml, "table")[0]
        area = Area.of(attribute(table, "ref"))
        if not area.shares_rows(self._area):
            return
        has_totals = attribute(table, "totalsRowCount") == "1"
        if has_totals and area.bottom in self._added.textless:
            self._added.rows.pop(area.bottom, None)
        if (
            not self._adjoins(area)
            or attribute(table, "headerRowCount") == "0"
            or attribute(table, "tableType") not in ("", "worksheet")
            or (has_totals and area.bottom in self._added.rows)
        ):
            self._note_outside(f"table {attribute(table, 'displayName')}")
            return
        for tag in [table, *tags(xml, "autoFilter")]:
            xml = xml.replace(tag, self._widened(tag))
        ids = [int(attribute(tag, "id")) for tag in tags(xml, "tableColumn")]
        opening = tags(xml, "tableColumns")[0]
        prefix = opening[1 : opening.index(b"tableColumns")].decode()
        columns = ""
        for id, name in enumerate(self._added.names, max(ids) + 1):
            columns += f'<{prefix}tableColumn id="{id}" name="{cell_text(name)}"/>'
        closing = f"</{prefix}tableColumns>".encode()
        count = len(ids) + len(self._added.names)
        xml = xml.replace(opening, with_attribute(opening, "count", count))
        self._changed[path] = xml.replace(closing, columns.encode() + closing)

    def _widen_filter(self, sheet_number: int) -> None:
        """The workbook states a filter's area a second time, under a hidden name."""
        filters = tags(self._sheet.tail, "autoFilter")
        if not filters:
            return
        area = Area.of(attribute(filters[0], "ref"))
        if not self._adjoins(area):
            if area.shares_rows(self._area):
                self._note_outside("filter")
            return
        self._sheet.tail = self._sheet.tail.replace(filters[0], self._widened(filters[0]))
        xml = self._read(WORKBOOK)
        for tag in tags(xml, "definedName"):
            is_own = attribute(tag, "localSheetId") == str(sheet_number)
            if is_own and attribute(tag, "name") == "_xlnm._FilterDatabase":
                stated = re.compile(b"(%s[^<]*!)[^<]*" % re.escape(tag))
                xml = stated.sub(rb"\g<1>" + area.to(self._area).absolute.encode(), xml)
        self._changed[WORKBOOK] = xml

    def _adjoins(self, area: Area) -> bool:
        """Whether an area has the table's header, and ends just where the added columns start."""
        return area.top == self._added.header_row and area.right + 1 == self._area.left

    def _widened(self, tag: bytes) -> bytes:
        return with_attribute(tag, "ref", Area.of(attribute(tag, "ref")).to(self._area))

    def _note_outside(self, what: str) -> None:
        self.notes.append(
            f"The added columns, from {letters(self._area.left)} on, are outside the sheet's "
            f"{what}. Take them into it before you sort it."
        )

    def _check_drawings(self) -> None:
        covered = False
        for path in self._linked("drawing"):
            for anchor in ANCHOR.finditer(self._read(path)):
                places = [int(place) + 1 for place in ANCHOR_PLACE.findall(anchor[0])]
                if len(places) == 2:
                    places += [place + USUAL_DRAWING for place in places]
                if len(places) == 4 and Area(*places).overlaps(self._area):
                    covered = True
        if covered:
            self.notes.append(
                f"A chart or picture lies over the added columns, which start at "
                f"{letters(self._area.left)}. Drag it aside to see them."
            )

    def _drop_macros(self) -> None:
        """Excel will not open an .xlsx that has them."""
        types = self._read(CONTENT_TYPES)
        if WITH_MACROS not in types:
            return
        self._left_out = {name for name in self._archive.namelist() if "vbaProject" in name}
        types = _without(types, tags(types, "Override"), b"vbaProject")
        self._changed[CONTENT_TYPES] = types.replace(WITH_MACROS, WITHOUT_MACROS)
        links = self._read(WORKBOOK_LINKS)
        self._changed[WORKBOOK_LINKS] = _without(links, tags(links, "Relationship"), b"vbaProject")
        if self._left_out:
            self.notes.append("The macros were left out. To keep them, end the name in .xlsm.")

    def _linked(self, kind: str) -> list[str]:
        """The sheet's parts of one kind."""
        folder, name = posixpath.split(self._path)
        paths = []
        for link in tags(self._read(f"{folder}/_rels/{name}.rels"), "Relationship"):
            if attribute(link, "Type").endswith(f"/{kind}"):
                path = posixpath.normpath(posixpath.join(folder, attribute(link, "Target")))
                paths.append(path.lstrip("/"))
        return [path for path in paths if path in self._archive.NameToInfo]

    def _read(self, path: str) -> bytes:
        if path not in self._archive.NameToInfo:
            return b""
        return b"".join(self._blocks(path))

    def _blocks(self, path: str) -> Iterator[bytes]:
        try:
            with self._archive.open(path) as part:
                while block := part.read(BLOCK):
                    yield block
        except DAMAGE as problem:
            raise Refusal(
                f"The workbook's part {path} is damaged. Save it again, or use CSV."
            ) from problem


def _without(xml: bytes, candidates: Iterable[bytes], mark: bytes) -> bytes:
    for tag in candidates:
        if mark in tag:
            xml = xml.replace(tag, b"")
    return xml


def is_xlsx(data: bytes) -> bool:
    """Whatever its name was."""
    return data.startswith(ZIP_START) and WORKBOOK in zipfile.ZipFile(io.BytesIO(data)).namelist()
