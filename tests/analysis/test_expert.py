import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lexiscope as lx
from lexiscope.engine.analysis.expert.rules import LAWN, LAWN_FACTS, Rule, parse_rules

LETTERS = st.sampled_from("abcdefg")
RULES = st.lists(
    st.tuples(st.sets(LETTERS, min_size=1, max_size=3), LETTERS), min_size=1, max_size=12
)


@pytest.mark.parametrize("forward", [False, True])
def test_the_lawn_asks_for_what_it_lacks_and_then_pays(forward):
    asking = lx.chain(LAWN, LAWN_FACTS, forward=forward)
    assert (asking.goal, asking.question, asking.reached) == ("you get $20", "you have soap", False)
    paid = lx.chain(LAWN, [*LAWN_FACTS, "You have  soap."], forward=forward)
    assert paid.reached and paid.question is None
    assert [step.rule.line for step in paid.steps if step.state == "proved"] == [2, 3, 4, 1]
    assert not paid.after(3).reached and len(paid.after(3).table) == 3
    refused = lx.chain(LAWN, LAWN_FACTS, ["you have soap"], forward=forward)
    assert not refused.reached and refused.question is None


def test_it_asks_nothing_more_once_a_rule_has_failed():
    assert lx.chain(LAWN).question == "it rained all week"
    assert lx.chain(LAWN, false="it rained all week").question is None


@settings(max_examples=150, derandomize=True, deadline=None)
@given(RULES, st.sets(LETTERS), st.booleans())
def test_both_directions_reach_just_what_follows_even_in_circles(rules, true, forward):
    text = [f"IF {' AND '.join(sorted(needs))} THEN {fact}" for needs, fact in rules]
    concluded = {fact for _, fact in rules}
    follows = set(true)
    for _ in rules:
        follows |= {fact for needs, fact in rules if needs <= follows}
    false = sorted(set("abcdefg") - true - concluded)
    for goal in concluded:
        result = lx.chain(text, sorted(true), false, goal=goal, forward=forward)
        assert result.reached == (goal in follows) and result.question is None


def test_a_thicket_of_circles_ends_in_few_steps():
    rules = [f"IF f{(n + ahead) % 20} THEN f{n}" for n in range(20) for ahead in (1, 2)]
    result = lx.chain(rules)
    assert not result.reached and len(result.steps) < 200
    assert len(result.figure.layout.shapes) == 20


def test_or_several_conclusions_and_other_languages():
    assert parse_rules("# note\n\nIF salt and pepper OR b AND c THEN d AND e")[::3] == [
        Rule(3, ("salt and pepper",), "d"),
        Rule(3, ("b", "c"), "e"),
    ]
    assert parse_rules("if sand and iron then Größe") == [Rule(1, ("sand", "iron"), "größe")]
    assert parse_rules("IF下雨AND有风THEN带伞") == [Rule(1, ("下雨", "有风"), "带伞")]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("a THEN b", "start with IF"),
        ("IF a", "one THEN"),
        ("IF a THEN b THEN c", "one THEN"),
        ("IF a AND THEN b", "no fact"),
        ("IF a THEN", "no fact"),
        ("IF NOT a THEN b", "NOT"),
        ("IF a THEN b OR c", "OR after THEN"),
        ("IF a; b THEN c", "semicolon"),
        (f"IF {' OR '.join(map(str, range(41)))} THEN a", "limit"),
    ],
)
def test_a_bad_rule_is_refused_by_its_line(line, cause):
    with pytest.raises(lx.Refusal, match=f"Line 3 .*{cause}"):
        lx.chain(f"IF x THEN y\n\n{line}")


def test_facts_that_clash_or_match_nothing_are_named():
    with pytest.raises(lx.Refusal, match="both true and false"):
        lx.chain("IF a THEN b", "a", "A")
    assert lx.chain("IF a THEN b", "aa").unused == ["aa"]


def test_facts_stay_text_in_the_diagram():
    assert "&lt;b&gt;" in "".join(lx.chain("IF <b>a THEN b").figure.data[-1].text)
