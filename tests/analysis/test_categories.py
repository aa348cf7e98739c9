"""Categories from examples and from definitions, and the sheet that comes back."""

import csv
import datetime
import io

import numpy as np
import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook
from scipy.optimize import minimize
from sklearn.svm import LinearSVC

from lexiscope.engine.analysis.categories import svm
from lexiscope.engine.analysis.categories.accuracy import expected_accuracy, optimism
from lexiscope.engine.analysis.categories.confidence import (
    PRIOR,
    calibration_error,
    confidence,
    fit_confidence,
)
from lexiscope.engine.analysis.categories.definitions import assign
from lexiscope.engine.analysis.categories.dictionary import entries_of, path_of, propose_columns
from lexiscope.engine.analysis.categories.examples import RULES, learn
from lexiscope.engine.analysis.categories.folds import duplicate_groups, folds
from lexiscope.engine.analysis.categories.labels import number_labels, propose_label_column
from lexiscope.engine.analysis.categories.scores import class_scores, confusion
from lexiscope.engine.commands.main import main
from lexiscope.engine.corpus.corpus import from_texts
from lexiscope.engine.corpus.reading import Upload, read_corpus, read_table
from lexiscope.engine.corpus.samples import load_sample
from lexiscope.engine.corpus.sheets import original_rows
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows.categories.definitions import categorise_from_definitions
from lexiscope.engine.spaces.showcase import load_showcase
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.workspace.store import Workspace
from tests.topics import BIRDS, FRUIT, TOOLS, sentences

WORDS = load_showcase()
TEXTS, LABELS = sentences(FRUIT, TOOLS, BIRDS, count=12), ["fruit", "tool", "bird"] * 12
DICTIONARY = [
    ("1.0", "Living things", "plants and animals"),
    ("1.1", "Fruit", "apple, banana and lemon"),
    ("1.10", "Birds", "crow, eagle and robin"),
    ("2", "Tools", "hammer, drill and wrench"),
]
CODES, TITLES, DEFINITIONS = map(list, zip(*DICTIONARY, strict=True))
ENTRIES = entries_of(DEFINITIONS, CODES, TITLES)


def learnt(new, texts=TEXTS, labels=LABELS, **options):
    return learn([from_texts(new + texts)], [""] * len(new) + labels, words=WORDS, **options)


def test_the_svm_equals_scikit_learns(monkeypatch):
    random = np.random.default_rng(0)
    labels = np.arange(120) % 5
    points = (random.normal(size=(5, 6))[labels] + random.normal(size=(120, 6))).astype("f") / 3
    expected = LinearSVC(tol=1e-6).fit(points, labels).decision_function(points)
    monkeypatch.setattr(svm, "TOGETHER", 3)
    np.testing.assert_allclose(svm.train(points, labels, 1.0, 5)(points), expected, atol=0.08)


@given(
    st.lists(
        st.tuples(
            st.sampled_from(["a b", "b a", "a b 7", "c", "d e", "9", "8"]), st.integers(0, 2)
        ),
        min_size=1,
    )
)
def test_duplicates_stay_in_one_fold_and_every_row_is_tested_once(rows):
    texts, labels = zip(*rows, strict=True)
    groups = duplicate_groups(from_texts(texts), np.arange(len(rows)))
    assert len({g for g, text in zip(groups, texts, strict=True) if "a" in text}) <= 1
    splits = list(folds(groups, np.array(labels)))
    assert sorted(np.concatenate([tested for _, tested in splits])) == list(range(len(rows)))
    assert not any(set(groups[a]) & set(groups[b]) for a, b in splits)


def test_repeated_rows_with_random_labels_score_no_better_than_chance():
    random = np.random.default_rng(0)
    texts = [" ".join(random.choice(WORDS.labels[500:3000], 4)) for _ in range(100)]
    result = learnt([], texts * 5, random.choice(["a", "b"], 100).tolist() * 5)
    assert max(map(result.held_out_score, result.guesses)) < 0.7


def test_new_rows_are_categorised_and_one_with_no_known_word_is_not():
    result = learnt(["ripe mango", "sparrow", "zzqx 4471", ""])
    assert result.predictions.names()[:5].tolist() == ["fruit", "bird", "", "", "fruit"]
    assert result.predictions.doubtful_first[:2].tolist() == [2, 3]
    assert result.held_out_score(result.method) == result.held_out_score(RULES) == 1
    assert result.rule(result.fired[0]) == "IF mango THEN fruit"
    assert result.rule(result.fired[1]).startswith("ELSE")


def test_a_correction_is_kept_and_teaches_its_like():
    new = ["kiwi nest", "kiwi", "kiwi kiwi"]
    for category in ("bird", "tool"):
        found = learnt(new, method="TF-IDF", corrections=frozenset({(1, category)})).predictions
        assert found.given[1] and set(found.names()[:3]) == {category}


@pytest.mark.parametrize(
    ("labels", "cause"), [(["x", "X ", ""], "Every example is labelled “x”"), ([""] * 3, "No row")]
)
def test_one_class_or_none_is_refused(labels, cause):
    with pytest.raises(Refusal, match=cause):
        learnt([], ["a", "b", "c"], labels)


def test_a_class_with_one_example_is_learnt_and_named():
    result = learnt(["rusty anchor"], [*TEXTS, "ship anchor"], [*LABELS, "sea"])
    assert (
        result.predictions.names()[0] == "sea"
        and "Only one example: sea" in result.predictions.notes[0]
    )
    result = learnt(["pear"], ["apple", "hammer"], ["fruit", "tool"])
    assert result.predictions.names()[0] == "fruit" and not result.guesses
    assert "nothing could be tested" in result.predictions.notes[0]


def test_labels_are_matched_as_people_type_them():
    names, ids = number_labels(["1.10", "Travel", " travel", "Travel", " ", "1.2", "null"])
    assert names == ["1.2", "1.10", "null", "Travel"] and ids.tolist() == [1, 3, 3, 3, -1, 0, 2]
    assert propose_label_column(load_sample("costs").metadata) == "category"
    assert propose_columns(load_sample("wbs").metadata) == ("code", "title")


def test_confidence_is_calibrated_on_answers_that_it_was_not_fitted_to():
    random = np.random.default_rng(0)
    scores = random.normal(-1, 0.6, (8000, 4))
    scores[:, 0] += 1
    right = scores.argmax(axis=1) == 0
    sure = confidence(scores[4000:], fit_confidence(scores[:4000], right[:4000]))
    assert calibration_error(sure, right[4000:]) < 0.03
    assert calibration_error(np.array([0.9, 0.9]), np.array([True, False])) == pytest.approx(0.4)


@given(st.integers(0, 1000), st.sampled_from([1, 3, 40, 2000]), st.sampled_from([0, 0.5, 2, 9]))
def test_the_confidence_weights_are_those_that_scipy_finds(seed, count, lead):
    scores = np.random.default_rng(seed).normal(-1, 0.6, (count, 4))
    scores[:, 0] += lead
    right = scores.argmax(axis=1) == 0
    second, first = np.sort(scores.clip(-3))[:, -2:].T
    wanted = np.where(right, (right.sum() + 1) / (right.sum() + 2), 1 / ((~right).sum() + 2))

    def loss(weights):
        z = weights[0] * first + weights[1] * (first - second) + weights[2]
        return (np.logaddexp(0, z) - wanted * z).sum() + 0.15 * np.sum((weights - PRIOR) ** 2)

    assert loss(fit_confidence(scores, right)) <= minimize(loss, PRIOR).fun + 1e-8


def test_scores_by_category():
    answers = np.array([0, 0, 0, 1, 2]), np.array([0, 0, 1, 1, 0]), 3
    assert confusion(*answers).tolist() == [[2, 1, 0], [0, 1, 0], [1, 0, 0]]
    expected = [[3, 1, 1], [2 / 3, 1 / 2, np.nan], [2 / 3, 1, 0], [2 / 3, 2 / 3, 0]]
    np.testing.assert_allclose(list(class_scores(*answers).values()), expected)


def test_the_estimate_allows_for_taking_the_best_of_equally_good_methods():
    random, groups = np.random.default_rng(0), np.arange(160)
    flattering, estimates = [], []
    for _ in range(60):
        right = random.random((7, 160)) < 0.75
        best = right[right.mean(axis=1).argmax()]
        flattering.append(best.mean())
        estimates.append(expected_accuracy(best, groups, optimism(list(right), groups)))
    assert np.mean(flattering) > 0.785
    assert np.mean([each.share for each in estimates]) == pytest.approx(0.75, abs=0.012)
    assert np.mean([each.low <= 0.75 <= each.high for each in estimates]) >= 0.95


def test_a_clear_winner_loses_nothing_and_copies_do_not_narrow_the_interval():
    groups = np.arange(100)
    assert optimism([groups < 90, groups < 40], groups) == 0
    once = expected_accuracy(groups < 90, groups, 0)
    assert (once.low, once.high) == pytest.approx((0.8256, 0.9448), abs=1e-4)
    assert expected_accuracy(np.repeat(groups < 90, 50), np.repeat(groups, 50), 0) == once


def test_a_text_with_known_words_and_no_positive_cosine_gets_its_nearest_entry():
    words = Space(["up", "high", "low"], np.float32([[1, 0], [0.6, 0.8], [-1, 0]]))
    entries = entries_of(["up", "high"], ["1", "2"], ["", ""])
    found = assign(from_texts(["low", "zzqx"]), entries, words)
    assert found.scores[0].max() < 0
    assert found.names().tolist() == ["2", ""] and found.confidence.tolist() == [0, 0]


def test_definitions_give_the_deepest_entry_or_the_level_asked_for():
    assert [path_of(code) for code in ("1.0", "1.10", "A-2.")] == [("1",), ("1", "10"), ("a", "2")]
    corpus = from_texts(["ripe mango", "a hawk", "chisel", "zzqx"])
    found = assign(corpus, ENTRIES, words=WORDS)
    assert found.names().tolist() == ["1.1 Fruit", "1.10 Birds", "2 Tools", ""]
    assert {found.names(place)[0] for place in range(3)} == set(found.categories)
    top = assign(corpus, ENTRIES, WORDS, level=1).names().tolist()
    assert top == ["1.0 Living things", "1.0 Living things", "2 Tools", ""]


def test_a_correction_adds_to_a_definition():
    corrections = frozenset({(0, "2 Tools")})
    found = assign(from_texts(["zzqx", "zzqx 12"]), ENTRIES, corrections=corrections, words=WORDS)
    assert found.names().tolist() == ["2 Tools"] * 2 and found.given.tolist() == [True, False]


def test_the_sheet_comes_back_with_every_row_and_column_in_order(home):
    data = b"id,Text,predicted\n007,ripe mango,x\n008, ,y\n1.10,big hammer,NA\n009,,\n"
    corpus = Workspace(home).save(read_corpus([Upload("rows.csv", data)]), "Rows").read()
    table, _ = original_rows(corpus)
    assert len(corpus) == 2 and table == read_table(Upload("rows.csv", data))
    dictionary = from_texts(DEFINITIONS, metadata={"code": CODES, "title": TITLES})
    found = categorise_from_definitions(corpus, dictionary, "code", "title", words=WORDS)
    frame = found.corrected({found.review["Row"].min(): "2 Tools"}).table
    assert list(frame) == [
        "id",
        "Text",
        "predicted",
        "predicted (2)",
        "confidence",
        "second",
        "third",
    ]
    assert frame["predicted (2)"].tolist() == ["2 Tools", "", "2 Tools", ""]


def write_csv(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    return str(path)


def test_the_command_returns_a_workbook_with_its_numbers_dates_and_codes(tmp_path):
    known = write_csv(tmp_path / "known.csv", [("Text", "Kind"), *zip(TEXTS, LABELS, strict=True)])
    day = datetime.date(2024, 1, 31)
    rows = [["id", "text", "cost", "day"], ["007", "=mango", 12.5, day], ["1.10", "", 3, day]]
    with xlsxwriter.Workbook(tmp_path / "new.xlsx", {"strings_to_formulas": False}) as book:
        sheet, dates = book.add_worksheet(), book.add_format({"num_format": "d/m/yy"})
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row[:3])
            sheet.write(number, 3, row[3], dates)
    flags = f"--text-column text --label-column kind --out {tmp_path / 'out.xlsx'}".split()
    assert main(["classify", known, str(tmp_path / "new.xlsx"), *flags]) == 0
    book = CalamineWorkbook.from_filelike(io.BytesIO((tmp_path / "out.xlsx").read_bytes()))
    header, first, second = book.get_sheet_by_index(0, load_merged_cells=False).to_python()
    assert header == [*rows[0], "predicted", "confidence"] and second == [*rows[2], "", 0]
    assert first[:5] == [*rows[1], "fruit"] and 0.5 < first[5] <= 1


def test_the_command_works_from_definitions_and_names_a_missing_column(tmp_path, capsys):
    known = write_csv(tmp_path / "wbs.csv", [("code", "title", "definition"), *DICTIONARY])
    new, out = write_csv(tmp_path / "new.csv", [["description"], ["a hawk"]]), tmp_path / "out.csv"
    command = ["classify", known, new, "--definitions", "--out", str(out), "--label-column"]
    assert main([*command, "code"]) == 0
    [row] = csv.DictReader(out.read_text().splitlines())
    assert (row["predicted"], {row["second"], row["third"]}) == ("1.10", {"1.1", "2"})
    assert main([*command, "wbs"]) == 1
    assert "wbs.csv: There is no column “wbs”" in capsys.readouterr().err
