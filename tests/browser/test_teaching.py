"""A lecture with a clicker, and a student alone."""

from playwright.sync_api import expect

from lexiscope.engine.lessons.course import Course
from lexiscope.engine.lessons.lesson import all_lessons
from tests.browser.lessons import OVERFLOW, advance


def test_a_clicker_presents_every_screen_offline_without_scrolling(tab):
    asked, too_tall = [], []
    tab.page.on("request", lambda request: asked.append(request.url))
    page = tab.open("lessons?present=1")
    expect(page.get_by_test_id("stTopNavLink").first).to_be_hidden()
    for place in Course(all_lessons()[0]).places[1:]:
        advance(page, place)
        problems = page.locator(".lx-problem").all_inner_texts()
        assert [text for text in problems if "is not on this computer" not in text] == [], place
        too_tall += [place] * (page.evaluate(OVERFLOW) > 0)
    assert too_tall == [] and not tab.errors
    assert [url for url in asked if "//localhost:" not in url and "data:" not in url] == []


def test_a_prediction_is_checked_and_the_address_restores_the_view(tab):
    page = tab.open("lessons?lesson=05-relatedness&step=1")
    tab.type("Word", "broncos")
    tab.press("0.5", "radio")
    expect(page.get_by_text("You said 0.5. Answer: 1")).to_be_visible()
    tab.open(page.url.removeprefix(f"{tab.url}/"))
    expect(page.get_by_role("textbox", name="Word", exact=True)).to_have_value("broncos")
    expect(page.get_by_text("Answer: 1")).to_be_visible()


def test_the_player_steps_forward_and_back(tab):
    page = tab.open("inside?present=1")
    player = page.locator(".lx-player")
    start = player.get_attribute("data-at")
    page.keyboard.press("ArrowRight")
    expect(player).not_to_have_attribute("data-at", start)
    page.keyboard.press("ArrowLeft")
    expect(player).to_have_attribute("data-at", start)
