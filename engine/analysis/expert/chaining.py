"""Forward and backward chaining, with a record of every step."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from lexiscope.engine.analysis.expert.rules import Rule

SOUGHT, TOLD, PROVED, FAILED, ASKED = "sought", "told", "proved", "failed", "asked"


@dataclass(frozen=True)
class Step:
    """`fact` is now in this `state`, by way of `rule` if there is one."""

    fact: str
    state: str
    sentence: str
    rule: Rule | None = None


def forward(rules: list[Rule], told: Mapping[str, bool]) -> list[Step]:
    """Start at the facts, and fire rules until nothing is new."""
    steps = [_told(fact, is_true) for fact, is_true in told.items()]
    known = dict(told)
    while True:
        ready = [
            rule
            for rule in rules
            if rule.conclusion not in known and all(known.get(fact) for fact in rule.conditions)
        ]
        if not ready:
            return steps
        known[ready[0].conclusion] = True
        steps.append(_fired(ready[0]))


def backward(rules: list[Rule], told: Mapping[str, bool], goal: str) -> list[Step]:
    """Start at the goal, and prove each condition by another rule. A question ends the steps."""
    steps: list[Step] = []
    proved: set[str] = set()
    failed: set[str] = set()

    def prove(fact: str, waiting: tuple[str, ...]) -> bool:
        if fact in proved:
            return True
        if fact in failed:
            return False
        if fact in told:
            steps.append(_told(fact, told[fact]))
            (proved if told[fact] else failed).add(fact)
            return told[fact]
        if fact in waiting:
            steps.append(Step(fact, SOUGHT, f"“{fact}” would rest on itself: that is a circle."))
            return False
        ways = [rule for rule in rules if rule.conclusion == fact]
        if not ways:
            steps.append(Step(fact, ASKED, f"No rule says whether “{fact}”. Is it so?"))
            raise _Unanswered
        for rule in ways:
            sentence = f"To show “{fact}”, rule {rule.line} needs {_listed(rule.conditions)}."
            steps.append(Step(fact, SOUGHT, sentence, rule))
            if all(prove(condition, (*waiting, fact)) for condition in rule.conditions):
                steps.append(_fired(rule))
                proved.add(fact)
                failed.clear()  # what failed in a circle through this fact may now succeed
                return True
        steps.append(Step(fact, FAILED, f"No rule is left that could show “{fact}”."))
        failed.add(fact)
        return False

    with suppress(_Unanswered):
        prove(goal, ())
    return steps


class _Unanswered(Exception):
    """Only the user can say."""


def _told(fact: str, is_true: bool) -> Step:
    if is_true:
        return Step(fact, TOLD, f"You said that “{fact}” is so.")
    return Step(fact, FAILED, f"You said that “{fact}” is not so.")


def _fired(rule: Rule) -> Step:
    sentence = f"Rule {rule.line} has all that it needs, and fires: “{rule.conclusion}”."
    return Step(rule.conclusion, PROVED, sentence, rule)


def _listed(facts: tuple[str, ...]) -> str:
    return " and ".join(f"“{fact}”" for fact in facts)
