"""The search for neighbours against exact search and against libraries. See `benchmarks.maps`.

Recall is measured by brute force, on other rows than those by which the search checks itself.
"""

import time
from importlib.util import find_spec

import numpy as np

import lexiscope as lx
from benchmarks.measure import print_table
from lexiscope.engine.analysis.documents import duplicates
from lexiscope.engine.analysis.projection.graph import neighbour_graph
from lexiscope.engine.analysis.projection.subset import distinct
from lexiscope.engine.spaces.space import as_dense, row_lengths, unit_rows

COUNT = 15
SAMPLE = 2_000
SIZE = 200_000


def different_rows(vectors):
    unit = unit_rows(vectors)
    unit = unit[row_lengths(unit) > 0]
    return unit[distinct(unit)[0]]


def sampled_cosines(unit):
    """Rows of a sample, each with its cosines with all the others."""
    sample = np.random.default_rng(2024).permutation(unit.shape[0])[:SAMPLE]
    for rows in np.array_split(sample, SAMPLE // 50):
        for row, cosines in zip(rows, as_dense(unit @ unit[rows].T).T.copy(), strict=True):
            cosines[row] = -np.inf
            yield row, cosines


def recalls(unit, graphs):
    hits = np.zeros(len(graphs))
    for row, cosines in sampled_cosines(unit):
        floor = np.partition(cosines, -COUNT)[-COUNT] - 1e-6
        hits += [min(COUNT, np.sum(cosines[np.unique(each[row])] >= floor)) for each in graphs]
    return [f"{share:.1%}" for share in hits / SAMPLE / COUNT]


def processor_seconds(function, *args):
    started = time.process_time()
    return function(*args), time.process_time() - started


def ours(unit):
    return neighbour_graph(unit, COUNT).neighbours


def faiss_hnsw(unit):
    import faiss

    index = faiss.IndexHNSWFlat(unit.shape[1], 16, faiss.METRIC_INNER_PRODUCT)
    index.add(unit)
    index.hnsw.efSearch = 64
    return index.search(unit, COUNT + 1)[1]


def faiss_ivf(unit):
    import faiss

    recipe = f"IVF{int(2 * len(unit) ** 0.5)},Flat"
    index = faiss.index_factory(unit.shape[1], recipe, faiss.METRIC_INNER_PRODUCT)
    index.train(unit)
    index.add(unit)
    index.nprobe = 20
    return index.search(unit, COUNT + 1)[1]


def usearch_hnsw(unit):
    from usearch.index import Index

    index = Index(ndim=unit.shape[1], metric="ip", dtype="f32", expansion_add=48)
    index.add(np.arange(len(unit)), unit)
    return index.search(unit, COUNT + 1).keys.astype(int)


def nn_descent(unit):
    from pynndescent import NNDescent

    return NNDescent(unit, "dot", n_neighbors=30, random_state=0).neighbor_graph[0][:, : COUNT + 1]


SEARCHES = {
    "Lexiscope": ("lexiscope", ours),
    "faiss, IVF": ("faiss", faiss_ivf),
    "faiss, HNSW": ("faiss", faiss_hnsw),
    "usearch": ("usearch", usearch_hnsw),
    "pynndescent": ("pynndescent", nn_descent),
}


def compare(unit, names):
    """Prints each search's processor time and recall. Compiling is not timed."""
    timings = {}
    for name in names:
        package, search = SEARCHES[name]
        if not find_spec(package):
            print(f"{package} is not installed.")
            continue
        search(unit[: 51_000 if search is ours else 5_000])
        timings[name] = processor_seconds(search, unit)
    shares = recalls(unit, [found for found, _ in timings.values()])
    rows = zip(timings, [seconds for _, seconds in timings.values()], shares, strict=True)
    print_table([f"Search of {len(unit):,}", "Processor seconds", "Recall"], rows)


def duplicates_found(unit):
    """Of the sampled rows' links at the usual cosine, those whose ends come into one group."""
    graph = neighbour_graph(unit, duplicates.LINKS, recall=duplicates.RECALL)
    rows = np.arange(unit.shape[0])
    nearest = duplicates.NearestDocuments(rows, rows, graph.neighbours, graph.cosines)
    found = duplicates.near_duplicates(nearest, 0.85)
    group = -1 - rows
    group[found.rows] = found.groups
    together = []
    for row, cosines in sampled_cosines(unit):
        best = np.argpartition(cosines, -duplicates.LINKS)[-duplicates.LINKS :]
        together += [group[other] == group[row] for other in best if cosines[other] >= 0.85]
    return f"{sum(together):,} of {len(together):,}"


def kinds(path):
    corpus = lx.read(path)
    lines = lx.from_texts(path.read_text("utf-8").splitlines()[:SIZE])
    yield "Showcase", lx.showcase().vectors
    yield "Skip-gram", lx.train(corpus, "skipgram", dim=100, min_count=1, epochs=2).vectors
    yield "Skip-gram, wide", lx.train(corpus, "skipgram", dim=300, min_count=3, epochs=2).vectors
    for method in ("sif", "lsa", "tfidf"):
        yield f"Lines by {method}", lx.embed(lines, method).vectors


def measured(name, vectors):
    unit = different_rows(vectors[:SIZE])
    found, seconds = processor_seconds(ours, unit)
    shape = "{:,} x {:,}".format(*unit.shape)
    return name, shape, seconds, *recalls(unit, [found]), duplicates_found(unit)


def main(path):
    compare(different_rows(lx.showcase().vectors), SEARCHES)
    header = ["Vectors", "Size", "Processor seconds", "Recall", "Near-duplicate pairs joined"]
    print_table(header, (measured(*kind) for kind in kinds(path)))
