"""A lecture with a projector, a desk and a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import Server, Tab

SENTENCE = "the <b>cat</b> sat on the mat by the dog"


@pytest.mark.slow
def test_a_phone_follows_votes_and_sends_a_sentence(browser, tmp_path):
    with Server(tmp_path / "home", "--share", "--address", "127.0.0.1") as server:
        projector = Tab(browser, server.url)
        screen = projector.open(f"lessons?present=1&owner={server.key}")
        phone = Tab(browser, server.url, 390, 780).page
        phone.goto(f"{server.url}/hall")
        phone.get_by_role("button", name="villa").click()
        phone.get_by_role("button", name="loft").click()
        expect(phone.locator("#mine")).to_contain_text("Your vote: loft")
        expect(screen.locator(".lx-turnout")).to_have_text("1 has voted")
        expect(phone.locator("#plots").get_by_text("Distance to flat")).to_be_visible()
        phone.screenshot(path=tmp_path / "phone-vote.png")
        screen.screenshot(path=tmp_path / "turnout.png")
        projector.press("Reveal")
        expect(screen.locator(".lx-tally .lx-right")).to_have_text("✓ loft1")
        expect(phone.locator("#mine")).to_contain_text("Right!")
        screen.screenshot(path=tmp_path / "tally.png")
        projector.press("Next")
        expect(phone.locator("#heading")).to_contain_text("step 2")

        projector.press("Hall, QR")
        expect(screen.locator(".lx-join")).to_contain_text(f":{server.port}/hall")
        screen.screenshot(path=tmp_path / "code.png")
        projector.press("Ask the hall", "tab")
        screen.get_by_role("button", name="Ask", exact=True).click()
        phone.get_by_label("Send a sentence.").fill(SENTENCE)
        phone.get_by_role("button", name="Send").click()
        expect(screen.get_by_role("dialog")).to_contain_text("1 waiting")
        assert "on the mat" not in screen.content()
        phone.screenshot(path=tmp_path / "phone-reply.png")
        with projector.context.expect_page() as opened:
            screen.get_by_role("link", name="Review at the desk").click()
        opened.value.get_by_text("Waiting:").click()
        opened.value.get_by_role("button", name="Accept").click()
        expect(screen.locator(".lx-accepted")).to_have_text(SENTENCE)
        opened.value.close()
        projector.press("Make a corpus")
        expect(screen.get_by_role("dialog")).to_contain_text("Saved as")
        expect(phone.locator("#call")).to_be_hidden()
        screen.screenshot(path=tmp_path / "corpus.png")
        train = screen.get_by_role("dialog").get_by_role("link", name="Train").get_attribute("href")
        assert "corpus=" in train and "space=" not in train

        projector.press("Homework", "tab")
        projector.press("Set as homework")
        assert projector.download("CSV").read_text().startswith("name,answered")
        screen.screenshot(path=tmp_path / "homework.png")
        projector.press("Ask the hall", "tab")
        projector.press("Make a corpus")
        screen.get_by_role("dialog").get_by_role("link", name="Map").click()
        screen.wait_for_url("**/map?*space=ppmi*")
        projector.settle().screenshot(path=tmp_path / "map.png")
        button = screen.locator(".st-key-hall-button-presenting").bounding_box()
        content = screen.get_by_test_id("stVerticalBlock").first.bounding_box()
        assert content["x"] + content["width"] <= button["x"]

        phone.get_by_role("link", name="Open the full step").click()
        expect(phone.get_by_label("Your name")).to_be_visible()
        phone.screenshot(path=tmp_path / "phone-full.png")
        phone.get_by_role("link", name="Follow the lecture").click()
        expect(phone.locator("#heading")).to_contain_text("step 2")
