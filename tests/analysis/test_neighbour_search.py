"""The approximate search against brute force, at a small size, on real and synthetic vectors."""

import base64
from functools import cache

import numpy as np
import pytest
from scipy import sparse
from threadpoolctl import threadpool_info, threadpool_limits

from lexiscope.engine.analysis.clusters import kmeans
from lexiscope.engine.analysis.clusters.grouping import ClusterSettings, cluster
from lexiscope.engine.analysis.documents.duplicates import near_duplicates, nearest_documents
from lexiscope.engine.analysis.projection import graph, umap_layout
from lexiscope.engine.analysis.projection.maps import MapSettings, project
from lexiscope.engine.analysis.projection.pca import pca
from lexiscope.engine.analysis.projection.search import lists, postings
from lexiscope.engine.analysis.projection.search.cells import CellIndex
from lexiscope.engine.analysis.projection.search.recall import Check
from lexiscope.engine.analysis.projection.subset import distinct
from lexiscope.engine.errors import Refusal
from lexiscope.engine.figures import scene
from lexiscope.engine.flows.maps import Map, preview_positions, preview_subset
from lexiscope.engine.spaces.blas import one_blas_thread
from lexiscope.engine.spaces.showcase import load_showcase
from lexiscope.engine.spaces.space import Space, as_dense, unit_rows

SIZE = 3_000


@pytest.fixture(autouse=True)
def approximate(monkeypatch):
    monkeypatch.setattr(graph, "EXACT_UP_TO", 1_000)
    monkeypatch.setattr(postings, "FIRST_BUDGET", 50)


@cache
def words():
    return unit_rows(load_showcase().vectors[:SIZE])


@cache
def texts():
    """Synthetic TF-IDF rows of twelve words, drawn by Zipf's law."""
    terms = np.random.default_rng(0).zipf(1.3, (SIZE, 12)) % 5_000
    rows = np.repeat(np.arange(SIZE), 12)
    counts = sparse.csr_array((np.ones(terms.size), (rows, terms.ravel())), (SIZE, 5_000))
    idf = np.log((SIZE + 1) / np.maximum((counts > 0).sum(axis=0), 1))
    return unit_rows(counts @ sparse.diags_array(idf))


def with_copies_and_zeros(unit):
    rows = np.arange(SIZE)
    rows[::3] = 0
    scales = (np.arange(SIZE) % 50 != 1).astype(np.float32)
    return sparse.diags_array(scales) @ unit[rows]


def space_of(vectors, kind="words"):
    return Space([f"w{row}" for row in range(vectors.shape[0])], vectors, kind)


def true_recall(unit, found):
    """Every list must also hold different rows, with their real cosines, best first."""
    cosines = as_dense(unit @ unit.T)
    np.fill_diagonal(cosines, -9)
    listed = np.take_along_axis(cosines, found.neighbours, 1)
    np.testing.assert_allclose(listed, found.cosines, atol=1e-5)
    assert (np.diff(found.cosines) <= 0).all()
    assert np.diff(np.sort(found.neighbours)).all()
    count = listed.shape[1]
    return np.mean(listed >= np.partition(cosines, -count)[:, [-count]] - 1e-6)


@pytest.mark.parametrize("make", [words, texts])
@pytest.mark.parametrize("spoil", [lambda unit: unit, with_copies_and_zeros])
def test_it_finds_nine_in_ten_and_knows_how_many(make, spoil):
    unit = spoil(make())
    found = graph.neighbour_graph(unit, 15)
    recall = true_recall(unit, found)
    assert recall >= 0.9
    assert found.check.recall() == pytest.approx(recall, abs=0.015)


@pytest.mark.parametrize("count", [2, 60])
def test_it_works_harder_for_a_higher_recall(count):
    assert true_recall(words(), graph.neighbour_graph(words(), count, recall=0.99)) > 0.98


@pytest.mark.parametrize("efforts", [[3], [1, 2, 3]])
def test_two_rows_meet_if_either_searches_the_others_cell(efforts):
    unit = words()
    index = CellIndex(unit)
    found = lists.Graph.empty(SIZE, 5)
    for probes in efforts:
        index.search(found, probes)
    searches = (index.searched[:, :, None] == index.cell_of).any(axis=1)
    cosines = np.where(searches | searches.T, unit @ unit.T, -9)
    np.fill_diagonal(cosines, -9)
    np.testing.assert_allclose(found.cosines, -np.sort(-cosines)[:, :5], atol=1e-5)


def test_noise_is_searched_exactly():
    unit = unit_rows(np.random.default_rng(0).normal(size=(2_000, 200)))
    found = graph.neighbour_graph(unit, 15)
    assert found.notes == () and true_recall(unit, found) == 1


@pytest.mark.parametrize("make", [words, texts])
def test_it_does_not_depend_on_the_threads(monkeypatch, make):
    found = []
    for threads in (1, 3):
        monkeypatch.setattr(lists, "THREADS", threads)
        found.append(graph.neighbour_graph(make(), 15))
    assert (found[0].neighbours == found[1].neighbours).all()


def test_pca_does_not_depend_on_the_threads_of_blas():
    found = []
    for threads in (1, 3):
        with threadpool_limits(threads):
            found.append(pca(words()).points)
    assert (found[0] == found[1]).all()


def test_blas_gets_its_threads_back_when_the_last_user_leaves():
    with threadpool_limits(3):
        before = threadpool_info()
        first, second = one_blas_thread(), one_blas_thread()
        first.__enter__()
        second.__enter__()
        first.__exit__(None, None, None)
        assert threadpool_info() != before
        second.__exit__(None, None, None)
        assert threadpool_info() == before


def test_recall_by_hand():
    true = np.array([[0.9, 0.8, 0.5], [0.7, 0.6, 0.6]], np.float32)
    found = np.array([[0.9, 0.5, 0.4], [0.7, 0.6, 0.6]], np.float32)
    check = Check(true, found)
    assert check.recall() == 5 / 6
    assert (check.pairs(0.75), check.recall(0.75)) == (2, 1 / 2)


@pytest.mark.parametrize("kind", [np.asarray, sparse.csr_array])
def test_copies_are_numbered_by_their_first_row(kind):
    unit = np.array([[0, 1], [1, 0], [1e-7, 1], [-1, 0], [1, 0]], np.float32)
    originals, copy_of = distinct(kind(unit))
    assert (originals.tolist(), copy_of.tolist()) == ([0, 1, 3], [0, 1, 0, 2, 1])


def test_a_large_map_says_so_and_keeps_as_many_neighbours(monkeypatch):
    space = space_of(words())
    monkeypatch.setattr(umap_layout, "ALL_EPOCHS_UP_TO", 500)
    large = project(space, SIZE)
    monkeypatch.undo()
    small = project(space, SIZE)
    assert "approximately" in large.notes[0] and not small.notes
    assert large.kept.mean() > small.kept.mean() - 0.01


def test_dense_clusters_say_so():
    assert "approximately" in cluster(space_of(words()), SIZE, ClusterSettings("hdbscan")).notes[1]


@pytest.mark.parametrize("make", [words, texts])
def test_planted_near_duplicates_are_all_found(make):
    unit = make()
    nearly = unit[:300] + 0.3 * unit[1_000:1_300]
    both = np.vstack([unit, nearly]) if make is words else sparse.vstack([unit, nearly], "csr")
    found = near_duplicates(nearest_documents(space_of(both, "documents")), 0.93)
    group = dict(zip(found.rows.tolist(), found.groups.tolist(), strict=True))
    assert all(group[row] == group[SIZE + row] for row in range(300))
    assert "approximate" in found.caveat and "of the pairs that are this close" in found.caveat


def test_rows_beyond_those_that_move_the_centres_go_to_the_nearest(monkeypatch):
    monkeypatch.setattr(kmeans, "MOST_FITTED", 200)
    truth = np.arange(1_000) % 4
    noise = np.random.default_rng(0).normal(0, 0.05, (1_000, 4))
    ids = kmeans.kmeans(unit_rows(np.eye(4)[truth] + noise), 4)
    assert len(set(ids[:4])) == 4 and (ids == ids[truth]).all()


@pytest.mark.parametrize(
    ("settings", "remedy"),
    [(MapSettings("tsne"), "own UMAP"), (MapSettings(neighbours=31), "up to 30 neighbours")],
)
def test_what_a_million_points_cannot_have_is_refused(settings, remedy):
    settings.check_size(200_000)
    with pytest.raises(Refusal, match=remedy):
        settings.check_size(1_000_000)


def test_the_figure_of_a_large_map_says_how_many_points_it_draws(monkeypatch):
    monkeypatch.setattr(scene, "MOST_SAVED", 100)
    result = Map(preview_positions(space_of(words()), 300, 2, None))
    (dots,) = result.figure.data
    assert list(dots.hovertext) == [f"w{row}" for row in range(0, 300, 3)]
    assert base64.b64decode(dots.x["bdata"]) == result.layout.points[::3, 0].tobytes()
    assert result.figure.layout.annotations[-1].text == "100 of the 300 points are drawn."


def test_the_preview_of_a_large_map_is_an_even_sample():
    space = Space(range(1_000_000), np.zeros((1_000_000, 1), np.float32))
    assert preview_subset(space, 50_000) == 50_000
    assert (preview_subset(space, 1_000_000) == np.arange(0, 1_000_000, 20)).all()


def test_dense_clusters_of_a_million_points_are_refused():
    space = Space(range(1_000_000), np.zeros((1_000_000, 1), np.float32))
    with pytest.raises(Refusal, match="up to 500,000 points.*k-means"):
        cluster(space, 1_000_000, ClusterSettings("hdbscan"))
