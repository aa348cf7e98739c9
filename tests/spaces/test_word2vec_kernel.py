"""The fast kernel against the formulas written out in NumPy."""

import os
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import expit

from lexiscope.engine.corpus.corpus import from_texts
from lexiscope.engine.paths import ROOT
from lexiscope.engine.spaces.predicted.hierarchical import huffman_paths
from lexiscope.engine.spaces.predicted.trainer.expand import Lists
from lexiscope.engine.spaces.predicted.trainer.lanes import aligned_zeros
from lexiscope.engine.spaces.predicted.trainer.layer import (
    BLOCK,
    empty_layer,
    fill_copies,
    place_copies,
)
from lexiscope.engine.spaces.predicted.trainer.merge import merge
from lexiscope.engine.spaces.predicted.trainer.sampling import (
    keep_probability,
    negative_deck,
    negative_distribution,
)
from lexiscope.engine.spaces.predicted.trainer.schedule import most_passages, passages_of, rounds
from lexiscope.engine.spaces.predicted.trainer.share import REUSE, Text, most_rows
from lexiscope.engine.spaces.predicted.trainer.step import one_step
from lexiscope.engine.spaces.predicted.trainer.team import Team
from lexiscope.engine.spaces.predicted.trainer.training import read_only

quick = settings(derandomize=True, deadline=None, max_examples=40)
some_rows = st.lists(st.integers(0, 7), min_size=1, max_size=12)


def test_subsampling_matches_the_worked_example():
    assert keep_probability([0.0026, 0.00746, 1], 1e-3) == pytest.approx([1, 0.5, 0.033], abs=1e-3)
    assert keep_probability([0.9], 0) == [1]


def test_negatives_follow_the_three_quarters_power():
    expected = np.array([1, 8, 27, 0]) / 36
    assert negative_distribution([1, 16, 81, 0]) == pytest.approx(expected)
    deck = negative_deck([1, 16, 81, 0])
    assert np.bincount(deck, minlength=4) / len(deck) == pytest.approx(expected, abs=1e-4)
    assert np.bincount(deck[500:572], minlength=4) == pytest.approx(72 * expected, abs=2)


@quick
@given(st.integers(1, 70), some_rows, some_rows, some_rows, st.sampled_from([0.1, 1, 5]))
def test_a_step_is_the_formula(dim, sources, positives, negatives, scale):
    inputs, outputs = np.random.default_rng(dim).normal(0, scale, (2, 8, dim)).astype(np.float32)
    targets, labels = positives + negatives, np.repeat([1, 0], [len(positives), len(negatives)])
    hidden = inputs[sources].mean(axis=0)
    scores = outputs[targets] @ hidden
    errors = 0.05 * (labels - expit(scores))
    new_inputs, new_outputs = inputs.copy(), outputs.copy()
    np.add.at(new_inputs, sources, errors @ outputs[targets])
    np.add.at(new_outputs, targets, np.outer(errors, hidden))

    got = one_step(inputs, outputs, sources, positives, negatives, 0.05)
    np.testing.assert_allclose(got[0], new_inputs, atol=1e-4 * scale)
    np.testing.assert_allclose(got[1], new_outputs, atol=1e-4 * scale)
    loss = np.logaddexp(0, (1 - 2 * labels) * scores).sum()
    assert got[2] == pytest.approx(loss, rel=1e-4, abs=1e-3)


def text_of(corpus, window, negative, cbow=False):
    arrays = read_only(corpus.tokens, np.int32), read_only(corpus.offsets, np.int64)
    keep, deck = np.ones(len(corpus.words), np.float32), negative_deck(corpus.counts)
    return Text(*arrays, keep, deck, window, negative, cbow)


def layers_of(text, weights, threads=1):
    layers = []
    for start, used in zip(weights, most_rows(text), strict=True):
        layers.append(empty_layer(*start.shape, threads, used))
        layers[-1].weights[: len(start)] = start
    return layers


def one_round(corpus, text, start, rate, seed):
    """The loss, the examples, and each layer's change divided by the rate."""
    layers = layers_of(text, start)
    with Team(layers, text) as team:
        loss, examples, _ = team.read(passages_of(corpus), rate, [seed])
    changes = [(layer.weights - old) / rate for layer, old in zip(layers, start, strict=True)]
    return loss, examples, changes


def textbook_pass(corpus, inputs, outputs, window, negative, cbow):
    """Word2vec's expected gradients, loss and examples for one reading, pair by pair."""
    noise = negative * negative_distribution(corpus.counts)
    to_inputs, to_outputs, loss, examples = 0 * inputs, 0 * outputs, 0, 0
    for words in np.split(corpus.tokens, corpus.offsets[1:-1]):
        for at, reach in np.ndindex(len(words), window):
            near = [*words[max(0, at - reach - 1) : at], *words[at + 1 : at + reach + 2]]
            pairs = [(near, words[at])] if cbow and near else [([words[at]], o) for o in near]
            for sources, target in pairs:
                hidden = inputs[sources].mean(axis=0)
                scores = outputs @ hidden
                errors = -noise * expit(scores)
                errors[target] += 1 - expit(scores[target])
                np.add.at(to_inputs, sources, errors @ outputs / window)
                to_outputs += np.outer(errors, hidden) / window
                loss += (
                    np.logaddexp(0, -scores[target]) + noise @ np.logaddexp(0, scores)
                ) / window
                examples += 1 / window
    return to_inputs, to_outputs, loss, examples


@pytest.mark.parametrize("cbow", [False, True])
@pytest.mark.parametrize(("window", "negative", "dim"), [(1, 1, 3), (5, 5, 20), (23, 12, 50)])
@pytest.mark.parametrize("reuse", [1, REUSE])
def test_the_expected_update_is_word2vecs(cbow, window, negative, dim, reuse):
    random = np.random.default_rng(1)
    lengths = [7, 0, 1, 2, 41, 3, 0, 1, 9]
    corpus = from_texts([" ".join(random.choice(list("abbcccdefg"), n)) for n in lengths])
    start = aligned_zeros(2, len(corpus.words), dim)
    start[..., :dim] = random.normal(0, 0.5 * dim**-0.25, start[..., :dim].shape)
    text = text_of(corpus, window, negative, cbow)._replace(reuse=reuse)
    changes, sums = [], []
    for seed in random.integers(2**62, size=1000):
        loss, examples, change = one_round(corpus, text, start, 1e-5, seed)
        sums.append((loss, examples))
        changes.append(change)

    *gradients, loss, examples = textbook_pass(corpus, *start, window, negative, cbow)
    assert np.mean(sums, axis=0) == pytest.approx([loss, examples], rel=0.03)
    for got, expected in zip(np.mean(changes, axis=0), gradients, strict=True):
        assert np.linalg.norm(got - expected) < 0.05 * np.linalg.norm(expected)


@pytest.mark.parametrize("window", [2, 9])
def test_a_word_with_parts_is_their_mean_and_each_takes_its_whole_update(window):
    random = np.random.default_rng(2)
    corpus = from_texts([" ".join(random.choice(list("abbcccd"), n)) for n in (7, 1, 30)])
    lists = [[0], [1, 2, 0], [3, 3, 1], list(range(4, 44))]
    uses = np.array([np.bincount(each, minlength=44) for each in lists])
    parts, (words, outputs) = aligned_zeros(44, 8), aligned_zeros(2, 4, 8)
    parts[:], outputs[:] = random.normal(0, 0.3, parts.shape), random.normal(0, 0.3, outputs.shape)
    words[:] = uses @ parts / uses.sum(axis=1, keepdims=True)
    whole = text_of(corpus, window, 3)
    split = whole._replace(parts=Lists.of(lists))

    loss, _, (to_words, _) = one_round(corpus, whole, (words, outputs), 1e-4, 5)
    same_loss, _, (to_parts, _) = one_round(corpus, split, (parts, outputs), 1e-4, 5)
    assert same_loss == pytest.approx(loss, rel=1e-3)
    assert np.linalg.norm(to_parts - uses.T @ to_words) < 0.02 * np.linalg.norm(to_parts)


def test_huffman_paths_by_hand():
    assert huffman_paths([9, 4, 2, 1]) == [[1], [0, 3], [0, 2, 5], [0, 2, 4]]


@pytest.mark.parametrize("window", [1, 9])
def test_the_update_down_a_tree_is_the_hierarchical_softmaxs(window):
    random = np.random.default_rng(3)
    corpus = from_texts([" ".join(random.choice(list("abbccccdefg"), 40))])
    paths, start = huffman_paths(corpus.counts.tolist()), aligned_zeros(2, len(corpus.words), 8)
    start[:] = random.normal(0, 0.3, start.shape)
    loss, expected = 0.0, np.zeros(start.shape)
    for at, centre in enumerate(corpus.tokens):
        for other, context in enumerate(corpus.tokens):
            weight = max(0, 1 - (abs(at - other) - 1) / window) * (at != other)
            for node, turn in (divmod(entry, 2) for entry in paths[context]):
                chance = 1 / (1 + np.exp(-start[0, centre] @ start[1, node]))
                loss -= weight * np.log(chance if turn else 1 - chance)
                expected[0, centre] += weight * (turn - chance) * start[1, node]
                expected[1, node] += weight * (turn - chance) * start[0, centre]

    text = text_of(corpus, window, 0)._replace(paths=Lists.of(paths))
    got, _, changes = one_round(corpus, text, start, 2e-5, 0)
    assert got == pytest.approx(loss, rel=1e-3)
    assert np.linalg.norm(changes - expected) < 0.01 * np.linalg.norm(expected)


@pytest.mark.parametrize(
    ("changes", "merged"),
    [
        ([[0, 2, 0], [0, 0, 4]], [0, 2, 4]),  # unrelated changes add up
        ([[3, 0, 0]] * 4, [3, 0, 0]),  # equal ones on the axis are averaged
        ([[0, 3, 0]] * 4, [0, 6, 0]),  # and off it, count twice
        ([[3, 2, 0], [3, 0, 4]], [3, 2, 4]),  # agreement on the axis does not hold back the rest
        ([[1, 1, 0], [-1, -1, 0]], [0, 0, 0]),
        ([[0, 0, 0]] * 2, [0, 0, 0]),
    ],
)
def test_merging_by_hand(changes, merged):
    threads = len(changes)
    layer = empty_layer(3, 3, threads, 3)
    layer.weights[:3] = 1
    layer.axis[0] = 1
    layer.marked[:, 0] = 0b100
    layer.marked[0, 0] |= np.uint64(0b001)
    for thread, change in enumerate(changes):
        place_copies(layer, thread)
        fill_copies(layer, thread)
        assert layer.where[thread].tolist() == [0, 1, 3 + thread]
        layer.weights[layer.where[thread, 2], :3] += change
    for thread in range(threads):
        merge(layer, thread, aligned_zeros(BLOCK, 3))
    assert layer.weights[:3, :3] - 1 == pytest.approx(np.array([[0, 0, 0], [0, 0, 0], merged]))


@pytest.mark.parametrize("kind", ["skipgram", "cbow", "parts", "paths"])
def test_threads_never_share_a_row_and_every_change_is_merged(kind):
    """Each thread's work is repeated alone. The rows that one changed must end as it left them."""
    random = np.random.default_rng(4)
    corpus = from_texts([" ".join(f"w{n}" for n in random.zipf(1.2, 512)) for _ in range(10)])
    size = len(corpus.words)
    text = text_of(corpus, 3, 2, cbow=kind == "cbow")
    if kind == "parts":
        text = text._replace(parts=Lists.of(random.integers(size, size=(size, 2)).tolist()))
    if kind == "paths":
        text = text._replace(negative=0, paths=Lists.of(huffman_paths(corpus.counts.tolist())))
    start = aligned_zeros(2, size, 8)
    start[:] = random.normal(0, 0.3, start.shape)
    layers = layers_of(text, start, threads=5)
    seeds = np.arange(5, dtype=np.uint64)
    with Team(layers, text) as team:
        for passages in np.array_split(passages_of(corpus), 2):
            before = np.stack([layer.weights[:size] for layer in layers])
            team.read(passages, 0.05, seeds)
            together = np.stack([layer.weights[:size] for layer in layers]) - before
            apart = []
            for thread in range(5):
                own = layers_of(text, before)
                with Team(own, text) as alone:
                    alone.read(passages[thread::5], 0.05, seeds[thread : thread + 1])
                apart.append(np.stack([layer.weights for layer in own]) - before)
            writers = np.any(apart, axis=-1).sum(axis=0)
            assert (writers == 1).any() and (writers == 5).any()
            assert (together.any(axis=-1) == (writers > 0)).all()
            np.testing.assert_allclose(together[writers == 1], sum(apart)[writers == 1], atol=1e-5)


@quick
@given(st.lists(st.sampled_from([0, 1, 30, 511, 512, 2000]), max_size=8), st.integers(1, 3))
def test_every_word_is_read_once_an_epoch(lengths, epochs):
    corpus = from_texts(["a " * length for length in [*lengths, 2, 0]])
    read = np.zeros(len(corpus.tokens))
    for current in rounds(corpus, epochs, 3, np.random.default_rng(0)):
        for start, end, document in current.passages:
            assert corpus.offsets[document] <= start < corpus.offsets[document + 1]
            read[start:end] += 1
    assert (read == epochs).all() and current.after == 1


@pytest.mark.parametrize(("threads", "longest"), [(1, 256), (2, 256), (4, 128), (16, 64)])
def test_cbows_longest_share_is_read_whole(threads, longest):
    assert most_passages(threads, cbow=True) == longest
    corpus = from_texts(["a b c " * 341])  # one word short of the longest passage
    text = text_of(corpus, window=1, negative=2, cbow=True)._replace(most_passages=longest)
    passages = np.tile([0, 1023, 0], (threads * longest, 1))
    with Team(layers_of(text, aligned_zeros(2, 3, 8), threads), text) as team:
        _, examples, _ = team.read(passages, 0.0, np.arange(threads))
    assert examples == 1023 * threads * longest


def test_the_kernel_runs_on_a_processor_without_avx_or_fma(tmp_path):
    script = (
        "import numpy as np;"
        "from lexiscope.engine.spaces.predicted.trainer.step import one_step;"
        "w = np.eye(3, dtype='f'); print(one_step(w, w, [0], [0], [1], 0.1)[2])"
    )
    generic = os.environ | {"NUMBA_CPU_NAME": "generic", "NUMBA_CACHE_DIR": str(tmp_path)}
    printed = subprocess.check_output([sys.executable, "-c", script], env=generic, cwd=ROOT)
    assert float(printed) == pytest.approx(np.log(1 + np.exp(-1)) + np.log(2), abs=1e-4)
