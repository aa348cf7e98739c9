"""The live map: labels, click, lasso, search, and a zoom that survives them all."""

import csv
import io
import re
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from lexiscope.engine.analysis.similarity.neighbours import neighbours
from lexiscope.engine.corpus.corpus import from_texts
from lexiscope.engine.spaces.showcase import load_showcase
from lexiscope.engine.workspace.store import Workspace
from tests.topics import FRUIT, TOOLS, sentences

SHOWCASE = load_showcase()


def read(page, expression):
    """A value from the live map, once it has come to rest."""
    page.wait_for_function("(m = document.querySelector('.lx-map').map) && !m.flight && !m.pending")
    return page.locator(".lx-map").evaluate(f"({{ map }}) => {expression}")


def on_screen(page, x, y):
    box = page.locator(".lx-map").bounding_box()
    return box["x"] + x, box["y"] + y


def lasso(tab, left, top, right, bottom):
    tab.page.get_by_role("button", name="Lasso").click()
    tab.page.mouse.move(*on_screen(tab.page, left, top))
    tab.page.mouse.down()
    for corner in ((right, top), (right, bottom), (left, bottom), (left, top)):
        tab.page.mouse.move(*on_screen(tab.page, *corner))
    tab.page.mouse.up()
    tab.settle()


def words_shown(page):
    labels = read(page, "map.labels.map(({ x, y, w, h, point }) => ({ x, y, w, h, point }))")
    for a, b in combinations(labels, 2):
        assert abs(a["x"] - b["x"]) >= (a["w"] + b["w"]) / 2 or (
            abs(a["y"] - b["y"]) >= (a["h"] + b["h"]) / 2
        )
    return [label for label in labels if label["point"] is not None]


def test_labels_click_lasso_and_colour_keep_the_zoom(tab):
    page = tab.open("map?space=showcase")
    before = {label["point"] for label in words_shown(page)}
    page.mouse.move(*on_screen(page, 400, 250))
    page.mouse.wheel(0, -600)
    page.wait_for_function("document.querySelector('.lx-map').map.camera.pose.zoom > 2")
    labels, pose = words_shown(page), read(page, "map.camera.pose")
    assert len({label["point"] for label in labels} - before) > 10

    label = labels[len(labels) // 2]
    page.mouse.click(*on_screen(page, label["x"], label["y"]))
    nearest = [SHOWCASE.labels[row] for row, _ in neighbours(SHOWCASE, label["point"])]
    expect(page.locator(".lx-map-list span")).to_have_text(nearest)

    lasso(tab, 300, 150, 500, 350)
    inside = (
        "Math.abs(map.pixels[2 * i] - 400) < 100 && Math.abs(map.pixels[2 * i + 1] - 250) < 100"
    )
    circled = read(
        page, f"[...map.visible].filter((i) => {inside}).map((i) => map.scene.labels[i])"
    )
    saved = csv.DictReader(tab.download("CSV").read_text("utf-8-sig").splitlines())
    assert len(circled) > 20 and len({row["word"] for row in saved} ^ set(circled)) <= 4  # edges

    tab.choose("Colour", "By frequency")
    assert read(page, "map.camera.pose") == pose


def test_picks_made_faster_than_they_are_drawn_end_on_the_last(tab):
    """A word, a cluster and a selection each lay the panel out differently."""
    page = tab.open("map?space=showcase")
    page.evaluate(
        """async () => {
          const link = (await import('./scripts/map-link.js')).channel('Map');
          for (let turn = 0; turn < 120; turn++) {
            const picks = [{ rows: [turn, 200, 300] }, { row: 500 + turn }, { cluster: turn % 4 }];
            link.send?.(picks[turn % 3]);
            await new Promise((resolve) => setTimeout(resolve, 10 + (turn * 7) % 60));
          }
        }"""
    )
    assert not tab.errors
    tab.settle()
    assert "pick=cluster.4." in page.url
    expect(page.get_by_role("textbox", name="Cluster name")).to_be_visible()
    expect(page.get_by_role("textbox", name="Find a word")).to_be_empty()


def test_a_pick_that_is_sent_together_with_the_zoom_is_drawn(tab):
    page = tab.open("map?space=showcase&points=First+500")
    page.evaluate(
        """async () => {
          const link = (await import('./scripts/map-link.js')).channel('Map');
          const { keep } = await import('./scripts/address.js');
          keep('camera', document.body, () => {
            queueMicrotask(() => link.send({ cluster: 1 }));
            return 'moved';
          });
        }"""
    )
    expect(page.get_by_role("textbox", name="Cluster name")).to_be_visible()


def test_a_click_on_the_last_spaces_list_picks_nothing_in_the_next(tab):
    page = tab.open("map?space=showcase&points=First+500&projection=PCA&word=war")
    line = page.locator(".lx-map-list button").first.element_handle()
    tab.choose("Space", "Trigram")
    line.evaluate("(button) => button.onclick()")  # as if it had been made a moment sooner
    tab.settle()
    expect(page.get_by_role("textbox", name="Find a word")).to_have_value("war")
    nearest = page.locator(".lx-map-list span").first.inner_text()
    page.locator(".lx-map-list button").first.click()
    expect(page.get_by_role("textbox", name="Find a word")).to_have_value(nearest)


def test_a_selection_gets_a_map_of_its_own(tab):
    page = tab.open("map?space=showcase")
    lasso(tab, 380, 200, 460, 280)
    size = read(page, "map.focus.chosen.length")
    tab.press("Map only these")
    assert read(page, "map.scene.rows.length") == size > 20


@pytest.mark.parametrize("view", ["2-D", "3-D"])
def test_search_flies_to_the_word(tab, view):
    page = tab.open(f"map?space=showcase&projection=PCA&view={view}")
    tab.type("Find a word", "River")
    row = SHOWCASE.index["river"]
    assert read(page, "map.camera.pose.at") == pytest.approx(read(page, f"map.position({row})"))
    assert row in [label["point"] for label in words_shown(page)]


def test_a_lasso_on_the_second_colour_with_blank_metadata_gives_the_circled_points(tab, server):
    texts = sentences(FRUIT, count=20) + sentences(TOOLS, count=20)
    corpus = from_texts(texts, metadata={"kind": ["fruit"] * 20 + ["tool", ""] * 10})
    entry = Workspace(server.home).save(corpus, "Kinds")
    page = tab.open(f"map?space=doc-tfidf&corpus={entry.id}&projection=PCA&colour=By+kind")
    xs, ys = (
        read(page, f"[...map.pixels].slice(40).filter((_, i) => i % 2 == {n})") for n in (0, 1)
    )
    lasso(tab, min(xs) - 9, min(ys) - 9, max(xs) + 9, max(ys) + 9)
    saved = csv.DictReader(tab.download("CSV").read_text("utf-8-sig").splitlines())
    assert sorted(int(row["number"]) for row in saved) == list(range(21, 41))


def test_a_cluster_is_renamed_for_good_and_the_picture_downloads(tab):
    page = tab.open("map?space=showcase")
    page.locator(".lx-map-list button").first.click()
    tab.type("Cluster name", "<b>Mine</b>")
    tab.open("map?space=showcase")
    assert read(page, "map.scene.regions[0].name") == "<b>Mine</b>"
    assert tab.download("Download as PNG").read_bytes().startswith(b"\x89PNG")
    drawing = ElementTree.parse(tab.download("Download as SVG"))
    assert "<b>Mine</b>" in "".join(drawing.getroot().itertext())


def zoom_in(page, x, y):
    page.mouse.move(*on_screen(page, x, y))
    page.mouse.wheel(0, -900)
    page.wait_for_function("document.querySelector('.lx-map').map.camera.pose.zoom > 5")


def wait_for_the_server_to_hear(page):
    page.evaluate("async () => { window.address = await import('./scripts/address.js'); }")
    page.wait_for_function(
        """() => {
          const { camera } = document.querySelector('.lx-map').map;
          const [, , zoom, , , x] = (address.heard('camera') ?? '').split('_');
          return Math.abs(zoom - camera.pose.zoom) + Math.abs(x - camera.pose.at[0]) < 1e-4;
        }"""
    )


@pytest.mark.slow
def test_a_name_that_is_typed_without_enter_is_in_the_download(tab):
    page = tab.open("map?space=showcase&points=First+500")
    page.locator(".lx-map-list button").first.click()
    page.get_by_role("textbox", name="Cluster name").fill("Just typed")
    saved = list(csv.DictReader(tab.download("CSV").read_text("utf-8-sig").splitlines()))
    assert {row["cluster name"] for row in saved} == {"Just typed"}
    listed = [line.split() for line in page.locator(".lx-map-list button").all_inner_texts()[:5]]
    assert [[row["word"], f"{float(row['cosine with centre']):.2f}"] for row in saved[:5]] == listed
    tab.choose("Named groupings", "Just typed")
    tab.type("Cluster name", "Again")
    tab.choose("Colour", "By frequency")
    expect(page.get_by_role("combobox", name="Named groupings")).to_have_value(re.compile("^Again"))


@pytest.mark.slow
def test_the_address_and_a_saved_view_hold_the_zoom_and_the_pick(tab):
    page = tab.open("map?space=showcase")
    tab.type("Find a word", "river")
    steps = page.evaluate("history.length")
    for x in (200, 600):
        zoom_in(page, x, 250)
        wait_for_the_server_to_hear(page)
    assert page.evaluate("history.length") == steps
    pose, address = read(page, "map.camera.pose"), page.url.removeprefix(f"{tab.url}/")
    tab.press("Workspace")
    tab.press("Views and report", "tab")
    tab.type("Name this view", "Zoomed")
    tab.press("Save view")
    view = page.get_by_role("link", name="Zoomed").get_attribute("href").removeprefix("./")
    for link in (address, view):
        tab.open(link)
        assert read(page, "map.camera.pose.zoom") == pytest.approx(pose["zoom"], abs=1e-4)
        assert read(page, "map.camera.pose.at") == pytest.approx(pose["at"], abs=1e-4)
        assert read(page, "map.focus.main") == [SHOWCASE.index["river"]]


@pytest.mark.slow
def test_a_paused_replay_reopens_where_it_stopped(tab):
    page = tab.open("map?space=showcase&replay=true")
    page.get_by_label("Training done").fill("4.5")
    page.wait_for_url(re.compile(r"camera=\w{8}_4.5_"))
    points = read(page, "map.position(7)")
    tab.open(page.url.removeprefix(f"{tab.url}/"))
    expect(page.get_by_label("Training done")).to_have_value("4.5")
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()
    assert read(page, "map.position(7)") == points


@pytest.mark.slow
def test_a_cluster_picked_while_zoomed_comes_into_view_and_into_the_picture(tab):
    page = tab.open("map?space=showcase")
    zoom_in(page, 300, 100)
    page.locator(".lx-map-list button").last.click()
    tab.settle()
    assert read(page, "map.focus.chosen.length && map.focus.chosen.every((i) => map.inView(i))")
    picture = np.asarray(Image.open(tab.download("Download as PNG")).convert("RGB"), float)
    screen = Image.open(io.BytesIO(page.locator(".lx-map canvas").last.screenshot()))
    screen = np.asarray(screen.convert("RGB").resize(picture.shape[1::-1]), float)
    assert np.corrcoef(picture.ravel(), screen.ravel())[0, 1] > 0.8
