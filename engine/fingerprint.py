"""Content hashes, which name stored things and key every cache."""

import dataclasses
import hashlib
import json
from collections.abc import Sequence
from functools import cached_property, partial
from pathlib import PurePath
from types import BuiltinFunctionType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np
import pyarrow as pa

TIMING = {"timing": True}  # the metadata of a field that no hash may cover


class Identified:
    """A frozen dataclass with two hashes.

    `id` names it in addresses and decisions. Equal inputs give one id, so it leaves out fields
    with `compare=False`. `digest` stands for it in `fingerprint`, and so in caches, which visitors
    share: two values have one digest only if they hold the same.
    """

    @cached_property
    def id(self) -> str:
        return self.natural_id()

    @cached_property
    def digest(self) -> str:
        remarks = _hashed_fields(self, compared=False)
        return fingerprint(type(self).__name__, self.id, self._content, remarks)

    def natural_id(self) -> str:
        """The id that follows from the value. A stored item keeps the one it was stored under."""
        return self._content

    @cached_property
    def _content(self) -> str:
        return fingerprint(_hashed_fields(self, compared=True))


def fields_of(record: Any) -> dict[str, Any]:
    """A dataclass's fields by name, without the deep copy of `dataclasses.asdict`."""
    return {field.name: getattr(record, field.name) for field in dataclasses.fields(record)}


def fingerprint(*values: Any) -> str:
    """A hash of everything in `values`: arrays and tables count whole, never by a sample."""
    return _digest(json.dumps(values, default=_describe, sort_keys=True).encode())


def _digest(data: Any) -> str:
    return hashlib.sha256(data).hexdigest()[:24]


def _hashed_fields(record: Any, compared: bool) -> dict[str, Any]:
    """Fields at their default are left out, so that adding a field changes no id."""
    hashed = {}
    for field in dataclasses.fields(record):
        value = getattr(record, field.name)
        default = field.default
        if field.default_factory in (dict, list):
            default = field.default_factory()
        is_default = type(value) is type(default) and value == default
        if field.compare == compared and not is_default and field.metadata != TIMING:
            hashed[field.name] = value
    return hashed


def _describe(value: Any) -> Any:
    match value:
        case Identified():
            return value.digest
        case bytes():
            return _digest(value)
        case np.generic():
            return value.item()
        case np.ndarray() if value.dtype == object:
            return value.tolist()
        case np.ndarray():
            return [value.dtype.str, value.shape, _digest(np.ascontiguousarray(value))]
        case pa.Table():
            return [value.column_names, value.columns]
        case pa.ChunkedArray():
            return _describe_column(value.type, value.chunks)
        case pa.Array():
            return _describe_column(value.type, [value])
        case PurePath():
            return str(value)
        case set() | frozenset():
            return sorted(value)
        case Sequence():
            return list(value)
        case FunctionType():
            return _describe_function(value)
        case MethodType():
            return [value.__func__, value.__self__]
        case ModuleType():
            return value.__name__
        case type() | BuiltinFunctionType():
            return [value.__module__, value.__qualname__]
        case CodeType():
            return _describe_code(value)
        case partial():
            return [value.func, value.args, value.keywords]
    if dataclasses.is_dataclass(value):
        fields = _hashed_fields(value, compared=True) | _hashed_fields(value, compared=False)
        return [type(value).__name__, fields]
    if hasattr(value, "__struct_fields__"):
        return [type(value).__name__, [getattr(value, name) for name in value.__struct_fields__]]
    if hasattr(value, "indptr"):
        return [value.shape, value.data, value.indices.astype("i8"), value.indptr.astype("i8")]
    if hasattr(value, "iloc"):
        return pa.Table.from_pandas(value)
    raise TypeError(f"No fingerprint for a {type(value).__name__}.")


def _describe_function(function: FunctionType) -> list[Any]:
    """A name is enough at the top of a module. Lambdas and closures share names."""
    name = [function.__module__, function.__qualname__]
    if "<" not in function.__qualname__:
        return name
    code = function.__code__
    captured = [cell.cell_contents for cell in function.__closure__ or ()]
    read = {key: function.__globals__[key] for key in _names_in(code) & function.__globals__.keys()}
    return [name, code, function.__defaults__, function.__kwdefaults__, captured, read]


def _names_in(code: CodeType) -> set[str]:
    """A lambda in a page's script reads that script's variables as globals."""
    names = set(code.co_names)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            names |= _names_in(constant)
    return names


def _describe_code(code: CodeType) -> list[Any]:
    constants = [
        constant if isinstance(constant, CodeType) else repr(constant)
        for constant in code.co_consts
    ]
    return [code.co_code, code.co_names, constants]


def _describe_column(kind: pa.DataType, chunks: list[pa.Array]) -> list[Any]:
    """The cells alone count: not how they are chunked, sliced, padded or encoded."""
    if pa.types.is_dictionary(kind):
        return _describe_column(kind.value_type, [chunk.dictionary_decode() for chunk in chunks])
    is_text = kind in (pa.string(), pa.large_string(), pa.string_view())
    is_number = pa.types.is_integer(kind) or pa.types.is_floating(kind)
    if not is_text and not is_number:
        return [str(kind), [repr(cell) for chunk in chunks for cell in chunk.to_pylist()]]
    present, lengths, data = hashlib.sha256(), hashlib.sha256(), hashlib.sha256()
    for chunk in chunks:
        if is_text and kind != pa.large_string():
            chunk = chunk.cast(pa.large_string())
        present.update(_present(chunk))
        if chunk.null_count:
            chunk = chunk.drop_null()
        if not len(chunk):
            continue
        first, last = chunk.offset, chunk.offset + len(chunk)
        if is_text:
            offsets = np.frombuffer(chunk.buffers()[1], np.int64, last + 1)[first:]
            lengths.update(np.diff(offsets).data)
            data.update(memoryview(chunk.buffers()[2] or b"")[offsets[0] : offsets[-1]])
        else:
            width = kind.byte_width
            data.update(memoryview(chunk.buffers()[1])[first * width : last * width])
    hashes = [part.hexdigest() for part in (present, lengths, data)]
    return ["text" if is_text else str(kind), hashes]


def _present(chunk: pa.Array) -> Any:
    """One byte for each cell: 0 where it is null."""
    if not chunk.null_count:
        return np.ones(len(chunk), np.uint8)
    bits = np.unpackbits(np.frombuffer(chunk.buffers()[0], np.uint8), bitorder="little")
    return bits[chunk.offset : chunk.offset + len(chunk)]
