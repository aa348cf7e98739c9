"""A map too large to send whole: the browser draws its points, and fetches their labels."""

import numpy as np
import pytest
from PIL import Image

from lexiscope.engine.figures.scene import LARGE
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.workspace.store import Workspace
from tests.browser.test_map import lasso, on_screen, read

SIZE = LARGE + 2_000


@pytest.mark.slow
def test_a_large_map_is_drawn_labelled_picked_and_saved(tab, server):
    vectors = np.random.default_rng(0).normal(size=(SIZE, 4)).astype(np.float32)  # synthetic
    space = Space([f"w{row}" for row in range(SIZE)], vectors)
    entry = Workspace(server.home).save(space, "Large")
    last = SIZE - 1
    page = tab.open(f"map?space={entry.id}&points=all&projection=pca")
    assert "found approximately" in page.locator("body").inner_text()
    assert read(page, "map.visible.length") == SIZE
    assert read(page, f"map.scene.labels[{last}]") is None
    picture = np.array(Image.open(tab.download("Download as PNG")).convert("RGB"))
    assert np.mean(np.ptp(picture, axis=2) > 60) > 0.1

    tab.type("Find a word", f"w{last}")
    page.wait_for_function(
        f"document.querySelector('.lx-map').map.labels[0]?.lines[0] === 'w{last}'"
    )
    page.mouse.move(*on_screen(page, *read(page, f"[...map.pixels.slice({2 * last})]")))
    assert page.locator(".lx-map-tip").inner_text() == f"w{last}"

    lasso(tab, 300, 150, 500, 300)
    chosen = read(page, "map.focus.chosen.length")
    assert len(tab.download("CSV").read_text().splitlines()) == chosen + 1 > 10
    assert f'"w{last - 1}"' in tab.download("Download as HTML").read_text("utf-8")

    address = f"{tab.url}/maps/{read(page, 'map.scene.id')}"
    assert page.request.post(address, data=f"[{last}]").json() == [f"w{last}"]
    for wrong in (f"[{SIZE}]", "[-1]", "words"):
        assert page.request.post(address, data=wrong).status == 400
