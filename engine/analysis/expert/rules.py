"""IF-THEN rules and facts, as they are typed."""

import re
import unicodedata
from dataclasses import dataclass

from lexiscope.engine.errors import Refusal

MOST_RULES = 40
MOST_FACTS = 80
FORM = "Write each rule on a line of its own, as IF one thing AND another THEN a third."

LAWN = """\
IF the lawn is shaggy AND the car is dirty AND you mow the lawn AND you wash the car \
THEN you get $20
IF it rained all week THEN the lawn is shaggy
IF the mower has fuel AND the sun is out THEN you mow the lawn
IF you have a bucket AND you have soap THEN you wash the car"""
LAWN_FACTS = (
    "it rained all week",
    "the car is dirty",
    "the mower has fuel",
    "the sun is out",
    "you have a bucket",
)


@dataclass(frozen=True)
class Rule:
    """A line with OR, or with several conclusions, is several rules."""

    line: int
    conditions: tuple[str, ...]
    conclusion: str


def fact_in(text: str) -> str:
    """One spelling for a fact, whatever its case, spacing and closing stop."""
    return " ".join(unicodedata.normalize("NFKC", text).lower().split()).strip(" .,。")


def facts_in(text: str) -> list[str]:
    """One to a line, or with semicolons between."""
    facts = map(fact_in, re.split(r"[;\n]", text))
    return list(dict.fromkeys(fact for fact in facts if fact))


def facts_of(rules: list[Rule]) -> list[str]:
    named = [fact for rule in rules for fact in (*rule.conditions, rule.conclusion)]
    return list(dict.fromkeys(named))


def goals_of(rules: list[Rule]) -> list[str]:
    """Every conclusion, starting with those that no other rule needs."""
    needed = {fact for rule in rules for fact in rule.conditions}
    conclusions = dict.fromkeys(rule.conclusion for rule in rules)
    return sorted(conclusions, key=lambda fact: fact in needed)


def parse_rules(text: str) -> list[Rule]:
    """Blank lines, and those that start with #, are passed over."""
    rules: list[Rule] = []
    for number, line in enumerate(text.splitlines(), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        try:
            rules += _rules_in(line, number)
        except Refusal as refusal:
            raise Refusal(f"Line {number} {refusal}") from None
        if len(rules) > MOST_RULES or len(facts_of(rules)) > MOST_FACTS:
            raise Refusal(
                f"Line {number} passes the limit of {MOST_RULES} rules and {MOST_FACTS} facts. "
                "Leave some out."
            )
    if not rules:
        raise Refusal(f"There are no rules. {FORM}")
    return rules


def _rules_in(line: str, number: int) -> list[Rule]:
    # Where THEN is in capitals, a small "and" or "if" is part of a fact.
    flags = re.NOFLAG if "THEN" in line else re.IGNORECASE

    def split(keyword: str, text: str) -> list[str]:
        return re.split(rf"(?<![A-Za-zÀ-ž]){keyword}(?![A-Za-zÀ-ž])", text, flags=flags)

    def facts(text: str) -> tuple[str, ...]:
        found = tuple(dict.fromkeys(map(fact_in, split("AND", text))))
        if not all(found):
            raise Refusal(f"has a keyword with no fact beside it. {FORM}")
        return found

    opening = re.match(r"\s*IF(?![a-z])", line, re.IGNORECASE)
    if not opening:
        raise Refusal(f"does not start with IF. {FORM}")
    if ";" in line:
        raise Refusal(f"has a semicolon. {FORM}")
    sides = split("THEN", line[opening.end() :])
    if len(sides) != 2:
        raise Refusal(f"needs exactly one THEN. {FORM}")
    if re.search(r"\b(NOT|ELSE)\b", line):
        raise Refusal(
            "has NOT or ELSE, but rules here only say what is so. Make the opposite a fact of its "
            "own, such as “the lawn is dry”."
        )
    if len(split("OR", sides[1])) > 1:
        raise Refusal("has OR after THEN. A rule must say what follows for certain.")
    alternatives = split("OR", sides[0])
    conclusions = facts(sides[1])
    if len(alternatives) * len(conclusions) > MOST_RULES:
        raise Refusal(f"passes the limit of {MOST_RULES} rules. Leave some out.")
    return [Rule(number, facts(each), fact) for each in alternatives for fact in conclusions]
