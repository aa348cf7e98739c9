"""Text to words. One tokeniser serves corpora, queries and new sentences."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from icu4py.breakers import WordBreaker

from lexiscope.engine.corpus import languages, markup, terms
from lexiscope.engine.errors import Refusal

NUMBER_CHOICES = ("keep", "merge", "drop")
NUMBER_WORD = "NUM"

# A stored corpus or model reads queries by the rules that made its words.
FIRST_RULES = 1  # Unicode's word boundaries alone, and the lists of Stopwords ISO
CURRENT_RULES = 2  # adds `terms` and `markup`, and lists of function words

SPACE = re.compile(r"[ \t\r\v\f]")
# Soft hyphens, direction marks, word joiners, variation selectors and byte order marks.
INVISIBLE = re.compile("[\u00ad\u200e\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff]")
APOSTROPHE = re.compile("[’‘ʼ´]")
SEPARATOR = re.compile("[\u200b™℠\ud800-\udfff]")
LETTER_OR_DIGIT = re.compile(r"[^\W_]")
NUMBER = re.compile(rf"[-−]?\.?[\d{terms.NUMBER_FORMS}][\d.,'٫٬{terms.NUMBER_FORMS}]*")
EMPHASIS = re.compile(r"^_(?!_)|(?<!_)_$")  # plain text's _italics_
TERM_SIGN = re.compile("[-#@+]")


@dataclass(frozen=True)
class Tokeniser:
    """Normalise, break into pieces, then keep, change or drop each piece.

    `extra_stop_words` are the user's own, and are dropped whether or not the language's are.
    """

    language: str = "en"
    lower_case: bool = True
    drop_stop_words: bool = False
    stem: bool = False
    numbers: str = "keep"
    extra_stop_words: tuple[str, ...] = ()
    keep_markup: bool = False
    rules: int = CURRENT_RULES

    def __post_init__(self) -> None:
        code = languages.language_code(self.language)
        if not re.fullmatch("[a-z]{2,3}", code):
            raise Refusal(f"“{self.language}” is not a language. Use a code such as en, de or tr.")
        object.__setattr__(self, "language", code)
        object.__setattr__(self, "extra_stop_words", tuple(sorted(set(self.extra_stop_words))))
        name = languages.language_name(code)
        if self.rules not in (FIRST_RULES, CURRENT_RULES):
            raise Refusal("This was made by a newer Lexiscope. Upgrade to open it.")
        if self.drop_stop_words and not self._listed_stop_words:
            raise Refusal(
                f"There is no list of stop words for {name}. Keep the stop words, or list your own."
            )
        if self.stem and not languages.has_stemmer(code):
            raise Refusal(f"There is no stemmer for {name}. Turn stemming off.")
        if self.numbers not in NUMBER_CHOICES:
            raise Refusal(f"Numbers must be one of {', '.join(NUMBER_CHOICES)}.")

    @classmethod
    def from_stored(cls, fields: Mapping[str, Any]) -> Self:
        """A record that names no rules was written under the first."""
        stored: dict[str, Any] = {"rules": FIRST_RULES, **fields}
        return cls(**stored)

    def __call__(self, text: str) -> list[str]:
        if self.drops_markup:
            text = markup.without_tags(text)
        return [word for word in self.words(self.pieces(text)) if word]

    @property
    def drops_markup(self) -> bool:
        return self.rules != FIRST_RULES and not self.keep_markup

    @cached_property
    def stop_words(self) -> frozenset[str]:
        """The language's and the user's, in lower case. Names and phrases pass over them."""
        return self._listed_stop_words | self._own_stop_words

    def visible(self, text: str) -> str:
        """The text that the words come from: without tags and entities, unless those are kept."""
        if not self.drops_markup:
            return text
        return markup.without_entities(markup.without_tags(text))

    def normalise(self, text: str) -> str:
        """One spelling for text that looks the same."""
        if not text.isascii():
            text = SEPARATOR.sub(" ", APOSTROPHE.sub("'", INVISIBLE.sub("", text)))
            if self.rules == FIRST_RULES:
                text = unicodedata.normalize("NFKC", text)
            else:
                text = terms.compatible(text)
            # NFKC splits the Thai and Lao vowel "am", which ICU's dictionaries spell whole.
            text = text.replace("\u0e4d\u0e32", "\u0e33").replace("\u0ecd\u0eb2", "\u0eb3")
        return self._lowered(text) if self.lower_case else text

    def pieces(self, text: str) -> list[str]:
        """Words, punctuation and gaps of a text that has no tags.

        Each ASCII space gives a "\\n", which no word spans.
        """
        text = SPACE.sub("\n", text)
        if self.drops_markup:
            text = markup.without_entities(text)
        return self._split(self.normalise(text))

    def spans(self, text: str) -> Iterator[tuple[int, int]]:
        """Where each piece starts and ends in a text as it was typed."""
        start = 0
        for piece in self._split(APOSTROPHE.sub("'", SPACE.sub("\n", text))):
            yield start, start + len(piece)
            start += len(piece)

    def words(self, pieces: Iterable[str]) -> list[str]:
        """The word that each piece counts as, or "" for one that is dropped."""
        words = [piece if piece.isalnum() else self._word_in(piece) for piece in pieces]
        dropped = self.stop_words if self.drop_stop_words else self._own_stop_words
        words = self._without(dropped, words)
        if self.stem:
            words = self._stems(words)
            own = list(self._own_stop_words)
            words = self._without(frozenset(own + self._stems(own)), words)
        if self.numbers != "keep":
            stand_in = NUMBER_WORD if self.numbers == "merge" else ""
            words = [stand_in if NUMBER.fullmatch(word) else word for word in words]
        return words

    @property
    def _listed_stop_words(self) -> frozenset[str]:
        if self.rules == FIRST_RULES and self.language != "en":
            return languages.iso_stop_words(self.language)
        return languages.stop_words(self.language)

    @cached_property
    def _own_stop_words(self) -> frozenset[str]:
        if not self.extra_stop_words:
            return frozenset()
        words = map(self._word_in, self.pieces(" ".join(self.extra_stop_words)))
        return frozenset(self._lowered(word) for word in words if word)

    def _split(self, text: str) -> list[str]:
        if self.rules == FIRST_RULES:
            return list(WordBreaker(text, self.language))
        return terms.split_pieces(text, self.language)

    def _lowered(self, text: str) -> str:
        if self.language in ("tr", "az"):
            text = text.replace("I", "ı")
        return text.replace("İ", "i").lower()

    def _word_in(self, piece: str) -> str:
        if self.rules != FIRST_RULES:
            if terms.EMOJI.match(piece):
                return piece
            if terms.is_address(piece):
                return ""
            if piece.endswith(("'s", "'S")) and TERM_SIGN.search(piece):
                piece = piece[:-2]
            if len(piece) > 1 and piece[0] in "#@":
                return piece
            piece = piece.replace("−", "-")
        return EMPHASIS.sub("", piece) if LETTER_OR_DIGIT.search(piece) else ""

    def _without(self, dropped: frozenset[str], words: list[str]) -> list[str]:
        if not dropped:
            return words
        lowered = str.lower if self.rules == FIRST_RULES else self._lowered
        return ["" if lowered(word) in dropped else word for word in words]

    def _stems(self, words: list[str]) -> list[str]:
        """Hashtags and mentions are names, which have no stem."""
        import Stemmer

        stems = Stemmer.Stemmer(self.language, 0).stemWords(words)
        pairs = zip(words, stems, strict=True)
        return [word if word.startswith(("#", "@")) else stem for word, stem in pairs]
