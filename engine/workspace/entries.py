"""What is known of a stored value without loading it, and whether its files are whole."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import msgspec
import pyarrow as pa

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.errors import Refusal
from lexiscope.engine.fingerprint import Identified, fields_of
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.workspace.memory import remembered
from lexiscope.engine.workspace.records import checksum_of, identify, read_record, record_files
from lexiscope.engine.workspace.small_files import read_either, write_twice

SHELVES = ("corpora", "models")
NOUNS = {"corpora": "corpus", "models": "model"}
READING_ERRORS = (
    ValueError,
    LookupError,
    TypeError,
    AttributeError,
    EOFError,
    OSError,
    RecursionError,
    SyntaxError,
    pa.ArrowException,
)
MEND = "Add an export that holds it, or make it again."


@dataclass(frozen=True)
class Entry:
    """`size` counts tokens or rows, and `files` has the length of each file of the record.

    `edition` tells which reader and source a shipped item came from. `was_there` is not stored:
    it marks the answer to saving something that the workspace held already.
    """

    folder: Path
    id: str
    shelf: str = "cache"
    name: str = ""
    created: float = 0.0
    size: int = 0
    kind: str = ""
    method: str = ""
    corpus_id: str | None = None
    texts_id: str = ""
    parents: dict[str, str] = field(default_factory=dict, compare=False)
    checksum: str = ""
    files: dict[str, int] = field(default_factory=dict, compare=False)
    edition: str = ""
    is_damaged: bool = False
    was_there: bool = field(default=False, compare=False)

    @staticmethod
    def at(folder: Path) -> "Entry | None":
        """The entry in a folder, if it is whole."""
        entry = Entry.described_at(folder)
        return entry if entry and entry.is_whole() else None

    @staticmethod
    def described_at(folder: Path) -> "Entry | None":
        """What a folder says that it holds."""
        try:
            facts = read_either(folder / "entry.json", dict)
            if facts is None:
                return None
            facts.setdefault("checksum", facts.get("id"))  # in format 1, the id was the checksum
            return msgspec.convert(facts | {"folder": folder}, Entry)
        except ValueError:
            return None

    @property
    def title(self) -> str:
        if self.name:
            return f"the {NOUNS.get(self.shelf, 'result')} “{self.name}”"
        return "a stored result"

    def is_whole(self) -> bool:
        """A quick look, at the lengths of its files. `verify` reads them."""
        try:
            lengths = {name: (self.folder / name).stat().st_size for name in self.files}
        except OSError:
            return False
        return lengths == self.files and not self.is_damaged

    def verify(self) -> bool:
        """Whether every byte is as it was written. If not, the item is set aside."""
        with suppress(FileNotFoundError):
            if checksum_of(self.folder) == self.checksum:
                return True
        with suppress(Refusal):
            self.update(is_damaged=True)
        return False

    def read(self) -> Any:
        is_lasting = self.shelf in SHELVES and self.folder.parent.name != "cache"
        try:
            value = read_record(self.folder, lasting_only=is_lasting)
        except READING_ERRORS:
            if not self.folder.exists():
                raise Refusal(f"This needs {self.title}, which has been deleted.") from None
            if self.verify():
                raise
            remedy = MEND if self.name else "Reload the page to make it again."
            raise Refusal(f"The files of {self.title} are damaged. {remedy}") from None
        if isinstance(value, Identified):
            identify(value, self.folder, self.id, self.checksum)
        if isinstance(value, Corpus) and self.texts_id:
            vars(value)["texts_id"] = self.texts_id  # which would take a pass over every text
        return value

    def load(self) -> Any:
        """Like `read`, but shared and kept in memory."""
        return remembered((self.folder, self.id, self.checksum, self.created), self.read)

    def update(self, **changes: Any) -> "Entry":
        changed = replace(Entry.described_at(self.folder) or self, **changes)
        changed.write()
        return changed

    def write(self) -> None:
        facts = fields_of(self)
        del facts["folder"], facts["was_there"]
        write_twice(self.folder / "entry.json", facts)


def describe(value: Any, folder: Path, checksum: str) -> Entry:
    """The entry of a value whose record is in `folder`."""
    files = {path.name: path.stat().st_size for path in record_files(folder)}
    id = value.id if isinstance(value, Identified) else checksum
    entry = Entry(folder, id, checksum=checksum, files=files)
    if isinstance(value, Corpus):
        return replace(entry, shelf="corpora", size=len(value.tokens), texts_id=value.texts_id)
    if isinstance(value, Space):
        return replace(
            entry,
            shelf="models",
            size=len(value),
            kind=value.kind,
            method=value.method,
            corpus_id=value.corpus_id,
            parents=value.parents,
        )
    return entry


def content_id(value: Corpus | Space) -> str:
    """Equal for two items only if they hold the same, whatever ids they are stored under."""
    return value.content_id() if isinstance(value, Space) else value.natural_id()


def hold_the_same(one: Entry, other: Entry) -> bool:
    if one.checksum == other.checksum:
        return True
    for fact in ("size", "method", "corpus_id", "texts_id"):
        if getattr(one, fact) != getattr(other, fact):
            return False
    first, second = one.read(), other.read()
    return first.natural_id() == second.natural_id() and content_id(first) == content_id(second)
