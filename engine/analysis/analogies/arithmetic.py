"""Sums of words such as `paris - france + italy`. They are parsed, never run as code.

sum  = term, { ("+" | "-"), term }
term = [number, "*"], (word | "(", sum, ")"), [("*" | "/"), number]
"""

import re
from collections import deque

from lexiscope.engine.analysis.similarity.lookup import find, row_of
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.errors import Refusal
from lexiscope.engine.spaces.space import Space

LONGEST = 300  # characters
HINT = "Write a sum like paris - france + italy, or 0.5 * (cat + dog)."
SIGNS = str.maketrans("−–—×“”", '---*""')
OPERATORS = ("+", "-", "*", "/", "(", ")")
NUMBER = re.compile(r"\d{1,6}([.,]\d{0,6})?|\.\d{1,6}")

Terms = list[tuple[str, float]]


def parse_sum(space: Space, text: str, corpus: Corpus | None = None) -> dict[int, float]:
    """The weight of each word's row, in the order in which the words were written."""
    if len(text) > LONGEST:
        raise Refusal(f"A sum may have {LONGEST} characters. Shorten it.")
    tokens = deque(_tokens(space, text.translate(SIGNS).rstrip("=? ")))
    terms = _sum(tokens)
    if tokens:
        raise Refusal(f"“{tokens[0]}” is out of place. {HINT}")
    weights: dict[int, float] = {}
    for word, weight in terms:
        row = row_of(space, word, corpus)
        weights[row] = weights.get(row, 0) + weight
    if all(abs(weight) < 1e-9 for weight in weights.values()):
        raise Refusal("The words cancel, which leaves no direction. Change one of them.")
    return weights


def written(space: Space, weights: dict[int, float]) -> list[str]:
    """Each term with its sign, such as `− france` or `+ 0.5 × cat`."""
    terms = [
        f"{'−' if weight < 0 else '+'} {'' if abs(weight) == 1 else f'{abs(weight):.3g} × '}"
        + space.labels[row]
        for row, weight in weights.items()
    ]
    return [terms[0].removeprefix("+ "), *terms[1:]]


def _tokens(space: Space, text: str) -> list[str]:
    """Operators and words. `x-ray` or `c++` stays whole if the space has it; quotes always do."""
    tokens: list[str] = []
    for chunk in re.findall(r'"[^"]+"|[()]|[^\s()]+', text):
        row = find(space, chunk)
        whole = row is not None and space.labels[row].casefold() == chunk.casefold()
        pieces = (
            [chunk] if whole or chunk.startswith('"') else re.findall(r"[-+*/]|[^-+*/]+", chunk)
        )
        for piece in pieces:
            if tokens and tokens[-1] not in OPERATORS and piece not in OPERATORS:
                tokens[-1] += f" {piece}"  # a phrase, such as new york
            else:
                tokens.append(piece)
    return tokens


def _sum(tokens: deque[str]) -> Terms:
    terms: Terms = []
    while not terms or _next_is(tokens, "+", "-"):
        sign = -1 if _next_is(tokens, "-") else 1
        if _next_is(tokens, "+", "-"):
            tokens.popleft()
        terms += [(word, sign * weight) for word, weight in _term(tokens)]
    return terms


def _term(tokens: deque[str]) -> Terms:
    scale = 1.0
    if len(tokens) > 1 and tokens[1] == "*" and NUMBER.fullmatch(tokens[0]):
        scale = _number(tokens)
        tokens.popleft()
    if not tokens or (tokens[0] in OPERATORS and tokens[0] != "("):
        raise Refusal(f"A word is missing. {HINT}")
    if (token := tokens.popleft()) == "(":
        terms = _sum(tokens)
        if not _next_is(tokens, ")"):
            raise Refusal(f"A bracket is not closed. {HINT}")
        tokens.popleft()
    else:
        terms = [(token.strip('"'), 1.0)]
    if _next_is(tokens, "*", "/"):
        scale *= _number(tokens) if tokens.popleft() == "*" else 1 / _number(tokens)
    if not 1e-6 <= scale * max(abs(weight) for _, weight in terms) <= 1e6:
        raise Refusal("A weight must be from a millionth to a million. Use one nearer to 1.")
    return [(word, scale * weight) for word, weight in terms]


def _number(tokens: deque[str]) -> float:
    token = tokens.popleft() if tokens else ""
    if not NUMBER.fullmatch(token) or not (number := float(token.replace(",", "."))):
        raise Refusal(f"A word can only be multiplied or divided by a number above 0. {HINT}")
    return number


def _next_is(tokens: deque[str], *marks: str) -> bool:
    return bool(tokens) and tokens[0] in marks
