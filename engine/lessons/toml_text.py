"""TOML as teachers write it: pasted from a word processor, and with LaTeX in it."""

import re
import tomllib
from typing import Any

from lexiscope.engine.corpus.formats.text import to_utf8
from lexiscope.engine.errors import Refusal

MATHS = re.compile(r"\$[^$]+\$")
# TOML reads the start of \frac, \beta, \times, \rho, \nabla and \neq as a control character.
SWALLOWED = re.compile(r"[\f\x08]|(?<!\n)[\t\r](?=[a-z])|\n(?=abla|eq\b)")
ESCAPES = {"\f": r"\f", "\b": r"\b", "\t": r"\t", "\r": r"\r", "\n": r"\n"}
CURLY_QUOTE = re.compile(r"[=\[,]\s*[“”„‘’]|[“”’]\s*$")


def read_toml(data: bytes) -> dict[str, Any]:
    text = to_utf8(data, []).decode()
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as problem:
        raise Refusal(f"{problem}.{_hint(text, str(problem))}") from problem


def with_backslashes(markdown: str) -> str:
    """Give back to LaTeX the backslashes that TOML took for its own."""

    def mended(maths: re.Match[str]) -> str:
        return SWALLOWED.sub(lambda found: ESCAPES[found[0]], maths[0])

    return MATHS.sub(mended, markdown)


def _hint(text: str, problem: str) -> str:
    if "Unescaped" in problem or "hex value" in problem:
        return r" Double each backslash, as in \\sqrt, or put the text in 'single quotes'."
    number = re.search(r"line (\d+)", problem)
    lines = text.split("\n")
    line = lines[int(number[1]) - 1] if number else lines[-1]
    if CURLY_QUOTE.search(line):
        return ' That line has curly quotes. Put straight ones (") round the text.'
    return ""
