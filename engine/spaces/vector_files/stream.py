"""A stream of word2vec, GloVe, fastText or Projector vectors as a space."""

import codecs
import io
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain
from typing import IO

import numpy as np

from lexiscope.engine.corpus.formats.text import to_utf8
from lexiscope.engine.errors import Refusal
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.spaces.vector_files import rows
from lexiscope.engine.spaces.vector_files.fasttext_model import is_fasttext, read_fasttext
from lexiscope.engine.spaces.vector_files.labels import examples, restored

BLOCK_BYTES = 2_000_000
BARE_RETURN = re.compile(rb"[^\n\r]+\r[^\n]")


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

    if is_fasttext(start):
        return read_fasttext(chain([start], blocks()), first)
    if start[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE) or BARE_RETURN.match(start[:9999]):
        start = to_utf8(b"".join([start, *blocks()]), [])
    layout = rows.layout_of(start, name)
    if layout.promised:
        wanted = min(layout.promised, first or layout.promised)
        _check_promise(layout, wanted, size)
    body = chain([start[layout.header_bytes :]], blocks())
    if layout.binary:
        reader = rows.binary_rows(body, layout.dim, first)
    else:
        reader = rows.text_rows(body, layout, first)
    numbers = bytearray()
    for new_labels, new_numbers in reader:
        labels += new_labels
        numbers += new_numbers
        rows.check_numbers(len(labels), layout.dim)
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


def _check_promise(layout: rows.Layout, wanted: int, size: int | None) -> None:
    least_bytes = 4 if layout.binary else 2  # of one number
    if size is not None and wanted * layout.dim * least_bytes > size:
        raise Refusal(
            f"has a header that promises {layout.promised:,} rows, more than its size can "
            "hold. Fetch it again, or read fewer words."
        )
    rows.check_numbers(wanted, layout.dim)


def tidied(space: Space) -> Space:
    """Without the rows that cannot be used, and with a note of each kind."""
    labels = space.labels
    finite = rows.finite_rows(space.vectors)
    kept: dict[str, int] = {}
    for row in np.flatnonzero(finite).tolist():
        kept.setdefault(labels[row], row)
    kept.pop("", None)
    if not kept:
        raise Refusal("has no row of finite numbers. Export it again.")
    kept_rows = list(kept.values())
    dropped = np.delete(np.arange(len(labels)), kept_rows).tolist()
    troubles = {
        "dropped for holding NaN or infinity": [labels[row] for row in dropped if not finite[row]],
        "dropped as repeated or blank words": [labels[row] for row in dropped if finite[row]],
        "kept with � for bytes that are not UTF-8": [label for label in kept if "�" in label],
    }
    notes = [
        f"{len(found):,} row(s) {what}: {examples(found)}."
        for what, found in troubles.items()
        if found
    ]
    if dropped:
        counts = None if space.counts is None else space.counts[kept_rows]
        space = replace(space, labels=list(kept), vectors=space.vectors[kept_rows], counts=counts)
    return replace(space, notes=space.notes + notes)
