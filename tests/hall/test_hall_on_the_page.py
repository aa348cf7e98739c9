"""The full Lessons page, as the lecturer and as students."""

import json

import pytest
import streamlit as st

from lexiscope.engine.hall import homework, votes
from lexiscope.engine.hall.figures import current_figures
from lexiscope.engine.hall.phones import phone_view
from lexiscope.engine.hall.stage import current_stage
from lexiscope.pages.hall import voting
from lexiscope.pages.server.gate import PERSON_HEADER
from tests.pages.harness import Screen


@pytest.fixture
def opened_by(course, monkeypatch):
    def opened(name, lesson="homes", **query):
        monkeypatch.setattr(type(st.context), "headers", {PERSON_HEADER: name})
        screen = Screen("lessons", lesson=lesson, **query)
        assert not screen.crashes
        return screen

    return opened


def text_of(screen):
    bodies = [each.proto.body for each in screen.app.get("html")]
    return " ".join(body for body in bodies if not body.startswith("<style"))


def predict(screen, guess):
    next(box for box in screen.app.text_input if box.label == "Your prediction").set_value(guess)
    screen.run().app.button(key="lesson-next").click()
    return screen.run()


def test_a_students_own_page_votes_and_waits_for_the_lecturer(opened_by):
    opened_by("owner", step="2")
    student = opened_by("ann", step="2", answer="1")
    assert "Answer:" not in text_of(student)
    assert "Answer:" not in text_of(predict(student, "4"))
    assert votes.counts(current_stage().poll) == {"4": 1}
    opened_by("bob", step="1")
    assert current_stage().step == 2
    assert "1 has voted" in text_of(opened_by("owner", step="2"))
    assert "<span>4</span><b>1</b>" in text_of(opened_by("owner", step="2", answer="1"))
    assert phone_view("ann")["poll"]["answer"] == "3"
    assert "speaker" not in str(phone_view("ann"))
    assert "Answer: 3" in text_of(opened_by("ann", step="2", answer="1"))


def test_looking_ahead_in_another_tab_reveals_nothing_to_phones(opened_by, monkeypatch):
    monkeypatch.setattr(voting, "_presenter", voting.Presenter())
    monkeypatch.setattr(voting, "PRESENTER_SECONDS", 600)
    opened_by("owner", step="2", present="1")
    opened_by("owner", step="2", answer="1")
    assert phone_view("ann")["poll"]["open"]
    assert phone_view("ann")["poll"]["answer"] == ""


def test_phones_type_their_vote_when_edits_make_every_choice_wrong(opened_by):
    edit = {"homes.1.table": "tent 1 1; hut 2 2; barn 9 8"}
    opened_by("owner", **edit)
    poll = phone_view("ann")["poll"]
    assert poll["choices"] == []
    votes.vote("ann", poll["id"], "Hut")
    opened_by("owner", answer="1", **edit)
    assert phone_view("ann")["poll"]["tally"] == [("hut", 1, True)]


def test_homework_keeps_the_first_answer_and_shows_it_to_no_other_student(opened_by):
    homework.set_homework("homes", is_open=True)
    screen = opened_by("ann", step="2")
    assert homework.WHAT_IS_SEEN in text_of(screen)
    next(box for box in screen.app.text_input if box.label == "Your name").set_value("Ann Lee")
    next(button for button in screen.app.button if "Hand in" in button.label).click()
    predict(screen.run(), "71")
    assert "first answer: 71" in text_of(predict(opened_by("ann", step="2"), "3"))
    assert homework.results("homes")["step 2 first answer"].tolist() == ["71"]
    other = text_of(opened_by("bob", step="2", answer="1"))
    assert "Ann Lee" not in other and "71" not in other


def test_homework_waits_for_a_lecturer_in_present_and_for_no_other_tab(opened_by, monkeypatch):
    monkeypatch.setattr(voting, "_presenter", voting.Presenter())
    monkeypatch.setattr(voting, "PRESENTER_SECONDS", 600)
    homework.set_homework("homes", is_open=True)
    opened_by("owner", step="2")
    assert "first answer: 71" in text_of(predict(opened_by("ann", step="2"), "71"))
    opened_by("owner", step="2", present="1")
    assert "Answer:" not in text_of(predict(opened_by("bob", step="2"), "71"))


def test_a_student_corrects_their_name_and_is_told_when_homework_closes(opened_by):
    homework.set_homework("homes", is_open=True)
    homework.give_name("ann", "homes", "Amn")
    screen = opened_by("ann", step="2")
    next(box for box in screen.app.text_input if box.label == "Your name").set_value("Ann")
    next(button for button in screen.app.button if "Hand in" in button.label).click()
    screen.run()
    assert homework.results("homes")["name"].tolist() == ["Ann"]
    homework.set_homework("homes", is_open=False)
    assert "This homework is closed" in text_of(opened_by("ann", step="2"))


def test_long_labels_of_a_tally_get_whole_lines(opened_by):
    opened_by("owner", step="2")
    votes.vote("ann", current_stage().poll, "3")
    assert "lx-long-labels" not in text_of(opened_by("owner", step="2", answer="1"))
    votes.vote_again(current_stage().poll)
    opened_by("owner", step="2")
    votes.vote("ann", current_stage().poll, "several")
    assert "lx-long-labels" in text_of(opened_by("owner", step="2", answer="1"))


def test_phones_keep_the_answer_while_the_lecturer_tries_other_inputs(opened_by):
    opened_by("owner")
    votes.vote("ann", current_stage().poll, "loft")
    opened_by("owner", answer="1")
    opened_by("owner", answer="1", **{"homes.1.scale.then": "none"})
    view = phone_view("ann")
    assert "scale.then=none" in view["step"]["link"]
    assert view["poll"]["answer"] == "loft"
    assert view["poll"]["right"]


def test_phones_get_formulas_set_and_not_as_latex(opened_by):
    opened_by("owner", step="2")
    html = phone_view("ann")["step"]["html"]
    assert "<mfrac>" in html and "$" not in html


def test_votes_are_shown_though_the_answer_needs_an_absent_model(opened_by):
    step = {"lesson": "15-attention", "step": "3"}
    opened_by("owner", **step)
    votes.vote("ann", current_stage().poll, "itself")
    shown = text_of(opened_by("owner", answer="1", **step))
    assert "<span>itself</span><b>1</b>" in shown
    assert "This answer needs MiniLM" in shown and "✓" not in shown


def test_nothing_of_the_hall_shows_unless_the_app_is_shared(opened_by, monkeypatch, home):
    monkeypatch.delenv("LEXISCOPE_SHARE")
    option = st.get_option
    monkeypatch.setattr(
        st, "get_option", lambda key: "127.0.0.1" if key == "server.address" else option(key)
    )
    screen = opened_by("owner")
    assert "voted" not in text_of(screen)
    assert "Hall" not in [button.label for button in screen.app.button]
    assert not (home / "hall").exists()


def test_a_typed_answer_is_handed_in_by_reveal_and_not_by_leaving_its_box(opened_by):
    homework.set_homework("homes", is_open=True)
    screen = opened_by("ann", step="2")
    screen.app.text_input(key="guess-homes-2").set_value("7")
    assert "Answer:" not in text_of(screen.run())
    assert homework.first_answers("ann", "homes") == {}
    screen.app.text_input(key="guess-homes-2").set_value("71")
    screen.app.button(key="lesson-next").click()
    assert "You said 71. Answer: 3" in text_of(screen.run())
    assert homework.first_answers("ann", "homes") == {2: "71"}


def test_reveal_just_after_a_choice_does_not_pass_over_the_answer(opened_by):
    homework.set_homework("homes", is_open=True)
    screen = opened_by("ann", step="1")
    screen.app.pills(key="guess-homes-1").set_value("villa")
    screen.app.button(key="lesson-next").click()
    assert "You said villa. Answer: loft" in text_of(screen.run())
    assert homework.first_answers("ann", "homes") == {1: "villa"}
    screen.app.button(key="lesson-next").click()
    assert screen.run().address["step"] == "2"


def test_phones_get_the_projectors_figures_and_no_others(opened_by, monkeypatch):
    monkeypatch.setattr(voting, "_presenter", voting.Presenter())
    monkeypatch.setattr(voting, "PRESENTER_SECONDS", 600)
    opened_by("owner", present="1")
    before = phone_view("ann")["step"]["figures"]
    opened_by("owner", answer="1")
    opened_by("ann", **{"homes.1.scale": "z-score"})
    shown = json.loads(current_figures())
    assert len(shown["plots"]) == 2 and shown["reading"].endswith("Nearest to flat: cottage.")
    opened_by("owner", present="1", answer="1")
    assert phone_view("ann")["step"]["figures"] not in ("", before)
    assert json.loads(current_figures())["reading"].endswith("Nearest to flat: loft.")
    opened_by("owner", present="1", **{"homes.1.table": "no numbers"})
    assert phone_view("ann")["step"]["figures"] == ""
    assert json.loads(current_figures())["plots"] == {}


def test_the_end_of_a_training_reaches_phones_only_with_its_answer(opened_by):
    opened_by("owner", lesson="07-word2vec", step="5")
    assert json.loads(current_figures())["plots"] == {}
    opened_by("owner", lesson="07-word2vec", step="5", answer="1")
    assert list(json.loads(current_figures())["plots"]) == ["The vectors after training"]


def test_the_projector_says_when_a_vote_is_closed(opened_by):
    opened_by("owner")
    votes.vote("ann", current_stage().poll, "loft")
    opened_by("owner", answer="1")
    assert "Closed: 1 has voted" in text_of(opened_by("owner"))
