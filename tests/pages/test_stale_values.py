"""Values that the browser sends before it has drawn the server's last answer."""

from types import SimpleNamespace

import pytest
from streamlit.runtime.scriptrunner_utils.script_run_context import ThreadState
from streamlit.testing.v1 import AppTest

from lexiscope.pages.shared import stale_values

BOX_AND_PICK = """
import streamlit as st
from lexiscope.pages.shared import address, choices

choices.text("Find a word", "word")
st.button("Pick", on_click=address.put, args=("word", "river"))
"""
BOX_AND_LIST = """
import streamlit as st
from lexiscope.pages.shared import choices
from lexiscope.pages.shared.widget_values import whole_page

with whole_page():
    choices.text("Name", "name")
    columns = {"text": "Text", "note": st.session_state.get("title", "Note")}
    choices.select("Column", "column", columns, "note")
    if st.session_state.pop("cut short", False):
        st.rerun()
"""


@pytest.mark.parametrize(
    ("widget_in", "running", "is_stale"),
    [
        (None, None, False),
        ("panel", None, False),
        ("panel", ["panel"], False),
        ("panel", ["zoom", "panel"], False),
        ("panel", ["zoom"], True),
        (None, ["zoom"], True),
    ],
)
def test_a_value_counts_only_if_its_widget_is_redrawn(monkeypatch, widget_in, running, is_stale):
    run = SimpleNamespace(fragment_ids_this_run=running)
    monkeypatch.setattr(stale_values, "get_script_run_ctx", lambda: run)
    monkeypatch.setattr(ThreadState, "get", lambda: SimpleNamespace(fragment_id=widget_in))
    assert stale_values.came_with_a_poll() is is_stale


def test_a_box_is_told_its_value_if_another_was_on_its_way():
    app = AppTest.from_string(BOX_AND_PICK).run()
    app.button[0].click().run()
    assert app.text_input("word").proto.value == "river"
    app.text_input("word").set_value("").run()  # sent before "river" arrived
    box = app.text_input("word").proto
    assert box.set_value and box.value == ""


def test_a_box_is_otherwise_left_to_whoever_is_typing():
    app = AppTest.from_string(BOX_AND_PICK).run()
    app.button[0].click().run()
    assert not app.run().text_input("word").proto.set_value
    for typed in ("a", "ab"):
        assert not app.text_input("word").set_value(typed).run().text_input("word").proto.set_value


def test_a_list_is_set_only_if_the_browser_may_show_something_else():
    app = AppTest.from_string(BOX_AND_LIST).run()
    assert app.selectbox("column").proto.set_value
    drawn = app.text_input("name").set_value("Mine").run().selectbox("column").proto
    assert not drawn.set_value and drawn.options[drawn.default] == "Note"

    app.session_state["title"] = "Remark"
    assert app.run().selectbox("column").proto.raw_value == "Remark"
    app.session_state["title"] = "Comment"
    app.session_state["cut short"] = True
    assert app.run().selectbox("column").proto.raw_value == "Comment"
    assert not app.run().selectbox("column").proto.set_value


def test_a_users_own_pick_is_not_sent_back_over_the_next():
    app = AppTest.from_string(BOX_AND_LIST).run()
    assert not app.selectbox("column").set_value("text").run().selectbox("column").proto.set_value
