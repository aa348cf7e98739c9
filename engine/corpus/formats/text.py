"""Bytes in any encoding to UTF-8 with `\\n` at the end of each line."""

import codecs

import pyarrow as pa

from lexiscope.engine.corpus.arrays import cut
from lexiscope.engine.errors import Refusal

SURE = 0.15  # under this confidence chardet is guessing, and Windows-1252 is the likelier answer


def to_utf8(data: bytes, notes: list[str]) -> bytes:
    """UTF-8 is passed through without a copy; any other encoding is chardet's to name."""
    if not _is_utf8(data):
        encoding = "utf-8" if _is_nearly_utf8(data) else _detected(data)
        text = data.decode(encoding, "replace")
        if not encoding.lower().startswith("utf"):
            notes.append(f"was read as {encoding}. If letters look wrong, save it as UTF-8.")
        elif broken := text.count("�"):
            notes.append(f"has {broken:,} byte(s) that are not text, shown as �.")
        data = text.encode()
    data = data.removeprefix(codecs.BOM_UTF8)
    return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in data else data


def _is_utf8(data: bytes) -> bool:
    try:
        cut(data, [0, len(data)]).validate(full=True)
    except pa.ArrowInvalid:
        return False
    return b"\0" not in data[:10_000]


def _is_nearly_utf8(data: bytes) -> bool:
    """A few broken characters among many sound ones, as in a file that was cut or joined."""
    text = data.decode(errors="replace")
    beyond_ascii = len(text) - len(text.encode("ascii", "ignore"))
    return beyond_ascii > 5 * text.count("�") > 0


def _detected(data: bytes) -> str:
    import chardet

    era = chardet.EncodingEra.MODERN_WEB
    found = chardet.detect(data, max_bytes=len(data), encoding_era=era, prefer_superset=True)
    if not found["encoding"]:
        kind = "an image" if "image" in str(found["mime_type"]) else "binary data"
        raise Refusal(f"is {kind}, not text. Use text, PDF, Word or a spreadsheet.")
    return found["encoding"] if found["confidence"] >= SURE else "Windows-1252"
