import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexiscope.engine.corpus import phrases
from lexiscope.engine.corpus.corpus import from_texts
from lexiscope.engine.corpus.phrases import Scoring, find_phrases, join_phrases
from lexiscope.engine.corpus.samples import load_sample


def documents(corpus):
    return [corpus.words_of(d) for d in range(len(corpus))]


def check_against_gensim(corpus, formula, threshold, min_count):
    from gensim.models.phrases import Phrases

    name = {"mikolov": "default", "npmi": "npmi"}[formula]
    peer = Phrases(documents(corpus), min_count, threshold, scoring=name)
    scoring = Scoring(formula, threshold, min_count, content_words_only=False)
    found = {phrase.word: phrase.score for phrase in find_phrases(corpus, scoring)}
    assert found == pytest.approx(peer.export_phrases())
    assert documents(join_phrases(corpus, scoring)) == [peer[words] for words in documents(corpus)]
    return found


@pytest.mark.parametrize(("formula", "threshold"), [("mikolov", 10), ("npmi", 0.5)])
def test_the_same_scoring_gives_gensims_phrases(formula, threshold):
    assert len(check_against_gensim(load_sample("news"), formula, threshold, 5)) > 100


@given(st.lists(st.lists(st.sampled_from("abc"), min_size=1, max_size=12), min_size=1, max_size=6))
def test_overlaps_and_block_edges_are_handled_as_gensim_does(texts):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(phrases, "BLOCK", 4)
        check_against_gensim(from_texts(map(" ".join, texts)), "mikolov", 0.01, 1)


def test_the_score_by_hand():
    corpus = from_texts(["the Boston Globe"] * 10 + ["Boston harbour"] * 2 + ["a globe"] * 3)
    (phrase,) = find_phrases(corpus)
    assert (phrase.word, phrase.count) == ("boston_globe", 10)
    assert phrase.score == pytest.approx(math.log(10 * 40 / (12 * 13)) / math.log(40 / 10))


def test_a_phrase_never_spans_two_documents():
    assert find_phrases(from_texts(["boston", "globe"] * 20)) == []


def test_a_phrase_that_is_already_a_word_is_one_word():
    joined = join_phrases(from_texts(["new york"] * 10 + ["new_york"]))
    assert (joined.words, joined.counts.tolist()) == (["new_york"], [11])


def test_defaults_join_names_and_leave_common_words():
    corpus = load_sample("news")
    found = {phrase.word for phrase in find_phrases(corpus)}
    assert {"new_york", "prime_minister"} <= found
    assert not {"of", "the", "in", "has"} & {part for word in found for part in word.split("_")}
    assert len(join_phrases(corpus).tokens) > 0.97 * len(corpus.tokens)
