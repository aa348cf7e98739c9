"""Sweeps, seed runs and change of meaning, on synthetic text whose topics are known."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse
from scipy.stats import special_ortho_group

from lexiscope.engine.analysis.evaluation.question_sets import SimilaritySet
from lexiscope.engine.analysis.evaluation.stability import retrain, standings
from lexiscope.engine.analysis.evaluation.sweep import (
    grid,
    parse_values,
    run_trial,
    suggested_values,
    sweepable,
)
from lexiscope.engine.analysis.groups.change import measure_change, steady_neighbours
from lexiscope.engine.analysis.groups.side_models import runs_for, sides, train_side
from lexiscope.engine.analysis.groups.splits import Split, columns_of
from lexiscope.engine.corpus.corpus import from_texts
from lexiscope.engine.corpus.samples import load_sample
from lexiscope.engine.errors import Refusal
from lexiscope.engine.spaces.methods import METHODS, build_space, plan
from lexiscope.engine.spaces.recipes import new_recipe, recipe_of, why_not_retrainable
from lexiscope.engine.spaces.space import Space

TOPICS = "abcdefgh"


def cut_at(at, column="year"):
    return Split(column, (f"before {at}",), (f"from {at}",))


BY_YEAR = cut_at(1900)


def topical(changed):
    """Each document keeps to one topic. If `changed`, "mouse" leaves topic a for b in 1900."""
    random, texts, years = np.random.default_rng(0), [], []
    for number in range(640):
        topic, year = TOPICS[number % 8], 1860 + number // 8
        home = "b" if changed and year >= 1900 else "a"
        words = [topic + letter for letter in "klmnopqr"] + ["mouse"] * (topic == home)
        texts.append(" ".join(random.choice(words, 20)))
        years.append(str(year))
    return from_texts(texts, metadata={"topic": [text[0] for text in texts], "year": years})


def change_in(corpus):
    runs = [train_side(corpus, BY_YEAR, *run) for run in runs_for(corpus, BY_YEAR)]
    return measure_change(runs[0:4:2], runs[1:4:2], runs[4:]), runs


@pytest.fixture(scope="module")
def corpus():
    return topical(changed=True)


def test_the_word_that_changed_topic_moved_most_and_far_beyond_noise(corpus):
    change, runs = change_in(corpus)
    assert change.words[0] == "mouse" and not change.is_null
    assert change.excess[0] > 3 * max(change.excess[1], change.margin)
    assert change.moved[0] > 3 * max(change.seeds[0], change.chance[0])
    for side, topic in enumerate("ab"):
        near = steady_neighbours(runs[side:4:2], change.rows[0, side], 5)
        assert {word[0] for word in near} == {topic}


def test_nothing_stands_out_where_nothing_changed():
    change, _ = change_in(topical(changed=False))
    assert change.excess[0] < 0.1 and np.mean(change.excess > change.margin) < 0.15
    assert change.is_null


@pytest.mark.parametrize("form", ["rotated", "wider", "sparse"])
def test_alignment_undoes_a_rotation_and_finds_the_one_word_that_moved(form):
    random = np.random.default_rng(1)
    labels, before = [f"w{row}" for row in range(400)], random.standard_normal((400, 10))
    after = before.copy()
    after[7] *= -1
    width = 10 if form == "rotated" else 16
    after = (after @ special_ortho_group.rvs(width, random_state=1)[:10]).astype(np.float32)[::-1]
    after = sparse.csr_array(after) if form == "sparse" else after
    change = measure_change(
        [Space(labels, before.astype(np.float32))], [Space(labels[::-1], after)]
    )
    assert change.words[0] == "w7" and change.rows[0].tolist() == [7, 392]
    assert change.moved[0] > 1.9 and change.moved[1] < 0.01
    assert change.seeds is change.chance is change.margin is None


def test_too_few_shared_words_are_refused():
    tiny = build_space(load_sample("seattle"), "context")
    with pytest.raises(Refusal, match="share 6 words"):
        measure_change([tiny], [tiny])


def test_splits_by_number_date_and_value(corpus):
    splits = columns_of(corpus)
    assert list(splits) == ["year", "topic"] and splits["year"].proposed == BY_YEAR
    assert [rows.tolist() for rows in sides(corpus, BY_YEAR)] == [[*range(320)], [*range(320, 640)]]
    dated = from_texts(
        ["word " * 2000] * 4,
        metadata={"when": ["2020-03-01", "", "2019-12-31 09:00", "2020-02-29"]},
    )
    for split, expected in (
        (cut_at("2020", "when"), [[2], [0, 3]]),
        (cut_at("2020-03-01", "when"), [[2, 3], [0]]),
        (Split("when", ("2020-02-29",), ("2020-03-01",)), [[3], [0]]),
    ):
        assert [rows.tolist() for rows in sides(dated, split)] == expected
    assert len(runs_for(dated, split)) == 4  # too few documents for controls


def test_a_control_deals_out_the_same_documents(corpus):
    first, second = sides(corpus, cut_at(1880), shuffle=1)
    assert len(first) == 160 and sorted([*first, *second]) == [*range(640)] and first.max() > 600


@pytest.mark.parametrize(
    ("split", "cause"),
    [(cut_at(1800), "“before 1800” has 0 words"), (cut_at("soon"), "number or a date"),
     (Split("year", ("1900",), ("1900",)), "Both sides")],
)  # fmt: skip
def test_a_bad_split_is_refused(corpus, split, cause):
    with pytest.raises(Refusal, match=cause):
        sides(corpus, split)


def test_standings_by_hand():
    def at(**angles):
        turns = np.radians(list(angles.values()))
        return Space(list(angles), np.stack([np.cos(turns), np.sin(turns)], 1).astype(np.float32))

    model = at(word=0, firm=5, fluke=10, missed=20)
    runs = [at(word=0, firm=5, missed=9, fluke=40), at(missed=3, word=0, firm=5), at(firm=0, x=9)]
    own, missed = standings(model, 0, runs, top=2)
    assert [(s.word, s.ranks, s.held) for s in own + missed] == [
        ("firm", [1, 2, None], 2), ("fluke", [3, None, None], 0), ("missed", [2, 1, None], 2),
    ]  # fmt: skip


def test_retraining_changes_only_the_seed_and_true_neighbours_hold(corpus):
    model = build_space(corpus, "cbow", {"epochs": 10, "dim": 16, "phrases": False})
    runs = [retrain(recipe_of([(model, corpus)]), run) for run in (1, 2, 2)]
    assert runs[0].settings == model.settings | {"seed": model.settings["seed"] + 1}
    assert not np.allclose(runs[0].vectors, runs[1].vectors)
    assert np.array_equal(runs[1].vectors, runs[2].vectors)
    own, _ = standings(model, model.index["ck"], runs, top=7)
    assert [(s.word[0], s.held) for s in own] == [("c", 3)] * 7
    assert why_not_retrainable([(model, corpus)]) is None
    assert "without the text" in why_not_retrainable([(replace(model, corpus_id=None), None)])


def test_only_resampling_shakes_a_counted_space(corpus):
    model = build_space(corpus, "ppmi")
    same, shaken = (retrain(recipe_of([(model, corpus)]), 1, flag) for flag in (False, True))
    assert (same.vectors != model.vectors).nnz == 0
    assert shaken.counts.sum() == model.counts.sum() and shaken.counts[0] != model.counts[0]


def test_a_sweep_is_checked_before_it_starts(corpus):
    recipe = new_recipe(corpus, "cbow")
    dim = sweepable(recipe)["dim"]
    assert parse_values(dim, "20, 10;10") == [10, 20]
    assert grid(recipe, {"dim": [5, 9], "epochs": [1]}) == [
        {"dim": 5, "epochs": 1}, {"dim": 9, "epochs": 1},
    ]  # fmt: skip
    with pytest.raises(Refusal, match="whole numbers"):
        parse_values(dim, "ten")
    with pytest.raises(Refusal, match="Dimensions must be"):
        grid(recipe, {"dim": [10, 0]})
    with pytest.raises(Refusal, match="25 models"):
        grid(recipe, {"dim": [1, 2, 3, 4, 5], "epochs": [1, 2, 3, 4, 5]})


@pytest.mark.parametrize(
    "method", [key for key in METHODS if METHODS[key].family in ("Predicted", "Factorised")]
)
def test_every_suggested_sweep_can_be_built(corpus, method):
    recipe = new_recipe(corpus, method)
    for name, setting in sweepable(recipe).items():
        values = parse_values(setting, suggested_values(setting, plan(corpus, method)[name], 3))
        assert len(grid(recipe, {name: values})) >= 2


def test_trials_are_scored_on_the_same_words_and_training_helps(corpus):
    pairs = [[a + "k", b + "l"] for a in TOPICS for b in TOPICS if abs(ord(a) - ord(b)) < 2]
    own = [SimilaritySet("topics", pairs, [float(a[0] == b[0]) for a, b in pairs])]
    poor, good = (
        run_trial(new_recipe(corpus, "skipgram"), {"alpha": alpha, "epochs": 10}, 1, own)
        for alpha in (1e-5, 0.04)
    )
    assert good.scores[3].value > 0.8 > 0.5 > poor.scores[3].value and good.seconds > 0
    least = int(np.median(corpus.counts))
    kept = sum(min(corpus.counts[corpus.index[word]] for word in pair) >= least for pair in pairs)
    assert (
        run_trial(new_recipe(corpus, "cbow"), {"epochs": 1}, least, own).scores[3].attempted
        == kept
        < len(pairs)
    )
