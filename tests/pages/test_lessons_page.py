"""What the Lessons page says once the reader has typed, and what it keeps from the hall."""

from types import SimpleNamespace

import pytest

from lexiscope.engine.paths import home
from lexiscope.pages.lessons_page import places
from lexiscope.pages.shared import stale_values
from tests.lessons.test_slides import write_slides
from tests.pages.harness import Screen


def said(screen):
    assert not screen.crashes
    return " ".join(text for kind, text in screen.report.blocks if kind == "sentence")


def test_the_answer_follows_an_edit_after_reveal():
    edit = {"02-distance.1.b.then": "4 6"}
    text = said(Screen("lessons", lesson="02-distance", step="1", answer="1", **edit))
    assert "= 5." in text and "Answer: 5" in text and "10" not in text


def test_text_that_reveal_replaced_is_offered_back():
    screen = Screen("lessons", lesson="03-rules", step="1")
    screen.app.text_area(key="03-rules.1.reviews").set_value("slow soup")
    screen.run().app.button(key="lesson-next").click()
    assert "Answer: no verdict" in said(screen.run())
    screen.app.button(key="lesson-restore").click()
    assert "Answer: bad" in said(screen.run())
    assert screen.app.text_area(key="03-rules.1.reviews.then").value == "slow soup"


@pytest.fixture
def own_lessons():
    folder = write_slides(home() / "lessons").parent
    (folder / "broken.toml").write_text("title")
    yield
    for name in ("own.toml", "broken.toml", "dot.svg"):
        (folder / name).unlink()


@pytest.mark.parametrize(("present", "seen"), [("0", True), ("1", False)])
def test_notes_and_mistakes_are_not_projected(own_lessons, present, seen):
    screen = Screen("lessons", lesson="own", step="2", present=present)
    assert "A **half**" in said(screen) and "Pause here." not in said(screen)
    assert any("Pause here." in each.value for each in screen.app.markdown) is seen
    assert any("broken.toml" in problem for problem in screen.problems) is seen


def test_old_values_that_come_with_a_poll_change_nothing(monkeypatch):
    screen = Screen("lessons", lesson="02-distance", step="2")
    before = screen.address
    poll = SimpleNamespace(fragment_ids_this_run=["count of votes"])
    monkeypatch.setattr(stale_values, "get_script_run_ctx", lambda: poll)
    screen.app.segmented_control(key="pick-step-02-distance").set_value(1)
    screen.app.selectbox(key="pick-lesson-02-distance").set_value("01-numbers")
    screen.app.text_input(key="02-distance.2.a").set_value("9 9")
    screen.app.button(key="lesson-next").click()
    assert screen.run().address == before


def test_a_press_that_comes_with_an_earlier_steps_number_moves_one_place():
    screen = Screen("lessons", lesson="02-distance", step="3", answer="1")
    screen.app.segmented_control(key="pick-step-02-distance").set_value(2)
    screen.app.button(key="lesson-next").click()
    assert screen.run().address["step"] == "4"


def test_a_list_or_number_that_sends_back_what_was_drawn_moves_nothing(monkeypatch):
    """After an interrupted run, Streamlit can take that for a change."""
    monkeypatch.setattr(places, "unless_stale", lambda key, on_change: on_change() or on_change)
    screen = Screen("lessons", lesson="02-distance", step="3", answer="1")
    assert (screen.address["step"], screen.address["answer"]) == ("3", "1")
