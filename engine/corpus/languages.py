"""What differs between languages: their names, stop words and stemmers."""

import re
from collections.abc import Sequence
from functools import cache

from lexiscope.engine.paths import ASSETS

STOP_LISTS = ASSETS / "stop_words"
LANGUAGES = {
    "en": "English",
    "af": "Afrikaans",
    "ar": "Arabic",
    "hy": "Armenian",
    "az": "Azerbaijani",
    "eu": "Basque",
    "bn": "Bengali",
    "bg": "Bulgarian",
    "ca": "Catalan",
    "zh": "Chinese",
    "hr": "Croatian",
    "cs": "Czech",
    "da": "Danish",
    "nl": "Dutch",
    "eo": "Esperanto",
    "et": "Estonian",
    "fi": "Finnish",
    "fr": "French",
    "gl": "Galician",
    "de": "German",
    "el": "Greek",
    "gu": "Gujarati",
    "he": "Hebrew",
    "hi": "Hindi",
    "hu": "Hungarian",
    "id": "Indonesian",
    "ga": "Irish",
    "it": "Italian",
    "ja": "Japanese",
    "ko": "Korean",
    "la": "Latin",
    "lv": "Latvian",
    "lt": "Lithuanian",
    "ms": "Malay",
    "mr": "Marathi",
    "no": "Norwegian",
    "fa": "Persian",
    "pl": "Polish",
    "pt": "Portuguese",
    "ro": "Romanian",
    "ru": "Russian",
    "sr": "Serbian",
    "sk": "Slovak",
    "sl": "Slovenian",
    "es": "Spanish",
    "sw": "Swahili",
    "sv": "Swedish",
    "tl": "Tagalog",
    "ta": "Tamil",
    "th": "Thai",
    "tr": "Turkish",
    "uk": "Ukrainian",
    "ur": "Urdu",
    "vi": "Vietnamese",
    "und": "Another language",
}


def language_code(typed: str) -> str:
    """`tr` from `tr`, `tr-TR` or `Turkish`. Anything else comes back lower-cased."""
    by_name = {name.lower(): code for code, name in LANGUAGES.items()}
    typed = typed.strip().lower()
    return by_name.get(typed) or typed.replace("_", "-").split("-")[0]


def language_name(code: str) -> str:
    return LANGUAGES.get(code, code)


@cache
def stop_words(language: str) -> frozenset[str]:
    """A language's function words; empty where there is no list."""
    path = STOP_LISTS / f"{language}.txt"
    if path.is_file():
        return frozenset(path.read_text("utf-8").split())
    return iso_stop_words(language)


@cache
def iso_stop_words(language: str) -> frozenset[str]:
    """The list of Stopwords ISO, which often holds common nouns and verbs too."""
    import stopwordsiso

    return frozenset(stopwordsiso.stopwords(language))


def typed_stop_words(typed: str) -> tuple[str, ...]:
    """The words of a list with commas, semicolons or spaces between them."""
    return tuple(re.findall(r"[^\s,;，、]+", typed))


@cache
def has_stemmer(language: str) -> bool:
    import Stemmer

    try:
        Stemmer.Stemmer(language)
    except KeyError:
        return False
    return True


def telling_words(words: Sequence[str], language: str, count: int = 4) -> list[str]:
    """Of words sorted by frequency, the first that carry meaning, or failing that any."""
    commonest = words[: min(len(words) // 50, 80)]  # these say little in any language
    common = stop_words(language) | set(commonest)

    def drawbacks(word: str) -> tuple[bool, ...]:
        return not word.isalpha(), word.lower() in common, len(word.encode()) <= 3

    return sorted(words[:1000], key=drawbacks)[:count]
