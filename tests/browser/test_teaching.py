"""A lecture with a clicker, and a student alone."""

import pytest
from playwright.sync_api import expect

from lexiscope.engine.lessons.course import Course
from lexiscope.engine.lessons.lesson import all_lessons
from tests.browser.driver import Tab
from tests.browser.lessons import ILLEGIBLE, OVERFLOW, advance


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


@pytest.mark.slow
@pytest.mark.parametrize(
    ("width", "height", "present", "smallest"), [(1280, 720, 1, 14), (390, 844, 0, 11)]
)
def test_every_screen_is_legible(browser, server, width, height, present, smallest):
    first, *rest = Course(all_lessons()[0]).places
    tab = Tab(browser, server.url, width, height, reduced_motion="reduce")
    page = tab.open(f"lessons?lesson={first.lesson}&present={present}")
    faults = {first: page.evaluate(ILLEGIBLE, smallest)}
    for place in rest:
        advance(page, place)
        page.wait_for_function("!document.querySelector('.lx-player:not([data-still=true])')")
        faults[place] = page.evaluate(ILLEGIBLE, smallest)
        if faults[place]:  # a figure whose column has changed is resized a moment later
            page.wait_for_timeout(1500)
            faults[place] = page.evaluate(ILLEGIBLE, smallest)
        if present and page.evaluate(OVERFLOW) > 0:
            faults[place].append("taller than the screen")
    tab.context.close()
    assert not any(faults.values()), "\n".join(
        f"{place}: {found[:5]}" for place, found in faults.items() if found
    )


def test_keys_step_on_after_an_edit_and_play_a_whole_run(tab):
    page = tab.open("lessons?lesson=03-rules&step=1&present=1")
    page.get_by_role("textbox", name="Reviews").fill("slow soup")
    page.keyboard.press("Enter")
    expect(page.get_by_text("The rule says of the last review: bad")).to_be_visible()
    page.keyboard.press("ArrowRight")
    expect(page.get_by_text("Reveal replaced your input")).to_be_visible()

    page = tab.open("lessons?lesson=07-word2vec&step=5&present=1")
    page.locator(".lx-player text").first.wait_for()
    page.keyboard.press("PageDown")
    expect(page.locator(".lx-player.running")).to_be_visible()
    page.keyboard.press("p")
    expect(page.get_by_role("button", name="Play")).to_be_visible()


def test_a_new_text_opens_at_its_first_example(tab):
    page = tab.open("inside?at=5400")
    expect(page.locator(".lx-player")).to_have_attribute("data-at", "5400")
    tab.press("Text")
    tab.type("One sentence to a line", "cats chase mice")
    expect(page.locator(".lx-player")).to_contain_text("mice")
    expect(page.locator(".lx-player")).to_contain_text("example 1 of")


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


def test_enter_reveals_a_typed_prediction_and_a_link_stays_in_present(tab):
    page = tab.open("lessons?lesson=09-analogies&step=4&present=1")
    page.get_by_role("textbox", name="Your prediction").fill("wisest")
    page.keyboard.press("Enter")
    expect(page.get_by_text("You said wisest. Answer: smartest")).to_be_visible()
    tab.open("train?present=1&space=showcase")
    page.get_by_role("link", name="Analogies").last.click()
    page.wait_for_url("**/analogies?*present=1*")
