"""Where static word vectors fail, beside a model that reads each word in its context.

Without MiniLM on the computer, each exhibit shows its static half.
"""

from collections import Counter

import numpy as np
import plotly.graph_objects as go

from lexiscope.engine.analysis.groups.concordance import marked
from lexiscope.engine.analysis.projection.pca import pca
from lexiscope.engine.analysis.similarity.lookup import find
from lexiscope.engine.analysis.similarity.measures import cosine
from lexiscope.engine.corpus.corpus import from_texts, term_matrix
from lexiscope.engine.corpus.tokeniser import Tokeniser
from lexiscope.engine.errors import Refusal
from lexiscope.engine.figures.bars_and_curves import bars, line, named_dots, plot
from lexiscope.engine.figures.labelled import labelled_points
from lexiscope.engine.figures.theme import BLUE, ORANGE
from lexiscope.engine.flows.pretrained.attention import FORMULA
from lexiscope.engine.flows.pretrained.typed_texts import text_vectors, use_vectors
from lexiscope.engine.lessons.absent import without
from lexiscope.engine.lessons.answers import winners, written
from lexiscope.engine.lessons.exhibit import Fact, Lines, Outcome
from lexiscope.engine.lessons.parsing import lines_in, words_in
from lexiscope.engine.lessons.sources import word_vectors
from lexiscope.engine.running import current_runner
from lexiscope.engine.spaces.documents.averages import averaged
from lexiscope.engine.spaces.space import as_dense, unit_rows
from lexiscope.engine.spaces.spellings import rows_of
from lexiscope.engine.spaces.transformers.encoder import LAYERS, Use
from lexiscope.engine.spaces.transformers.getting import MINILM, can_run

MOST_WORDS = 200
READING = "Reading with MiniLM"
BAG = "bag of words"
MEAN = "mean of word2vec"


def two_senses(
    word: str = "fine",
    sentences: Lines = "we had a fine dinner; she got a fine; what a fine meal; he paid the fine",
) -> Outcome:
    word, uses, remark = _uses_of(word, lines_in(sentences, 2))
    texts = ["".join(use) for use in uses]
    facts: dict[str, Fact] = {"static cosine": 1.0}
    label = f"{word}, in all {len(texts)}"
    reading = f"{remark}Word2vec has one vector for “{word}”, whatever the sentence."
    if find(word_vectors("showcase"), word) is None:
        reading = f"{remark}“{word}” is unknown to word2vec, which has no vector for it."
        facts["static cosine"] = Refusal(f"“{word}” is unknown to word2vec, so it has no cosine.")
        label = f"{word} is unknown"
    one = labelled_points([(0, 0)], [label], ORANGE, height=300, width=240)
    pictures: dict[str, go.Figure | str] = {"word2vec": _titled(one, "word2vec")}
    if not can_run(MINILM):
        return without(MINILM, Outcome(pictures, reading, facts), ["cosine", "most like the first"])
    vectors = unit_rows(current_runner.get()(READING, use_vectors, uses)[-1])
    many = labelled_points(pca(vectors).points, texts, BLUE, height=300, width=390)
    cosines = vectors[1:] @ vectors[0]
    facts |= {"cosine": float(cosines[0]), "most like the first": winners(texts[1:], cosines)}
    reading += f" MiniLM gives one for each; the first two have a cosine of {cosines[0]:.2f}."
    return Outcome(pictures | {"MiniLM": _titled(many, "MiniLM")}, reading, facts, FORMULA)


def word_by_layer(
    word: str = "bank",
    first: str = "she sat on the bank of the river",
    second: str = "she works at the bank as a cashier",
) -> Outcome:
    word, uses, remark = _uses_of(word, [first, second])
    layers = np.arange(LAYERS + 1)
    static = line(layers, np.ones(len(layers)), faint=True)
    measure = f"Cosine of the two uses of “{word}”"
    if not can_run(MINILM):
        reading = f"{remark}A static vector is the same in both sentences: the cosine is 1."
        flat = plot(static, x="Layer", y=measure).update_yaxes(range=[0.4, 1.08])
        shown = Outcome({"Layers": flat}, reading, {})
        return without(MINILM, shown, ["first cosine", "last cosine", "drift apart"])
    vectors = unit_rows(current_runner.get()(READING, use_vectors, uses))
    cosines = (vectors[:, 0] * vectors[:, 1]).sum(axis=1).astype(float).round(4)
    dots = named_dots(layers, cosines, [f"{value:.2f}" for value in cosines])
    figure = plot(static, line(layers, cosines), dots, x="Layer", y=measure)
    return Outcome(
        {"Layers": figure.update_yaxes(range=[min(0.4, cosines.min() - 0.05), 1.08])},
        f"{remark}At layer 0 the two uses have a cosine of {cosines[0]:.2f}, and after layer "
        f"{LAYERS} of {cosines[-1]:.2f}. The dotted line is a static vector's.",
        {
            "first cosine": float(cosines[0]),
            "last cosine": float(cosines[-1]),
            "drift apart": bool(cosines[-1] < cosines[0]),
        },
        FORMULA,
    )


def word_order(first: str = "dog bites man", second: str = "man bites dog") -> Outcome:
    for text in (first, second):
        words_in(text, 1, MOST_WORDS)
    corpus = from_texts([first, second])
    showcase = word_vectors("showcase")
    vectors = {BAG: as_dense(term_matrix(corpus)), MEAN: averaged(corpus, showcase, sif=False)}
    if can_run(MINILM):
        vectors["MiniLM"] = current_runner.get()(READING, text_vectors, [first, second])
    cosines = {
        name: round(float(cosine(*pair.astype(float))), 5)
        for name, pair in vectors.items()
        if pair.any(axis=1).all()
    }
    blind = [name for name, value in cosines.items() if value == 1]
    reading = "No method takes them for the same."
    if blind:
        reading = f"They are the very same to: {written(blind)}."
    rows = rows_of(showcase, corpus.words)
    unknown = [word for word, row in zip(corpus.words, rows, strict=True) if row < 0]
    if unknown:
        reading += f" Unknown to word2vec, and left out of its mean: {written(unknown[:8])}."
    unplaced = [name for name in vectors if name not in cosines]
    if unplaced:
        reading += f" A text has no known word, and so no cosine, in: {written(unplaced)}."

    no_cosine = Refusal("Every word of one text is unknown to this method, so it has no cosine.")
    facts: dict[str, Fact] = {
        "bag cosine": cosines[BAG],
        "mean cosine": cosines.get(MEAN, no_cosine),
        "mean is closer": cosines[MEAN] > cosines[BAG] if MEAN in cosines else no_cosine,
        "told apart": cosines["MiniLM"] < 1 if "MiniLM" in cosines else no_cosine,
    }
    figure = bars(list(cosines), {"Cosine of the two": list(cosines.values())}, 3, blind)
    outcome = Outcome({"Word order": figure}, reading, facts)
    return outcome if can_run(MINILM) else without(MINILM, outcome, ["told apart"])


def _titled(drawn: go.Figure, title: str) -> go.Figure:
    return drawn.update_layout(title={"text": title, "x": 0.5}, margin={"t": 40}, height=340)


def _uses_of(typed: str, texts: list[str]) -> tuple[str, list[Use], str]:
    """A word that two texts or more share, its first use in each, and a remark on any change.

    That is the typed word if possible.
    """
    tokeniser = Tokeniser()
    places = [first_uses(text) for text in texts]
    shared = Counter(word for uses in places for word in uses)
    word = " ".join(tokeniser(typed))
    remark = ""
    if shared[word] < 2:
        candidates = [other for other, count in shared.items() if count >= 2]
        if not candidates:
            raise Refusal("These sentences share no word. Type two that have one in common.")
        word = max(candidates, key=lambda other: (other not in tokeniser.stop_words, shared[other]))
        remark = f"No two sentences have “{typed[:40]}”, so this follows “{word}”. "
    if shared[word] < len(texts):
        remark += f"Sentences without “{word}” are left out. "
    return word, [uses[word] for uses in places if word in uses], remark


def first_uses(text: str) -> dict[str, Use]:
    """Each word of a text, with the text before and after its first use."""
    tokeniser = Tokeniser()
    text = tokeniser.visible(text)
    uses: dict[str, Use] = {}
    for (start, end), words in marked(text, tokeniser):
        for word in words:
            uses.setdefault(word, (text[:start], text[start:end], text[end:]))
    return uses
