"""Where words differ from Unicode's word boundaries: `#owl`, `c++`, `l'eau`, addresses, emoji."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache

from icu4py.breakers import WordBreaker

# Letters and digits of Latin, Greek and Cyrillic, which put spaces between words.
SPACED = "0-9A-Za-zÀ-ÖØ-öø-\u052f"
# Accents and vowel signs, which `\w` leaves out: general, Hebrew, Arabic, Indic and Thai.
MARKS = "\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0981-\u0eff\u200c"
RAISED = "⁰¹²³⁴-⁹"
SMALL_DIGITS = f"{RAISED}⁺⁻₀-₉"
NUMBER_FORMS = f"{SMALL_DIGITS}¼-¾⅐-⅟↉①-⒛"

IN_ADDRESS = r"[!#-;=?-~À-\u052f]"
ADDRESS = (
    rf"(?<![{SPACED}])(?:(?:https?|ftp)://|www\.(?=\w)){IN_ADDRESS}*"
    r"|(?<![a-z0-9.-])[a-z0-9][a-z0-9.-]*"
    rf"\.(?:com|org|net|edu|gov|info|io|co|ly|be|me|gl|eu|uk|de|fr)/{IN_ADDRESS}*"
    rf"|(?<![{SPACED}_.+-])(?:mailto:)?[{SPACED}][{SPACED}_.+-]*+@(?:[a-z0-9-]+\.)+[a-z]{{2,}}"
)
WHOLE_LINK = r"^https?://[A-Za-z0-9./?=_%-]*$"  # the usual kind of address, for Arrow
HASHTAG = rf"#(?=\d*[^\W\d])[\w{MARKS}]+"
MENTION = rf"(?<![{SPACED}])@(?=\d*[^\W\d])[\w{MARKS}]+"
LANGUAGE_NAME = rf"(?<![{SPACED}])(?:[a-z]++\+\+(?:\d\d)?|[a-gj]#)(?![{SPACED}+#])"
# As in covid-19 and gpt-3.5, but not a year, as in mid-1990s.
NUMBERED_NAME = (
    rf"(?<![{SPACED}_])(?<![a-z]-)(?:[a-z][a-z0-9]*+-){{1,3}}\d{{1,3}}(?:\.\d+)*+[a-z]?"
    rf"(?![{SPACED}]|,\d)"
)
SIGNED_NUMBER = rf"(?<![^\s(\[=$£€])(?:[-−]\.?|\.)\d++(?:[.,]\d+)*+(?![{SPACED}])"
MIXED_NUMBER = rf"(?<![\w.,])\d++(?:[.,]\d+)*+[{NUMBER_FORMS}]+"
POSSESSIVE = rf"(?:'s(?![{SPACED}]))?"

ELIDED = {
    "fr": "[cdjlmnst]|qu|jusqu|lorsqu|puisqu|quoiqu",
    "it": (
        "[cdlmnstv]|un|all|coll|dall|dell|nell|sull|gl|agl|dagl|degl|negl|quell|quest|nessun"
        "|ciascun|qualcos|quant|tutt|senz|anch|com|cos|dov|ch|quand|sant|bell|buon|mezz|grand"
    ),
    "ca": "[dlmnst]",
}

EMOJI = re.compile(
    "[\U0001f004\U0001f0cf\U0001f170-\U0001f3fa\U0001f400-\U0001f64f\U0001f680-\U0001f6ff"
    "\U0001f7e0-\U0001f7f0\U0001f90c-\U0001f9ff\U0001fa70-\U0001faff"
    "⌚⌛⏩-⏳☀-☄☎☑☔☕☘☝☠☢☣☮☯☹☺♀♂♈-♓♠♣♥♦♻♾♿⚒-⚗⚙⚛⚜⚠⚡⚧⚪⚫⚰⚱⚽⚾⛄⛅⛈⛎⛏⛑⛓⛔⛩⛪⛰-⛺⛽"
    "✂✅✈-✍✏✒✔✖✝✡✨✳✴❄❇❌❎❓-❕❗❣❤➕-➗➡⬅-⬇⭐⭕]"
)
FOOTNOTE_MARK = re.compile(rf"[{RAISED}](?<=[^\W\d{NUMBER_FORMS}]{{3}}.)[{RAISED}]*")
NUMBER_FORM = re.compile(f"[{NUMBER_FORMS}]")
NUMBER_FORM_RUN = re.compile(f"([{NUMBER_FORMS}]+)")
SMALL_DIGIT_RUN = re.compile(f"[{SMALL_DIGITS}]+")
PLACEHOLDER = "\v"  # like a line end, always a piece of its own


def compatible(text: str) -> str:
    """NFKC, except where it would make another number: `m²` is `m2`, but `10³` and `1½` stay."""
    if not NUMBER_FORM.search(text):
        return unicodedata.normalize("NFKC", text)
    parts = NUMBER_FORM_RUN.split(FOOTNOTE_MARK.sub(" ", text))
    for at, part in enumerate(parts):
        is_number_form = at % 2 == 1
        if not is_number_form or _is_part_of_word(parts[at - 1], part, parts[at + 1]):
            parts[at] = unicodedata.normalize("NFKC", part)
    return unicodedata.normalize("NFC", "".join(parts))


def split_pieces(text: str, language: str) -> list[str]:
    """Words, terms, addresses, punctuation and gaps. Joined, they are the text again.

    The text's gaps must be "\\n", and its apostrophes straight.
    """
    terms = []
    between = []
    done = 0
    for term in _terms(text, language):
        between.append(text[done : term.start()])
        terms.append(term[0])
        done = term.end()
    between.append(text[done:])
    pieces = list(WordBreaker(PLACEHOLDER.join(between), language))
    at = -1
    for found in terms:
        at = pieces.index(PLACEHOLDER, at + 1)
        pieces[at] = found
    return pieces


def is_address(piece: str) -> bool:
    """Whether one of `split_pieces` is a web or e-mail address: no other piece has these signs."""
    return "/" in piece or "@" in piece[1:] or piece[:4].lower() == "www."


def _is_part_of_word(before: str, forms: str, after: str) -> bool:
    if after[:1].isdigit():
        return False
    return before[-1:].isalpha() and bool(SMALL_DIGIT_RUN.fullmatch(forms))


def _terms(text: str, language: str) -> Iterator[re.Match[str]]:
    """The slow pattern is tried only on lines where the quick one finds a clue."""
    clue = _clue(elides=language in ELIDED)
    end = 0
    while found := clue.search(text, end):
        start = text.rfind("\n", 0, found.start()) + 1
        end = text.find("\n", found.start())
        if end < 0:
            end = len(text)
        yield from _term(language).finditer(text, start, end)


@cache
def _clue(*, elides: bool) -> re.Pattern[str]:
    """One of the signs; or a dash or point before a digit; or the point of `www.`."""
    signs = f"#@+/{NUMBER_FORMS}"
    if elides:
        signs += "'"
    return re.compile(rf"[-−.{signs}](?:(?<=[{signs}])|\d|(?<=[wW]{{3}}\.))")


@cache
def _term(language: str) -> re.Pattern[str]:
    names = f"(?:{LANGUAGE_NAME}|{HASHTAG}|{MENTION}|{NUMBERED_NAME}){POSSESSIVE}"
    kinds = [ADDRESS, names, SIGNED_NUMBER, MIXED_NUMBER]
    if language in ELIDED:
        kinds.append(rf"(?<![{SPACED}])(?:{ELIDED[language]})'")
    return re.compile("|".join(kinds), re.IGNORECASE)
