"""Groups, keywords and trends, on synthetic text whose differences are known."""

import json

import numpy as np
import pandas as pd
import pytest
from scipy import sparse, stats

import lexiscope as lx
from lexiscope.engine.analysis.groups import keyness
from lexiscope.engine.analysis.groups.rates import changes, rates_by_period
from lexiscope.engine.analysis.groups.splits import Split, columns_of, members
from lexiscope.engine.commands.main import main
from lexiscope.engine.corpus.corpus import from_texts
from lexiscope.engine.figures.groups import keywords_figure
from tests.topics import BIRDS, FRUIT


def corpus_of(texts, **columns):
    metadata = {name: list(map(str, cells)) for name, cells in columns.items()}
    return lx.Corpus(from_texts(texts, metadata=metadata))


def bursty_texts(count, seed=0):
    """Lengths vary tenfold, and each text has its own favourite words."""
    random = np.random.default_rng(seed)
    words = np.array([f"w{rank}" for rank in range(300)])
    zipf = 1 / np.arange(1, 301)
    chances = random.dirichlet(60 * zipf / zipf.sum(), count)
    return [" ".join(random.choice(words, random.integers(60, 600), p=own)) for own in chances]


def test_the_worked_example_and_its_burst_in_one_document():
    texts = ["owl " * 30 + "x " * 70] + ["x " * 100] * 9 + ["owl " + "x " * 199] * 10
    result = lx.keywords(corpus_of(texts, side="a" * 10 + "b" * 10), "side", "a")
    owl = result.table.set_index("word").loc["owl"]
    assert (owl["count"], owl["other_count"], owl["texts"], owl["other_texts"]) == (30, 10, 1, 10)
    assert (round(owl["g2"], 2), round(owl["log_ratio"], 3)) == (29.46, 2.585)
    assert not owl["beyond_chance"] and result.summary.startswith("No difference beyond chance")


@pytest.mark.parametrize(("a", "b"), [(30, 10), (0, 7), (5, 10), (999, 1)])
def test_g_squared_is_scipys(a, b):
    table = [[a, 1000 - a], [b, 2000 - b]]
    expected = stats.chi2_contingency(table, correction=False, lambda_="log-likelihood").statistic
    assert keyness.g_squared(a, b, 1000, 2000) == pytest.approx(expected, abs=1e-9)


def test_with_equal_lengths_p_is_the_larger_of_scipys_two_t_tests():
    random = np.random.default_rng(0)
    a, b = random.negative_binomial(1, 0.03, (9, 20)), random.negative_binomial(2, 0.03, (30, 20))
    usages = [keyness.usage(sparse.csr_array(x), np.full(len(x), 5000)) for x in (a, b)]
    expected = [stats.ttest_ind(a, b, equal_var=equal).pvalue for equal in (True, False)]
    assert keyness.p_values(*usages) == pytest.approx(np.max(expected, axis=0))


@pytest.mark.parametrize("size", [3, 12, 60])
def test_random_groups_flag_next_to_nothing_where_g_squared_flags_many(size):
    random = np.random.default_rng(size)
    columns = {f"deal {n}": random.permutation(120) < size for n in range(15)}
    corpus = corpus_of(bursty_texts(120), **columns)
    tables = [lx.keywords(corpus, name, "True", phrases=True).table for name in columns]
    assert sum(table["beyond_chance"].sum() for table in tables) <= 1
    assert np.mean([(table["g2"] > 15.13).sum() for table in tables]) > 5


def test_a_planted_word_and_phrase_are_found_and_a_burst_is_not():
    texts = bursty_texts(120)
    for row in range(0, 120, 4):
        texts[row] += " barn owl w0" * (1 + row % 3)
    texts[2] += " burst" * 400
    result = lx.keywords(corpus_of(texts, side="ab" * 60), "side", "a", phrases=True)
    found = result.table.query("beyond_chance")
    assert {"barn", "owl", "barn owl"} <= set(found["word"]) and len(found) <= 5
    assert result.words[0] == "burst" and "burst" not in set(found["word"])
    assert found.set_index("word")["count"]["barn owl"] == 60
    assert "beyond chance" in result.describe("Barn Owl")


def test_a_phrase_does_not_span_two_documents():
    result = lx.keywords(corpus_of(["red fox", ""] * 20, side="aabb" * 10), "side", phrases=True)
    assert set(result.words) == {"red", "fox", "red fox"}


def test_one_novels_hero_is_no_keyword_when_novels_are_read_by_paragraph():
    texts = [text + " ahab" * 3 * (row < 40) for row, text in enumerate(bursty_texts(400))]
    corpus = corpus_of(texts, file=np.arange(400) // 40, side=np.arange(400) // 200)
    assert "no difference" in lx.keywords(corpus, "side", 0).describe("ahab")
    by_paragraph = lx.keywords(corpus, "side", 0, unit="document")
    assert by_paragraph.describe("ahab").endswith("; beyond chance.")
    assert "parts of 10 file(s)" in by_paragraph.notes[0]


@pytest.mark.parametrize("side", [0, 1])
def test_nor_is_he_among_a_few_novels(side):
    texts = [text + " whale" * 3 * (row < 120) for row, text in enumerate(bursty_texts(240))]
    texts = [text + " ahab" * 3 * (row <= 40) for row, text in enumerate(texts)]
    corpus = corpus_of(texts, file=np.arange(240) // 41, side=np.arange(240) // 123)
    result = lx.keywords(corpus, "side", side)
    assert "no difference" in result.describe("ahab")
    assert result.describe("whale").endswith("; beyond chance.")


@pytest.mark.parametrize(
    ("column", "group", "rows"),
    [
        ("year", ["1990..2000"], [0, 1]),
        ("year", ["1990-1995", "after 2005"], [0, 2]),
        ("day", ["2020"], [1, 2]),
        ("day", ["2019 to 2020-03"], [0, 1]),
        ("day", ["until 2020-03-31"], [0, 1]),
        ("who", ["ann", "Bo"], [0, 1]),
        ("document number", ["2 to 3"], [1, 2]),
    ],
)
def test_groups_by_values_and_ranges(column, group, rows):
    days = ["2019-12-31", "2020-03-31 18:00", "2020-12-31", ""]
    who = ["Ann", "Bo", "Cy", ""]
    corpus = corpus_of(["a"] * 4, year=[1990, 2000, 2010, ""], day=days, who=who)
    first, rest = members(corpus._corpus, Split(column, tuple(group)))
    assert first.tolist() == rows and len(rest) == 1 + (column == "document number")


def test_one_file_against_one_is_proposed_only_when_there_are_two():
    def proposed(files):
        return columns_of(corpus_of(["a b"] * len(files), file=files)._corpus)["file"].proposed

    assert proposed("aabbccdd") == Split("file", ("a", "b"))
    assert proposed("aabb") == Split("file", ("a",), ("b",))
    assert "single text" in lx.keywords(corpus_of(["a", "b"], file="ab"), "file", "a").summary


def test_the_command_prints_what_python_gives(tmp_path, capsys):
    sheet = pd.DataFrame({"text": bursty_texts(20), "side": list("abc" * 6 + "ab")})
    sheet.to_csv(tmp_path / "s.csv", index=False)
    command = ["keywords", str(tmp_path / "s.csv"), "--by", "side", "--group"]
    assert main([*command, "a", "--json"]) == 0
    printed = pd.DataFrame(json.loads(capsys.readouterr().out))
    assert list(printed) == ["word", "count", "other_count", "g2", "log_ratio", "beyond_chance"]
    assert printed["g2"].is_monotonic_decreasing
    table = lx.keywords(lx.read(tmp_path / "s.csv"), "side", "a").table
    pd.testing.assert_frame_equal(printed, table[list(printed)])
    assert main([*command, "z"]) == 1 and "The commonest are: a, b, c" in capsys.readouterr().err


def test_a_trend_counts_by_hand_and_says_what_it_leaves_out():
    texts = ["owl owls x x", "x x x x", "barn owl", "owl"]
    result = lx.trend(corpus_of(texts, year=[1990, 1990, 2000, ""]), ["owl*", "barn owl", "emu"])
    assert result.table["rate"].tolist() == [2500, 5000, 0, 5000]
    assert result.periods == ["1990", "2000"] and result.summary.startswith("No difference")
    assert "“emu” is not in" in result.notes[0] and "1 document(s) have no year" in result.notes[1]


def test_dates_fall_into_months_and_a_lone_document_into_passages():
    days = pd.date_range("2021-01-01", "2021-12-31").strftime("%Y-%m-%d")
    months = lx.trend(corpus_of(["owl"] * 365, day=days), "owl").table
    assert months["period"][1] == "2021-02" and months["count"].tolist()[:3] == [31, 28, 31]
    novel = lx.trend(corpus_of(["x " * 900 + "owl x " * 50]), "owl")
    assert novel.table["count"].tolist() == [0] * 9 + [50] and novel.changed == ["owl"]


def test_intervals_cover_a_bursty_rate_and_a_steady_word_seldom_changes():
    random = np.random.default_rng(0)
    periods = np.repeat(np.arange(10), 12)
    covered, changed = [], []
    for _ in range(100):
        sizes = random.integers(1000, 8000, 120).astype(float)
        counts = random.poisson(sizes * 0.002 * random.gamma(0.5, 2, 120)).astype(float)
        found = rates_by_period(counts, sizes, periods)
        covered += list((found.low <= 0.002) & (found.high >= 0.002))
        changed.append(changes(found, counts, sizes, periods, 0.05))
    assert 0.93 < np.mean(covered) < 0.995 and np.mean(changed) <= 0.05


def test_topics_and_neighbours_follow_the_subject_that_takes_over():
    random = np.random.default_rng(0)
    texts = [" ".join(random.choice(FRUIT if row < 100 else BIRDS, 20)) for row in range(200)]
    corpus = corpus_of(texts, year=[1990] * 100 + [2000] * 100)
    model = lx.train(corpus, "lda", dim=2, epochs=30)
    birds = 1 + int(model[BIRDS[0]].argmax())
    assert lx.topic_trend(corpus, model, topics=[birds]).table["rate"].round().tolist() == [0, 100]
    assert set(lx.topic_documents(corpus, model, birds)["year"]) == {"2000"}
    field = lx.neighbor_trend(corpus, BIRDS[0], model, top=len(BIRDS) - 1)
    assert field.table["rate"].tolist()[2:] == [0, 10_000]
    with pytest.raises(lx.Refusal, match="numbered from 1 to 2"):
        lx.topic_trend(corpus, model, topics=[3])


@pytest.mark.parametrize(("group", "rows"), [("1960s", [1, 2]), ("since 1969", [2, 3])])
@pytest.mark.parametrize("day", ["", "-12-31"])
def test_a_period_can_be_named_as_people_say_it(group, rows, day):
    years = [f"{year}{day}" for year in (1959, 1960, 1969, 1970)]
    corpus = from_texts(["a b"] * 4, metadata={"year": years})
    assert members(corpus, Split("year", (group,)))[0].tolist() == rows


def test_the_strongest_keyword_is_labelled_beside_a_close_second():
    words = ["climate", "app", "modem", "roads"]
    ratios = np.array([-8.02, -7.9, 7.9, 0.1])
    rows = [np.array([2]), np.array([0, 1]), np.array([3])]
    drawn = keywords_figure(words, ratios, np.array([184.0, 168, 172, 8]), rows, ["a", "b"])
    assert {label.text for label in drawn.layout.annotations} == set(words)
