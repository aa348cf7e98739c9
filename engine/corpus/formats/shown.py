"""A typed cell as the text that a spreadsheet shows for it, given its number format."""

import datetime
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache
from typing import Any

from lexiscope.engine.corpus.ordering import MONTH_NAMES

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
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
        return _number(value, sections) if sections else _general(value)
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        formatted = _moment(value, sections[0]) if sections else ""
        return formatted or str(value).removesuffix(" 00:00:00")
    return str(value.value)  # an error such as #N/A


@lru_cache(maxsize=256)
def _sections(code: str) -> list[list[str]]:
    """The tokens of the formats for positive numbers, negative ones and zero."""
    if not code or re.search(r"\[[<>=]|[?#]/[?#\d]", code):
        return []
    sections: list[list[str]] = [[]]
    for token in TOKEN.findall(code):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return sections


def _general(value: float) -> str:
    if value == int(value) and abs(value) < 1e21:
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


def _moment(value: Any, tokens: list[str]) -> str:
    if isinstance(value, datetime.timedelta):
        moment = EPOCH + value
    elif isinstance(value, datetime.time):
        moment = datetime.datetime.combine(EPOCH, value)
    elif isinstance(value, datetime.datetime):
        moment = value
    else:
        moment = datetime.datetime.combine(value, datetime.time())
    codes = [token.lower() for token in tokens]
    if not any(code.startswith("s") and "." in code for code in codes):
        moment += datetime.timedelta(milliseconds=500)  # to the nearest second
    parts = [_date_part(moment, codes, at) or _literal(token) for at, token in enumerate(tokens)]
    return "".join(parts).strip()


def _date_part(moment: datetime.datetime, codes: list[str], at: int) -> str | None:
    code = codes[at]
    if elapsed := re.fullmatch(r"\[(h+|m+|s+)\]", code):
        seconds = {"h": 3600, "m": 60, "s": 1}[code[1]]
        return str(int((moment - EPOCH).total_seconds() // seconds)).zfill(len(elapsed[1]))
    if code == "am/pm":
        return "AM" if moment.hour < 12 else "PM"
    if code[0] == "y":
        return str(moment.year) if len(code) > 2 else f"{moment.year % 100:02}"
    if code[0] in "md" and len(code) > 2:
        month = MONTH_NAMES.split()[moment.month - 1].title()
        name = month if code[0] == "m" else WEEKDAYS[moment.weekday()]
        return name[:3] if len(code) == 3 else name
    if code[0] == "s":
        whole, point, decimals = code.partition(".")
        fraction = f"{moment.microsecond:06}"[: len(decimals)]
        return str(moment.second).zfill(len(whole)) + point + fraction
    numbers = {"d": moment.day, "h": moment.hour, "m": moment.month}
    if "am/pm" in codes:
        numbers["h"] = moment.hour % 12 or 12
    if code[0] == "m" and _means_minutes(codes, at):
        numbers["m"] = moment.minute
    return str(numbers[code[0]]).zfill(len(code)) if code[0] in numbers else None


def _means_minutes(codes: list[str], at: int) -> bool:
    """`m` is the month, except after hours or before seconds."""
    before = [code for code in codes[:at] if re.match(r"[ymdhs]|\[h", code)]
    after = [code for code in codes[at + 1 :] if code[0] in "ymdhs"]
    follows_hours = bool(before) and "h" in before[-1]
    return follows_hours or (bool(after) and after[0][0] == "s")
