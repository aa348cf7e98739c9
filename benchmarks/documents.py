"""Document spaces and categories: python -m benchmarks.documents STS.csv QUESTIONS.csv

STS.csv holds two sentences and their similarity in each row, with no header. QUESTIONS.csv has
the columns text and subcategory. MiniLM is downloaded if it is not in the workspace.
"""

import argparse
import csv
from pathlib import Path
from statistics import median

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import KFold
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from benchmarks.measure import print_table, timed
from lexiscope.engine.analysis.categories import svm
from lexiscope.engine.analysis.categories.confidence import calibration_error
from lexiscope.engine.analysis.categories.examples import learn
from lexiscope.engine.analysis.documents.search import search
from lexiscope.engine.analysis.evaluation.intervals import spearman
from lexiscope.engine.corpus.corpus import from_texts
from lexiscope.engine.spaces.documents.averages import average_space
from lexiscope.engine.spaces.documents.embed import Collection
from lexiscope.engine.spaces.methods import DOCUMENTS, build_space
from lexiscope.engine.spaces.showcase import load_showcase
from lexiscope.engine.spaces.space import Space, unit_rows
from lexiscope.engine.spaces.transformers import minilm_files
from lexiscope.engine.spaces.transformers.minilm import encoder


def similarity(pairs):
    corpus = from_texts([text for side in (0, 1) for text in (pair[side] for pair in pairs)])
    for method, title in DOCUMENTS.items():
        unit = build_space(corpus, method).unit
        cosines = (unit[: len(pairs)] * unit[len(pairs) :]).sum(axis=1)
        yield title, f"{spearman(cosines, [float(pair[2]) for pair in pairs]):.3f}"


def categories(texts, labels):
    """Each quarter is categorised from the other three, within which the method is chosen."""
    corpus, quarters = from_texts(texts), list(KFold(4, shuffle=True, random_state=0).split(texts))
    peer = make_pipeline(TfidfVectorizer(), LinearSVC())
    right, seconds = timed(
        lambda: [peer.fit(texts[a], labels[a]).predict(texts[b]) == labels[b] for a, b in quarters]
    )
    yield "scikit-learn's TF-IDF and `LinearSVC`", np.concatenate(right).mean(), "", seconds / 4
    for name, sentences in (("No download", []), ("MiniLM", [build_space(corpus, "doc-minilm")])):
        right, sure, seconds = np.zeros(len(texts), bool), np.zeros(len(texts)), 0
        for _, held_out in quarters:
            cells = labels.copy()
            cells[held_out] = ""
            learnt, took = timed(learn, [corpus], cells.tolist(), sentences)
            right[held_out] = (learnt.verdicts.names() == labels)[held_out]
            sure[held_out], seconds = learnt.verdicts.confidence[held_out], seconds + took
        yield name, right.mean(), calibration_error(sure, right), seconds / 4


def plain_onnx(texts):
    """The usual way: padded batches of 32 in file order, on the same model file."""
    import onnxruntime

    model, vectors = encoder(), []
    session = onnxruntime.InferenceSession(model.network)
    first, last = model.vocabulary["[CLS]"], model.vocabulary["[SEP]"]
    for start in range(0, len(texts), 32):
        rows = [[first, *ids[:254], last] for ids in model.pieces(texts[start : start + 32])]
        ids = np.array([row + [0] * (max(map(len, rows)) - len(row)) for row in rows])
        feed = {"input_ids": ids, "attention_mask": 1 * (ids > 0), "token_type_ids": 0 * ids}
        vectors.append((session.run(None, feed)[0] * (ids > 0)[..., None]).sum(axis=1))
    return unit_rows(np.vstack(vectors))


def speeds(sentences):
    """Synthetic: 100,000 texts, each the start of one real sentence and the end of another."""
    halves = [text.split() for text in sentences]
    chosen = np.random.default_rng(0).integers(len(halves), size=(100_000, 2))
    texts = [" ".join(halves[a][:6] + halves[b][6:]) for a, b in chosen]
    words = load_showcase()
    (corpus, sif), seconds = timed(lambda: (c := from_texts(texts), average_space(c, words)))
    yield "100,000 texts to SIF vectors", seconds, "", ""
    different = list(dict.fromkeys(sentences))
    vectors, seconds = timed(encoder().embed, different)
    peer = timed(plain_onnx, different)[1]
    yield f"MiniLM on {len(different):,} different sentences", seconds, peer, peer / seconds
    spaces = [build_space(corpus, method) for method in ("doc-tfidf", "doc-lsa")]
    stand_in = Space(sif.labels, vectors[chosen[:, 0] % len(vectors)], method="doc-minilm")
    for space in (*spaces, sif, stand_in):
        found = Collection(corpus, space, words)
        seconds = median(timed(search, found, query)[1] for query in sentences[::200])
        yield f"Search 100,000: {DOCUMENTS[space.method]}", seconds, "", ""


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
    texts, labels = (
        np.array([row[key] for row in rows], object) for key in ("text", "subcategory")
    )
    print_table(["Sentence similarity", "Spearman"], similarity(pairs))
    header = ["Categories", "Accuracy", "Calibration error", "Seconds a quarter"]
    print_table(header, categories(texts, labels))
    sentences = [text for pair in pairs for text in pair[:2]]
    print_table(["Work", "Seconds", "Plain ONNX (s)", "Times faster"], speeds(sentences))


if __name__ == "__main__":
    main()
