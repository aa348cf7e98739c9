"""A file of vectors as a space. Nothing is ever unpickled."""

import re
import zipfile
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import IO

from lexiscope.engine.corpus import sources
from lexiscope.engine.corpus.sources import Source, Upload
from lexiscope.engine.errors import Refusal
from lexiscope.engine.progress import Progress, quiet
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.spaces.vector_files import kinds
from lexiscope.engine.spaces.vector_files.loaded import GUESSED, Loaded, VectorChoices
from lexiscope.engine.spaces.vector_files.refusals import about
from lexiscope.engine.spaces.vector_files.stream import read_stream, tidied

METADATA_NAME = re.compile(r"(?i).*(meta|label|word|vocab)[^/]*\.(tsv|txt|csv|xlsx|npy)")


def read_vectors(
    source: Source,
    first: int | None = None,
    metadata: Source | None = None,
    progress: Progress = quiet,
) -> Space:
    """All of a file's vectors, or its `first` rows, with every other choice left to be guessed."""
    return load_vectors(source, metadata, VectorChoices(first), progress).space


def load_vectors(
    source: Source,
    metadata: Source | None = None,
    choices: VectorChoices = GUESSED,
    progress: Progress = quiet,
) -> Loaded:
    """The space's notes say what was left out.

    `metadata` labels an array or a Projector TSV; by default it is looked for beside the file, or
    in its ZIP.
    """
    choices.check()
    file = Upload.of(source)
    labels = None if metadata is None else Upload.of(metadata)
    notes: list[str] = []
    progress(0, "Reading vectors")
    with about(file.name), file.open() as raw:
        content, zipped_labels = _content(file, raw, choices, notes, progress)

    if isinstance(content, Space) and any(content.labels):
        _refuse_choices(file, choices)
        if labels is not None:
            notes.append(f"{labels.name} was not used: the vectors have their own labels.")
        with about(file.name):
            loaded = Loaded(tidied(content), replace(choices, kind="words"))
    elif isinstance(content, Upload) and not _is_array(content):
        from lexiscope.engine.spaces.vector_files.tables import load_table

        if labels is not None:
            raise Refusal(f"{file.name} is a table, and has its own labels. Give it alone.")
        loaded = load_table(content, choices)
    else:
        loaded = _with_metadata(file, content, labels or zipped_labels, choices, notes)
    if not notes:
        return loaded
    return replace(loaded, space=replace(loaded.space, notes=notes + loaded.space.notes))


def vectors_and_metadata(files: list[Source]) -> tuple[Upload, Upload | None]:
    """One file of vectors and perhaps one of labels, given in either order."""

    def rank(file: Upload) -> tuple[bool, bool, int]:
        is_labels = "meta" in PurePosixPath(file.name).name.lower() or file.suffix in kinds.TABLES
        return file.suffix != ".npy", is_labels, -file.size

    uploads = sorted(sources.list_files(files), key=rank)
    if len(uploads) == 1:
        return uploads[0], None
    if len(uploads) == 2 and re.search(r"(?i)\.(tsv|npy)", uploads[0].name):
        return uploads[0], uploads[1]
    raise Refusal("Give one vector file at a time, or a .npy or Projector TSV with its labels.")


def _content(
    file: Upload, raw: IO[bytes], choices: VectorChoices, notes: list[str], progress: Progress
) -> tuple[Space | Upload, Upload | None]:
    """The rows of a plain vector file, or a table or array still to be read; and a ZIP's labels."""
    size = file.size

    def watch(unpacked: int, share: float | None) -> None:
        sources.check_ratio(file.name, unpacked, raw.tell())
        progress(share or raw.tell() / max(size, 1), "Reading vectors")

    def read(stream: IO[bytes], name: str, length: int | None) -> Space | Upload:
        start = stream.read(kinds.START_BYTES)
        stream.seek(0)
        is_table = choices.reading.separator is not None or kinds.is_table(name, start)
        if not is_table and not start.startswith(kinds.ARRAY_START):
            return read_stream(stream, name, choices.first, watch, length)
        if stream is raw:
            return file
        data = bytearray()
        while block := stream.read(kinds.START_BYTES):
            data += block
            watch(len(data), None)
        return Upload(name, bytes(data))

    magic = raw.read(16)
    raw.seek(0)
    if magic.startswith(sources.ZIP_START) and file.suffix not in kinds.TABLES:
        archive = zipfile.ZipFile(raw)
        main, labels = _members(archive, notes)
        with archive.open(main) as stream:
            content = read(stream, main.filename, main.file_size)
        if labels is None:
            return content, None
        sources.check_ratio(labels.filename, labels.file_size, labels.compress_size)
        return content, Upload(labels.filename, archive.read(labels))
    if decompress := sources.decompressor(magic):
        return read(decompress(raw), sources.without_compression_suffix(file.name), None), None
    return read(raw, file.name, size), None


def _members(
    archive: zipfile.ZipFile, notes: list[str]
) -> tuple[zipfile.ZipInfo, zipfile.ZipInfo | None]:
    """The member that holds the vectors, and the one that holds their labels."""
    members = [
        member
        for member in sorted(archive.infolist(), key=lambda member: -member.file_size)
        if not (member.is_dir() or sources.is_clutter(member.filename) or member.flag_bits & 1)
    ]
    if not members:
        raise Refusal("holds no file that opens without a password. Unpack it first.")
    labels = None
    named = [member for member in members if METADATA_NAME.fullmatch(member.filename)]
    arrays = [member for member in members if member.filename.lower().endswith(".npy")]
    if len(members) == 2 and len(arrays) == 1:
        labels = next(member for member in members if member is not arrays[0])
    elif named and len(members) > 1:
        is_largest = named[-1] is members[0]  # such as word_vectors.txt
        if arrays or not is_largest or "meta" in named[-1].filename:
            labels = named[-1]
    main, *others = (member for member in members if member is not labels)
    if others:
        notes.append(f"Only {main.filename}, the largest file in the ZIP, was read.")
    return main, labels


def _is_array(file: Upload) -> bool:
    with file.open() as raw:
        return raw.read(len(kinds.ARRAY_START)) == kinds.ARRAY_START


def _refuse_choices(file: Upload, choices: VectorChoices) -> None:
    has_columns = choices.text_column or choices.vector_column or choices.reading != GUESSED.reading
    if has_columns or choices.kind == "documents":
        raise Refusal(
            f"{file.name} is a plain file of words and their vectors. Columns and documents can "
            "be chosen only in a table, or beside a .npy or Projector TSV."
        )


def _with_metadata(
    file: Upload,
    content: Space | Upload,
    labels: Upload | None,
    choices: VectorChoices,
    notes: list[str],
) -> Loaded:
    from lexiscope.engine.spaces.vector_files import metadata

    if choices.vector_column:
        raise Refusal(f"{file.name} holds nothing but vectors, so there is no column to choose.")
    if labels is None and isinstance(file.content, Path):
        beside = metadata.metadata_beside(file.content)
        if beside is not None:
            labels = Upload.of(beside)
            notes.append(f"The labels are from {beside.name}.")
    if isinstance(content, Space):
        return metadata.label_projector(file.name, content.vectors, labels, choices)
    with about(file.name):
        vectors, total = kinds.array_vectors(content, choices.first)
    return metadata.label_array(file.name, vectors, total, labels, choices)
