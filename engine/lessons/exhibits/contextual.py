"""Where static word vectors fail, beside a model that reads each word in its context.

Without MiniLM on the computer, each exhibit shows its static half.
"""

from typing import Annotated

import numpy as np
import plotly.graph_objects as go

from lexiscope.engine.analysis.projection.pca import pca
from lexiscope.engine.analysis.similarity.lookup import row_of
from lexiscope.engine.analysis.similarity.measures import cosine
from lexiscope.engine.corpus.corpus import from_texts, term_matrix
from lexiscope.engine.errors import Refusal
from lexiscope.engine.figures.bars_and_curves import HEIGHT, bars
from lexiscope.engine.figures.heat_map import heat_map
from lexiscope.engine.figures.labelled import labelled_points
from lexiscope.engine.figures.theme import BLUE, ORANGE
from lexiscope.engine.lessons.answers import winners, written
from lexiscope.engine.lessons.exhibit import Between, Fact, Lines, Outcome
from lexiscope.engine.lessons.parsing import lines_in, place_of, words_in
from lexiscope.engine.lessons.sources import word_vectors
from lexiscope.engine.spaces.documents.averages import averaged
from lexiscope.engine.spaces.space import as_dense, unit_rows
from lexiscope.engine.spaces.transformers.minilm import encoder
from lexiscope.engine.spaces.transformers.minilm_files import is_installed

MISSING = Refusal("This answer needs MiniLM, which is not on this computer.")
WITHOUT = " MiniLM, which reads context, is not on this computer."
ATTENTION = r"A = \operatorname{softmax}\left(Q K^\top / \sqrt{d}\right), \quad h' = A V"
MOST_WORDS = 14


def two_senses(
    word: str = "fine",
    sentences: Lines = "we had a fine dinner; she got a fine; what a fine meal; he paid the fine",
) -> Outcome:
    texts = lines_in(sentences, 2)
    space = word_vectors("showcase")
    for text in texts:
        place_of(word, words_in(text, 1, 40))
    label = space.labels[row_of(space, word)]
    one = labelled_points(
        [(0, 0)], [f"{label}, in all {len(texts)}"], ORANGE, height=300, width=240
    )
    pictures = {"word2vec": _titled(one, "word2vec")}
    reading = f"Word2vec has one vector for “{label}”, whatever the sentence."
    facts: dict[str, Fact] = {
        "static cosine": 1.0,
        "cosine": MISSING,
        "most like the first": MISSING,
    }
    if not is_installed():
        return Outcome({**pictures}, reading + WITHOUT, facts, wants_minilm=True)
    vectors = unit_rows(np.array([_in_context(label, text) for text in texts]))
    many = labelled_points(pca(vectors).points, texts, BLUE, height=300, width=390)
    cosines = vectors[1:] @ vectors[0]
    facts |= {"cosine": float(cosines[0]), "most like the first": winners(texts[1:], cosines)}
    reading += f" MiniLM gives one for each; the first two have a cosine of {cosines[0]:.2f}."
    return Outcome({**pictures, "MiniLM": _titled(many, "MiniLM")}, reading, facts, ATTENTION)


def _titled(drawn: go.Figure, title: str) -> go.Figure:
    return drawn.update_layout(title={"text": title, "x": 0.5}, margin={"t": 40}, height=340)


def _in_context(word: str, text: str) -> np.ndarray:
    """The mean of the word's pieces where it first stands in the text."""
    pieces, vectors = encoder().in_context(text)
    own = encoder().in_context(word)[0][1:-1]
    at = next((at for at in range(len(pieces)) if pieces[at : at + len(own)] == own), None)
    if at is None or not own:
        raise Refusal(f"MiniLM does not find “{word}” in “{text[:60]}”. Use a plain word.")
    return vectors[at : at + len(own)].mean(axis=0)


def word_order(first: str = "dog bites man", second: str = "man bites dog") -> Outcome:
    for text in (first, second):
        words_in(text, 1, 40)
    corpus = from_texts([first, second])
    vectors = {
        "bag of words": as_dense(term_matrix(corpus)),
        "mean of word2vec": averaged(corpus, word_vectors("showcase"), sif=False),
    }
    if is_installed():
        vectors["MiniLM"] = encoder().embed([first, second])
    cosines = {name: round(float(cosine(*pair.astype(float))), 5) for name, pair in vectors.items()}
    blind = [name for name, value in cosines.items() if value == 1]
    reading = "No method takes them for the same."
    if blind:
        reading = f"They are the very same to: {written(blind)}."
    if not is_installed():
        reading += WITHOUT
    figure = bars(list(cosines), {"Cosine of the two": list(cosines.values())}, 3, blind)
    return Outcome(
        {"Word order": figure},
        reading,
        {
            "bag cosine": cosines["bag of words"],
            "mean cosine": cosines["mean of word2vec"],
            "mean is closer": cosines["mean of word2vec"] > cosines["bag of words"],
            "told apart": cosines["MiniLM"] < 1 if is_installed() else MISSING,
        },
        wants_minilm=not is_installed(),
    )


def attention(
    sentence: str = "she paid the parking fine",
    word: str = "fine",
    layer: Annotated[int, Between(1, 6)] = 1,
    head: Annotated[int, Between(0, 12)] = 0,
) -> Outcome:
    words = words_in(sentence, 2, MOST_WORDS)
    place_of(word, words)
    if not is_installed():
        return Outcome(
            {"Attention": heat_map(np.eye(len(words)), words, words, HEIGHT)},
            f"In word2vec each word's vector draws on that word alone.{WITHOUT}",
            {"reads most": MISSING, "row total": 1.0},
            ATTENTION,
            wants_minilm=True,
        )
    pieces, every = encoder().attention(sentence)
    weights = every[layer - 1, head - 1] if head else every[layer - 1].mean(axis=0)
    first_piece = encoder().in_context(word)[0][1]
    row = pieces.index(first_piece) if first_piece in pieces else 1
    others = [at for at in range(1, len(pieces) - 1) if at != row]
    most = winners([pieces[at] for at in others], weights[row, others])
    heads = f"head {head}" if head else "the mean of its 12 heads (head 0)"
    return Outcome(
        {"Attention": heat_map(weights.round(2), pieces, pieces, HEIGHT, weights)},
        f"Each row shows how much a piece reads from each other in layer {layer}, {heads}. "
        f"Of the other words, “{pieces[row]}” reads {written(most)} most.",
        {"reads most": most, "row total": round(float(weights[row].sum()), 4)},
        ATTENTION,
    )
