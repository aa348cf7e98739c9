"""What every reader of documents gives: paragraphs in reading order, with their metadata."""

import re
from dataclasses import dataclass, field
from itertools import groupby

RAISED = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")
EXPONENT = re.compile(r"[-−+]?[0-9]+")

Fields = dict[str, str]  # such as title, author and speaker


@dataclass(frozen=True)
class Passage:
    """UTF-8 text that has one set of metadata."""

    text: bytes
    fields: Fields = field(default_factory=dict)


class Paragraphs:
    """Collects text as a reader walks through a document."""

    def __init__(self) -> None:
        self.fields: Fields = {}
        self._ended: list[tuple[Fields, str]] = []
        self._current: list[str] = []
        self._asides: list[str] = []

    def add(self, text: str | None) -> None:
        if text:
            self._current.append(text)

    def add_raised(self, text: str) -> None:
        """A superscript, whose digits must not join the number or word before them."""
        self.add(text.translate(RAISED) if EXPONENT.fullmatch(text) else text)

    def join_next(self) -> None:
        """Take back the white space at the end, so that the word goes on."""
        if self._current:
            self._current[-1] = self._current[-1].rstrip()

    def add_aside(self, aside: "Paragraphs") -> None:
        """A footnote or text box, which follows the paragraph that it interrupts."""
        aside.end()
        self._asides += [text for _, text in aside._ended]

    def end(self) -> None:
        """End the paragraph, if one is begun."""
        for text in ["".join(self._current), *self._asides]:
            if words := text.split():
                self._ended.append((self.fields, " ".join(words)))
        self._current = []
        self._asides = []

    def describe(self, **fields: str) -> None:
        """Set metadata for the paragraphs that follow. A blank value removes a field."""
        self.end()
        changed = self.fields | {name: " ".join(value.split()) for name, value in fields.items()}
        self.fields = {name: value for name, value in changed.items() if value}

    def passages(self) -> list[Passage]:
        self.end()
        passages = []
        for fields, paragraphs in groupby(self._ended, key=lambda paragraph: paragraph[0]):
            text = "\n\n".join(text for _, text in paragraphs)
            passages.append(Passage(text.encode(errors="replace"), fields))
        return passages
