"""The `map` command and the Map page, up to a million points. See `benchmarks.maps`.

The points are real: passages of twenty words, placed by SIF in 100 dimensions.
"""

import sys
import tempfile
from functools import partial
from pathlib import Path
from statistics import median

import psutil

import lexiscope as lx
from benchmarks import neighbour_search
from benchmarks.browsing import seconds_until
from benchmarks.measure import Peak, print_table, run_command, timed
from lexiscope.engine.api.handles import corpus_in, space_in
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.spaces.vector_files.write import write_vectors
from lexiscope.engine.workspace.store import Workspace
from tests.browser.driver import Server, Tab, chromium

MILLION = 1_000_000
WORDS = 20
SIZES = (10_000, 20_000, 100_000, 200_000, MILLION)
PAN = """async ({ map }) => {
  const times = [];
  for (let frame = 0; frame <= 90; frame++) {
    map.camera.drag(frame % 30 < 15 ? 4 : -4, 0);
    map.moved();
    times.push(await new Promise(requestAnimationFrame));
  }
  return 90000 / (times.at(-1) - times[0]);
}"""
POINT_LABELS = "({ map }) => map.labels.filter((label) => 'point' in label)"
AT_REST = (
    "(m = document.querySelector('.lx-map').map).scene && !m.flight && !m.pending && !m.fetching"
)


def passages(path):
    words = path.read_text("utf-8").split()[: MILLION * WORDS]
    return lx.from_texts([" ".join(words[at : at + WORDS]) for at in range(0, len(words), WORDS)])


def commands(vectors, folder):
    def run(size):
        space = Space([f"p{row}" for row in range(size)], vectors[:size])
        write_vectors(space, folder / "vectors.bin")
        arguments = "map", folder / "vectors.bin", "--out", folder / "map.csv"
        return run_command(sys.executable, "-m", "engine", *arguments)

    run(60_000)  # compiles
    seconds = {}
    for size in SIZES:
        seconds[size], megabytes = run(size)
        tenth = seconds.get(size // 10)
        yield f"{size:,}", seconds[size], megabytes, seconds[size] / tenth if tenth else ""


def gestures(tab):
    """Of the map that is open in a tab."""
    page = tab.page
    canvas = page.locator(".lx-map")
    box = canvas.bounding_box()
    yield "Panning the whole map (frames a second)", float(canvas.evaluate(PAN))
    times = []
    for number in range(9):
        page.wait_for_function(AT_REST)
        label = canvas.evaluate(POINT_LABELS)[-1 - number]
        click = partial(page.mouse.click, box["x"] + label["x"], box["y"] + label["y"])
        times.append(seconds_until(page, click, ".lx-map-list"))
        tab.settle()
    yield "Click to neighbours (s)", median(times)
    yield "The slowest of nine (s)", max(times)

    left, top = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.get_by_role("button", name="Lasso").click()
    page.mouse.move(left, top)
    page.mouse.down()
    for across, down in ((100, 0), (100, 100), (0, 100)):
        page.mouse.move(left + across, top + down, steps=5)
    seconds = seconds_until(page, page.mouse.up, ".lx-map-list")
    yield f"Lasso of {canvas.evaluate('({ map }) => map.focus.chosen.length'):,} (s)", seconds
    page.mouse.move(left, top)
    page.mouse.wheel(0, -1000)
    page.wait_for_function(AT_REST)
    yield "Panning, zoomed in (frames a second)", float(canvas.evaluate(PAN))


def browse(home, address):
    with Server(home) as server, chromium() as browser:
        tab = Tab(browser, server.url)
        tab.context.set_default_timeout(900_000)
        with Peak(psutil.Process(server.process.pid)) as peak:
            yield "UMAP and clusters, at first (s)", timed(tab.open, address)[1]
            yield from gestures(tab)
        yield "Peak MB of the server and its workers", peak.megabytes
        server.restart()
        yield "After a restart (s)", timed(tab.open, address)[1]


def main(path):
    corpus = passages(path)
    space = lx.embed(corpus, "sif")
    with tempfile.TemporaryDirectory() as folder:
        header = ["Points", "`map` (s)", "Peak MB", "Times the time of a tenth"]
        print_table(header, commands(space.vectors, Path(folder)))
        unit = neighbour_search.different_rows(space.vectors[:100_000])
        neighbour_search.compare(unit, ["Lexiscope", "faiss, IVF", "faiss, HNSW"])
        neighbour_search.compare(neighbour_search.different_rows(space.vectors), ["Lexiscope"])

        workspace = Workspace(Path(folder, "home"))
        workspace.save(corpus_in(corpus), "Passages")
        entry = workspace.save(space_in(space), "Passages by SIF")
        print_table(["In the browser", ""], browse(Path(folder, "home"), f"map?space={entry.id}"))
