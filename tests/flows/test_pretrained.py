"""Senses, attention and blanks. The tests that take `minilm` download it, and run in CI alone."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import silhouette_score

import lexiscope as lx
from lexiscope.engine.analysis.context import heads, senses
from lexiscope.engine.analysis.context.uses import uses_of
from lexiscope.engine.corpus.corpus import from_texts
from lexiscope.engine.flows.pretrained.guesses import parts_round_blanks, softmax
from lexiscope.engine.spaces.transformers.minilm import encoder

RIVER = ["We sat on the bank of the river.", "Reeds grew on the muddy bank of the stream."]
MONEY = ["The bank raised its interest rate.", "She asked her bank for a loan."]


def test_each_use_keeps_its_document_its_spelling_and_its_sentence():
    corpus = from_texts(["No match.", "It rained. The Bank is by the bank. Then it stopped."])
    uses = uses_of(corpus, "bank", 10)
    assert [(use.document, use.before, use.word) for use in uses] == [
        (1, "The ", "Bank"),
        (1, "The Bank is by the ", "bank"),
    ]
    assert uses[1].excerpt(2) == ("… by the ", ".")
    assert len(uses_of(corpus, "bank", 1)) == 1


def test_synthetic_senses_are_found_largest_first_with_scikit_learns_silhouette():
    random = np.random.default_rng(1)
    planted = np.repeat([2, 0, 1], [10, 30, 20])
    vectors = (np.eye(8)[planted] + 3 + 0.05 * random.normal(size=(60, 8))).astype(np.float32)
    groupings = senses.groupings(vectors)
    [separations] = np.transpose(senses.separations(vectors[None], groupings))
    assert senses.best_count(separations.tolist()) == 3
    assert groupings[2].tolist() == planted.tolist()
    expected = silhouette_score(senses.differences(vectors), planted, metric="cosine")
    assert separations[2] == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("count", [1, 2, 9])
def test_identical_uses_are_one_sense(count):
    vectors = np.tile(np.float32([0.3, 0.1, 0.7]), (2, count, 1))
    assert len(senses.groupings(vectors[0])) == 1
    assert np.abs(senses.layer_maps(vectors)).max() < 1e-5


def test_the_informative_head_is_the_one_that_links_distant_words():
    pieces = ["[CLS]", "dogs", "often", "chase", "cats", "[SEP]"]
    resting = np.eye(6)[[0] * 6]
    stepping = np.eye(6)[[1, 2, 3, 4, 5, 5]]
    linking = np.eye(6)[[0, 3, 0, 1, 1, 5]]
    weights = np.float32([[resting, np.eye(6)], [linking, stepping]])
    assert heads.most_informative(weights, pieces) == (1, 0)
    assert heads.habit_shares(weights).reshape(4, 5).tolist() == [
        [0, 0, 0, 1, 0],
        [1, 0, 0, 0, 0],
        [0, 0, 0, 0.25, 0.75],
        [0, 0, 0.75, 0.25, 0],
    ]


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("a ___ day", ["a ", " day"]),
        ("it is _", ["it is ", "."]),
        ("[MASK] and __!", ["", " and ", "!"]),
        ("snake_case is hidden here?", ["snake_case is hidden ", "?"]),
    ],
)
def test_where_the_blank_is(text, parts):
    assert parts_round_blanks(text) == parts


def test_temperature_and_attention_by_hand():
    np.testing.assert_allclose(softmax(np.log([1, 3]), 0.5), [0.1, 0.9])
    assert softmax(np.array([1.0, 2.0]), 0).tolist() == [0, 1]
    # The scores are 2, 2 and 0 over the root of 2, and e to that root is 4.1133.
    facts = lx.exhibit("attention_by_hand").facts
    assert facts["weights"] == [0.4458, 0.4458, 0.1084]
    assert facts["new vector"] == [1.3374, 0.4458]


def test_word2vec_fills_a_blank_from_both_sides_in_no_order():
    showcase = lx.showcase()
    one, other = (lx.fill_blank(text, showcase) for text in ("red ___ zzqx wine", "wine ___ red"))
    pd.testing.assert_frame_equal(one.table, other.table)
    assert "does not know zzqx" in one.summary


def test_unknown_words_are_said_to_be_unknown_and_get_no_cosine():
    outcome = lx.exhibit("word_order", first="zzqx qqzv", second="zzqx qqzv")
    assert outcome.facts["bag cosine"] == 1 and "Unknown to word2vec" in outcome.reading
    assert "unknown" in str(outcome.facts["mean cosine"])
    assert "unknown" in lx.exhibit("two_senses", word="zzqx", sentences="a zzqx; zzqx b").reading


def test_a_step_follows_a_word_that_the_typed_sentences_do_share():
    outcome = lx.exhibit("two_senses", sentences="the bat flew; swing the bat; the end")
    assert "follows “bat”" in outcome.reading and "are left out" in outcome.reading


def test_a_words_senses_are_told_apart_and_its_rows_know_their_documents(minilm, tmp_path):
    sheet = pd.DataFrame({"text": ["None here.", *RIVER, *MONEY], "topic": list("xrrmm")})
    corpus = lx.from_texts(sheet, text_column="text")
    table = lx.senses(corpus, "Bank").table
    assert table["document"].tolist() == [1, 2, 3, 4]
    assert table["sense"][0] == table["sense"][1] != table["sense"][2] == table["sense"][3]

    space = lx.occurrences(corpus, "bank")
    pieces, vectors = encoder().in_context(MONEY[1])
    np.testing.assert_allclose(space.vectors[3], vectors[pieces.index("bank")], atol=1e-5)
    assert space.labels[3] == "4: She asked her bank for a loan."
    assert set(space.neighbors(0)["word"]) == set(space.labels[1:])
    space.save(tmp_path / "uses.parquet")
    assert pd.read_parquet(tmp_path / "uses.parquet")["topic"].tolist() == list("rrmm")
    for options, cause in [({"word": "bnak"}, "Try bank"), ({"word": "bank", "count": 5}, "2 at")]:
        with pytest.raises(lx.Refusal, match=cause):
            lx.senses(corpus, **options)


@pytest.mark.parametrize("text", ["hello", "😀 ?", "<b>a</b> [SEP] snowboarders", "word " * 128])
def test_any_sentence_has_an_attention_that_adds_up(minilm, text):
    result = lx.attention(text)
    assert result.pieces.count("[SEP]") == 1
    np.testing.assert_allclose(result.table.groupby("position")["weight"].sum(), 1, atol=1e-4)
    np.testing.assert_allclose(result.habits[list(heads.HABITS)].sum(axis=1), 1, atol=1e-4)
    assert result.figure.data and result.overview.data and "nan" not in result.summary
    assert ("unknown" in result.special_tokens) == ("😀" in text)
