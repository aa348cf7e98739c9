import base64
import json
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexiscope.engine.analysis.inside.network import guess, learn, windows
from lexiscope.engine.analysis.inside.predictions import predictions
from lexiscope.engine.analysis.inside.trace import MOST_WORDS, Training, excerpt, trace
from lexiscope.engine.corpus.corpus import from_texts
from lexiscope.engine.corpus.samples import load_sample
from lexiscope.engine.errors import Refusal
from lexiscope.engine.figures.player import player_json, step_rows
from lexiscope.engine.figures.speed_ups import named_shares, share_kept
from lexiscope.engine.lessons.sources import word_vectors
from lexiscope.engine.spaces.predicted.trainer.step import one_step
from lexiscope.engine.spaces.space import Space

TEXT = """the king wears a crown
the queen wears a crown
the cat drinks warm milk
the dog drinks warm milk"""
BOTH = pytest.mark.parametrize("cbow", [False, True])


def test_a_step_worked_by_hand():
    inputs, outputs = np.array([[1.0, 0], [0, 0]]), np.array([[0, 1.0], [0, 2]])
    result = learn(inputs, outputs, [0], [0, 1], answer=0, rate=0.1)
    assert result.predicted.tolist() == [0.5, 0.5]
    assert result.loss == pytest.approx(2 * np.log(2))
    np.testing.assert_allclose(outputs, [[0.05, 1], [-0.05, 2]])
    np.testing.assert_allclose(inputs, [[1, -0.05], [0, 0]])


@BOTH
def test_every_traced_step_equals_the_fast_trainers_on_the_same_draws(cbow):
    traced = trace(TEXT, Training(cbow=cbow, window=4))
    inputs, outputs = traced.first.copy()
    for step in traced.steps:
        true_word, *negatives = step.targets
        *fast, loss = one_step(inputs, outputs, step.sources, [true_word], negatives, step.rate)
        inputs[step.sources], outputs[step.targets] = step.new_sources, step.new_targets
        np.testing.assert_allclose(fast, [inputs, outputs], atol=1e-4)
        assert loss == pytest.approx(step.guess.loss, abs=1e-3)
    np.testing.assert_array_equal(traced.last, [inputs, outputs])


def test_a_word_twice_in_the_context_moves_as_in_the_fast_trainer():
    inputs, outputs = np.random.default_rng(0).normal(size=(2, 5, 7))
    *fast, _ = one_step(inputs, outputs, [1, 2, 1], [0], [3, 4], 0.1)
    learn(inputs, outputs, [1, 2, 1], [0, 3, 4], 0, 0.1)
    np.testing.assert_allclose(fast, [inputs, outputs], atol=1e-4)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.integers(0, 999), st.integers(1, 3), st.booleans())
def test_updates_follow_the_numerical_gradient(seed, context, softmax):
    weights = np.random.default_rng(seed).normal(size=(2, 5, 3))
    sources, targets = list(range(context)), [4, 0, 2]

    def loss(layers):
        return guess(layers[0][sources], layers[1][targets], 1, softmax).loss

    numerical = np.zeros_like(weights)
    for place in np.ndindex(weights.shape):
        nudge = np.zeros_like(weights)
        nudge[place] = 1e-6
        numerical[place] = (loss(weights + nudge) - loss(weights - nudge)) / 2e-6
    numerical[0] *= context  # word2vec does not share CBOW's gradient out among the context
    after = weights.copy()
    learn(*after, sources, targets, 1, 1.0, softmax)
    np.testing.assert_allclose(weights - after, numerical, atol=1e-6)


def test_windows_stop_at_the_ends_of_the_sentence():
    assert list(windows(4, 2)) == [(0, [1, 2]), (1, [0, 2, 3]), (2, [0, 1, 3]), (3, [1, 2])]


def test_the_window_reaches_across_dropped_words():
    examples = [step.example for step in trace(TEXT, Training(window=1)).steps]
    assert all({e.centre, *e.context} <= set(e.kept) for e in examples)
    assert any(abs(e.asked - e.centre) > 1 for e in examples)


def test_words_are_dropped_and_drawn_as_often_as_their_formulas_say():
    traced = trace(TEXT, Training(negative=1))
    readings = {(s.example.epoch, s.example.sentence): s.example.kept for s in traced.steps}
    kept = np.mean([0 in places for places in readings.values()])
    assert kept == pytest.approx((np.sqrt(0.2 / 0.03) + 1) * 0.03 / 0.2, abs=0.1)
    drawn = np.bincount([step.targets[1] for step in traced.steps]) / len(traced.steps)
    np.testing.assert_allclose(drawn, traced.noise, atol=0.025)
    assert all(len(set(step.targets)) == 2 for step in traced.steps)


def test_full_softmax_touches_every_output_row_on_the_same_examples():
    full, sampled = trace(TEXT, Training(softmax=True)), trace(TEXT)
    assert [s.example for s in full.steps] == [s.example for s in sampled.steps]
    assert full.steps[0].guess.predicted.sum() == pytest.approx(1)
    assert (full.steps[0].new_targets != full.first[1]).all()


@BOTH
@pytest.mark.parametrize("softmax", [False, True])
def test_the_loss_falls_and_words_used_alike_come_together(cbow, softmax):
    traced = trace(TEXT, Training(cbow, softmax))
    losses = [step.guess.loss for step in traced.steps]
    assert np.mean(losses[-100:]) < 0.85 * np.mean(losses[:20])
    king, queen, cat = (traced.last[0, traced.words.index(w)] for w in ("king", "queen", "cat"))
    assert np.linalg.norm(king - queen) < np.linalg.norm(king - cat)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "two different words"),
        ("!!\n\n", "two different words"),
        ("a a a", "two different words"),
        ("a\nb", "two different words"),
        (" ".join(f"w{n}" for n in range(MOST_WORDS + 1)), "room for"),
    ],
)
def test_text_that_cannot_be_drawn_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        trace(text)


def test_two_words_are_enough_and_hopeless_settings_are_named():
    assert trace("a b").steps[0].targets in ([0, 1], [1, 0])
    with pytest.raises(Refusal, match="Subsampling"):
        trace("a b", Training(sample=1e-9))


def test_an_excerpt_has_the_word_and_fits_the_network():
    news = load_sample("news")
    text = excerpt(news, "police")
    assert all("police" in line.lower() for line in text.splitlines())
    assert "police" in trace(text).words
    with pytest.raises(Refusal, match="Try police"):
        excerpt(news, "polcie")


def test_an_excerpt_of_text_without_full_stops_fits_the_network():
    endless = from_texts([" ".join(f"w{n}" for n in range(3000))])
    assert "w1500" in trace(excerpt(endless, "w1500")).words


def test_the_player_gets_the_traces_own_numbers():
    traced = trace(TEXT)
    sent = json.loads(player_json(traced, (0, 0)))
    numbers = np.frombuffer(base64.b64decode(sent["numbers"]), "<f4")
    assert numbers[1] == pytest.approx(traced.steps[0].guess.loss)
    np.testing.assert_allclose(numbers[-8:], traced.steps[-1].new_targets.ravel(), rtol=1e-6)
    assert len(sent["steps"]) == len(step_rows(traced)) == len(traced.steps)


def test_a_trained_model_predicts_the_words_that_were_near():
    space = word_vectors("synthetic")
    found = predictions(space, space.index["japan"], 12)
    for ranked in (found.likely, found.telling):
        words = {space.labels[row] for row, _ in ranked}
        assert "sushi" in words and "pasta" not in words
    with pytest.raises(Refusal, match="no output weights"):
        predictions(replace(space, arrays={}), 0)


def test_predictions_worked_by_hand():
    arrays = {"mean": np.zeros(1), "output": np.log([[1.0], [3], [1]])}
    space = Space(list("abc"), np.ones((3, 1)), counts=np.array([1, 1, 16]), arrays=arrays)
    found = predictions(space, 0)
    np.testing.assert_allclose(found.telling, [(1, 0.75), (2, 0.5)])
    np.testing.assert_allclose(found.likely, [(2, 8 / 12), (1, 3 / 12)])


def test_the_keep_curve_names_words_of_the_corpus():
    corpus = from_texts(["a a a b"])
    assert named_shares(corpus, 0.1) == {"a": 0.75, "b": 0.25}
    assert share_kept(corpus, 0.1) == pytest.approx((np.sqrt(7.5) + 1) * 0.1 + 0.25)
