"""The word vectors under an average: how they read a text, and which serve if none is chosen."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lexiscope.engine.corpus.corpus import Corpus, from_texts
from lexiscope.engine.corpus.tokeniser import NUMBER_WORD, Tokeniser
from lexiscope.engine.costs import Cost, costs
from lexiscope.engine.errors import Refusal
from lexiscope.engine.progress import Progress, quiet
from lexiscope.engine.running import Runner, run_here
from lexiscope.engine.spaces.methods import build_space
from lexiscope.engine.spaces.showcase import load_showcase
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.spaces.spellings import rows_of

ENOUGH_KNOWN = 0.6  # of a corpus's words; English has over 0.9, and other languages under 0.5
OWN_METHOD = "svd"  # for a corpus that the showcase cannot read
COMMON_WORDS = 20_000  # that stand for a corpus's language
COMMON_LABELS = 2000  # that show whether vectors tell capitals apart
SAMPLED_TEXTS = 1000


def word_rows(words: Space, wanted: list[str]) -> NDArray[np.intp]:
    """Each word's row, or -1. As in a query, its own spelling comes before any other case."""
    index = words.index
    return rows_of(words, [word if word in index else word.lower() for word in wanted])


def check_word_vectors(words: Space) -> None:
    if words.kind != "words" or words.is_sparse:
        raise Refusal("Averaging needs dense word vectors. Choose a trained model.")


def tokeniser_for(words: Space) -> Tokeniser:
    """How texts are cut for these vectors. Where `Apple` is not `apple`, capitals are kept."""
    common = " ".join(words.labels[:COMMON_LABELS]).replace(NUMBER_WORD, "")
    if common == common.lower():
        return words.tokeniser
    return replace(words.tokeniser, lower_case=False)


def as_read_by(words: Space, corpus: Corpus) -> Corpus:
    """The corpus in the word vectors' own spelling: they may be lower case, or stemmed."""
    tokeniser = tokeniser_for(words)
    if corpus.tokeniser == tokeniser:
        return corpus
    return from_texts(corpus.texts, tokeniser)


def joined(corpora: Sequence[Corpus]) -> Corpus:
    """The documents of each corpus in turn, all read as the first is."""
    if len(corpora) == 1:
        return corpora[0]
    texts = pa.chunked_array([chunk for corpus in corpora for chunk in corpus.texts.chunks])
    return from_texts(texts, corpora[0].tokeniser)


def _reading_cost(words: Space, corpora: Sequence[Corpus]) -> Cost:
    stemmed = [corpus for corpus in corpora if corpus.tokeniser.stem]
    tokens = sum(len(corpus.tokens) / _stride(corpus) for corpus in stemmed)
    return Cost(0.05 + 3e-7 * tokens)


@costs(_reading_cost)
def can_read(words: Space, corpora: Sequence[Corpus]) -> bool:
    """Whether the vectors know most words of the corpora, numbers and codes aside."""
    if corpora[0].tokeniser.language != words.tokeniser.language:
        return False
    known = total = 0
    for corpus in corpora:
        if corpus.tokeniser.stem:
            corpus = from_texts(corpus.texts[:: _stride(corpus)], words.tokeniser)
        common = [word.lower() for word in corpus.words[:COMMON_WORDS]]
        counts = corpus.counts[: len(common)]
        is_word = np.array([word.isalpha() for word in common], bool)
        known += counts[is_word & (word_rows(words, common) >= 0)].sum()
        total += counts[is_word].sum()
    return bool(known > ENOUGH_KNOWN * total)


def _stride(corpus: Corpus) -> int:
    return max(1, len(corpus) // SAMPLED_TEXTS)


def _learning_cost(corpora: Sequence[Corpus]) -> Cost:
    tokens = sum(len(corpus.tokens) for corpus in corpora)
    return Cost(1 + 3e-6 * tokens, 100 * tokens)


@costs(_learning_cost)
def learn_words(corpora: Sequence[Corpus], progress: Progress = quiet) -> Space:
    """Vectors from the texts themselves. Texts of single words have no contexts to learn from."""
    try:
        return build_space(joined(corpora), OWN_METHOD, progress=progress)
    except Refusal:
        return load_showcase()


def automatic_words(corpora: Sequence[Corpus], showcase: Space, run: Runner = run_here) -> Space:
    """The showcase vectors for English; for anything else, vectors made from the texts."""
    if run("Checking the language", can_read, showcase, corpora):
        return showcase
    return run("Learning this corpus's words", learn_words, corpora)
