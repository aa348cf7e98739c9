"""One map and one set of clusters through Python and the command, and the shipped vocabulary."""

import codecs

import numpy as np
import pandas as pd
import pytest
from scipy.cluster.hierarchy import is_valid_linkage

import lexiscope as lx
from lexiscope.engine.analysis.clusters import tree
from lexiscope.engine.analysis.clusters.grouping import ClusterSettings, cluster
from lexiscope.engine.analysis.projection.graph import neighbour_graph
from lexiscope.engine.analysis.projection.maps import MapSettings, project
from lexiscope.engine.analysis.projection.umap_layout import umap_layout
from lexiscope.engine.commands.main import main
from lexiscope.engine.corpus.corpus import from_texts
from lexiscope.engine.costs import cost_of, is_quick
from lexiscope.engine.flows.clusters import find_clusters
from lexiscope.engine.flows.maps import Map, colour_bands, find_positions
from lexiscope.engine.spaces.showcase import load_showcase
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.spaces.vector_files.write import write_vectors
from scripts.build_showcase_vocabulary import FOUND_BY_READING
from tests.analysis.test_maps import blobs


@pytest.fixture(scope="module")
def showcase():
    return load_showcase()


def test_python_and_the_command_give_one_table(tmp_path):
    space, _ = blobs(80)
    write_vectors(space, tmp_path / "v.bin")
    flags = ["--clusters", "hierarchical", "--k", "4", "--seed", "3", "--out", tmp_path / "m.csv"]
    assert main(["map", str(tmp_path / "v.bin"), *map(str, flags)]) == 0
    handle = lx.Space(space)
    result = handle.map("UMAP", seed=3, clusters=handle.clusters("hierarchical", 4))
    written = pd.read_csv(tmp_path / "m.csv")
    pd.testing.assert_frame_equal(written, result.table, check_dtype=False, atol=1e-5)
    assert result.settings == MapSettings(seed=3)
    assert sum(len(trace.hovertext or ()) for trace in result.figure.data) == 80


def test_the_shipped_map_is_the_one_that_python_and_the_command_give(showcase, tmp_path):
    first = Space(showcase.labels[:10_000], showcase.vectors[:10_000])
    write_vectors(first, tmp_path / "v.bin")
    flags = ["--clusters", "kmeans", "--out", str(tmp_path / "m.csv")]
    assert main(["map", str(tmp_path / "v.bin"), *flags]) == 0
    written = pd.read_csv(tmp_path / "m.csv", keep_default_na=False)
    table = lx.Space(showcase).map(clusters="k-means").table
    pd.testing.assert_frame_equal(written, table, check_dtype=False, atol=1e-5)


@pytest.mark.slow
def test_the_shipped_map_is_as_good_as_a_new_one_and_not_flattened(showcase):
    shipped = find_positions(showcase, 10_000, MapSettings()).layout
    assert shipped.kept.mean() == pytest.approx(project(showcase, 10_000).kept.mean(), abs=0.01)
    width, height = shipped.points.std(axis=0)
    assert width < 1.4 * height


def test_umap_spreads_a_round_cloud_evenly():
    space, _ = blobs(600, 60, spread=0.5)
    start = np.random.default_rng(0).normal(size=(600, 2)).astype(np.float32)
    across, up = umap_layout(neighbour_graph(space.unit, 15), start, seed=0).std(axis=0)
    assert 0.8 < across / up < 1.25


@pytest.mark.parametrize("exact_up_to", [3_000, 100])
def test_the_tree_of_clusters_is_a_linkage_of_its_own(monkeypatch, exact_up_to):
    monkeypatch.setattr(tree, "EXACT_UP_TO", exact_up_to)
    monkeypatch.setattr(tree, "SMALL_GROUPS", 40)
    linkage = cluster(blobs()[0], 300, ClusterSettings("hierarchical", 5)).linkage
    assert is_valid_linkage(linkage) and linkage[-1, 3] == 5


@pytest.mark.parametrize(
    "call",
    [
        lambda space: ClusterSettings("k-means"),
        lambda space: MapSettings("isomap"),
        lambda space: space.clusters("ward"),
        lambda space: space.clusters("hdbscan", 3),
        lambda space: space.clusters(smallest=3),
        lambda space: space.clusters(k=0),
        lambda space: space.clusters(k=2.5),
        lambda space: space.clusters(k=2).members(3),
        lambda space: space.clusters(k=2).renamed({0: "none"}),
        lambda space: space.map(dims=4),
        lambda space: space.map(dims=2.0),
        lambda space: space.map(only=[]),
        lambda space: space.map(only=[-1]),
        lambda space: space.map(top=5, only=["w1"]),
        lambda space: space.map("pca", color="size"),
        lambda space: space.map("pca", clusters=lx.Space(blobs(9)[0]).clusters()),
        lambda space: space.replay(),
        lambda space: space.tree(["w1"]),
    ],
)
def test_bad_settings_are_refused(call):
    with pytest.raises(lx.Refusal):
        call(lx.Space(blobs(20)[0]))


def test_a_method_may_be_spelt_as_its_title():
    assert lx.Space(blobs(20)[0]).clusters("K-Means", 2).settings == ClusterSettings("kmeans", 2)


@pytest.mark.parametrize("kind", ["words", "documents"])
def test_a_row_has_the_columns_of_its_own_document(kind):
    corpus = from_texts(["a", "b", "c"], metadata={"x": ["red", "green", "blue"]})
    space = Space(["c", "a"], np.eye(2, dtype=np.float32), kind, documents=np.array([2, 0]))
    positions = find_positions(space, 2, MapSettings("pca"), corpus)
    bands = colour_bands(space, positions, "x", corpus)
    assert [bands.names[band] for band in bands.ids] == ["blue", "red"]
    assert Map(positions).table["x (column)"].tolist() == ["blue", "red"]


def test_only_the_shipped_map_and_small_clusterings_are_cheap(showcase):
    assert is_quick(cost_of(find_positions, showcase, 10_000, MapSettings()))
    assert is_quick(cost_of(find_clusters, showcase, 10_000, ClusterSettings()))
    assert not is_quick(cost_of(find_positions, showcase, 10_000, MapSettings(seed=1)))
    assert not is_quick(cost_of(find_clusters, showcase, 10_000, ClusterSettings(k=100)))


def test_the_shipped_vocabulary_has_no_slurs(showcase):
    from_the_published_list = "fyhg avttre snttbg pbbyvr puvanzna fdhnj xnssve juber"
    words = codecs.decode(f"{FOUND_BY_READING} {from_the_published_list}", "rot13").split()
    assert not set(words) & set(showcase.labels)
    assert {"black", "jewish", "gay", "welfare", "slave", "homosexual"} <= set(showcase.labels)
