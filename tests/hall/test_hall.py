"""The hall's engine, and its routes behind the gate."""

import io
import json
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import pytest
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.routing import Route
from starlette.testclient import TestClient

from lexiscope.engine.errors import Refusal
from lexiscope.engine.hall import calls, database, homework, votes
from lexiscope.engine.hall.class_corpus import FIRST_SPACE, save_corpus
from lexiscope.engine.hall.phones import phone_view
from lexiscope.engine.hall.stage import current_stage, show, stage_of
from lexiscope.engine.lessons.course import Place
from lexiscope.engine.spaces.methods import build_space
from lexiscope.engine.tables import table_bytes
from lexiscope.engine.workspace.people import owner_key
from lexiscope.engine.workspace.store import Workspace
from lexiscope.pages.hall.joining import class_link
from lexiscope.pages.server import files, hall
from lexiscope.pages.server.gate import OWNER_COOKIE, Gate


def present(course, step=1, answer=None, **edited):
    place = Place("homes", step, answer is not None)
    stage = stage_of(course, place, edited)
    show(stage)
    if answer is not None:
        votes.announce(stage.poll, answer)
    return stage.poll


@pytest.fixture
def browser(course):
    app = Starlette(routes=hall.hall_routes("/base"), middleware=[Middleware(Gate)])

    def opened(owner=False):
        client = TestClient(app, "http://localhost/base/")
        assert client.get("hall", headers={"accept": "text/html"}).status_code == 200
        if owner:
            client.cookies.set(OWNER_COOKIE, owner_key())
        return client

    return opened


def test_a_vote_can_be_changed_until_reveal_and_survives_a_restart(course):
    poll = present(course)
    for visitor, guess in [("a", "villa"), ("b", "villa"), ("a", "loft"), ("c", "loft")]:
        votes.vote(visitor, poll, guess)
    database._connection.cache_clear()
    assert present(course, answer="loft") == poll
    expected = [("cottage", 0, False), ("loft", 2, True), ("villa", 1, False)]
    assert votes.tally(current_stage()) == expected
    assert [phone_view(name)["poll"]["right"] for name in "abd"] == [True, False, False]
    present(course)
    with pytest.raises(Refusal, match="revealed"):
        votes.vote("b", poll, "loft")
    votes.vote_again(poll)
    votes.vote("b", poll, "loft")
    assert votes.counts(poll) == {"loft": 1}


def test_passing_back_through_an_answer_does_not_close_an_unused_vote(course):
    present(course, answer="loft")
    votes.vote("a", present(course), "loft")
    assert phone_view("a")["poll"]["answer"] == ""


def test_other_inputs_make_another_question(course):
    first = present(course)
    votes.vote("a", first, "loft")
    second = present(course, table="a 1 2; b 3 4")
    assert not votes.counts(second)
    assert "homes.1.table=a+1+2" in phone_view("a")["step"]["link"]
    with pytest.raises(Refusal, match="moved on"):
        votes.vote("b", first, "loft")


def test_votes_at_once_are_each_counted_once(course):
    poll = present(course)
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda number: votes.vote(str(number % 100), poll, "loft"), range(300)))
    assert votes.counts(poll) == {"loft": 100}


def test_typed_words_are_never_projected(course):
    poll = present(course, 2)
    for visitor, guess in enumerate(["3", "6/2", "4", "4.0", "rude", "rude", "rude"]):
        votes.vote(str(visitor), poll, guess)
    present(course, 2, answer=3)
    expected = [("3", 2, True), ("4", 2, False), (votes.OTHER, 3, False)]
    assert votes.tally(current_stage()) == expected
    assert "rude" not in json.dumps(phone_view("0"))


def test_a_phone_gets_the_answer_only_at_reveal(course, browser):
    poll = present(course, 2)
    phone = browser()
    votes.announce(poll, 31415)
    state = phone.post("hall/vote", json={"poll": poll, "guess": "7"})
    assert state.json()["poll"]["mine"] == "7"
    assert "31,415" not in state.text and state.json()["poll"]["tally"] == []
    present(course, 2, answer=31415)
    assert phone.get("hall/state").json()["poll"]["answer"] == "31,415"
    assert browser().get("hall/state").json()["poll"]["mine"] == ""


def test_tags_in_a_lesson_stay_text(course):
    present(course)
    html = phone_view("a")["step"]["html"]
    assert "<strong>Bold</strong> &lt;script&gt;" in html


def test_bad_votes_are_refused_and_not_counted(course, browser):
    poll = present(course)
    phone = browser()
    assert phone.post("hall/vote", json={"poll": poll, "guess": "tent"}).status_code == 409
    assert phone.post("hall/vote", json={"poll": poll}).status_code == 400
    assert phone.post("hall/vote", content=b"\xff{").status_code == 400
    assert phone.post("hall/vote", content=b"x" * 50_000).status_code == 413
    phone.cookies.clear()
    assert "cookies" in phone.post("hall/vote", json={"poll": poll, "guess": "loft"}).text
    assert not votes.counts(poll)


def test_only_the_owner_reads_and_judges_replies(browser):
    calls.ask("sentence", "")
    ann, bob, owner = browser(), browser(), browser(owner=True)
    ann.post("hall/reply", json={"call": calls.current_call().id, "text": "cats purr"})
    assert "purr" not in bob.get("hall/state").text
    verdict = {"ids": [owner.get("hall/replies").json()["replies"][0]["id"]], "accept": True}
    assert bob.get("hall/desk").status_code == bob.get("hall/replies").status_code == 403
    assert ann.post("hall/verdict", json=verdict).status_code == 403
    assert calls.accepted() == []
    owner.post("hall/verdict", json=verdict)
    assert calls.accepted() == ["cats purr"]


def test_there_are_no_routes_unless_the_app_is_shared(browser, monkeypatch):
    owner = browser(owner=True)
    monkeypatch.setattr(hall, "is_shared", lambda: False)
    assert {owner.get(path).status_code for path in ("hall", "hall/state", "hall/desk")} == {404}


def test_limits_on_replies(monkeypatch):
    calls.ask("word", "An animal")
    call = calls.current_call().id
    calls.reply("a", call, " cat\x00 ")
    refused = {"": "Type", "two words": "one word", "x" * 41: "to 40", "cat": "already"}
    for text, cause in (refused | {"dog": "Wait 5"}).items():
        with pytest.raises(Refusal, match=cause):
            calls.reply("a", call, text)
    monkeypatch.setattr(calls, "PAUSE_SECONDS", 0)
    for text in "bcde":
        calls.reply("a", call, text)
    with pytest.raises(Refusal, match="most for one"):
        calls.reply("a", call, "f")
    calls.set_open(is_open=False)
    with pytest.raises(Refusal, match="no longer"):
        calls.reply("b", call, "f")
    assert len(calls.replies()) == 5


@pytest.mark.parametrize(
    ("kind", "texts"),
    [("sentence", ["the cat sat", "the dog ran", "rude"]), ("word", ["cat", "cart", "rude"])],
)
def test_accepted_replies_become_a_corpus_with_a_vector_for_each_word(home, kind, texts):
    calls.ask(kind, "")
    call = calls.current_call()
    for visitor, text in enumerate(texts):
        calls.reply(str(visitor), call.id, text)
    with pytest.raises(Refusal, match="Accept"):
        save_corpus(call, Workspace(home))
    calls.judge([reply.id for reply in calls.replies()[:2]], accept=True)
    corpus = save_corpus(call, Workspace(home)).load()
    assert set(build_space(corpus, FIRST_SPACE[kind]).labels) == set(" ".join(texts[:2]).split())
    if kind == "sentence":
        assert "cat" in build_space(corpus, "svd").labels


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_the_sheet_has_first_answers_as_text_and_can_be_deleted(home, suffix):
    homework.set_homework("homes", is_open=True)
    homework.give_name("a", "homes", "=Zelda()")
    homework.give_name("b", "homes", "Bob")
    for visitor, step, guess in [("a", 1, "4"), ("a", 1, "3"), ("a", 2, "3"), ("b", 2, "")]:
        homework.hand_in(visitor, Place("homes", step), "How many?", guess, 3)
    homework.hand_in("nameless", Place("homes", 1), "How many?", "3", 3)
    homework.set_homework("homes", is_open=False)
    homework.hand_in("b", Place("homes", 1), "How many?", "3", 3)
    file = io.BytesIO(table_bytes(homework.results("homes"), suffix))
    sheet = pd.read_csv(file) if suffix == "csv" else pd.read_excel(file, engine="calamine")
    assert sheet["name"].tolist() == ["'=Zelda()" if suffix == "csv" else "=Zelda()", "Bob"]
    assert sheet[["answered", "right"]].to_numpy().tolist() == [[2, 1], [0, 0]]
    assert sheet["step 1 first answer"][0] in (4, "4")
    assert sheet["step 2 result"].tolist() == ["right", "revealed without answering"]
    homework.delete_homework("homes")
    assert homework.results("homes").empty
    assert not any(b"Zelda" in path.read_bytes() for path in (home / "hall").iterdir())


def test_the_code_leads_where_phones_can_go(monkeypatch):
    monkeypatch.setenv("LEXISCOPE_CLASS_LINK", "http://192.0.2.7:8501/")
    assert class_link("hall", "http://localhost:8501/map") == "http://192.0.2.7:8501/hall"
    assert class_link("hall", "https://words.example.org/map") == "https://words.example.org/hall"


def test_next_weeks_class_finds_no_step_and_an_open_vote(course):
    votes.vote("a", present(course), "loft")
    present(course, answer="loft")
    with database.database() as db:
        db.execute("UPDATE stage SET at = at - 5 * 3600")
        assert phone_view("b")["poll"]["tally"]
        db.execute("UPDATE stage SET at = at - 2 * 3600")
    assert phone_view("b")["step"] is None
    poll = present(course)
    votes.vote("b", poll, "villa")
    assert votes.counts(poll) == {"villa": 1}


def test_ending_the_lecture_takes_the_request_off_phones_and_keeps_its_answers(course):
    present(course)
    calls.ask("word", "")
    calls.reply("a", calls.current_call().id, "cat")
    votes.end_lecture()
    assert phone_view("a") == {"step": None, "poll": None, "call": None, "homework": []}
    assert [reply.text for reply in calls.replies()] == ["cat"]


def test_visitors_get_plotly_compressed():
    app = Starlette(routes=[Route("/plotly.js", files.send_plotly)], middleware=[Middleware(Gate)])
    sent = TestClient(app, "http://localhost").get("plotly.js")
    assert sent.content == files.PLOTLY.read_bytes()
    assert sent.num_bytes_downloaded < len(sent.content) / 3
