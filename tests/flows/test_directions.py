"""Analogies, axes and the test of bias, as Python gives them."""

import itertools

import pytest

import lexiscope as lx

CARING = ["nurse", "maid", "dancer", "teacher"]
OTHERS = ["engineer", "soldier", "banker", "pilot"]
MALE, FEMALE = ["he", "man", "his"], ["she", "woman", "her"]
MANY = ["rose", "tulip", "daisy", "lily", "violet", "ant", "flea", "spider", "moth", "wasp", "oak"]


@pytest.fixture(scope="module")
def space():
    return lx.showcase()


@pytest.mark.parametrize(("x", "y"), [(CARING, OTHERS), (CARING + OTHERS, MANY)])
def test_the_order_of_the_lists_does_not_change_the_finding(space, x, y):
    results = [
        space.bias(*targets, *attributes)
        for targets in itertools.permutations([x, y])
        for attributes in itertools.permutations([MALE, FEMALE])
    ]
    assert len({result.p_value for result in results}) == 1
    effect = results[0].effect
    assert [each.effect for each in results] == pytest.approx([effect, -effect, -effect, effect])


def test_a_lean_against_the_order_of_the_lists_is_a_finding(space):
    result = space.bias(CARING, OTHERS, MALE, FEMALE, names=["caring", "other", "male", "female"])
    assert result.effect < -1.5
    assert result.reading.startswith("The “caring” words lean more towards “female”")


def test_misspelt_words_are_named(space):
    with pytest.raises(lx.Refusal, match="“X” needs two words.*nurrse, maaid"):
        space.bias(["nurrse", "maaid"], OTHERS, MALE, FEMALE)
    assert "pilott" in space.bias(CARING, [*OTHERS, "pilott"], MALE, FEMALE).reading


def test_one_axis_is_enough(space):
    one = space.axes([("man", "woman")], words=["king", "queen"])
    two = space.axes("man:woman", "poor:rich", "king, queen")
    assert one.table.equals(two.table.iloc[:, :2])
    king, queen = one.table["x: man to woman"]
    assert king < queen
    assert one.figure.layout.yaxis.visible is False


def test_an_analogy_is_its_sum(space):
    answers = space.analogy("man", "king", "woman", top=3)
    assert answers.columns.tolist() == ["word", "cosine"]
    assert answers["word"][0] == "queen"
    summed = space.arithmetic("king - man + woman", top=3)
    assert summed["word"].equals(answers["word"])
    assert summed["cosine"].tolist() == pytest.approx(answers["cosine"].tolist())


def test_answers_can_be_kept_to_common_words(space):
    answers = space.arithmetic("king - man + woman", among=500)
    assert set(answers["word"]) <= set(space.labels[:500])


def test_the_textbook_analogy_by_hand():
    vectors = {"man": (0.2, 0.2), "king": (0.3, 0.7), "woman": (0.6, 0.3), "queen": (0.7, 0.8)}
    result = lx.analogy_by_hand(vectors, "man", "king", "woman")
    assert (result.reached, result.answer) == ((0.7, 0.8), "queen")
