"""Maps and clusters, on synthetic blobs, against scikit-learn and SciPy."""

import csv

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.linalg import orthogonal_procrustes
from scipy.stats import ortho_group
from sklearn.decomposition import PCA
from sklearn.metrics import adjusted_rand_score, silhouette_score

from lexiscope.engine.analysis.clusters.grouping import CLUSTER_METHODS, ClusterSettings, cluster
from lexiscope.engine.analysis.clusters.kmeans import silhouette
from lexiscope.engine.analysis.clusters.names import name_clusters
from lexiscope.engine.analysis.projection import graph, umap_layout
from lexiscope.engine.analysis.projection.align import procrustes
from lexiscope.engine.analysis.projection.bands import by_metadata
from lexiscope.engine.analysis.projection.maps import MapSettings, project
from lexiscope.engine.analysis.projection.pca import pca
from lexiscope.engine.analysis.projection.quality import neighbours_kept
from lexiscope.engine.analysis.projection.replay import replay_frames
from lexiscope.engine.analysis.projection.search import exact
from lexiscope.engine.analysis.projection.shipped_map import shipped_map
from lexiscope.engine.commands.main import main
from lexiscope.engine.corpus.corpus import from_texts
from lexiscope.engine.flows.maps import Map, find_positions
from lexiscope.engine.spaces.methods import build_space
from lexiscope.engine.spaces.showcase import load_showcase
from lexiscope.engine.spaces.space import Space, unit_rows
from lexiscope.engine.spaces.vector_files.write import write_vectors
from tests.topics import BIRDS, FRUIT, TOOLS, sentences

METHODS = ["pca", "umap", "tsne"]


def blobs(size=300, count=5, dim=20, spread=0.15):
    random, truth = np.random.default_rng(0), np.arange(size) % count
    vectors = random.normal(size=(count, dim))[truth] + random.normal(0, spread, (size, dim))
    return Space([f"w{row}" for row in range(size)], vectors.astype(np.float32)), truth


@pytest.mark.parametrize("shape", [(50, 8), (8, 50), (1300, 1100)])
@pytest.mark.parametrize("kind", [np.asarray, sparse.csr_array])
def test_pca_equals_scikit_learns(shape, kind):
    scales = 0.6 ** np.minimum(np.arange(shape[1]), 12)
    vectors = (np.random.default_rng(0).normal(1, 1, shape) * scales).astype(np.float32)
    peer, found = PCA(2, svd_solver="full"), pca(kind(vectors))
    np.testing.assert_allclose(abs(found.points), abs(peer.fit_transform(vectors)), atol=2e-3)
    np.testing.assert_allclose(found.explained, peer.explained_variance_ratio_, atol=1e-3)


@given(st.integers(2, 1200), st.booleans())
def test_the_neighbour_graph_is_exact(size, is_sparse):
    random = np.random.default_rng(size)
    unit = unit_rows(random.normal(size=(size, 40)) * (random.random((size, 40)) < 0.3))
    found = graph.neighbour_graph(sparse.csr_array(unit) if is_sparse else unit, 6)
    cosines = unit @ unit.T - 9 * np.eye(size)
    np.testing.assert_allclose(found.cosines, -np.sort(-cosines)[:, : min(6, size - 1)], atol=1e-5)
    listed = np.take_along_axis(cosines, found.neighbours, 1)
    np.testing.assert_allclose(listed, found.cosines, atol=1e-5)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("dims", [2, 3])
def test_a_map_keeps_groups_together_and_is_the_same_twice(method, dims):
    space, truth = blobs()
    first, again = (project(space, 300, MapSettings(method, dims)) for _ in range(2))
    assert first.points.shape == (300, dims) and (first.points == again.points).all()
    assert silhouette_score(first.points, truth) > 0.6


@pytest.mark.parametrize("method", ["umap", "tsne"])
def test_a_layout_keeps_more_neighbours_than_the_pca_that_it_starts_from(method):
    space, _ = blobs(600, 30)
    assert (
        project(space, 600, MapSettings(method)).kept.mean()
        > project(space, 600, MapSettings("pca")).kept.mean() + 0.05
    )


def test_umap_does_not_depend_on_the_threads(monkeypatch):
    space, _ = blobs(4200)
    monkeypatch.setattr(umap_layout, "EPOCHS", 20)
    maps = []
    for threads in (1, 3):
        monkeypatch.setattr(umap_layout, "THREADS", threads)
        monkeypatch.setattr(exact, "THREADS", threads)
        maps.append(project(space, 4200).points)
    assert (maps[0] == maps[1]).all()


def test_neighbours_kept_by_hand():
    points = np.array([[0.0, 0], [1, 0], [5, 0], [7, 0]])
    assert neighbours_kept(np.array([[1], [2], [3], [0]]), points).tolist() == [1, 0, 1, 0]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("size", [1, 2, 3, 8, 12])
def test_a_few_words_give_a_sound_map_with_what_was_adjusted(method, size):
    chart = project(blobs(size, size)[0], size, MapSettings(method, 3))
    assert np.isfinite(chart.points).all() and len(np.unique(chart.points, axis=0)) == size
    assert chart.notes or (method == "pca" and size > 3)


@pytest.mark.parametrize("method", METHODS)
def test_identical_documents_share_a_place_and_an_empty_one_is_unplaced(method):
    space = build_space(
        from_texts(["same text"] * 100 + ["?", *sentences(FRUIT, count=20)]), "doc-tfidf"
    )
    result = Map(find_positions(space, len(space), MapSettings(method)))
    chart = result.layout
    assert len(np.unique(chart.points[:100], axis=0)) == 1 and chart.unplaced.tolist() == [100]
    assert result.table["x"].isna().tolist().index(True) == 100


@pytest.mark.parametrize("method", CLUSTER_METHODS)
@pytest.mark.parametrize("kind", [np.asarray, sparse.csr_array])
def test_each_grouping_finds_the_blobs_and_their_number(method, kind):
    space, truth = blobs()
    found = cluster(Space(space.labels, kind(space.vectors)), 300, ClusterSettings(method))
    assert found.count == 5 and adjusted_rand_score(truth, found.ids) == 1


def test_the_silhouette_and_the_tree_equal_the_libraries():
    space, truth = blobs(spread=1.5)
    expected = silhouette_score(space.unit, truth, metric="cosine")
    assert silhouette(space.unit, truth) == pytest.approx(expected, abs=1e-5)
    cut = fcluster(linkage(space.unit, "ward"), 7, "maxclust")
    assert (
        adjusted_rand_score(cut, cluster(space, 300, ClusterSettings("hierarchical", 7)).ids) == 1
    )


@pytest.mark.parametrize("method", ["kmeans", "hierarchical"])
def test_more_clusters_than_points_are_reported(method):
    found = cluster(blobs(3, 3)[0], 3, ClusterSettings(method, 10))
    assert found.count == 3 and "only 3 of the 10" in found.notes[0]


def test_documents_are_named_by_distinctive_terms_and_coloured_by_metadata():
    texts = [f"the {text}" for text in sentences(FRUIT, TOOLS, BIRDS, count=20)]
    corpus = from_texts(texts, metadata={"kind": ["fruit", "", "bird"] * 20})
    space = build_space(corpus, "doc-tfidf")
    for name in name_clusters(space, cluster(space, 60, ClusterSettings(k=3)), corpus):
        assert any(set(name.split(", ")) <= set(topic) for topic in (FRUIT, TOOLS, BIRDS))
    bands = by_metadata(space, np.arange(3), corpus, "kind")
    assert [[*bands.names, bands.rest][at] for at in bands.ids] == ["fruit", "(blank)", "bird"]


def test_a_replay_shows_no_movement_for_a_mere_rotation():
    space, turn = blobs()[0], ortho_group.rvs(20, random_state=0)
    turned = space.vectors @ turn
    expected = orthogonal_procrustes(space.vectors, turned)[0]
    np.testing.assert_allclose(procrustes(space.vectors, turned), expected, atol=1e-4)
    film = Space(
        space.labels, space.vectors, arrays={"snapshots": np.stack([turned, space.vectors])}
    )
    np.testing.assert_allclose(*replay_frames(film), atol=1e-4)


def test_the_shipped_map_is_that_of_the_shipped_vectors():
    chart, clusters = shipped_map(load_showcase(), 10_000)
    assert len(chart.points) == 10_000 and clusters.count >= 10
    assert shipped_map(blobs(10_000)[0], 10_000) is None


@pytest.mark.parametrize("method", METHODS)
def test_the_command(tmp_path, method):
    write_vectors(blobs()[0], tmp_path / "v.bin")
    flags = ["--method", method, "--top", "50", "--out", str(tmp_path / "map.csv")]
    assert main(["map", str(tmp_path / "v.bin"), *flags]) == 0
    header, *rows = csv.reader((tmp_path / "map.csv").read_text().splitlines())
    assert header == ["word", "x", "y"] and [row[0] for row in rows] == blobs(50)[0].labels


def test_names_of_words_pass_over_stop_words():
    vectors = np.array([[1, 0], [1, 0.01], [1, 0.3], [1, -0.3], [1, 0.4]], np.float32)
    space = Space(["the", "of", "pear", "plum", "fig"], vectors)
    (name,) = name_clusters(space, cluster(space, 5, ClusterSettings(k=1)))
    assert set(name.split(", ")) == {"pear", "plum", "fig"}
