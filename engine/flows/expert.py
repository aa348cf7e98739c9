"""An expert system's reasoning, from typed rules and facts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import pandas as pd
import plotly.graph_objects as go

from lexiscope.engine.analysis.expert import chaining
from lexiscope.engine.analysis.expert.chaining import ASKED, FAILED, PROVED, TOLD, Step
from lexiscope.engine.analysis.expert.rules import Rule, fact_in, facts_of, goals_of, parse_rules
from lexiscope.engine.errors import Refusal
from lexiscope.engine.figures.chain import chain_diagram
from lexiscope.engine.flows.result import Result


@dataclass(frozen=True, repr=False)
class Chain(Result):
    """The first `shown` of the `steps`. `unused` are the given facts that no rule mentions."""

    rules: list[Rule]
    goal: str
    steps: list[Step]
    shown: int
    unused: list[str]

    def after(self, steps: int) -> "Chain":
        """The same reasoning, stopped after so many steps."""
        if not isinstance(steps, int) or not 0 <= steps <= len(self.steps):
            raise Refusal(f"steps must be a whole number from 0 to {len(self.steps)}.")
        return replace(self, shown=steps)

    @property
    def reached(self) -> bool:
        states = {step.fact: step.state for step in self.steps[: self.shown]}
        return states.get(self.goal) in (TOLD, PROVED)

    @property
    def question(self) -> str | None:
        """The fact that it needs to be told before it can go on."""
        if self.shown == len(self.steps) and self.steps[-1].state == ASKED:
            return self.steps[-1].fact
        return None

    @property
    def table(self) -> pd.DataFrame:
        rows = [
            (number, step.fact, step.state, step.sentence)
            for number, step in enumerate(self.steps[: self.shown], 1)
        ]
        return pd.DataFrame(rows, columns=["step", "fact", "state", "reason"])

    @property
    def figure(self) -> go.Figure:
        return chain_diagram(self.rules, self.goal, self.steps[: self.shown])

    @property
    def summary(self) -> str:
        if not self.shown:
            return f"The goal is “{self.goal}”. Each circle is the rule on that line."
        sentence = self.steps[self.shown - 1].sentence
        if self.shown < len(self.steps) or self.question:
            return sentence
        if self.reached:
            return f"{sentence} The goal is reached."
        return f"{sentence} The goal is not reached."


def chain(
    text: str,
    true: Sequence[str] = (),
    false: Sequence[str] = (),
    goal: str | None = None,
    forward: bool = False,
) -> Chain:
    rules = parse_rules(text)
    goals = goals_of(rules)
    goal = goals[0] if goal is None else fact_in(goal)
    if goal not in goals:
        raise Refusal(f"No rule concludes “{goal}”. Choose a goal such as “{goals[0]}”.")
    given = dict.fromkeys(map(fact_in, true), True)
    for fact in map(fact_in, false):
        if given.get(fact):
            raise Refusal(f"“{fact}” is given as both true and false. Take one out.")
        given[fact] = False
    mentioned = set(facts_of(rules))
    told = {fact: is_true for fact, is_true in given.items() if fact in mentioned}
    steps = _forward(rules, told, goal) if forward else chaining.backward(rules, told, goal)
    return Chain(rules, goal, steps, len(steps), [fact for fact in given if fact not in told])


def _forward(rules: list[Rule], told: dict[str, bool], goal: str) -> list[Step]:
    """If it stops short of the goal, it asks for a fact that could still lead there."""
    steps = chaining.forward(rules, told)
    known = {step.fact: step.state != FAILED for step in steps}
    if goal in known:
        return steps
    last = chaining.backward(rules, known, goal)[-1]
    return [*steps, replace(last, sentence=f"No more rules can fire. {last.sentence}")]
