"""Document spaces and categories: python -m benchmarks.documents STS.csv QUESTIONS.csv

STS.csv holds two sentences and their similarity in each row, with no header. QUESTIONS.csv has
the columns text and subcategory. MiniLM is downloaded if it is not in the workspace.
"""

import argparse
import csv
import subprocess
import sys
import warnings
from dataclasses import replace
from pathlib import Path
from statistics import median

import numpy as np
from scipy import sparse
from scipy.stats import spearmanr
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import KFold, StratifiedGroupKFold
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from benchmarks.measure import print_table, timed
from lexiscope.engine.analysis.categories import svm
from lexiscope.engine.analysis.categories.confidence import calibration_error, fit_confidence
from lexiscope.engine.analysis.categories.features import COMBINED, Features, side_by_side
from lexiscope.engine.analysis.categories.folds import FOLDS, duplicate_groups, folds
from lexiscope.engine.analysis.categories.labels import number_labels
from lexiscope.engine.corpus.corpus import from_texts
from lexiscope.engine.flows.categories.examples import categorise_from_examples
from lexiscope.engine.flows.embedding import embed
from lexiscope.engine.flows.searching import search
from lexiscope.engine.spaces.documents.collection import Collection
from lexiscope.engine.spaces.methods import DOCUMENTS
from lexiscope.engine.spaces.showcase import load_showcase
from lexiscope.engine.spaces.space import unit_rows
from lexiscope.engine.spaces.transformers import minilm_files
from lexiscope.engine.spaces.transformers.minilm import encoder, settings_for

SHOWCASE = load_showcase()
IMPORT_TIME = """import time, pandas, lexiscope.engine.commands.classify
started = time.perf_counter()
import {}
print(time.perf_counter() - started)"""


def similarity(pairs):
    corpus = from_texts([pair[side] for side in (0, 1) for pair in pairs])
    ratings = [float(pair[2]) for pair in pairs]
    for method in ("doc-tfidf", "doc-lsa", "doc-mean", "doc-sif", "doc-minilm"):
        unit = embed(corpus, method, showcase=SHOWCASE).space.unit
        cosines = (unit[: len(pairs)] * unit[len(pairs) :]).sum(axis=1)
        yield DOCUMENTS[method], f"{spearmanr(cosines, ratings).statistic:.3f}"


def categorised(texts, labels, hidden, minilm):
    """The result with some labels hidden, and its seconds. MiniLM's reading is not counted."""
    cells = labels.copy()
    cells[hidden] = ""
    corpus = from_texts(texts, metadata={"label": cells.tolist()})
    model = embed(corpus, "doc-minilm").space if minilm else None
    return timed(
        lambda: categorise_from_examples(corpus, None, "label", model=model, showcase=SHOWCASE)
    )


def categories(texts, labels):
    """Each quarter is categorised from the other three, within which the method is chosen."""
    quarters = list(KFold(4, shuffle=True, random_state=0).split(texts))
    peer = make_pipeline(TfidfVectorizer(), LinearSVC())
    right, seconds = timed(
        lambda: [peer.fit(texts[a], labels[a]).predict(texts[b]) == labels[b] for a, b in quarters]
    )
    yield "scikit-learn's TF-IDF and `LinearSVC`", np.concatenate(right).mean(), "", seconds / 4
    for name, minilm in (("No download", False), ("MiniLM", True)):
        right = np.zeros(len(texts), bool)
        confidence = np.zeros(len(texts))
        seconds = 0
        for _, hidden in quarters:
            result, took = categorised(texts, labels, hidden, minilm)
            right[hidden] = (result.predictions.names() == labels)[hidden]
            confidence[hidden] = result.predictions.confidence[hidden]
            seconds += took
        yield name, right.mean(), calibration_error(confidence, right), seconds / 4


def estimates(texts, labels, draws=20):
    """From 20 labels in each of the 8 largest categories: what is said, and what comes true."""
    names, sizes = np.unique(labels, return_counts=True)
    members = [np.flatnonzero(labels == name) for name in names[np.argsort(-sizes)[:8]]]
    each = min(map(len, members))
    hidden = np.flatnonzero(np.arange(8 * each) % each >= 20)
    random = np.random.default_rng(0)
    records = []
    for _ in range(draws):
        rows = np.concatenate([random.choice(own, each, replace=False) for own in members])
        result, _ = categorised(texts[rows], labels[rows], hidden, minilm=False)
        real = (result.predictions.names() == labels[rows])[hidden].mean()
        said = result.accuracy
        best = result.learnt.held_out_score(result.learnt.method)
        records.append([best, said.share, real, said.low <= real <= said.high])
    yield np.mean(records, axis=0).tolist()


def import_seconds(module):
    """What importing it would add to `classify`."""
    return float(subprocess.check_output([sys.executable, "-c", IMPORT_TIME.format(module)]))


def own_numerics(texts, labels):
    """Why these are not a library's. `classify` fits 25 machines or more."""
    corpus = from_texts(texts)
    names, truth = number_labels(labels.tolist())
    rows = np.arange(len(texts))
    every = Features.of([corpus], SHOWCASE)
    features = side_by_side([every.fitted(part, rows)(rows) for part in every.parts(COMBINED)])
    narrow = features.data, features.indices.astype(np.int32), features.indptr.astype(np.int32)
    features = sparse.csr_array(narrow, shape=features.shape)
    ours = timed(svm.train, features, truth, 0.5, len(names))[1]
    peer = timed(LinearSVC(C=0.5, tol=svm.TOLERANCE).fit, features, truth)[1]
    yield f"One SVM, {len(rows):,} examples in {len(names)} categories", ours, peer, peer / ours

    groups = duplicate_groups(corpus, rows)
    ours = timed(folds, groups, truth)[1]
    splitter = StratifiedGroupKFold(FOLDS, shuffle=True, random_state=0)
    with warnings.catch_warnings(action="ignore"):  # of categories smaller than the folds
        peer = timed(lambda: list(splitter.split(rows, truth, groups)))[1]
    peer += import_seconds("sklearn.model_selection")
    yield "Grouped folds of those, with the import", ours, peer, peer / ours

    scores = svm.train(features, truth, 0.5, len(names))(features)
    ours = timed(fit_confidence, scores, scores.argmax(axis=1) == truth)[1]
    peer = import_seconds("scipy.optimize")
    yield "Fitting the confidence, against importing SciPy's optimiser", ours, peer, peer / ours


def plain_onnx(texts):
    """The usual way: padded batches of 32 in file order, on the same model file."""
    import onnxruntime

    model = encoder()
    session = onnxruntime.InferenceSession(model.network)
    first, last = model.vocabulary["[CLS]"], model.vocabulary["[SEP]"]
    vectors = []
    for start in range(0, len(texts), 32):
        rows = [[first, *ids[:254], last] for ids in model.pieces(texts[start : start + 32])]
        longest = max(map(len, rows))
        ids = np.array([row + [0] * (longest - len(row)) for row in rows])
        mask = (ids > 0).astype(np.int64)
        feed = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        vectors.append((session.run(None, feed)[0] * mask[..., None]).sum(axis=1))
    return unit_rows(np.vstack(vectors))


def speeds(sentences):
    """Synthetic: 100,000 texts, each the start of one real sentence and the end of another."""
    halves = [text.split() for text in sentences]
    chosen = np.random.default_rng(0).integers(len(halves), size=(100_000, 2))
    texts = [" ".join(halves[a][:6] + halves[b][6:]) for a, b in chosen]
    sif, seconds = timed(lambda: embed(from_texts(texts), "doc-sif", SHOWCASE))
    yield "100,000 texts to SIF vectors", seconds, "", ""
    different = list(dict.fromkeys(sentences))
    vectors, seconds = timed(encoder().embed, different)
    peer = timed(plain_onnx, different)[1]
    yield f"MiniLM on {len(different):,} different sentences", seconds, peer, peer / seconds

    repeated = vectors[chosen[:, 0] % len(vectors)]
    stand_in = replace(sif.space, vectors=repeated, method="doc-minilm", settings=settings_for())
    by_terms = [embed(sif.corpus, method) for method in ("doc-tfidf", "doc-lsa")]
    for collection in (*by_terms, sif, Collection(sif.corpus, stand_in)):
        seconds = median(timed(search, collection, query)[1] for query in sentences[::200])
        yield f"Search 100,000: {collection.method.title}", seconds, "", ""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sts", type=Path)
    parser.add_argument("questions", type=Path)
    args = parser.parse_args()
    if not minilm_files.is_installed():
        minilm_files.download()
    svm.warm_up()
    pairs = list(csv.reader(args.sts.read_text("utf-8").splitlines()))
    rows = list(csv.DictReader(args.questions.read_text("utf-8").splitlines()))
    texts = np.array([row["text"] for row in rows], object)
    labels = np.array([row["subcategory"] for row in rows], object)
    print_table(["Sentence similarity", "Spearman"], similarity(pairs))
    header = ["Categories", "Accuracy", "Calibration error", "Seconds a quarter"]
    print_table(header, categories(texts, labels))
    header = ["Best held-out score", "Estimate shown", "On new rows", "Within the interval"]
    print_table(header, estimates(texts, labels))
    print_table(["Work", "Seconds", "Library (s)", "Times faster"], own_numerics(texts, labels))
    sentences = [text for pair in pairs for text in pair[:2]]
    print_table(["Work", "Seconds", "Plain ONNX (s)", "Times faster"], speeds(sentences))


if __name__ == "__main__":
    main()
