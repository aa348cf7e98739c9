"""Factorised spaces against NumPy's SVD, their formulas, and synthetic text with known topics."""

import numpy as np
import pytest
from scipy import sparse

from lexiscope.engine.corpus.corpus import from_texts
from lexiscope.engine.errors import Refusal
from lexiscope.engine.spaces import limits
from lexiscope.engine.spaces.counted.cooccurrence import cooccurrence
from lexiscope.engine.spaces.factorised.coals import correlations
from lexiscope.engine.spaces.factorised.lsa import log_entropy
from lexiscope.engine.spaces.factorised.truncated_svd import truncated_svd
from lexiscope.engine.spaces.methods import TRAINED, build_space, plan
from tests.topics import BIRDS, FRUIT, TOOLS, sentences, topics_are_apart

CORPUS = from_texts(sentences(FRUIT, TOOLS, BIRDS, count=150))
FACTORISED = ["svd", "coals", "lsa", "lda", "glove"]


@pytest.mark.parametrize("shape", [(40, 25), (25, 40), (1200, 900)])
def test_the_svd_equals_numpys(shape):
    random = np.random.default_rng(0)
    left, right = (random.normal(size=(side, 12)) for side in shape)
    matrix = ((left * 0.7 ** np.arange(12)) @ right.T).astype(np.float32)
    u, s, vt = np.linalg.svd(matrix.astype(float), full_matrices=False)
    best = (u[:, :5] * s[:5]) @ vt[:5]
    parts = truncated_svd(sparse.csr_array(matrix), 5)
    np.testing.assert_allclose(parts.values, s[:5], rtol=1e-4)
    np.testing.assert_allclose((parts.left * parts.values) @ parts.right.T, best, atol=1e-3)
    error = np.linalg.norm(matrix - best) / np.linalg.norm(matrix)
    assert parts.errors[-1] == pytest.approx(error, abs=1e-4)


def test_coals_cells_are_the_roots_of_positive_correlations():
    counts = np.array([[4, 1, 0], [1, 3, 2]], np.float32)
    rows, columns = np.repeat(np.indices(counts.shape).reshape(2, -1), [4, 1, 0, 1, 3, 2], axis=1)
    r = [[np.corrcoef(rows == a, columns == b)[0, 1] for b in range(3)] for a in range(2)]
    found = correlations(sparse.csr_array(counts)).toarray()
    np.testing.assert_allclose(found, np.sqrt(np.maximum(r, 0)), atol=1e-6)


def test_log_entropy_by_hand():
    found = log_entropy(sparse.csr_array(np.float32([[3, 1, 3], [0, 1, 1]]))).toarray()
    uneven = 1 + (0.75 * np.log(0.75) + 0.25 * np.log(0.25)) / np.log(2)
    expected = [[np.log(4), 0, np.log(4) * uneven], [0, 0, np.log(2) * uneven]]
    np.testing.assert_allclose(found, expected, atol=1e-6)


@pytest.mark.parametrize("method", FACTORISED)
def test_each_method_finds_the_topics_and_repeats_itself(method):
    first, again = (build_space(CORPUS, method, {"dim": 3}) for _ in range(2))
    assert topics_are_apart(first) and (first.vectors == again.vectors).all()


def test_lda_lists_each_topic():
    topics = build_space(CORPUS, "lda", {"dim": 3}).info["topics"]
    assert sorted(sorted(topic["words"][:6]) for topic in topics) == [FRUIT, TOOLS, BIRDS]
    assert [topic["share"] for topic in topics] == pytest.approx([1 / 3] * 3, abs=0.01)


def test_a_glove_step_follows_the_gradient_of_its_loss():
    from lexiscope.engine.spaces.factorised.glove_steps import CELL, train_block
    from lexiscope.engine.spaces.predicted.trainer.lanes import aligned_zeros

    vectors, state = aligned_zeros(2, 1, 2), np.float32([[[0, 1, 1]], [[0, 1, 1]]])
    vectors[:, 0, :2] = [1, 2], [0.5, -1]
    error = (0.5 - 2) - 1.0
    loss = train_block(np.array([(0, 0, 1.0, 0.01)], CELL), *vectors, *state, 1.0)
    assert loss == pytest.approx(0.01 * error**2)
    moved = vectors[:, 0, :2] - np.float32([[1, 2], [0.5, -1]])
    np.testing.assert_allclose(moved, -0.01 * error * np.array([[0.5, -1], [1, 2]]), rtol=1e-2)


def test_glove_fits_the_log_counts_on_any_number_of_threads():
    mixed = from_texts(sentences(FRUIT, TOOLS, count=150) + sentences(FRUIT + TOOLS, count=50))
    one, two = (build_space(mixed, "glove", {"threads": n, "epochs": 60}) for n in (1, 2))
    spread = np.log(cooccurrence(mixed, 12, 1 / np.arange(1, 11)).data).var()
    assert np.array_equal(one.vectors, two.vectors) and one.info["loss"][-1] < spread / 10


@pytest.mark.parametrize("method", FACTORISED)
def test_three_documents_give_sound_vectors(method):
    space = build_space(from_texts(["cats chase mice", "dogs chase cats", "mice eat corn"]), method)
    assert len(space) == 6 and np.isfinite(space.vectors).all() and space.vectors.any()


def test_more_dimensions_than_the_counts_span_are_reported():
    space = build_space(CORPUS, "svd", {"dim": 100})
    assert space.dim <= 18 and "100 were not needed" in space.notes[0]


@pytest.mark.parametrize("method", TRAINED)
def test_what_will_not_fit_in_memory_is_refused_with_a_setting_that_will(method, monkeypatch):
    wide = from_texts([f"w{n} w{n + 1} w{n + 2}" for n in range(5000)])
    monkeypatch.setattr(limits, "free_memory", lambda: 60_000_000)
    chosen = {"dim": 1000, "min_count": 1}
    with pytest.raises(Refusal, match=r"GB is free\. Use \d+ dimensions") as refusal:
        plan(wide, method, chosen)
    dim = int(str(refusal.value).split("Use ")[1].split()[0])
    assert plan(wide, method, chosen | {"dim": dim})["dim"] == dim
