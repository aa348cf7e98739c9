"""A vector file as a space. The format is told from the content, and nothing is ever unpickled."""

import codecs
import io
import re
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import IO

import numpy as np

from lexiscope.engine.corpus import sources
from lexiscope.engine.corpus.formats.text import to_utf8
from lexiscope.engine.corpus.sources import Source, TooLarge, Upload
from lexiscope.engine.errors import Refusal
from lexiscope.engine.progress import Progress, quiet
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.spaces.vector_files import rows
from lexiscope.engine.spaces.vector_files.labels import numbered_repeats, restored
from lexiscope.engine.spaces.vector_files.write import metadata_path

BLOCK_BYTES = 2_000_000
METADATA_NAME = re.compile(r"(?i).*(meta|label|word|vocab)[^/]*\.(tsv|txt)")


def read_vectors(
    source: Source,
    first: int | None = None,
    metadata: Source | None = None,
    progress: Progress = quiet,
) -> Space:
    """All of a file's vectors, or its `first` rows. Its notes say what was dropped.

    `metadata` labels a Projector TSV; by default it is looked for beside the file, or in its ZIP.
    """
    if first is not None and first < 1:
        raise Refusal(f"The number of words to read must be 1 or more, not {first}.")
    source = Upload.of(source)
    name = source.name
    try:
        with source.open() as raw:
            size = source.size
            start = raw.read(16)
            raw.seek(0)

            def watch(unpacked: int, share: float | None) -> None:
                sources.check_ratio(name, unpacked, raw.tell())
                progress(share or raw.tell() / max(size, 1), "Reading vectors")

            if start.startswith(sources.ZIP_START):
                space, zipped = _from_zip(zipfile.ZipFile(raw), first, watch)
                metadata = metadata or zipped
            elif how := sources.decompressor(start):
                space = read_stream(
                    how(raw), sources.without_compression_suffix(name), first, watch
                )
            else:
                space = read_stream(raw, name, first, watch, size)
        if not any(space.labels):
            space = _labelled(space, metadata or _metadata_beside(source.content), first)
        return tidied(space)
    except TooLarge:
        raise
    except Refusal as problem:
        raise Refusal(f"{name} {problem}") from problem
    except (*sources.DAMAGE, NotImplementedError) as problem:
        cause = getattr(problem, "strerror", None) or "it is damaged or cut short"
        raise Refusal(
            f"{getattr(problem, 'filename', None) or name} could not be read: {cause}."
        ) from problem


def read_vector_files(
    files: list[Source], first: int | None, occasion: str = "", progress: Progress = quiet
) -> Space:
    """One vector file, or a Projector's two in either order. `occasion` only keys the job."""
    uploads = sorted(
        sources.list_files(files), key=lambda file: ("meta" in file.name.lower(), -file.size)
    )
    if len(uploads) != 1 and (len(uploads) != 2 or ".tsv" not in uploads[0].name.lower()):
        raise Refusal("Give one vector file at a time, or the Projector's vectors and metadata.")
    return read_vectors(uploads[0], first, uploads[1] if len(uploads) > 1 else None, progress)


def read_stream(
    stream: IO[bytes] | io.BufferedIOBase,
    name: str,
    first: int | None,
    watch: Callable[[int, float | None], None],
    size: int | None = None,
) -> Space:
    """Rows as they stand. `watch` is told the bytes read, and the share done if that is known."""
    start = stream.read(BLOCK_BYTES).removeprefix(codecs.BOM_UTF8)
    labels: list[bytes] = []
    wanted = None

    def blocks() -> Iterator[bytes]:
        unpacked = 0
        while block := stream.read(BLOCK_BYTES):
            unpacked += len(block)
            watch(unpacked, len(labels) / wanted if wanted else None)
            yield block

    if start[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE) or re.match(
        rb"[^\n\r]+\r[^\n]", start[:9999]
    ):
        start = to_utf8(b"".join([start, *blocks()]), [])
    layout = rows.layout_of(start, name)
    if layout.promised:
        wanted = min(layout.promised, first or layout.promised)
        if size is not None and wanted * layout.dim * (4 if layout.binary else 2) > size:
            raise Refusal(
                f"has a header that promises {layout.promised:,} rows, more than its size can "
                "hold. Fetch it again, or read fewer words."
            )
        _check_numbers(wanted, layout.dim)
    body = chain([start[layout.header_bytes :]], blocks())
    numbers = bytearray()
    reader = (
        rows.binary_rows(body, layout.dim, first)
        if layout.binary
        else rows.text_rows(body, layout, first)
    )
    for new_labels, new_numbers in reader:
        labels += new_labels
        numbers += new_numbers
        _check_numbers(len(labels), layout.dim)
    if len(labels) < (wanted or 1):
        raise Refusal(
            f"ends after {len(labels):,} of the {layout.promised or 1:,} rows that its header "
            "promises. Fetch it again, or read fewer words."
        )
    notes = []
    if layout.promised and len(labels) != layout.promised:
        notes.append(f"{len(labels):,} rows were read; the header gives {layout.promised:,}.")
    vectors = np.frombuffer(numbers, "<f4").reshape(len(labels), layout.dim)
    return Space(list(map(restored, labels)), vectors, notes=notes)


def tidied(space: Space) -> Space:
    """Without the rows that cannot be used, and with a note of each kind."""
    labels = space.labels
    finite = np.isfinite(np.einsum("ij,ij->i", space.vectors, space.vectors))
    kept: dict[str, int] = {}
    for row in np.flatnonzero(finite).tolist():
        kept.setdefault(labels[row], row)
    kept.pop("", None)
    if not kept:
        raise Refusal("has no row of finite numbers. Export it again.")
    dropped = np.delete(np.arange(len(labels)), list(kept.values())).tolist()
    troubles = {
        "dropped for holding NaN or infinity": [labels[row] for row in dropped if not finite[row]],
        "dropped as repeated or blank words": [labels[row] for row in dropped if finite[row]],
        "kept with � for bytes that are not UTF-8": [label for label in kept if "�" in label],
    }
    notes = [
        f"{len(found):,} row(s) {what}: {', '.join(f'“{label[:40]}”' for label in found[:5])}."
        for what, found in troubles.items()
        if found
    ]
    vectors = space.vectors[list(kept.values())] if dropped else space.vectors
    return Space(list(kept), vectors, notes=space.notes + notes)


def _check_numbers(count: int, dim: int) -> None:
    if count * dim > rows.MAX_NUMBERS:
        raise Refusal(
            f"holds more than {rows.MAX_NUMBERS:,} numbers, which is the limit. "
            f"Read the first {rows.MAX_NUMBERS // dim:,} words or fewer."
        )


def _from_zip(
    archive: zipfile.ZipFile, first: int | None, watch: Callable[[int, float | None], None]
) -> tuple[Space, Upload | None]:
    members = [
        m for m in archive.infolist() if not m.is_dir() and not sources.is_clutter(m.filename)
    ]
    members = sorted((m for m in members if not m.flag_bits & 1), key=lambda m: -m.file_size)
    if not members:
        raise Refusal("holds no file that opens without a password. Unpack it first.")
    labels = next((m for m in members[::-1] if METADATA_NAME.fullmatch(m.filename)), None)
    if len(members) == 1 or (labels and labels is members[0] and "meta" not in labels.filename):
        labels = None
    main, *others = (member for member in members if member is not labels)
    with archive.open(main) as stream:
        space = read_stream(stream, main.filename, first, watch, main.file_size)
    if others:
        space.notes.append(f"Only {main.filename}, the largest file in the ZIP, was read.")
    if labels is None or any(space.labels):
        return space, None
    sources.check_ratio(labels.filename, labels.file_size, labels.compress_size)
    with archive.open(labels) as stream:
        return space, Upload(labels.filename, stream.read(labels.file_size))


def _metadata_beside(source: bytes | Path) -> Path | None:
    if not isinstance(source, Path):
        return None
    stem = source.stem.removesuffix("_tensor")
    names = (metadata_path(source).name, f"{stem}_metadata.tsv", "metadata.tsv", "meta.tsv")
    return next(filter(Path.is_file, map(source.with_name, names)), None)


def _labelled(space: Space, metadata: Source | None, first: int | None) -> Space:
    """Projector metadata has a row for each vector, and a header if it has several columns."""
    if metadata is None:
        note = "The file has no labels, so its rows are numbered. Add its metadata.tsv."
        return replace(space, labels=numbered_repeats(space.labels), notes=[note])
    data = Upload.of(metadata).data
    table = [line.split(b"\t") for line in to_utf8(data, []).removesuffix(b"\n").split(b"\n")]
    while len(table) > len(space) and not any(table[-1]):
        table.pop()
    column = 0
    names = [name.strip().lower() for name in table[0]]
    named = [names.index(name) for name in (b"word", b"token", b"label", b"name") if name in names]
    if len(names) > 1 or (named and len(table) == len(space) + 1 and first != len(space)):
        column, table = (named or [0])[0], table[1:]
    if len(table) < len(space) or (len(table) > len(space) and first != len(space)):
        raise Refusal(
            f"has {len(space):,} vectors but {metadata.name} has {len(table):,} labels. "
            "Use the two files that were exported together."
        )
    labels = [restored(row[column]) if column < len(row) else "" for row in table[: len(space)]]
    return replace(space, labels=numbered_repeats(labels))
