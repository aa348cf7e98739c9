"""Text to words. One tokeniser serves corpora, queries and new sentences."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from icu4py.breakers import WordBreaker

from lexiscope.engine.corpus.languages import LANGUAGES, has_stemmer, language_code, stop_words
from lexiscope.engine.errors import Refusal

NUMBER_CHOICES = ("keep", "merge", "drop")
NUMBER_WORD = "NUM"

SPACE = re.compile(r"[ \t\r\v\f]")
# Soft hyphens, direction marks, word joiners, variation selectors and byte order marks.
INVISIBLE = re.compile("[\u00ad\u200e\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff]")
APOSTROPHE = re.compile("[’‘ʼ´]")
SEPARATOR = re.compile("[\u200b™℠\ud800-\udfff]")
LETTER_OR_DIGIT = re.compile(r"[^\W_]")
NUMBER = re.compile(r"\d[\d.,'٫٬]*")
EMPHASIS = re.compile(r"^_(?!_)|(?<!_)_$")  # plain text's _italics_


@dataclass(frozen=True)
class Tokeniser:
    """Normalise, break at Unicode word boundaries, then keep, change or drop each piece."""

    language: str = "en"
    lower_case: bool = True
    drop_stop_words: bool = False
    stem: bool = False
    numbers: str = "keep"

    def __post_init__(self) -> None:
        code = language_code(self.language)
        if not re.fullmatch("[a-z]{2,3}", code):
            raise Refusal(f"“{self.language}” is not a language. Use a code such as en, de or tr.")
        object.__setattr__(self, "language", code)
        name = LANGUAGES.get(code, code)
        if self.drop_stop_words and not stop_words(code):
            raise Refusal(f"There is no list of stop words for {name}. Keep the stop words.")
        if self.stem and not has_stemmer(code):
            raise Refusal(f"There is no stemmer for {name}. Turn stemming off.")
        if self.numbers not in NUMBER_CHOICES:
            raise Refusal(f"Numbers must be one of {', '.join(NUMBER_CHOICES)}.")

    def __call__(self, text: str) -> list[str]:
        return [word for word in self.words(self.pieces(text)) if word]

    def normalise(self, text: str) -> str:
        """One spelling for text that looks the same."""
        if not text.isascii():
            text = SEPARATOR.sub(" ", APOSTROPHE.sub("'", INVISIBLE.sub("", text)))
            text = unicodedata.normalize("NFKC", text)
            # NFKC splits the Thai and Lao vowel "am", which ICU's dictionaries spell whole.
            text = text.replace("\u0e4d\u0e32", "\u0e33").replace("\u0ecd\u0eb2", "\u0eb3")
        if not self.lower_case:
            return text
        if self.language in ("tr", "az"):
            text = text.replace("I", "ı")
        return text.replace("İ", "i").lower()

    def pieces(self, text: str) -> list[str]:
        """Words, punctuation and gaps. Each ASCII space gives a "\\n", which no word spans."""
        return list(WordBreaker(self.normalise(SPACE.sub("\n", text)), self.language))

    def words(self, pieces: Iterable[str]) -> list[str]:
        """The word that each piece counts as, or "" for one that is dropped."""
        words = [piece if piece.isalnum() else _trimmed(piece) for piece in pieces]
        if self.drop_stop_words:
            listed = stop_words(self.language)
            words = ["" if word.lower() in listed else word for word in words]
        if self.stem:
            import Stemmer

            words = Stemmer.Stemmer(self.language, 0).stemWords(words)
        if self.numbers != "keep":
            stand_in = NUMBER_WORD if self.numbers == "merge" else ""
            words = [stand_in if NUMBER.fullmatch(word) else word for word in words]
        return words


def _trimmed(piece: str) -> str:
    return EMPHASIS.sub("", piece) if LETTER_OR_DIGIT.search(piece) else ""
