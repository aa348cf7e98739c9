"""Counted spaces against the worked examples, scikit-learn, and counting by hand."""

import json
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer

from lexiscope.engine.analysis.similarity.neighbours import between, neighbours
from lexiscope.engine.analysis.similarity.reasons import cosine_parts, shared_contexts
from lexiscope.engine.commands.main import main
from lexiscope.engine.corpus.corpus import from_texts
from lexiscope.engine.corpus.samples import load_sample
from lexiscope.engine.errors import Refusal
from lexiscope.engine.reports.command_lines import option_flags
from lexiscope.engine.spaces.counted.bag_of_words import bag_of_words
from lexiscope.engine.spaces.counted.one_hot import one_hot
from lexiscope.engine.spaces.methods import COUNTED, build_space
from lexiscope.engine.spaces.space import Space

SEATTLE = load_sample("seattle")
TEXTS = st.lists(
    st.lists(st.sampled_from(["aa", "bb", "cc", "dd", "ab"]), max_size=9), max_size=6
).map(lambda documents: [" ".join(words) for words in documents] + ["aa bb"])


def cosine(space, a, b):
    return between(space, space.index[a], space.index[b])


@pytest.mark.parametrize(
    ("method", "chosen", "team", "city"),
    [
        ("document", {}, 1, 0),
        ("context", {}, 0, 1 / 3),
        ("context", {"window": 5}, 0, 1 / 3),
        ("context", {"offsets": False}, 1 / 3, 1 / 3),
        ("trigram", {}, 0.2673, 0),
        ("onehot", {}, 0, 0),
    ],
)
def test_three_notions_of_relatedness(method, chosen, team, city):
    space = build_space(SEATTLE, method, chosen)
    found = cosine(space, "seattle", "seahawks"), cosine(space, "seattle", "denver")
    assert space.is_sparse and found == pytest.approx((team, city), abs=5e-5)


def test_one_hot_and_dummy_coding():
    space = build_space(from_texts(["the cat sat on the mat"]), "onehot")
    assert space.dense([space.index["the"]]).tolist() == [[0, 0, 0, 0, 1]]
    colours = ["red", "green", "blue"]
    assert one_hot(colours, colours[:2]).toarray().tolist() == [[1, 0], [0, 1], [0, 0]]


def test_the_bag_of_words():
    endings = ["best of times", "worst of times", "age of wisdom", "age of foolishness"]
    corpus = from_texts([f"It was the {ending}" for ending in endings])
    bag = bag_of_words(corpus)
    order = ["it", "was", "the", "best", "of", "times", "worst", "age", "wisdom", "foolishness"]
    rows = bag.matrix.toarray()[:, [bag.terms.index(term) for term in order]].tolist()
    assert rows[1:3] == [[1, 1, 1, 0, 1, 1, 1, 0, 0, 0], [1, 1, 1, 0, 1, 0, 0, 1, 1, 0]]
    assert "it was" in bag_of_words(corpus, ngrams=2).terms


def test_textbook_tfidf():
    texts = [
        "Sphinx of black quartz judge my vow",
        "It is not going to rain today.",
        "It is and it will continue to rain.",
    ]
    space = build_space(from_texts(texts), "tfidf")
    found = space.dense([space.index[word] for word in ("sphinx", "my", "it")])
    np.testing.assert_allclose(found, [[0.1569, 0, 0]] * 2 + [[0, 0.0579, 0.1014]], atol=5e-5)


@given(TEXTS, st.integers(1, 3), st.sampled_from(["counts", "binary", "smoothed"]))
def test_bags_equal_scikit_learns(texts, ngrams, weighting):
    bag = bag_of_words(from_texts(texts), weighting, ngrams)
    kind = TfidfVectorizer if weighting == "smoothed" else CountVectorizer
    peer = kind(ngram_range=(1, ngrams), binary=weighting == "binary")
    expected = peer.fit_transform(texts).toarray()
    assert sorted(bag.terms) == sorted(peer.vocabulary_)
    columns = [peer.vocabulary_[term] for term in bag.terms]
    np.testing.assert_allclose(bag.matrix.toarray(), expected[:, columns], atol=1e-6)


@given(TEXTS, st.integers(1, 4), st.booleans())
def test_contexts_are_counted_within_each_document(texts, window, offsets):
    expected = Counter(
        (word, f"{other} ({j - i:+})" if offsets else other)
        for words in map(str.split, texts)
        for i, word in enumerate(words)
        for j, other in enumerate(words)
        if 0 < abs(i - j) <= window
    )
    space = build_space(from_texts(texts), "context", {"window": window, "offsets": offsets})
    cells = space.vectors.todok().items()
    assert {(space.labels[r], space.features[c]): n for (r, c), n in cells} == expected


@given(TEXTS, st.sampled_from([0.75, 1.0]))
def test_ppmi_follows_its_formula(texts, power):
    corpus = from_texts(texts)
    counts = build_space(corpus, "context", {"offsets": False}).vectors.toarray().astype(float)
    chance = counts.sum(axis=0) ** power / (counts.sum(axis=0) ** power).sum()
    with np.errstate(all="ignore"):
        expected = np.nan_to_num(np.log(counts / counts.sum(axis=1)[:, None] / chance).clip(0))
    found = build_space(corpus, "ppmi", {"smoothing": power}).vectors.toarray()
    np.testing.assert_allclose(found, expected, atol=1e-5)


@pytest.mark.parametrize("metric", ["cosine", "euclidean", "gaussian"])
def test_neighbours_equal_scipys(metric):
    vectors = np.random.default_rng(0).normal(size=(200, 8)).astype(np.float32)
    far = cdist(vectors[:1], vectors, "cosine" if metric == "cosine" else "euclidean")[0]
    values = {"cosine": 1 - far, "euclidean": far, "gaussian": np.exp(-(far**2) / 8)}[metric]
    rows, found = zip(*neighbours(Space([""] * 200, vectors), 0, 5, metric, 2.0), strict=True)
    assert list(rows) == np.argsort(far)[1:6].tolist()
    assert found == pytest.approx(values[list(rows)], abs=1e-6)


@given(TEXTS, st.sampled_from(list(COUNTED)))
def test_the_parts_of_a_cosine_add_up_to_it(texts, method):
    space = build_space(from_texts(texts), method)
    assert sum(part.worth for part in cosine_parts(space, 0, 1)) == pytest.approx(
        between(space, 0, 1), abs=1e-9
    )


def test_the_reasons_are_named():
    space = build_space(SEATTLE, "trigram")
    parts = cosine_parts(space, space.index["seattle"], space.index["seahawks"])
    assert [part.name for part in parts] == ["#se", "sea"]
    texts = ["the cat purrs", "the kitten purrs", "the cat", "purrs the dog barks", "the bus stops"]
    [part] = shared_contexts(from_texts(texts * 3 + ["the the the"] * 9), "cat", "kitten", 1)
    assert (part.name, part.first, part.second) == ("purrs", 3, 3)


def test_a_cut_off_that_empties_the_vocabulary_names_one_that_works():
    with pytest.raises(Refusal, match="minimum count of 2"):
        build_space(SEATTLE, "context", {"min_count": 5})


@pytest.fixture
def seattle_file(tmp_path):
    (tmp_path / "s.txt").write_text("\n".join(SEATTLE.texts.to_pylist()))
    return str(tmp_path / "s.txt")


@pytest.mark.parametrize(
    ("space", "word", "value"),
    [("document", "seahawks", 1), ("context", "denver", 1 / 3), ("trigram", "seahawks", 0.2673)],
)
def test_the_command(seattle_file, capsys, space, word, value):
    assert main(["neighbors", seattle_file, "Seattle", "--space", space, "--json"]) == 0
    first = json.loads(capsys.readouterr().out)[0]
    assert first == {"word": word, "cosine": pytest.approx(value, abs=5e-5)}


@pytest.mark.parametrize("method", COUNTED)
def test_the_command_takes_every_setting_that_a_report_names(seattle_file, method):
    flags = option_flags({"space": method, **build_space(SEATTLE, method).settings})
    assert main(["neighbors", *flags, "--", seattle_file, "denver"]) == 0
