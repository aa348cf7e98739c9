"""A typed cell as the text that a spreadsheet shows for it, given its number format."""

import datetime
import math
import re
from contextlib import suppress
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache
from typing import Any

from lexiscope.engine.corpus.ordering import MONTH_NAMES

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTHS = MONTH_NAMES.title().split()
SECOND = datetime.timedelta(seconds=1)
HALF_A_SECOND = SECOND / 2
EPOCH = datetime.datetime(1899, 12, 31)
EXACT = Context(prec=400, rounding=ROUND_HALF_UP)
TOKEN = re.compile(
    r'(?i)"[^"]*"|[\\_*].|\[[^\]]*\]|general|am/pm|e[-+]0+|y+|m+|d+|h+|s+(?:\.0+)?|.', re.DOTALL
)
DIGIT_PLACES = ("0", "#", "?")


def shown(value: Any, code: str = "") -> str:
    """Without a format, or with one that has conditions or fractions, the plain value."""
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return str(value).upper()
    sections = _sections(code)
    if isinstance(value, int | float):
        return _number(value, sections) if sections and math.isfinite(value) else _general(value)
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        with suppress(OverflowError):
            if sections and (formatted := _moment(value, code)):
                return formatted
        return str(value).removesuffix(" 00:00:00")
    return str(value.value)  # an error such as #N/A


@lru_cache(maxsize=256)
def _sections(code: str) -> list[list[str]]:
    """The tokens of the formats for positive numbers, negative ones and zero."""
    if not 0 < len(code) <= 255 or re.search(r"\[[<>=]|[?#]/[?#\d]", code):
        return []
    sections: list[list[str]] = [[]]
    for token in TOKEN.findall(code):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return sections


def _general(value: float) -> str:
    if abs(value) < 1e21 and value == int(value):
        return str(int(value))
    return f"{value:.15g}"


def _literal(token: str) -> str:
    if token.startswith('"'):
        return token[1:-1]
    if token.startswith("\\"):
        return token[1:]
    if token.startswith("[$"):  # a currency, then its locale
        return token[2:-1].partition("-")[0]
    if token.startswith("_"):
        return " "
    return "" if token.startswith(("[", "*")) else token


def _number(value: float, sections: list[list[str]]) -> str:
    tokens = sections[0]
    sign = "-" if value < 0 else ""
    if value < 0 and len(sections) > 1 and sections[1] != ["@"]:
        tokens = sections[1]
        sign = ""
    elif value == 0 and len(sections) > 2:
        tokens = sections[2]
    if any(token in DIGIT_PLACES for token in tokens):
        text = _digits(Decimal(f"{abs(value):.15g}"), tokens)
        if not re.search("[1-9]", text):
            sign = ""
    else:
        plain = _general(abs(value))
        text = "".join(plain if t.lower() in ("general", "@") else _literal(t) for t in tokens)
    return (sign + text.strip()) or _general(value)


def _digits(number: Decimal, tokens: list[str]) -> str:
    """A number written into the places of a format such as `$#,##0.00` or `000-0000`."""
    places = [at for at, token in enumerate(tokens) if token in DIGIT_PLACES]
    point = tokens.index(".") if "." in tokens else len(tokens)
    whole_places = [at for at in places if at < point]
    decimal_places = [at for at in places if at > point]
    written = ["" if token == "," else _literal(token) for token in tokens]

    thousands = len(re.findall("^,*", "".join(tokens[places[-1] + 1 :]))[0])
    number = number.scaleb(2 * tokens.count("%") - 3 * thousands)
    for at, token in enumerate(tokens):
        if token[:2].upper() in ("E+", "E-"):
            power = EXACT.create_decimal(f"{number:.{len(decimal_places)}E}").adjusted()
            power = power - power % max(1, len(whole_places)) if number else 0
            number = number.scaleb(-power)
            written[at] = f"E{power:+0{len(token) - 1}}"
    rounded = number.quantize(Decimal(1).scaleb(-len(decimal_places)), context=EXACT)
    whole, _, decimals = f"{rounded:f}".partition(".")

    whole = whole.lstrip("0").zfill(sum(tokens[at] == "0" for at in whole_places))
    if whole and whole_places and "," in tokens[whole_places[0] : whole_places[-1]]:
        whole = f"{int(whole):,}"
    for at in reversed(whole_places):
        written[at] = whole[-1:]
        whole = whole[:-1]
    first = min(places[0], point)
    written[first] = whole + written[first]

    decimals = decimals.rstrip("0").ljust(sum(tokens[at] == "0" for at in decimal_places), "0")
    for place, at in enumerate(decimal_places):
        written[at] = decimals[place : place + 1]
    return "".join(written)


def _moment(value: Any, code: str) -> str:
    if isinstance(value, datetime.timedelta):
        moment = EPOCH + value
    elif isinstance(value, datetime.time):
        moment = datetime.datetime.combine(EPOCH, value)
    elif isinstance(value, datetime.datetime):
        moment = value
    else:
        moment = datetime.datetime.combine(value, datetime.time())
    template = _date_template(code)
    if "{fraction" not in template:
        moment += HALF_A_SECOND
    seconds = (moment - EPOCH) // SECOND
    return template.format(
        moment,
        short_year=moment.year % 100,
        month=MONTHS[moment.month - 1],
        weekday=WEEKDAYS[moment.weekday()],
        hour_of_12=moment.hour % 12 or 12,
        half="AM" if moment.hour < 12 else "PM",
        fraction=f"{moment.microsecond:06}",
        h=seconds // 3600,
        m=seconds // 60,
        s=seconds,
    )


@lru_cache(maxsize=256)
def _date_template(code: str) -> str:
    """A format of dates as a template for `str.format`, so that a column works it out once."""
    tokens = _sections(code)[0]
    codes = [token.lower() for token in tokens]
    parts = []
    for at, token in enumerate(tokens):
        literal = _literal(token).replace("{", "{{").replace("}", "}}")
        parts.append(_date_field(codes, at) or literal)
    return "".join(parts).strip()


def _date_field(codes: list[str], at: int) -> str | None:
    code = codes[at]
    if re.fullmatch(r"\[(h+|m+|s+)\]", code):  # time elapsed
        return f"{{{code[1]}:0{len(code) - 2}}}"
    if code == "am/pm":
        return "{half}"
    if code[0] == "y":
        return "{0.year}" if len(code) > 2 else "{short_year:02}"
    if code[0] in "md" and len(code) > 2:
        name = "month" if code[0] == "m" else "weekday"
        return f"{{{name}:.3}}" if len(code) == 3 else f"{{{name}}}"
    if code[0] == "s" and "." in code:
        whole, decimals = code.split(".")
        return f"{{0.second:0{len(whole)}}}.{{fraction:.{len(decimals)}}}"
    fields = {"d": "0.day", "h": "0.hour", "m": "0.month", "s": "0.second"}
    if "am/pm" in codes:
        fields["h"] = "hour_of_12"
    if _means_minutes(codes, at):
        fields["m"] = "0.minute"
    return f"{{{fields[code[0]]}:0{len(code)}}}" if code[0] in fields else None


def _means_minutes(codes: list[str], at: int) -> bool:
    """`m` is the month, except after hours or before seconds."""
    before = [code for code in codes[:at] if re.match(r"[ymdhs]|\[h", code)]
    after = [code for code in codes[at + 1 :] if code[0] in "ymdhs"]
    follows_hours = bool(before) and "h" in before[-1]
    return follows_hours or (bool(after) and after[0][0] == "s")
