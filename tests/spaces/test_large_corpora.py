"""What is done a run at a time, or put off, on a large corpus gives what the plain way gives."""

import json
from collections import Counter

import numpy as np
import pytest
from scipy import sparse

from lexiscope.engine.corpus import arrays
from lexiscope.engine.corpus import corpus as corpus_module
from lexiscope.engine.corpus.corpus import count_matrix, from_texts
from lexiscope.engine.fingerprint import fingerprint
from lexiscope.engine.flows.embedding import embed
from lexiscope.engine.spaces import space as space_module
from lexiscope.engine.spaces.counted import context_counts
from lexiscope.engine.spaces.counted.names import document_names
from lexiscope.engine.spaces.counted.trigrams import spelling_matrix
from lexiscope.engine.spaces.documents import averages, rows
from lexiscope.engine.spaces.methods import build_space
from lexiscope.engine.spaces.space import Space, row_lengths
from lexiscope.engine.workspace.store import Workspace

WORDS = [f"w{letter}" for letter in "abcdefghijklmnop"]


@pytest.fixture
def corpus():
    """Synthetic, with empty documents at both ends and among the rest."""
    random = np.random.default_rng(0)
    chances = 1 / np.arange(1, 17) ** 2
    lengths = [0, *random.integers(0, 9, 40), 0, 0]
    return from_texts(
        [" ".join(random.choice(WORDS, length, p=chances / chances.sum())) for length in lengths]
    )


@pytest.mark.parametrize("size", [7, 2**30])
def test_counting_by_runs_agrees_with_scipy(monkeypatch, size):
    monkeypatch.setattr(corpus_module, "SORTED_AT_ONCE", 20)
    random = np.random.default_rng(1)
    offsets = arrays.starts([0, 90, *random.integers(0, 8, 50), 0])
    tokens = (size - 1 - random.integers(0, 7, offsets[-1])).astype(np.int32)
    found = count_matrix(tokens, offsets, size)
    expected = sparse.csr_array((np.ones(len(tokens)), tokens, offsets), found.shape, copy=True)
    expected.sum_duplicates()
    for part in ("data", "indices", "indptr"):
        assert getattr(found, part).tolist() == getattr(expected, part).tolist()


def test_lengths_of_sparse_rows_by_runs(monkeypatch):
    monkeypatch.setattr(space_module, "SQUARED_AT_ONCE", 2)
    dense = np.array([[0, 0], [3, 4], [0, 0], [5, 12], [0, 2], [0, 0]], np.float32)
    assert row_lengths(sparse.csr_array(dense)).tolist() == [0, 5, 0, 13, 2, 0]
    assert row_lengths(sparse.csr_array((2, 3), dtype=np.float32)).tolist() == [0, 0]


@pytest.mark.parametrize("min_count", [1, 4])
def test_contexts_by_position_are_those_of_a_plain_loop(monkeypatch, corpus, min_count):
    monkeypatch.setattr(context_counts, "CELLS_AT_ONCE", 10)
    space = build_space(corpus, "context", {"window": 3, "min_count": min_count})
    expected = Counter()
    for words in map(corpus.words_of, range(len(corpus))):
        for at, word in enumerate(words):
            for near, other in enumerate(words):
                if 0 < abs(near - at) <= 3 and {word, other} <= set(space.labels):
                    expected[word, f"{other} ({near - at:+})"] += 1
    cells = space.vectors.todok().items()
    assert {(space.labels[row], space.features[at]): n for (row, at), n in cells} == expected
    assert sorted(space.features) == sorted({name for _, name in expected})


def test_runs_of_characters_beyond_ascii_and_in_short_words():
    matrix, runs = spelling_matrix(["a", "né🦉", "né"], 4, known=["#né#"])
    assert runs == ["#né#", "#a#", "#né🦉", "né🦉#"]
    assert matrix.toarray().tolist() == [[0, 1, 0, 0], [0, 0, 1, 1], [1, 0, 0, 0]]


def test_averages_do_not_depend_on_the_size_of_a_run(monkeypatch, corpus):
    words = Space(WORDS[1:], np.random.default_rng(2).standard_normal((15, 6), np.float32))
    whole = embed(corpus, "doc-sif", words).space.vectors
    monkeypatch.setattr(rows, "TOKENS_AT_ONCE", 15)
    monkeypatch.setattr(averages, "ROWS_AT_ONCE", 4)
    assert whole.any()
    np.testing.assert_allclose(embed(corpus, "doc-sif", words).space.vectors, whole, atol=1e-7)


def test_names_on_demand_read_and_hash_like_their_list():
    expected = ["1: a b", f"2: {'é' * 32}…", "3: "]
    names = document_names(from_texts([" a \n b", "é" * 33, ""]))
    assert [names[0], names[np.int64(1)], names[-1]] == expected
    assert names[1:] == expected[1:]
    with pytest.raises(IndexError):
        names[3]
    assert list(names) == expected
    assert fingerprint(names) == fingerprint(expected)


@pytest.mark.parametrize("method", ["document", "context"])
def test_names_are_put_off_in_the_cache_and_spelt_out_when_saved(tmp_path, corpus, method):
    workspace = Workspace(tmp_path).open()
    space = build_space(corpus, method)
    written = json.dumps(space.features[1])
    cached = workspace.put_in_cache("ab", space)
    assert written not in (cached.folder / "record.json").read_text()
    saved = workspace.save(cached.read(), "Counts")
    assert written in (saved.folder / "record.json").read_text()
    assert saved.read().features == list(space.features)


def test_equal_vocabularies_share_an_index_and_others_of_their_length_do_not(corpus):
    assert build_space(corpus, "trigram").index is corpus.index
    backwards = Space(corpus.words[::-1], np.zeros((len(corpus.words), 1), np.float32))
    assert backwards.index[corpus.words[-1]] == 0
    assert corpus.index[corpus.words[0]] == 0
