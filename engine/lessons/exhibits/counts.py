"""Vectors made by counting: bags of words, three kinds of relatedness, PPMI and SVD."""

from typing import Annotated, Literal

import numpy as np
import plotly.graph_objects as go

from lexiscope.engine.analysis.similarity.measures import cosine
from lexiscope.engine.analysis.similarity.neighbours import neighbours
from lexiscope.engine.analysis.similarity.unseen import including
from lexiscope.engine.figures.bars_and_curves import HEIGHT, bars
from lexiscope.engine.figures.heat_map import heat_map
from lexiscope.engine.lessons.adapting import Among
from lexiscope.engine.lessons.answers import winners, written
from lexiscope.engine.lessons.exhibit import Between, Lines, Outcome, Window
from lexiscope.engine.lessons.parsing import corpus_in, place_of, words_in
from lexiscope.engine.lessons.sources import Sample, counted
from lexiscope.engine.spaces.counted.bag_of_words import bag_of_words
from lexiscope.engine.spaces.counted.weighting import FORMULAS
from lexiscope.engine.spaces.factorised.truncated_svd import truncated_svd
from lexiscope.engine.spaces.methods import METHODS, build_space
from lexiscope.engine.spaces.space import Space, as_dense

Counted = Literal["document", "context", "trigram"]
Weighting = Literal["counts", "textbook TF-IDF", "scikit-learn TF-IDF"]
Word = Annotated[str, Among("documents")]
Words = Annotated[str, Among("documents", count=None)]
WordOrSpelling = Annotated[str, Among("documents", unless=("space", "trigram"))]
WEIGHTINGS = {"counts": "counts", "textbook TF-IDF": "textbook", "scikit-learn TF-IDF": "smoothed"}


def bag(documents: Lines, words_in_a_term: Annotated[int, Between(1, 3)] = 1) -> Outcome:
    corpus = corpus_in(documents)
    counts = bag_of_words(corpus, ngrams=words_in_a_term)
    read = " " + " \n ".join(" ".join(corpus.words_of(d)) for d in range(len(corpus))) + " "
    terms = sorted(counts.terms, key=lambda term: (term.count(" "), read.find(f" {term} ")))
    matrix = as_dense(counts.matrix)[:, [counts.terms.index(term) for term in terms]]
    texts = corpus.texts.to_pylist()
    last = matrix[-1].tolist()
    return Outcome(
        {"Bag of words": heat_map(matrix, texts, terms, min(HEIGHT, 140 + 45 * len(texts)))},
        f"Each row is a document and each of the {len(terms)} columns counts one term.",
        {"last vector": last, "terms": len(terms), "cosine": float(cosine(matrix[0], matrix[-1]))},
        FORMULAS["counts"],
    )


def tf_idf(documents: Lines, words: Words, weighting: Weighting = "textbook TF-IDF") -> Outcome:
    corpus = corpus_in(documents)
    weighted = bag_of_words(corpus, WEIGHTINGS[weighting])
    columns = [place_of(word, weighted.terms) for word in dict.fromkeys(words_in(words, 1, 10))]
    terms = [weighted.terms[column] for column in columns]
    matrix = as_dense(weighted.matrix)[:, columns].T
    names = [f"document {number + 1}" for number in range(len(corpus))]
    return Outcome(
        {"Weights": heat_map(matrix, terms, names, min(HEIGHT, 100 + 40 * len(terms)), digits=4)},
        f"Weighted by {weighting}, “{terms[0]}” is {written(matrix[0].tolist())}.",
        {
            "vector": matrix[0].tolist(),
            "largest weight": float(matrix[0].max()),
            "heaviest in the last": winners(terms, matrix[:, -1]),
        },
        FORMULAS[WEIGHTINGS[weighting]],
    )


def relatedness(
    documents: Lines,
    word: WordOrSpelling,
    other: WordOrSpelling,
    space: Counted = "document",
    positions: bool = True,
    window: Window = 2,
) -> Outcome:
    settings = {"window": window, "offsets": positions} if space == "context" else {}
    built = build_space(corpus_in(documents), space, settings)
    pair = []
    for typed in (word, other):
        built, row = including(built, typed)
        pair.append(row)
    cosines = as_dense(built.unit @ built.unit[pair[:1]].T)[:, 0].astype(float)
    vectors = built.dense(pair)
    used = np.flatnonzero(vectors.any(axis=0) | (space == "document"))
    columns = [(built.features or [])[column] for column in used.tolist()]
    names = [built.labels[row] for row in pair]
    alike = float(cosines[pair[1]])
    ranked = [row for row in np.argsort(-cosines, kind="stable")[:11] if row != pair[0]]
    labels = [built.labels[row] for row in ranked]
    shared = int(vectors.all(axis=0).sum())
    features = "1 feature" if shared == 1 else f"{shared} features"
    return Outcome(
        {
            "Vectors": heat_map(vectors[:, used].T, columns, names, HEIGHT),
            "Cosines": bars(labels, {f"Cosine with {names[0]}": cosines[ranked]}, 4, names[1:]),
        },
        f"In the {space} space {names[0]} and {names[1]} share {features}, "
        f"and their cosine is {written(alike)}.",
        {"cosine": alike, "shared": shared, "nearest": winners(labels, cosines[ranked])},
        METHODS[space].method.formula,
        widths=(3, 2),
    )


def counted_neighbours(word: str, space: Counted = "document", corpus: Sample = "news") -> Outcome:
    built, row = including(counted(corpus, space), word)
    nearest = [built.labels[neighbours(built, row, 1)[0][0]]]
    return Outcome(
        {"Neighbours": neighbour_bars(built, row)},
        f"In the {space} space of this corpus, each word is {built.dim:,} numbers, mostly zeros.",
        {"nearest": nearest},
        METHODS[space].method.formula,
    )


def neighbour_bars(space: Space, row: int, top: int = 8) -> go.Figure:
    rows, cosines = zip(*neighbours(space, row, top), strict=True)
    return bars([space.labels[r] for r in rows], {f"Cosine with {space.labels[row]}": cosines})


def _contexts(documents: str, window: int, ppmi: bool) -> Space:
    settings = {"window": window, "offsets": False, "min_count": 1}
    if ppmi:
        return build_space(corpus_in(documents), "ppmi", settings | {"smoothing": 1.0})
    return build_space(corpus_in(documents), "context", settings)


def cooccurrence(
    documents: Lines,
    word: Word,
    weighting: Literal["counts", "PPMI"] = "counts",
    window: Window = 2,
) -> Outcome:
    space = _contexts(documents, window, weighting == "PPMI")
    matrix = as_dense(space.vectors)
    row = place_of(word, space.labels)
    strongest = winners(space.labels, matrix[row])
    zeros = float(100 * np.mean(matrix == 0))
    return Outcome(
        {"Words by contexts": heat_map(matrix, space.labels, space.labels, HEIGHT, digits=1)},
        f"{zeros:.0f}% of the cells are 0. The strongest context of {space.labels[row]}: "
        f"{written(strongest)}.",
        {"strongest": strongest, "percent zeros": zeros, "total": float(matrix[row].sum())},
        r"\mathrm{PPMI}(w, c) = \max\left(0, \ln \frac{P(w, c)}{P(w)\,P(c)}\right)",
    )


def low_rank(
    documents: Lines,
    word: Word,
    other: Word,
    rank: Annotated[int, Between(1, 20)],
    window: Window = 2,
) -> Outcome:
    space = _contexts(documents, window, ppmi=True)
    rows = [place_of(typed, space.labels) for typed in (word, other)]
    whole = truncated_svd(space.vectors, len(space))
    rank = min(rank, len(whole.values))
    vectors = whole.left[:, :rank] * whole.values[:rank]
    before, after = (float(cosine(*matrix[rows])) for matrix in (as_dense(space.vectors), vectors))
    numbers = [str(number + 1) for number in range(len(whole.values))]
    shown = np.where(np.abs(vectors) < 0.01, 0, vectors)  # smaller ones would widen every column
    kept = heat_map(shown, space.labels, numbers[:rank], HEIGHT, digits=1)
    return Outcome(
        {
            "Dense vectors": kept,
            "Singular values": bars(numbers, {"Singular values": whole.values}, 1, numbers[:rank]),
        },
        f"Each word is now {rank} numbers, not {space.dim}. The cosine of {space.labels[rows[0]]} "
        f"and {space.labels[rows[1]]} was {before:.2f} and is {after:.2f}.",
        {"cosine": after, "closer": after > before + 1e-4, "error": float(whole.errors[rank - 1])},
        r"X \approx U_k \Sigma_k V_k^\top, \quad \text{vectors} = U_k \Sigma_k",
        widths=(5, 2),
    )
