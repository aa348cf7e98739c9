"""Steps under what an audience calls out, which has nothing to do with the lesson's own text."""

import re

import pytest

from lexiscope.engine.errors import Refusal
from lexiscope.engine.lessons.answers import is_right, written
from lexiscope.engine.lessons.catalogue import EXHIBITS
from lexiscope.engine.lessons.exhibit import outcome_of, stand_ins
from tests.lessons.test_lessons import SHIPPED, STEPS

SENTENCE = "ships carry grain across cold seas"
LINES = f"{SENTENCE}; farmers sell grain in autumn; sailors fear winter storms"
NAMED = "sea: ships carry grain; sea: sailors fear storms; land: farmers plough; land: green fields"
SENTENCES = ["sentence", "first", "second", "opening", "query", "new_text", "review", "text"]
CALLED_OUT = {
    **dict.fromkeys([*SENTENCES, "words", "facts"], SENTENCE),
    **dict.fromkeys(["documents", "sentences", "reviews", "entries"], LINES),
    **dict.fromkeys(["examples", "definitions"], NAMED),
    "vectors": "ship 1 2; boat 2 1; grain 3 5; storm 0 4",
    "scores": "ship 1; boat 3",
    "table": "ship 1 2; boat 2 1; grain 3 5",
    "points": "sea 0 0; sea 1 0; land 4 4; land 5 3",
    "a": "2 7",
    "b": "4 6",
    "pair": "cold seas",
    "pairs": "ship:ships, storm:storms, farmer:farmers",
    "question": "boy girl father",
    "word": "ship",
}
# Where an input's name means something else, or no answer could exist without such a word.
EXCEPT = {
    "regression": {"points": "0 1; 2 2; 4 9"},
    "masked_word": {"text": "Ships carry ___ across cold seas."},
    "word_neighbours": {"words": "king, tokyo"},  # the synthetic corpus has few words
    "word_by_layer": {"first": "ships carry the grain"},  # the two must share a word
}


def called_out(step):
    """The first text of the step is the audience's. The words that it asks about stay."""
    typed = CALLED_OUT | EXCEPT.get(step.exhibit.__name__, {})
    texts = [name for name, value in step.inputs.items() if isinstance(value, str)]
    names = [name for name in texts if name in typed]
    long = [name for name in names if name != "word"]
    return {name: typed[name] for name in (long or names)[:1]}


@pytest.mark.parametrize("step", STEPS.values(), ids=STEPS)
def test_every_step_answers_about_an_unrelated_text(step):
    question = step.question
    typed = called_out(step)
    assert step.outcome(typed).pictures

    revealed = step.inputs | typed | question.change
    figure = step.outcome(revealed)
    answer = step.answer(question, typed)
    assert answer is figure.facts[question.fact]
    if isinstance(answer, Refusal):
        assert "is not on this computer" in str(answer)
        return
    choices = step.choices(question, typed)
    assert not choices or any(is_right(choice, answer, choices) for choice in choices)

    # A word that is the answer, or that the question was turned to, is one that the step shows.
    drawn = [each if isinstance(each, str) else each.to_json() for each in figure.pictures.values()]
    shown = " ".join([*drawn, figure.reading]).lower()
    if isinstance(answer, list):
        assert all(word[:20].lower() in shown for word in answer if isinstance(word, str))
    for name, word in stand_ins(step.exhibit, step.values(revealed))[0].items():
        assert all(each in shown for each in word.split())
        if f"{{{name}}}" in question.ask:
            assert word in step.asked(question, typed)


def test_a_word_that_the_text_lacks_gives_way_and_that_is_said():
    step = SHIPPED["07-word2vec"].steps[0]
    typed = {"sentence": "the ships carry grain"}
    assert step.asked(step.question, typed) == "Which words are paired with “ships”?"
    assert step.answer(step.question, typed) == ["the", "carry", "grain"]
    reading = step.outcome(typed | {"word": "graim"}).reading
    assert reading.startswith("There is no “graim” here, so this follows “grain”.")


def test_a_space_of_spelling_places_a_misspelt_word():
    shown = SHIPPED["05-relatedness"].steps[3].outcome({"other": "seatle"})
    assert shown.facts["shared"] == 5  # #se, sea, eat, tle, le#
    assert shown.facts["cosine"] == pytest.approx(5 / (6 * 7) ** 0.5)


def test_the_margin_is_right_to_its_last_shown_digit():
    step = SHIPPED["01-numbers"].steps[5]
    assert written(step.answer(step.question, {})) == "3.1305"  # 7 / √5


def test_the_hidden_layer_is_drawn_with_its_three_cells():
    [cells] = SHIPPED["07-word2vec"].steps[2].outcome({}).pictures["Hidden"].data
    assert list(map(list, cells.z)) == [[1, 1, 1]]
    assert list(map(list, cells.text)) == [["23", "5", "7"]]


def test_only_the_nearest_choice_is_right():
    choices = ["0.68", "0.71", "0.74"]
    assert [each for each in choices if is_right(each, 0.7071, choices)] == ["0.71"]
    assert not is_right("0.5", 0.7071, ["0.5", "1"])


def test_a_semicolon_ends_a_line_of_training():
    def trained(text):
        return outcome_of(EXHIBITS["training"], {"text": text, "word": "cats"}).pictures

    assert trained("cats purr; dogs bark") == trained("cats purr\ndogs bark")


def test_lessons_keep_the_numbers_of_their_files():
    numbers = [re.match(r"\w+", lesson.numbered_title)[0] for lesson in SHIPPED.values()]
    assert numbers[:5] == ["1", "2", "3", "3b", "4"]
