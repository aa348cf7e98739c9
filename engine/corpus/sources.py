"""From paths and uploads to plain files: folders are walked, archives unpacked in memory."""

import bz2
import gzip
import io
import lzma
import os
import posixpath
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any

from lexiscope.engine.errors import Refusal

MAX_BYTES = 4_000_000_000  # of all the files in one corpus, once unpacked
MAX_FILES = 100_000
MAX_NESTING = 4  # archives and compression, one inside another
MAX_RATIO = 200  # of unpacked to packed size; text packs about 3 to 10 times
ANY_RATIO_BYTES = 50_000_000  # up to this size, the ratio does not matter

DECOMPRESSORS: dict[bytes, Callable[..., Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh\d(1AY&SY|\x17rE8P)": bz2.open,
    rb"\xfd7zXZ": lzma.open,
}
ZIP_START = (b"PK\x03\x04", b"PK\x05\x06")
ZIPPED_DOCUMENTS = {".docx", ".xlsx", ".xlsm", ".xlsb", ".ods", ".odt", ".pptx", ".epub", ".pages"}
DAMAGE = (OSError, EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError)
CLUTTER = re.compile(r"\.[^.].*|~\$.*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini")


class TooLarge(Refusal):
    """A limit was passed, so nothing is read, not even the other files."""


@dataclass(frozen=True)
class Upload:
    """A file under the name that its user knows, which may have folders with `/` between them."""

    name: str
    content: bytes | Path = field(repr=False)

    @staticmethod
    def of(source: "Source") -> "Upload":
        if isinstance(source, Upload):
            return source
        return Upload(source.as_posix().encode(errors="replace").decode(), source)

    def open(self) -> IO[bytes]:
        if isinstance(self.content, Path):
            return self.content.open("rb")
        return io.BytesIO(self.content)

    @property
    def data(self) -> bytes:
        return self.content.read_bytes() if isinstance(self.content, Path) else self.content

    @property
    def size(self) -> int:
        return self.content.stat().st_size if isinstance(self.content, Path) else len(self.content)

    @property
    def suffix(self) -> str:
        return posixpath.splitext(self.name)[1].rstrip(".").lower()


Source = Path | Upload


def decompressor(start: bytes) -> Callable[..., Any] | None:
    """`gzip.open` or the like, if a file that starts with these bytes needs one."""
    for magic, opener in DECOMPRESSORS.items():
        if re.match(magic, start):
            return opener
    return None


def without_compression_suffix(name: str) -> str:
    return re.sub(r"(?i)\.(gz|bz2|xz)$", "", name)


def is_clutter(name: str) -> bool:
    return any(CLUTTER.fullmatch(part) for part in name.split("/"))


def check_ratio(name: str, unpacked: int, packed: int) -> None:
    if unpacked > max(ANY_RATIO_BYTES, MAX_RATIO * packed):
        raise TooLarge(
            f"{name} unpacks to more than {MAX_RATIO} times its size, which is the limit. "
            "Unpack it yourself if you trust it."
        )


def list_files(sources: Iterable[Source]) -> list[Upload]:
    """The sources with each folder replaced by its files, in order of name."""
    files: list[Upload] = []
    for source in map(Upload.of, sources):
        if isinstance(source.content, bytes):
            files.append(source)
        elif not source.content.exists():
            raise Refusal(f"There is no file or folder called {source.name}. Check the path.")
        elif not source.content.is_dir():
            files.append(source)
        else:
            for folder, folders, names in os.walk(source.content):
                folders[:] = sorted(name for name in folders if not is_clutter(name))
                paths = [Path(folder, name) for name in sorted(names) if not is_clutter(name)]
                files += map(Upload.of, filter(Path.is_file, paths))
                _check_totals(len(files), 0)
    _check_totals(len(files), sum(file.size for file in files))
    return files


@dataclass
class Unpacker:
    """Keeps the running totals that the limits apply to, and a note of each file it cannot open."""

    notes: list[str] = field(default_factory=list)
    files: int = 0
    size: int = 0

    def unpack(self, source: Upload) -> Iterator[Upload]:
        """Every plain file in a source, held in memory."""
        try:
            source = Upload(source.name, source.data)
        except OSError as problem:
            self.notes.append(f"{source.name} could not be opened: {problem.strerror}.")
            return
        self._source_name = source.name
        self._source_size = source.size
        self._unpacked = 0
        yield from self._open(source, 0)

    def _open(self, file: Upload, depth: int) -> Iterator[Upload]:
        if depth > MAX_NESTING:
            raise TooLarge(
                f"{self._source_name} nests more than {MAX_NESTING} archives. Unpack it."
            )
        raw = io.BytesIO(file.data)
        try:
            if opener := decompressor(file.data):
                name = without_compression_suffix(file.name)
                yield from self._open(self._inflate(name, opener(raw), raw), depth + 1)
            elif file.data[257:263] in (b"ustar\0", b"ustar "):
                yield from self._tar_members(file.name, raw, depth)
            elif file.data.startswith(ZIP_START) or file.suffix == ".zip":
                yield from self._zip_members(file, depth)
            else:
                self._count(1, len(file.data))
                yield file
        except (*DAMAGE, NotImplementedError, ValueError):
            self.notes.append(
                f"{file.name} is damaged, or packed in an unusual way. Save or pack it again."
            )

    def _zip_members(self, file: Upload, depth: int) -> Iterator[Upload]:
        _check_totals(file.data.count(b"PK\x01\x02"), 0)  # one for each entry; quicker than parsing
        archive = zipfile.ZipFile(io.BytesIO(file.data))
        members = sorted(archive.infolist(), key=lambda member: member.filename)
        promised = sum(member.file_size for member in members)  # zipfile gives no more than this
        _check_totals(self.files + len(members), self.size + promised)
        self._grow(promised)
        if file.suffix in ZIPPED_DOCUMENTS:
            self._count(1, promised)
            yield file
            return
        if not members:
            self.notes.append(f"{file.name} has no files in it. Pack it again.")
        for member in members:
            name = _inside(file.name, member.filename)
            if member.is_dir() or is_clutter(member.filename):
                continue
            if member.flag_bits & 1:
                self.notes.append(f"{name} has a password. Pack it without one.")
                continue
            with archive.open(member) as stream:
                yield from self._open(Upload(name, stream.read(member.file_size + 1)), depth + 1)

    def _tar_members(self, name: str, raw: IO[bytes], depth: int) -> Iterator[Upload]:
        with tarfile.open(fileobj=raw, mode="r:") as archive:
            for entries, member in enumerate(archive):
                _check_totals(entries, self.size + member.size)
                if member.isfile() and not member.issparse() and not is_clutter(member.name):
                    stream: Any = archive.extractfile(member)
                    yield from self._open(
                        Upload(_inside(name, member.name), stream.read()), depth + 1
                    )

    def _inflate(self, name: str, stream: IO[bytes], raw: IO[bytes]) -> Upload:
        unpacked = io.BytesIO()
        while block := stream.read(1_000_000):
            unpacked.write(block)
            self._grow(len(block))
            check_ratio(self._source_name, unpacked.tell(), raw.tell())
            _check_totals(self.files, self.size + unpacked.tell())
        return Upload(name, unpacked.getvalue())

    def _grow(self, size: int) -> None:
        self._unpacked += size
        check_ratio(self._source_name, self._unpacked, self._source_size)

    def _count(self, files: int, size: int) -> None:
        self.files += files
        self.size += size
        _check_totals(self.files, self.size)


def _inside(archive: str, member: str) -> str:
    parts = [part for part in re.split(r"[/\\]", member) if part not in ("", ".", "..")]
    return "/".join([archive, *parts])


def _check_totals(files: int, size: int) -> None:
    if files > MAX_FILES:
        raise TooLarge(f"There are more than {MAX_FILES:,} files, which is the limit. Join some.")
    if size > MAX_BYTES:
        raise TooLarge(
            f"The files hold more than {MAX_BYTES / 1e9:g} GB unpacked, which is the limit. "
            "Use a part of them."
        )
