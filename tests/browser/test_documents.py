"""An analyst's path: a sheet in, corrections, and the sheet back."""

import csv

import pytest
from playwright.sync_api import expect

from tests.topics import BIRDS, FRUIT, TOOLS, sentences


def write(path, rows):
    with path.open("w", newline="") as file:
        csv.writer(file, delimiter=";").writerows(rows)
    return path


def downloaded(tab, separator=";"):
    """A file comes back with the separator that `write` gave it."""
    lines = tab.download("CSV").read_text("utf-8-sig").splitlines()
    return list(csv.reader(lines, delimiter=separator))


def click_first_correction(tab):
    grid = tab.page.get_by_test_id("data-grid-canvas").bounding_box()
    tab.page.mouse.click(grid["x"] + 800, grid["y"] + 55)
    tab.page.wait_for_timeout(500)


def correct_first_row(tab, category):
    choice = tab.page.get_by_role("option", name=category)
    for _ in range(20):  # one click selects the cell, and a later one opens it
        if choice.is_visible():
            break
        click_first_correction(tab)
    choice.click()
    expect(tab.page.get_by_text("1 saved")).to_be_visible()
    tab.settle()


def test_examples_corrections_and_the_sheet_back(tab, tmp_path):
    examples = zip(
        sentences(FRUIT, TOOLS, BIRDS, count=6), ["fruit", "tool", "bird"] * 6, strict=True
    )
    rows = [["007", *example] for example in examples]
    rows += [["1.10", "zzqx", ""], ["NA", "", ""], ["9", "zzqx 5", ""], ["10", "ripe mango", ""]]
    page = tab.open("documents?tab=Add+your+sheet")
    tab.upload(write(tmp_path / "Lines.csv", [["id", "description", "category"], *rows]))
    tab.press("Save corpus")
    expect(page.get_by_text("1 row categorised; 100% right")).to_be_visible()
    header, *back = downloaded(tab)
    assert header[3:] == ["predicted", "confidence"] and [row[:3] for row in back] == rows
    assert [row[3] for row in back[-4:]] == ["", "", "", "fruit"]

    correct_first_row(tab, "tool")
    page.keyboard.press("Delete")
    expect(page.get_by_text(", then refit")).to_be_visible()
    assert [row[3] for row in downloaded(tab)[-4:]] == ["", "", "", "fruit"]

    correct_first_row(tab, "tool")
    tab.press("Corrections")
    tab.press("Withdraw")
    expect(page.get_by_text(", then refit")).to_be_visible()
    page.keyboard.press("Escape")

    correct_first_row(tab, "bird")
    page.reload()
    expect(page.get_by_text("1 saved")).to_be_visible()
    correct_first_row(tab, "tool")
    correct_first_row(tab, "bird")
    assert [row[3] for row in downloaded(tab)[-4:]] == ["bird", "", "", "fruit"]
    tab.press("Refit")
    assert [row[3] for row in downloaded(tab)[-4:]] == ["bird", "", "bird", "fruit"]
    page.reload()
    expect(page.get_by_text("1 saved")).to_be_visible()
    for view in ("Summary", "Methods", "Mistakes", "Boundary", "Rules"):
        tab.choose("Show", view)
        assert page.locator(".lx-problem").count() == 0


def test_a_dictionary_of_ones_own_sorts_the_rows(tab, tmp_path):
    entries = [
        ["1.1", "Trips", "hotel, flight and taxi"],
        ["1.2", "Works", "concrete, steel, pipes"],
    ]
    page = tab.open("documents?corpus=costs&tab=From+definitions")
    tab.choose("Dictionary", "Add a dictionary")
    tab.upload(write(tmp_path / "Mine.csv", [["WBS", "Name", "Definition"], *entries]))
    tab.press("Save corpus")
    expect(page.get_by_text("matched to 2 definitions")).to_be_visible()
    predicted = {row[0]: row[4] for row in downloaded(tab, ",")}
    assert predicted["Taxi from airport to hotel"] == "1.1 Trips"
    assert predicted["Copper pipe and fittings"] == "1.2 Works"


@pytest.mark.slow
def test_the_address_of_groups_opens_themes_with_a_link_to_map(tab):
    page = tab.open("documents?corpus=costs&tab=Groups&group-by=SIF")
    assert "tab=Themes" in page.url
    tab.press("Method")
    link = page.get_by_role("link", name="These texts on Map")
    assert "space=doc-sif" in link.get_attribute("href")
