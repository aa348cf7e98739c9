"""A value as a folder: `record.json` for its outline, `.npy` and Arrow files for its bulk.

Nothing is pickled. A record's checksum is the hash of its files, so it can always be checked.
"""

import dataclasses
import hashlib
import json
import os
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from pkgutil import resolve_name
from types import SimpleNamespace
from typing import Any, BinaryIO
from weakref import WeakKeyDictionary

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy import sparse

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.corpus.tokeniser import Tokeniser
from lexiscope.engine.files import atomic_write
from lexiscope.engine.fingerprint import Identified, fields_of, fingerprint
from lexiscope.engine.spaces.space import Space

LASTING_TYPES = {"Corpus": Corpus, "Space": Space, "Tokeniser": Tokeniser}
MAP_FILES = os.name != "nt"  # Windows cannot delete a file that is mapped
HASHED_ASIDE_FROM = 1_000_000  # bytes
FOLDERS: WeakKeyDictionary[Identified, Path] = WeakKeyDictionary()


def write_record(value: Any, folder: Path, lasting: bool = True) -> str:
    """Fill an empty folder with `value`, and return the record's checksum.

    A `lasting` record spells out the names that the cache leaves to be written on demand.
    """
    numbers = count()
    whole = id(value)  # not the value, which `outline` would keep alive, as it refers to itself
    digests: dict[str, bytes] = {}

    @contextmanager
    def part(suffix: str) -> Iterator[tuple[str, BinaryIO]]:
        name = f"part{next(numbers)}.{suffix}"
        with atomic_write(folder / name) as file:
            yield name, file

    def outline(value: Any) -> Any:
        match value:
            case np.generic():
                return value.item()
            case None | bool() | int() | float() | str():
                return value
            case list():
                return value if set(map(type, value)) <= {str} else list(map(outline, value))
            case tuple():
                return {"tuple": outline(list(value))}
            case Sequence() if lasting and dataclasses.is_dataclass(value):
                return list(value)
            case frozenset() | set():
                return {"set": sorted(value)}
            case dict():
                return {"dict": [[outline(key), outline(item)] for key, item in value.items()]}
            case np.ndarray() if value.dtype == object:
                return {"objects": outline(value.tolist())}
            case np.ndarray():
                with part("npy") as (name, file):
                    digests[name] = _write_array(value, file)
                return {"array": name}
            case sparse.csr_array():
                return {"csr": outline([value.data, value.indices, value.indptr, value.shape])}
            case pa.Table():
                with part("arrow") as (name, file), pa.ipc.new_file(file, value.schema) as writer:
                    writer.write_table(value.unify_dictionaries())
                return {"table": name}
        if dataclasses.is_dataclass(value):
            kind = type(value)
            is_listed = kind in LASTING_TYPES.values()
            name = kind.__name__ if is_listed else f"{kind.__module__}:{kind.__qualname__}"
            outlined = {"object": [name, outline(fields_of(value))]}
            if isinstance(value, Identified) and id(value) != whole and "id" in vars(value):
                return {"identified": [outlined, value.id]}
            return outlined
        if hasattr(value, "iloc"):
            return {"frame": outline(pa.Table.from_pandas(value))}
        raise TypeError(f"A {type(value).__name__} cannot be stored.")

    write_json(folder / "record.json", outline(value))
    return checksum_of(folder, digests)


def _write_array(array: NDArray[Any], file: BinaryIO) -> bytes:
    """Returns the file's hash, which for a large array another core works out meanwhile."""
    digest = hashlib.sha256()
    with ThreadPoolExecutor(1) as hasher:

        def write(data: bytes) -> None:
            if len(data) < HASHED_ASIDE_FROM:
                digest.update(data)
                file.write(data)
            else:
                hashing = hasher.submit(digest.update, data)
                file.write(data)
                hashing.result()

        # Given a real file, NumPy writes by itself and drops the cause of a failure.
        np.save(SimpleNamespace(write=write), array, allow_pickle=False)
    return digest.digest()


def read_record(folder: Path, lasting_only: bool = True) -> Any:
    """The value in a folder. Only the cache, which no user's file enters, holds other types."""

    def build(node: dict[str, Any]) -> Any:
        ((tag, content),) = node.items()
        match tag:
            case "tuple":
                return tuple(content)
            case "set":
                return frozenset(content)
            case "dict":
                return dict(content)
            case "objects":
                return np.array(content, object)
            case "array":
                path = folder / Path(content).name
                return np.asarray(np.load(path, "c" if MAP_FILES else None, allow_pickle=False))
            case "csr":
                return sparse.csr_array(tuple(content[:3]), shape=content[3])
            case "table":
                source = pa.memory_map if MAP_FILES else pa.OSFile
                with source(str(folder / Path(content).name)) as file:
                    return pa.ipc.open_file(file).read_all()
            case "frame":
                return content.to_pandas()
            case "object" if content[0] == "Tokeniser":
                return Tokeniser.from_stored(content[1])
            case "object" if content[0] in LASTING_TYPES:
                return LASTING_TYPES[content[0]](**content[1])
            case "object" if not lasting_only:
                return resolve_name(content[0])(**content[1])
            case "identified" if not lasting_only:
                vars(content[0])["id"] = content[1]
                return content[0]
        raise ValueError(f"unknown part {tag}")

    return json.loads((folder / "record.json").read_bytes(), object_hook=build)


def identify(value: Identified, folder: Path, id: str, checksum: str) -> None:
    """Give a value that was read its stored id, and a digest that needs no pass over its bulk."""
    vars(value).update(id=id, digest=fingerprint(id, checksum))
    FOLDERS[value] = folder


def record_files(folder: Path) -> list[Path]:
    return [folder / "record.json", *sorted(folder.glob("part*"))]


def checksum_of(folder: Path, known: Mapping[str, bytes] | None = None) -> str:
    """`known` has the hashes of the files that need not be read."""
    digest = hashlib.sha256()
    for path in record_files(folder):
        if known and path.name in known:
            digest.update(path.name.encode() + known[path.name])
            continue
        with path.open("rb") as file:
            digest.update(path.name.encode() + hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:24]


def write_json(path: Path, value: Any, durable: bool = True) -> None:
    with atomic_write(path, durable) as file:
        file.write(json.dumps(value).encode())


def read_json(path: Path, default: Any = None) -> Any:
    try:
        return json.loads(path.read_bytes())
    except FileNotFoundError:
        return default
