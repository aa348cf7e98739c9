"""Labels as vector files hold them: each one different, and none with a space or a line break."""

from collections.abc import Iterable, Sequence

# Each gap is written as its Unicode picture, so other tools see one word and we can undo it.
# So is every other control character, which would make the file look like binary data.
GAPS = " " + "".join(map(chr, range(32)))
PICTURES = "␣" + "".join(chr(0x2400 + code) for code in range(32))
HIDE_GAPS = str.maketrans(GAPS, PICTURES)
HIDE_BREAKS = str.maketrans(GAPS[1:], PICTURES[1:])
SHOW_GAPS = str.maketrans(PICTURES, GAPS)


def numbered_repeats(labels: Iterable[str]) -> list[str]:
    """`a, a` becomes `a, a (2)`, and a missing label becomes its row number."""
    uses: dict[str, int] = {}
    for row, label in enumerate(labels, 1):
        label = label or f"row {row}"
        name = label
        while name in uses:
            uses[label] += 1
            name = f"{label} ({uses[label]})"
        uses[name] = 1
    return list(uses)


def written(labels: Sequence[str], keep_spaces: bool = False) -> list[bytes]:
    def hidden(label: str) -> str:
        if label.isalnum():
            return label
        if keep_spaces and label.strip():
            return label.translate(HIDE_BREAKS)
        return label.translate(HIDE_GAPS)

    return [hidden(label).encode(errors="replace") for label in numbered_repeats(labels)]


def one_line(cell: str) -> bytes:
    return cell.translate(HIDE_BREAKS).encode(errors="replace")


def examples(labels: list[str]) -> str:
    return ", ".join(f"“{label[:40]}”" for label in labels[:5])


def restored(label: bytes) -> str:
    text = label.decode(errors="replace")
    return text if text.isascii() else text.translate(SHOW_GAPS)
