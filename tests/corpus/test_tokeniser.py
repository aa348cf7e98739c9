import unicodedata
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexiscope.engine.corpus import encode
from lexiscope.engine.corpus.corpus import from_texts, term_matrix
from lexiscope.engine.corpus.samples import load_sample
from lexiscope.engine.corpus.tokeniser import Tokeniser
from lexiscope.engine.errors import Refusal

AWKWARD = "aB1 \n\r\t.,'’_-Σσİ\u0301\u00ad\u00a0\u200b\u200dﬁ¨我喜欢ฉันि😀"
TEXTS = st.lists(st.text(AWKWARD, max_size=30) | st.text(max_size=20), max_size=8)
TOKENISERS = st.builds(
    Tokeniser, st.sampled_from(["en", "tr"]), st.booleans(), st.booleans(), st.booleans(),
    st.sampled_from(["keep", "merge", "drop"]),
)  # fmt: skip


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("isn't isn’t", ["isn't"] * 2),
        ("r\u00e9sum\u00e9 re\u0301sume\u0301", ["résumé"] * 2),
        ("ﬁnal fi\u00adnal", ["final"] * 2),
        ("किताब தமிழ்", ["किताब", "தமிழ்"]),
        ("我喜欢猫", ["我", "喜欢", "猫"]),
        ("ฉันชอบแมวมาก", ["ฉัน", "ชอบ", "แมว", "มาก"]),
        ("ฉันทำงาน", ["ฉัน", "ทำงาน"]),
        ("I paid $3.50, a lot!", ["i", "paid", "3.50", "a", "lot"]),
        ("_very good_ __init__ a_b ___", ["very", "good", "__init__", "a_b"]),
        ("Java™ Straße ΟΔΟΣ İzmir", ["java", "straße", "οδος", "izmir"]),
    ],
)
def test_words(text, words):
    assert Tokeniser()(text) == words
    assert from_texts([text]).words_of(0) == words


@pytest.mark.parametrize("language", ["tr", "Turkish", "tr-TR"])
def test_turkish_has_two_letters_i(language):
    assert Tokeniser(language)("IŞIK İzmir") == ["ışık", "izmir"]


def test_options():
    text = "The 2 cats were running in 1990"
    assert Tokeniser(drop_stop_words=True, numbers="drop")(text) == ["cats", "running"]
    assert " ".join(Tokeniser(stem=True, numbers="merge")(text)) == "the NUM cat were run in NUM"
    assert Tokeniser(lower_case=False)("The cat") == ["The", "cat"]
    assert Tokeniser("de", drop_stop_words=True, stem=True)("die Katzen") == ["katz"]


@pytest.mark.parametrize(
    "options",
    [{"language": "Klingon"}, {"language": "th", "stem": True}, {"numbers": "some"},
     {"language": "und", "drop_stop_words": True}],
)  # fmt: skip
def test_an_option_that_cannot_be_met_is_refused(options):
    with pytest.raises(Refusal):
        Tokeniser(**options)


@given(TEXTS, TOKENISERS, st.sampled_from([5, 10**6]))
def test_a_corpus_is_read_as_its_texts_are_one_by_one(texts, tokeniser, batch):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(encode, "BATCH_BYTES", batch)
        corpus = from_texts(texts, tokeniser)
    expected = [tokeniser(text) for text in texts]
    assert [corpus.words_of(d) for d in range(len(corpus))] == expected
    counted = Counter(word for words in expected for word in words).most_common()
    assert list(zip(corpus.words, corpus.counts, strict=True)) == counted


@given(st.text(st.characters(categories=["L", "M", "Nd", "Zs"]), max_size=30))
def test_composed_and_decomposed_text_give_the_same_words(text):
    forms = [Tokeniser()(unicodedata.normalize(form, text)) for form in ("NFC", "NFD")]
    assert forms[0] == forms[1]
    assert not any(" " in word or "\n" in word for word in forms[0])


def test_term_matrix_equals_scikit_learn():
    from sklearn.feature_extraction.text import CountVectorizer

    corpus = load_sample("news")
    peer = CountVectorizer(analyzer=corpus.tokeniser, vocabulary=corpus.words)
    assert (term_matrix(corpus) != peer.transform(corpus.texts.to_pylist())).nnz == 0


def test_select_ranks_again_and_leaves_the_original():
    corpus = from_texts(["a a a b", "c b c", ""], metadata={"text": ["x", "y", "z"]})
    part = corpus.select([2, 1])
    assert (part.words, part.counts.tolist()) == (["c", "b"], [2, 1])
    assert [part.words_of(0), part.words_of(1)] == [[], ["c", "b", "c"]]
    assert part.metadata.to_pydict() == {"text": ["z", "y"]}
    assert corpus.select(np.array([True, False, False])).words_of(0) == corpus.words_of(0)


def test_new_texts_take_the_ids_of_a_given_vocabulary():
    ids, offsets = encode.encode_with(["B? a z", "z", "a"], Tokeniser(), {"a": 0, "b": 1})
    assert (ids.tolist(), offsets.tolist()) == ([1, 0, 0], [0, 2, 2, 3])


def test_samples():
    assert load_sample("seattle").words_of(3) == ["denver", "broncos", "highlights"]
    wikipedia = load_sample("wikipedia")
    assert wikipedia.metadata["title"][0].as_py() == "Anarchism"
    assert not {"ref", "http", "nbsp", "cite"} & set(wikipedia.words[:3000])
    first = load_sample("sotu").metadata.slice(0, 1).to_pylist()[0]
    assert (first["year"], first["president"]) == ("1790", "George Washington")
