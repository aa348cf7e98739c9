"""Maps and clusters, beside their peers.

    python -m benchmarks.maps                 the showcase; umap-learn first compiles for minutes
    python -m benchmarks.maps --scale TEXT    the command and the page, up to a million points
    python -m benchmarks.maps --recall TEXT   the search for neighbours, on several kinds of vectors

TEXT has 20 million words or more. The peers of the search need `pip install faiss-cpu usearch`.
"""

import argparse
import subprocess
import sys
import tempfile
import warnings
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np
from scipy.cluster.hierarchy import linkage
from sklearn.cluster import HDBSCAN, KMeans
from sklearn.decomposition import PCA
from sklearn.manifold import TSNE

from benchmarks import maps_at_scale, neighbour_search
from benchmarks.browsing import seconds_until
from benchmarks.measure import print_table, timed
from lexiscope.engine.analysis.clusters.density import hdbscan
from lexiscope.engine.analysis.clusters.kmeans import kmeans, silhouette
from lexiscope.engine.analysis.clusters.tree import ward
from lexiscope.engine.analysis.projection.graph import neighbour_graph
from lexiscope.engine.analysis.projection.maps import MapSettings, project
from lexiscope.engine.analysis.projection.pca import pca
from lexiscope.engine.analysis.projection.quality import neighbours_kept
from lexiscope.engine.spaces.showcase import load_showcase
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.workspace.store import Workspace
from tests.browser.driver import Server, Tab, chromium


def layouts(space):
    from umap import UMAP

    peers = {
        "umap": ("umap-learn", lambda: UMAP(metric="cosine", random_state=0)),
        "tsne": ("scikit-learn", lambda: TSNE(random_state=0)),
    }
    warnings.simplefilter("ignore")
    peers["umap"][1]().fit(space.unit[:5000])
    for method, size in (("umap", 10_000), ("umap", 50_000), ("tsne", 10_000)):
        project(space, 100, MapSettings(method))
        name, peer = peers[method]
        chart, ours = timed(project, space, size, MapSettings(method))
        points, theirs = timed(peer().fit_transform, space.unit[:size])
        truth = neighbour_graph(space.unit[:size], 14).neighbours
        kept = (f"{neighbours_kept(truth, each).mean():.1%}" for each in (chart.points, points))
        yield f"{method}, {size:,}", ours, name, theirs, theirs / ours, " against ".join(kept)
    unit = space.unit[:50_000]
    ours, theirs = timed(pca, unit)[1], timed(PCA(2).fit_transform, unit)[1]
    yield "pca, 50,000", ours, "scikit-learn", theirs, theirs / ours, ""
    (ids, ours), (peer, theirs) = timed(kmeans, unit, 20), timed(KMeans(20).fit_predict, unit)
    scores = f"silhouette {silhouette(unit, ids):.3f} against {silhouette(unit, peer):.3f}"
    yield "k-means, 50,000", ours, "scikit-learn", theirs, theirs / ours, scores


def starts():
    """A command pays for importing too, and every map starts from PCA."""
    script = "import numpy, lexiscope; x = numpy.random.rand(50_000, 100).astype('f4'); "
    ours = script + "from lexiscope.engine.analysis.projection.pca import pca; pca(x)"
    theirs = script + "from sklearn.decomposition import PCA; PCA(2).fit_transform(x)"
    _, ours = timed(subprocess.check_call, [sys.executable, "-c", ours])
    _, theirs = timed(subprocess.check_call, [sys.executable, "-c", theirs])
    yield "pca in a new process, 50,000", ours, "scikit-learn", theirs, theirs / ours, ""


def clusterings(space):
    """Both are the libraries' own algorithms; only the distances are ours."""
    unit = space.unit[:10_000]
    hdbscan(unit[:100], 5)
    _, ours = timed(hdbscan, unit, 12)
    _, theirs = timed(HDBSCAN(12, 3, copy=True).fit_predict, unit)
    yield "HDBSCAN, 10,000", ours, "scikit-learn", theirs, theirs / ours, ""
    _, ours = timed(ward, unit[:3000])
    _, theirs = timed(linkage, unit[:3000], "ward")
    yield "Ward, 3,000", ours, "SciPy", theirs, theirs / ours, ""


def clicks(space):
    """Synthetic past the showcase's own words: those again, with noise."""
    noise = np.random.default_rng(0).normal(0, 0.05, (100_000, space.dim)).astype(np.float32)
    rows = np.arange(100_000) % len(space)
    labels = [f"{space.labels[row]}{'2' * (at > row)}" for at, row in enumerate(rows.tolist())]
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder, "home")) as server:
        entry = Workspace(server.home).save(Space(labels, space.unit[rows] + noise), "Large")
        with chromium() as browser:
            tab = Tab(browser, server.url)
            for points in ("First 10,000", "All 100,000"):
                page, first = timed(tab.open, f"map?space={entry.id}&points={points}")
                box = page.locator(".lx-map").bounding_box()
                words = "({ map }) => map.labels.filter((label) => 'point' in label)"
                times = []
                for number in range(9):
                    label = page.locator(".lx-map").evaluate(words)[-1 - number]
                    place = box["x"] + label["x"], box["y"] + label["y"]
                    times.append(
                        seconds_until(page, partial(page.mouse.click, *place), ".lx-map-list")
                    )
                    tab.settle()
                yield points, first, median(times), max(times)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--scale", type=Path, metavar="TEXT")
    parser.add_argument("--recall", type=Path, metavar="TEXT")
    args = parser.parse_args()
    if args.scale:
        maps_at_scale.main(args.scale)
    elif args.recall:
        neighbour_search.main(args.recall)
    else:
        showcase()


def showcase():
    space = load_showcase()
    header = ["Work", "Lexiscope (s)", "Peer", "Peer (s)", "Times faster", "14 neighbours kept"]
    print_table(header, [*layouts(space), *starts(), *clusterings(space)])
    header = ["In the browser", "UMAP and clusters (s)", "Click to neighbours (s)", "Slowest (s)"]
    print_table(header, clicks(space))


if __name__ == "__main__":
    main()
