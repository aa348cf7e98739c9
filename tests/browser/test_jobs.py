"""Jobs and downloads as a user meets them."""

import csv
import os
import signal

import pytest
from playwright.sync_api import expect

from lexiscope.engine.corpus.corpus import from_texts
from lexiscope.engine.workspace.store import Workspace
from tests.browser.driver import Server, Tab


def test_a_large_table_is_made_by_a_job_and_a_small_one_says_why_it_failed(tab, server):
    workspace = Workspace(server.home)
    words = [f"w{number}x" for number in range(300_000)]
    large = workspace.save(from_texts([" ".join(words)]), "Large")
    page = tab.open(f"corpus?corpus={large.id}")
    rows = list(csv.DictReader(tab.download("CSV").read_text().splitlines()))
    assert len(rows) == len(words)
    expect(page.get_by_text("Ready:")).to_be_visible()

    small = workspace.save(from_texts(["one two"], metadata={"note": ["a" * 40_000]}), "Small")
    tab.open(f"corpus?corpus={small.id}&tab=Documents")
    tab.press("Excel")
    expect(page.get_by_text("a cell of 40,000 characters and Excel holds 32,767")).to_be_visible()
    assert "a" * 40_000 in tab.download("CSV").read_text()


def test_a_download_pressed_straight_after_typing_has_what_was_typed(tab):
    page = tab.open("analogies?space=showcase&a=man&b=king&c=woman")
    for word in ("uncle", "father", "brother"):
        page.get_by_role("textbox", name="is to this", exact=True).fill(word)
        at_once = tab.download("CSV").read_text()
        tab.settle()
        assert word in at_once and at_once == tab.download("CSV").read_text()


def test_the_widest_context_window_is_a_job_that_is_listed_and_cancelled_from_any_page(tab):
    tab.page.goto(f"{tab.url}/compare?corpus=wikipedia&window-context=100&spaces=context")
    expect(tab.page.get_by_role("button", name="Cancel").first).to_be_visible()
    tab.go("Lessons")
    tab.page.get_by_role("button", name="Jobs").click()
    menu = tab.page.get_by_test_id("stPopoverBody")
    expect(menu.get_by_text("Context space")).to_be_visible()
    menu.get_by_role("button", name="Cancel").click()
    expect(menu.get_by_text("Everything has finished.")).to_be_visible()


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
def test_ctrl_c_during_a_training_is_reported_after_a_restart_until_dismissed(browser, tmp_path):
    with Server(tmp_path / "home") as server:
        tab = Tab(browser, server.url)
        page = tab.open("train?corpus=wikipedia")
        page.get_by_role("button", name="Train").click()
        expect(page.get_by_role("button", name="Cancel")).to_be_visible()
        for process in [*server.process.children(recursive=True), server.process]:
            process.send_signal(signal.SIGINT)
        page.goto("about:blank")
        server.process.wait(60)
        server.restart()
        tab.open("compare?corpus=sotu&spaces=context")  # which begins with a progress bar
        stopped = page.get_by_text("the app was stopped before this finished")
        expect(stopped).to_be_visible()
        tab.press("Dismiss")
        expect(stopped).to_have_count(0)
        tab.context.close()
