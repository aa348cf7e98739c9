"""Bytes in any encoding to UTF-8 with `\\n` at the end of each line."""

import codecs

import pyarrow as pa

from lexiscope.engine.corpus.arrays import cut
from lexiscope.engine.errors import Refusal

EXAMINED_BYTES = 2_000_000

# What chardet chooses among, and the menu offers. Any other of Python's encodings can be named.
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-8-sig": "UTF-8 with a mark",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16 LE",
    "utf-16-be": "UTF-16 BE",
    "utf-32": "UTF-32",
    "cp1252": "Windows-1252 (Western)",
    "mac-roman": "Mac Roman (Western)",
    "cp1250": "Windows-1250 (Central European)",
    "iso8859-2": "ISO-8859-2 (Central European)",
    "cp1251": "Windows-1251 (Cyrillic)",
    "koi8-r": "KOI8-R (Russian)",
    "koi8-u": "KOI8-U (Ukrainian)",
    "cp1253": "Windows-1253 (Greek)",
    "cp1254": "Windows-1254 (Turkish)",
    "cp1255": "Windows-1255 (Hebrew)",
    "cp1256": "Windows-1256 (Arabic)",
    "cp1257": "Windows-1257 (Baltic)",
    "cp1258": "Windows-1258 (Vietnamese)",
    "cp874": "Windows-874 (Thai)",
    "cp932": "Shift JIS (Japanese)",
    "euc_jis_2004": "EUC-JP (Japanese)",
    "cp949": "EUC-KR (Korean)",
    "gb18030": "GB 18030 (Simplified Chinese)",
    "big5hkscs": "Big5 (Traditional Chinese)",
}


def encoding_named(typed: str) -> str:
    """Python's name for an encoding."""
    try:
        b"text".decode(typed, "replace")
    except (LookupError, ValueError) as problem:
        raise Refusal(
            f"“{typed}” is not an encoding. Use a name such as utf-8, windows-1252 or shift-jis."
        ) from problem
    return codecs.lookup(typed).name


def decode(data: bytes, notes: list[str], encoding: str | None = None) -> tuple[bytes, str]:
    """The text as UTF-8, and the encoding that it was in: the user's, or else chardet's."""
    name = encoding_named(encoding or _detected(data))
    if not encoding and not name.startswith("utf"):
        title = ENCODINGS.get(name, name)
        notes.append(f"was read as {title}. If letters look wrong, choose another encoding.")
    if name != "utf-8" or not _is_sound_utf8(data):  # a large file is not copied without need
        text = data.decode(name, "replace")
        if broken := text.count("\ufffd"):
            notes.append(
                f"has {broken:,} byte(s) that are not {name}, shown as \ufffd. "
                "If they should be letters, choose another encoding."
            )
        data = text.encode(errors="replace")
    data = data.removeprefix(codecs.BOM_UTF8)
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return data, name


def to_utf8(data: bytes, notes: list[str], encoding: str | None = None) -> bytes:
    return decode(data, notes, encoding)[0]


def _is_sound_utf8(data: bytes) -> bool:
    try:
        cut(data, [0, len(data)]).validate(full=True)
    except pa.ArrowInvalid:
        return False
    return True


def _detected(data: bytes) -> str:
    import chardet

    known = [*ENCODINGS, "ascii"]
    found = chardet.detect(data, max_bytes=EXAMINED_BYTES, include_encodings=known)
    if not found["encoding"]:
        kind = "an image" if "image" in str(found["mime_type"]) else "binary data"
        raise Refusal(f"is {kind}, not text. Use text, PDF, Word or a spreadsheet.")
    return found["encoding"].replace("ascii", "utf-8")  # the name that people know it by
