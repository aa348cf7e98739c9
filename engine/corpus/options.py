"""What the user can say about how files are read."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from lexiscope.engine.corpus.formats.text import encoding_named
from lexiscope.engine.corpus.languages import language_name, typed_stop_words
from lexiscope.engine.corpus.sources import Source, Upload
from lexiscope.engine.corpus.tokeniser import Tokeniser
from lexiscope.engine.corpus.units import UNITS
from lexiscope.engine.errors import Refusal

ALL_SHEETS = "*"  # no sheet can have this name
DATE_ORDERS = ("day-first", "month-first")
NO_HEADER = 0
NO_SEPARATOR = "none"
SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "pipe": "|"}  # the likeliest first
OPTION_WORDS: dict[str, dict[Any, str]] = {
    "keep_case": {True: "capitals kept", False: "lower case"},
    "drop_stop_words": {True: "no stop words", False: "with stop words"},
    "stem": {True: "stemmed", False: "not stemmed"},
    "numbers": {"keep": "with numbers", "merge": "numbers merged", "drop": "no numbers"},
    "keep_markup": {True: "with markup", False: "no markup"},
}


@dataclass(frozen=True)
class Reading:
    """The user's choices. Any that is None is worked out from the files.

    `header` says whether a table names its columns, and `header_row` says where: rows count from 1,
    as in a spreadsheet, and 0 is nowhere. `metadata` is a table with a row for each file.
    With `detect_language`, the text's own language replaces the tokeniser's.
    `dates` says how to read a column whose dates could all be either way round, as 01/02/2024 can.
    """

    text_column: str | None = None
    unit: str | None = None
    header: bool | None = None
    header_row: int | None = None
    sheet: str | None = None
    separator: str | None = None
    encoding: str | None = None
    metadata: Source | None = None
    detect_language: bool = False
    dates: str | None = None

    def __post_init__(self) -> None:
        if self.unit not in (None, *UNITS):
            raise Refusal(f"A document is one of {', '.join(UNITS)}, not {self.unit}.")
        if self.dates not in (None, *DATE_ORDERS):
            raise Refusal(f"Dates are {' or '.join(DATE_ORDERS)}, not {self.dates}.")
        if self.header_row is not None:
            if self.header_row < 0:
                raise Refusal("The header row is a row's number, or 0 if there is no header.")
            if self.header is not None and self.header != (self.header_row != NO_HEADER):
                raise Refusal("The header and header row options disagree. Give only one.")
        elif self.header is False:
            object.__setattr__(self, "header_row", NO_HEADER)
        if self.separator is not None:
            object.__setattr__(self, "separator", _separator(self.separator))
        if self.encoding is not None:
            object.__setattr__(self, "encoding", encoding_named(self.encoding))

    def chosen(self) -> dict[str, Any]:
        """The choices that were made, as options of `lx.read`."""
        options = {name: value for name, value in vars(self).items() if value is not None}
        del options["detect_language"]
        if self.metadata is not None:
            options["metadata"] = Upload.of(self.metadata).name
        return options


AUTOMATIC = Reading()


def tokeniser_options(tokeniser: Tokeniser) -> dict[str, Any]:
    """A tokeniser as options of `lx.read`."""
    return {
        "language": tokeniser.language,
        "keep_case": not tokeniser.lower_case,
        "drop_stop_words": tokeniser.drop_stop_words,
        "stem": tokeniser.stem,
        "numbers": tokeniser.numbers,
        "stop_words": list(tokeniser.extra_stop_words),
        "keep_markup": tokeniser.keep_markup,
    }


def tokeniser_from(
    language: str | None = None,
    keep_case: bool = False,
    drop_stop_words: bool = False,
    stem: bool = False,
    numbers: str = "keep",
    stop_words: str | Iterable[str] = (),
    keep_markup: bool = False,
) -> Tokeniser:
    """The reverse of `tokeniser_options`. English stands in until a language is known."""
    if not isinstance(stop_words, str):
        stop_words = " ".join(stop_words)
    return Tokeniser(
        language or "en",
        lower_case=not keep_case,
        drop_stop_words=drop_stop_words,
        stem=stem,
        numbers=numbers,
        extra_stop_words=typed_stop_words(stop_words),
        keep_markup=keep_markup,
    )


def changed_tokeniser(tokeniser: Tokeniser, changes: dict[str, Any]) -> Tokeniser:
    """The tokeniser with some options of `lx.read` changed, and then under today's rules."""
    if not changes:
        return tokeniser
    return tokeniser_from(**tokeniser_options(tokeniser) | changes)


def changes_in_words(changes: dict[str, Any]) -> list[str]:
    """A few words for each changed option of the tokeniser, to tell a copy from its original."""
    words = []
    for name, value in changes.items():
        if name == "language":
            words.append(language_name(value))
        elif name == "stop_words":
            words.append("other stop words")
        else:
            words.append(OPTION_WORDS[name][value])
    return words


def separator_name(separator: str) -> str:
    names = {mark: name for name, mark in SEPARATORS.items()}
    return names.get(separator, separator)


def _separator(typed: str) -> str:
    if typed.lower() == NO_SEPARATOR:
        return NO_SEPARATOR
    separator = SEPARATORS.get(typed.lower(), typed.replace("\\t", "\t"))
    if len(separator) != 1 or separator in '"\r\n':
        raise Refusal(
            f"“{typed}” is not a separator. Use one character, or one of "
            f"{', '.join(SEPARATORS)}, {NO_SEPARATOR}."
        )
    return separator
