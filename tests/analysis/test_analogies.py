import math

import numpy as np
import pytest
from gensim.models import KeyedVectors
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse, stats

from lexiscope.engine.analysis.analogies.arithmetic import parse_sum, written
from lexiscope.engine.analysis.analogies.axes import along_axis, ends, odd_one_out
from lexiscope.engine.analysis.analogies.offsets import (
    agreement,
    family,
    flatten_pairs,
    flatten_sum,
)
from lexiscope.engine.analysis.analogies.solving import (
    RULES,
    add_words,
    raw_analogy,
    solve,
    solved_examples,
)
from lexiscope.engine.analysis.analogies.weat import weat
from lexiscope.engine.analysis.analogies.word_lists import (
    known_pairs,
    known_words,
    presets,
    split_pairs,
    split_words,
)
from lexiscope.engine.errors import Refusal
from lexiscope.engine.figures.directions import answer_bars, pair_arrows, sum_arrows
from lexiscope.engine.spaces.showcase import load_showcase
from lexiscope.engine.spaces.space import Space


def space_of(**vectors):
    return Space(list(vectors), np.array(list(vectors.values()), np.float32))


def random_space(labels, dim=12, seed=0):
    vectors = np.random.default_rng(seed).standard_normal((len(labels), dim), np.float32)
    return Space(list(labels), vectors)


def in_gensim(space):
    keyed = KeyedVectors(space.dim)
    keyed.add_vectors(space.labels, space.vectors)
    return keyed


TEXTBOOK = space_of(man=(0.2, 0.2), king=(0.3, 0.7), woman=(0.6, 0.3), queen=(0.7, 0.8))
RANDOM = random_space([f"w{row}" for row in range(300)])
SUMS = random_space(["king", "man", "woman", "x-ray", "new_york", "1990", "c++", "__import__"])
# Three kinds of thing, each in two genders that differ only in the last column.
GRID = Space(
    ["man", "woman", "king", "queen", "boy", "girl"],
    np.array([[*kind, sex] for kind in np.eye(3) for sex in (-1, 1)], np.float32),
)


def test_the_textbook_sum_lands_on_queen():
    reached, ranking = raw_analogy(TEXTBOOK, 0, 1, 2)
    assert reached == pytest.approx([0.7, 0.8])
    assert ranking.top(1) == [(3, pytest.approx(1))]
    assert solve(TEXTBOOK, 0, 1, 2).top(5)[0][0] == 3


@pytest.mark.parametrize("rule", RULES)
def test_answers_and_scores_equal_gensims(rule):
    keyed = in_gensim(RANDOM)
    ask = keyed.most_similar if rule == "3CosAdd" else keyed.most_similar_cosmul
    expected = ask(["w2", "w3"], ["w1"], topn=10)
    found = solve(RANDOM, 1, 2, 3, rule).top(10)
    assert [RANDOM.labels[row] for row, _ in found] == [word for word, _ in expected]
    assert [score for _, score in found] == pytest.approx([s for _, s in expected], rel=1e-4)


def test_an_input_can_win_only_when_inputs_are_allowed():
    space = space_of(a=(1, 0, 0), b=(1, 0.1, 0), c=(0, 0, 1), d=(0, 1, 1), e=(1, 1, 0))
    ranking = solve(space, 0, 1, 2)
    assert ranking.top(1, allow_inputs=True)[0][0] == 2
    assert [row for row, _ in ranking.top()] == [3, 4]
    assert (ranking.rank(3), ranking.rank(4)) == (1, 2)


def test_a_tie_is_not_a_solved_example():
    one_hot = Space(GRID.labels, sparse.csr_array(np.eye(6, dtype=np.float32)))
    assert solve(one_hot, 0, 2, 1).rank(3) == 3
    assert solved_examples(one_hot) == []
    assert solved_examples(GRID) == [("man", "king", "woman", "queen")]


def test_gensim_agrees_with_every_example_offered_for_the_showcase():
    space = load_showcase()
    examples, keyed = solved_examples(space), in_gensim(space)
    assert examples[0] == ("man", "king", "woman", "queen") and len(examples) >= 5
    for a, b, c, d in examples:
        assert keyed.most_similar([b, c], [a], topn=1)[0][0] == d


@given(st.integers(0, 10_000))
def test_sparse_and_dense_spaces_give_the_same_results(seed):
    vectors = np.random.default_rng(seed).poisson(0.7, (12, 40)).astype(np.float32)
    labels = [f"w{row}" for row in range(12)]
    dense, thin = Space(labels, vectors), Space(labels, sparse.csr_array(vectors))
    pairs = [(0, 1), (2, 3), (4, 5)]
    for measure in (
        lambda space: solve(space, 0, 1, 2).scores,
        lambda space: solve(space, 0, 1, 2, "3CosMul").scores,
        lambda space: along_axis(space, pairs),
        lambda space: agreement(space, pairs),
        lambda space: np.array(flatten_pairs(space, pairs)),
        lambda space: odd_one_out(space, [0, 1, 2, 3])[1],
        lambda space: weat(space, [0, 1], [2, 3], [4, 5], [6]).leanings,
    ):
        assert measure(thin) == pytest.approx(measure(dense), abs=1e-4)


@pytest.mark.parametrize(
    ("text", "weights"),
    [
        ("king - man + woman", {0: 1, 1: -1, 2: 1}),
        ("King−man+woman = ?", {0: 1, 1: -1, 2: 1}),
        ("-man + king", {1: -1, 0: 1}),
        ("king - (man - woman)", {0: 1, 1: -1, 2: 1}),
        ("king + 0.5 * (woman - man)", {0: 1, 2: 0.5, 1: -0.5}),
        ("(king + man) / 2 + king*0,5", {0: 1, 1: 0.5}),
        ("x-ray - man", {3: 1, 1: -1}),
        ('New York - 1990 + "x-ray"', {4: 1, 5: -1, 3: 1}),
        ("c++ + 2 × 1990", {6: 1, 5: 2}),
    ],
)
def test_sums_are_parsed(text, weights):
    assert parse_sum(SUMS, text) == weights


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "missing"),
        ("king -", "missing"),
        ("(king - man", "not closed"),
        ("king) - man", "out of place"),
        ("king * man", "by a number"),
        ("king / 0", "by a number"),
        ("king - king", "cancel"),
        ("kign - man", "Try king"),
        ("__import__('os').getcwd()", "out of place"),
        ("9 ** 9 ** 9", "missing"),
        ("999999 * (999999 * king)", "million"),
        ("(" * 300, "missing"),
        ("king+" * 100, "Shorten"),
    ],
)
def test_a_bad_sum_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        parse_sum(SUMS, text)


@given(st.lists(st.sampled_from([*'+-*/()" ', "king", "man", "2", "0.5", "0"]), max_size=9))
def test_any_typing_gives_finite_scores_or_a_refusal(pieces):
    try:
        weights = parse_sum(SUMS, "".join(pieces))
    except Refusal:
        return
    assert np.isfinite(add_words(SUMS, list(weights), list(weights.values())).scores).all()
    assert parse_sum(SUMS, " ".join(written(SUMS, weights))) == pytest.approx(weights, rel=1e-2)


def test_a_true_family_is_parallel_and_each_pair_is_found_by_the_others():
    pairs = [(0, 1), (2, 3), (4, 5)]
    assert [(m.agreement, m.answer, m.rank) for m in family(GRID, pairs)] == [
        (pytest.approx(1), end, 1) for _, end in pairs
    ]
    starts, finishes = flatten_pairs(GRID, pairs)
    assert finishes - starts == pytest.approx(np.tile([math.sqrt(2), 0], (3, 1)), abs=1e-6)
    assert len(set(starts[:, 1].round(3))) == 3


def test_a_pair_does_not_vote_for_itself():
    backwards = family(GRID, [(0, 1), (2, 3), (5, 4)])[2]
    assert backwards.agreement == pytest.approx(-1) and backwards.answer != 4
    with pytest.raises(Refusal, match="two pairs"):
        family(GRID, [(0, 1)])


def test_a_drawn_sum_ends_on_its_answer():
    path, answer = flatten_sum(GRID, {2: 1, 0: -1, 1: 1}, 3)
    assert path[0] == pytest.approx([0, 0]) and path[-1] == pytest.approx(answer, abs=1e-6)


def test_an_axis_places_words_by_their_cosine():
    positions = along_axis(GRID, [(0, 1)])
    assert positions == pytest.approx(np.tile([-1, 1], 3) / math.sqrt(2))
    assert ends(positions, [(0, 1)]) == ([2, 4], [3, 5])
    with pytest.raises(Refusal, match="same place"):
        along_axis(GRID, [(0, 1), (1, 0)])


@given(st.lists(st.integers(0, 299), min_size=3, max_size=8, unique=True))
def test_the_odd_one_out_is_gensims(rows):
    expected = in_gensim(RANDOM).doesnt_match([RANDOM.labels[row] for row in rows])
    assert RANDOM.labels[odd_one_out(RANDOM, rows)[0]] == expected


def test_equally_distant_words_have_no_odd_one():
    assert odd_one_out(GRID, [0, 2, 4])[0] is None


def test_weat_by_hand():
    space = space_of(x1=(1, 0), x2=(4, 3), y1=(3, 4), y2=(0, 1), a=(1, 0), b=(0, 1))
    result = weat(space, [0, 1], [2, 3], [4], [5])
    assert result.leanings == pytest.approx([1, 0.2, -0.2, -1])
    assert result.effect == pytest.approx(1.2 / math.sqrt(2.08 / 3))
    assert result.exact and result.p_value == pytest.approx(2 / 6)


@pytest.mark.parametrize(("in_x", "in_y", "within"), [(6, 8, 1e-9), (9, 10, 0.01)])
def test_weat_p_value_is_scipys(in_x, in_y, within):
    result = weat(RANDOM, range(in_x), range(20, 20 + in_y), range(40, 45), range(50, 55))
    expected = stats.permutation_test(
        (result.leanings[:in_x], result.leanings[in_x:]),
        lambda x, y, axis: abs(x.mean(axis) - y.mean(axis)),
        n_resamples=np.inf,
        alternative="greater",
    )
    assert result.exact == (in_x == 6)
    assert result.p_value == pytest.approx(expected.pvalue, abs=within)


def test_weat_refuses_lists_that_cannot_be_tested():
    with pytest.raises(Refusal, match="two known words"):
        weat(GRID, [0], [1, 2], [3], [4])
    with pytest.raises(Refusal, match="“woman” is on both sides"):
        weat(GRID, [0, 1], [1, 2], [3], [4])


def test_typed_lists():
    assert split_pairs("he:she, rich-poor; new york - albany\nup down") == [
        ["he", "she"], ["rich", "poor"], ["new york", "albany"], ["up", "down"],
    ]  # fmt: skip
    assert split_words(SUMS, "king man") == ["king", "man"]
    assert split_words(SUMS, "new york") == ["new york"]
    assert known_words(SUMS, ["King", "king", "zebra"]) == ([0], ["zebra"])
    assert known_pairs(SUMS, [("man", "woman"), ("man", "zebra")]) == ([(1, 2)], ["man:zebra"])
    with pytest.raises(Refusal, match="not a pair"):
        split_pairs("he:she, rich")


def test_the_showcase_knows_enough_of_every_preset():
    space = load_showcase()
    for text in presets("families").values():
        assert len(known_pairs(space, split_pairs(text))[0]) >= 6
    for lists in presets("weat").values():
        assert all(len(known_words(space, text.split(", "))[0]) >= 4 for text in lists.values())


def test_words_stay_text_in_figures():
    space = Space(["<b>x</b>", "1990", "2000", "war", "$5", "![a](b)"], GRID.vectors)
    figures = [
        pair_arrows(space, [(0, 1), (2, 3)]),
        pair_arrows(space, [(0, 1), (2, 3), (4, 5)]),
        sum_arrows(space, {0: 1, 1: -1}, 2),
        answer_bars(space, solve(space, 3, 4, 5)),
    ]
    for figure in figures:
        assert "&lt;b&gt;x&lt;/b&gt;" in str(figure.to_dict()) and "<b>x" not in str(
            figure.to_dict()
        )
    assert {"1990", "2000"} <= set(figures[-1].layout.yaxis.ticktext)
