"""The browser's Back button, and choices that only the browser knows of."""

import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def test_back_undoes_one_action_at_a_time(tab):
    page = tab.open("analogies?space=showcase")
    steps = page.evaluate("history.length")
    first = page.get_by_role("textbox", name="This word", exact=True)
    usual = first.input_value()
    tab.type("This word", "river")
    tab.go("Inside word2vec")
    assert page.evaluate("history.length") == steps + 2
    for word in ("river", usual):
        page.go_back()
        expect(first).to_have_value(word)
        tab.settle()
    page.go_forward()
    expect(first).to_have_value("river")


def test_the_players_place_outlasts_the_servers_writing_and_is_in_a_saved_view(tab):
    page = tab.open("inside?at=40")
    page.keyboard.press("ArrowRight")
    page.wait_for_url(re.compile("at=41"))
    tab.settle()
    tab.press("Workspace")
    tab.press("Views and report", "tab")
    tab.press("Save view")
    assert "at=41" in page.get_by_role("dialog").get_by_role("link").get_attribute("href")
    page.keyboard.press("Escape")
    tab.press("Present")
    assert "present=1" in page.url and "at=41" in page.url


def test_back_holds_for_a_choice_in_a_closed_popover(tab):
    page = tab.open("groups?corpus=sotu")
    phrases = page.get_by_text("Phrases of two words too")
    tab.press("Options")
    phrases.click()
    page.wait_for_url(re.compile("phrases=false"))
    tab.settle()
    page.keyboard.press("Escape")
    expect(phrases).to_be_hidden()
    page.go_back()
    tab.settle()
    tab.type("Check a word", "war")
    assert "phrases=true" in page.url
    tab.press("Options")
    phrases.click()
    page.wait_for_url(re.compile("phrases=false"))
