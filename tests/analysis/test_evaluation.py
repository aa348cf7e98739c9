import io
import json
from itertools import permutations

import numpy as np
import pytest
import xlsxwriter
from gensim.models import KeyedVectors
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse, stats

from lexiscope.engine.analysis.evaluation import scoring
from lexiscope.engine.analysis.evaluation.intervals import (
    accuracy_interval,
    spearman,
    spearman_interval,
    wilson,
)
from lexiscope.engine.analysis.evaluation.leaderboard import leaderboard
from lexiscope.engine.analysis.evaluation.own_lists import read_list
from lexiscope.engine.analysis.evaluation.question_sets import AnalogySet, SimilaritySet, google
from lexiscope.engine.analysis.evaluation.scoring import evaluate, score_analogies, score_similarity
from lexiscope.engine.commands.main import main
from lexiscope.engine.corpus.samples import gensim_data
from lexiscope.engine.corpus.sources import Upload
from lexiscope.engine.corpus.tokeniser import Tokeniser
from lexiscope.engine.errors import Refusal
from lexiscope.engine.spaces.showcase import load_showcase
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.spaces.vector_files.write import write_vectors

WORDS = ["man", "woman", "king", "queen", "boy", "girl"]
GRID = Space(WORDS, np.array([[*kind, sex] for kind in np.eye(3) for sex in (-1, 1)], np.float32))
QUESTIONS = [["man", "woman", "king", "queen"], ["man", "woman", "boy", "girl"]]
RATED = SimilaritySet(
    "mine", [["tiger", "cat"], ["café", "null"], ["new york", "007"]], [7.5, 1, 3]
)


@pytest.fixture(scope="module")
def real():
    """The showcase's commonest words, with some repeated in capitals at other places."""
    space = load_showcase()
    twins = [space.index[word] for word in ("king", "she", "better", "went", "woman", "men")]
    rows = [*twins[:3], *range(5000), *twins[3:]]
    vectors = space.dense(rows) + np.random.default_rng(0).normal(0, 0.02, (len(rows), space.dim))
    labels = [space.labels[row] for row in rows]
    labels[:3], labels[-3:] = map(str.title, labels[:3]), map(str.upper, labels[-3:])
    return Space(labels, vectors.astype(np.float32))


def in_gensim(space):
    keyed = KeyedVectors(space.dim)
    keyed.add_vectors(space.labels, space.vectors)
    return keyed


@pytest.mark.parametrize("words", [2000, 30_000])
def test_analogy_scores_equal_gensims_in_every_section(real, words):
    path = str(gensim_data("questions-words.txt"))
    accuracy, sections = in_gensim(real).evaluate_word_analogies(path, restrict_vocab=words)
    score = score_analogies(real, google(), words)
    assert score.value == accuracy > 0.2
    assert [(s.correct, s.attempted - s.correct) for s in [*score.sections, score]] == [
        (len(section["correct"]), len(section["incorrect"])) for section in sections
    ]
    assert score.total == 19_544


def test_similarity_scores_equal_gensims(real):
    for score, name in zip(evaluate(real)[1:], ("wordsim353.tsv", "simlex999.txt"), strict=True):
        _, rho, unknown = in_gensim(real).evaluate_word_pairs(str(gensim_data(name)))
        assert score.value == pytest.approx(rho.statistic, abs=1e-4)
        assert 100 * (1 - score.coverage) == pytest.approx(unknown)
        assert score.interval[0] < score.value < score.interval[1]


def test_batches_and_sparseness_change_nothing(real, monkeypatch):
    small = Space(real.labels[:1500], real.vectors[:1500])
    whole = score_analogies(small, google())
    monkeypatch.setattr(scoring, "COSINES_AT_ONCE", 20_000)
    thin = Space(small.labels, sparse.csr_array(small.vectors))
    assert score_analogies(small, google()) == score_analogies(thin, google()) == whole
    assert evaluate(thin)[1].value == pytest.approx(evaluate(small)[1].value, abs=1e-4)


def test_ten_questions_with_one_answerable():
    unknown = [["man", "woman", "zebra", f"word{number}"] for number in range(9)]
    score = score_analogies(GRID, AnalogySet("ten", {"all": [QUESTIONS[0], *unknown]}))
    assert (score.correct, score.attempted, score.skipped, score.value) == (1, 1, 9, 1)
    assert score.counts_text == "1 correct, 1 attempted, 9 skipped (10% coverage)"
    assert score.interval[0] < 0.25


def test_nothing_to_score_gives_no_score_and_never_nan():
    one_hot = Space(WORDS, sparse.csr_array(np.eye(6, dtype=np.float32)))
    rated = SimilaritySet("rated", [q[2:] for q in QUESTIONS] + [["man", "boy"]], [1, 2, 3])
    assert (score_similarity(one_hot, rated).attempted, score_similarity(one_hot, rated).value) == (
        3,
        None,
    )
    for score in evaluate(Space(["zzz"], np.ones((1, 2), np.float32))):
        assert (score.attempted, score.value, score.interval, score.text) == (
            0,
            None,
            None,
            "no score",
        )


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5)), min_size=2, max_size=30))
def test_spearman_is_scipys_even_with_ties(points):
    x, y = zip(*points, strict=True)
    if len(set(x)) == 1 or len(set(y)) == 1:
        assert spearman(x, y) is None
        return
    rho = spearman(x, y)
    low, high = spearman_interval(rho, len(x))
    assert rho == pytest.approx(stats.spearmanr(x, y).statistic)
    assert -1 <= low <= rho <= high <= 1 and low < high


def test_wilsons_interval_is_scipys():
    assert wilson(7 / 20, 20) == pytest.approx(
        stats.binomtest(7, 20).proportion_ci(method="wilson")
    )


def test_the_accuracy_interval_covers_the_truth_when_questions_share_pairs():
    """Each pair is easy or hard at random, and a question is right when both of its are easy."""
    random, pairs = np.random.default_rng(0), np.array(list(permutations(range(60), 2)))
    ours = naive = 0
    for _ in range(300):
        right = (random.random(60) < 0.6)[pairs].all(axis=1)
        low, high = accuracy_interval(right, pairs)
        ours += low <= 0.36 <= high
        low, high = wilson(right.mean(), len(right))
        naive += low <= 0.36 <= high
    assert 0.9 < ours / 300 < 0.99 and naive / 300 < 0.4


def test_a_shared_vocabulary_gives_every_model_the_same_questions_and_answers():
    # "empress" takes the answer from "queen", but only the larger model has it.
    vectors = np.vstack([GRID.vectors, GRID.vectors[3]])
    vectors[3, 0] = 0.3
    larger, smaller = Space([*WORDS, "empress"], vectors), Space(WORDS[:5], GRID.vectors[:5])
    own = [AnalogySet("mine", {"all": QUESTIONS})]
    scores, words = leaderboard([larger, smaller], own)
    assert (
        words == [5, 5] and [(row[3].correct, row[3].attempted) for row in scores] == [(1, 1)] * 2
    )
    scores, words = leaderboard([larger, smaller], own, shared=False)
    assert words == [7, 5] and [(row[3].correct, row[3].attempted) for row in scores] == [
        (1, 2),
        (1, 1),
    ]
    with pytest.raises(Refusal, match="no word in common"):
        leaderboard([larger, Space(["zebra"], GRID.vectors[:1])])


@pytest.mark.parametrize(
    "data",
    [
        "tiger,cat,7.5\ncafé,null,1\nnew york,007,3\n".encode(),
        "# rated\nword1\tword2\tscore\rtiger\tcat\t7.5\rcafé\tnull\t1\rnew york\t007\t3".encode(
            "utf-16"
        ),
        "My pairs;;\r\n\r\nA;B;Rating\r\ntiger;cat;7,5\r\n;;\r\n".encode("utf-8-sig")
        + "café;null;1\r\nnew york;007;3;\r\n".encode(),
        '"tiger", "cat", "7,5"\ncafé, null, 1.0\nnew york, 007, 3'.encode(),
    ],
)
def test_rated_pairs_as_people_save_them(data):
    assert read_list(Upload("mine.csv", data), []) == RATED


def test_a_list_in_a_spreadsheet():
    file, notes = io.BytesIO(), []
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([["a", "b", "c", "d"], QUESTIONS[0], [], QUESTIONS[1]]):
            sheet.write_row(number + 1, 1, row)
    assert read_list(Upload("mine.xlsx", file.getvalue()), notes).sections == {"mine": QUESTIONS}
    assert notes == ["mine.xlsx starts with “a b c d”, which was taken for a heading."]


def test_the_google_file_reads_as_a_list_of_ones_own():
    assert read_list(gensim_data("questions-words.txt"), []).sections == google().sections


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "holds no list"),
        (b"just two\n", "holds no list"),
        (b"tiger cat 7.5 0.3\nbook paper 7 0.1\n", "holds no list"),
        (b"man woman king queen\nman woman boy\n", "not four words: “man woman boy”"),
        (b"tiger cat 7\nbook paper 7\nsun moon high\n", "not two words and a rating"),
        (b"\x89PNG\r\n\x1a\n" + bytes(200), "not text"),
        (b"a b 1\n" * 1_000_000, "limit"),
    ],
    ids=range(7),
)
def test_a_bad_list_is_refused_by_name(data, cause):
    with pytest.raises(Refusal, match=f"mine.txt .*{cause}"):
        read_list(Upload("mine.txt", data), [])


def test_the_command_prints_scores_with_coverage(real, tmp_path, capsys):
    write_vectors(real, big := tmp_path / "big.bin")
    write_vectors(GRID, small := tmp_path / "small.txt")
    (mine := tmp_path / "mine.txt").write_text("man woman king queen\nman woman he she\n")
    assert main(["evaluate", str(big), "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)["scores"]
    analogies, wordsim, _ = evaluate(real)
    assert printed[0]["accuracy"] == analogies.value and len(printed[0]["sections"]) == 14
    assert (printed[1]["spearman"], printed[1]["coverage"]) == (wordsim.value, wordsim.coverage)

    assert main(["evaluate", str(big), str(small), "--list", str(mine)]) == 0
    text = capsys.readouterr().out
    assert text.count("6 shared words") == text.count("1 attempted, 1 skipped (50% coverage)") == 2

    assert main(["evaluate", str(tmp_path / "absent.bin")]) == 1
    assert len(capsys.readouterr().err.splitlines()) == 1


STEMS = ["poni", "experi", "puppi", "new_citi", "experiment", "walk"]
STEMMED = Space(STEMS, GRID.vectors, tokeniser=Tokeniser(stem=True))


def test_a_list_is_stemmed_as_the_model_was_and_an_item_whose_words_merge_is_skipped():
    questions = [["Ponies", "experiment", "puppy", "new cities"], ["walk", "walked", "a", "b"]]
    questions.append(["pony", "ponies", "puppy", "puppies"])
    score = score_analogies(STEMMED, AnalogySet("mine", {"all": questions}))
    assert (score.correct, score.attempted, score.skipped) == (1, 1, 2)
    pairs = [["pony", "experiments"], ["pony", "puppies"], ["walk", "walking"], ["poni", "walk"]]
    assert score_similarity(STEMMED, SimilaritySet("mine", pairs, [1, 2, 3, 4])).attempted == 3


def test_on_shared_words_a_stemmed_model_gets_no_more_questions_than_a_plain_one():
    rated = SimilaritySet("mine", [["pony", "walked"], ["poni", "walk"]], [1, 2])
    for other, attempted in ((Space(STEMS, GRID.vectors), 1), (STEMMED, 2)):
        scores, _ = leaderboard([STEMMED, other], [rated])
        assert [row[-1].attempted for row in scores] == [attempted, attempted]
