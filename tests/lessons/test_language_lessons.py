import pytest

from lexiscope.engine.lessons.answers import written
from lexiscope.engine.lessons.lesson import read_lesson
from lexiscope.engine.paths import ASSETS

# What each step's explanation takes for granted.
ANSWERS = {
    "03b-expert-systems": ["2", "you have soap", "no"],
    "12-subwords": ["ng", "ing", "yes"],
    "13-next-word": ["0.6667", "0", "states", "second", "1"],
    "14-lstm": ["no", "0.8", "blame", "praise"],
}


@pytest.mark.parametrize("name", ANSWERS)
def test_the_engine_gives_the_answers_that_the_lesson_explains(name):
    steps = read_lesson(ASSETS / "lessons" / f"{name}.toml").steps
    assert [written(step.answer(step.question, {})) for step in steps] == ANSWERS[name]
