import numpy as np
import pytest

from lexiscope.engine.analysis.groups.concordance import (
    document_title,
    occurrences,
    sentence_table,
    sentences_with,
)
from lexiscope.engine.analysis.similarity.lookup import find, row_of
from lexiscope.engine.corpus.corpus import from_texts
from lexiscope.engine.corpus.tokeniser import Tokeniser
from lexiscope.engine.errors import Refusal
from lexiscope.engine.figures.frequency import commonest
from lexiscope.engine.spaces.showcase import load_showcase
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.spaces.spellings import rows_of


def space_of(labels, **fields):
    return Space(labels, np.eye(len(labels), dtype=np.float32), **fields)


@pytest.mark.parametrize(
    ("typed", "row"),
    [("Apple", 0), ("apple", 1), ("APPLE", 1), (" paris ", 2), ("new york", 4), ("isn’t", 5),
     ("c++", 6), ("C#", None), ("apple!", 1), ("pear", None), ("", None)],
)  # fmt: skip
def test_find_in_a_cased_vocabulary(typed, row):
    space = space_of(["Apple", "apple", "Paris", "PARIS", "New_York", "isn't", "C++", "c"])
    assert find(space, typed) == row


def test_queries_are_read_by_the_spaces_tokeniser():
    space = space_of(["run", "king"], tokeniser=Tokeniser(stem=True, drop_stop_words=True))
    assert (find(space, "Running"), find(space, "the king")) == (0, None)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("kign", "Try king"),
        ("The", "stop word"),
        ("1990", "is a number"),
        ("queen", "occurs once and this space needs 2"),
        ("angeles", "Try los_angeles"),
        ("tall king", "Try one word: king"),
        (" ", "Type a word"),
    ],
)
def test_a_missing_word_gets_its_reason(typed, reason):
    tokeniser = Tokeniser(drop_stop_words=True, numbers="drop")
    corpus = from_texts(["the king of Los Angeles"] * 2 + ["the queen in 1990"], tokeniser)
    space = space_of(["los_angeles", "king"], tokeniser=tokeniser, settings={"min_count": 2})
    with pytest.raises(Refusal, match=reason):
        row_of(space, typed, corpus)


def matches(sentences):
    return [[sentence.text[a:b] for a, b in sentence.spans] for sentence in sentences]


def test_sentences_are_quoted_as_they_were_typed():
    texts = [
        "😀 It rained. Mr. Lee was RUNNING\nin New York. The end.",
        "new",
        "York runs",
        "我喜欢猫",
    ]
    corpus = from_texts(texts, Tokeniser(stem=True))
    found = sentences_with(corpus, "run")
    assert [(s.document, s.text) for s in found] == [
        (0, "Mr. Lee was RUNNING in New York."), (2, "York runs"),
    ]  # fmt: skip
    assert matches(found) == [["RUNNING"], ["runs"]]
    assert matches(sentences_with(corpus, "new_york")) == [["New York"]]
    assert matches(sentences_with(corpus, "lee", "york")) == [["Lee", "York"]]
    assert matches(sentences_with(corpus, "喜欢")) == [["喜欢"]]
    assert sentences_with(corpus, "end", "new york runs") == sentences_with(corpus, "zebra") == []


def test_every_place_in_one_huge_line_is_found():
    corpus = from_texts([" ".join(f"{'word ' * 9_000}needle n{n}" for n in range(5))])
    found = sentences_with(corpus, "needle")
    assert len(occurrences(corpus, "needle")) == 5
    assert [s.text.split("needle ")[1][:2] for s in found] == ["n0", "n1", "n2", "n3", "n4"]
    assert all(len(s.text) < 400 for s in found)


def test_years_are_bars_like_any_other_word():
    figure = commonest(from_texts(["1990 1990 1990 2000 2000 war"]))
    assert (figure.data[0].x, figure.data[0].y) == ((3, 2, 1), (0, 1, 2))
    assert figure.layout.yaxis.ticktext == ("1990", "2000", "war")


def test_tagged_words_are_found_without_their_tags():
    space = space_of(["fly_VERB", "owl_NOUN", "fly_NOUN", "New::York_PROPN"])
    typed = ["owl", "Owl", "fly", "fly_NOUN", "fly_noun", "new york", "noun"]
    assert [find(space, word) for word in typed] == [1, 1, 0, 2, 2, 3, None]
    with pytest.raises(Refusal, match=r"Try owl_NOUN\."):
        row_of(space, "owk")
    assert find(space_of(["the", "owl", "Malcolm_X"]), "malcolm") is None


def test_words_are_found_in_bulk_as_queries_find_them():
    space = space_of(["Paris", "pump", "owl", "covid", "c", "#barn", "barn"])
    words = ["paris", "pump's", "#owl", "covid-19", "c++", "#barn", "-5", "@owl"]
    assert rows_of(space, words).tolist() == [0, 1, 2, 3, -1, 5, -1, -1]


def test_an_elided_article_is_no_part_of_a_query():
    assert find(space_of(["l'", "eau"], tokeniser=Tokeniser("fr")), "L’eau") == 1


def test_a_stored_model_is_searched_by_its_own_rules():
    old = Tokeniser.from_stored({"language": "fr"})
    space = space_of(["eau", "l'eau", "c"], tokeniser=old, method="skipgram")
    assert [find(space, typed) for typed in ("L’eau", "C++")] == [1, 2]


def test_the_words_of_the_showcase_can_be_typed():
    showcase = load_showcase()
    assert find(showcase, "#King") == showcase.index["king"]
    for row, label in enumerate(showcase.labels[:3000]):
        assert find(showcase, label.replace("_", " ").upper()) == row


def test_own_stop_words_are_named_as_the_reason():
    space = space_of(["king"], tokeniser=Tokeniser(extra_stop_words=("owl",)))
    with pytest.raises(Refusal, match="your own stop words"):
        row_of(space, "Owl")


def test_sentences_are_quoted_without_their_markup():
    link = '<a title="a long title with an owl in it">x</a> ' * 40
    text = f"{link}<br />The <b>owl</b> said &quot;C++&quot;<br />Avoid it."
    corpus = from_texts(["none", text], metadata={"Title": ["", "Owls"]})
    assert matches(sentences_with(corpus, "owl", "c++")) == [["owl", "C++"]]
    assert sentence_table(corpus, "owl").values.tolist() == [[1, "Owls", 'The owl said "C++"']]


def test_a_hashtag_is_not_its_word_in_a_model_of_posts():
    assert find(space_of(["owl", "#barn"], method="skipgram"), "#owl") is None


def test_a_books_title_does_not_stand_for_each_of_its_paragraphs():
    corpus = from_texts(["a", "b", "c"], metadata={"title": ["Owls", "Owls", "Barns"]})
    assert [document_title(corpus, row) for row in range(3)] == ["", "", "Barns"]


def test_a_phrase_without_its_accents_is_suggested_whole():
    with pytest.raises(Refusal, match="Try josé_dias"):
        row_of(space_of(["dias", "josé_dias"]), "jose dias")
