"""New texts in a space of documents, with everything that was fitted left as it was."""

from collections.abc import Sequence
from dataclasses import dataclass

from lexiscope.engine.corpus.corpus import Corpus, count_matrix, from_texts
from lexiscope.engine.corpus.encode import encode_with
from lexiscope.engine.spaces.documents.averages import averaged, without
from lexiscope.engine.spaces.documents.terms import reduced, weighted
from lexiscope.engine.spaces.space import Space, Vectors
from lexiscope.engine.spaces.transformers.minilm import encoder

AVERAGES = ("doc-mean", "doc-sif")


@dataclass(frozen=True)
class Collection:
    """A space of documents with what it was made from: a corpus and, for averages, word vectors."""

    corpus: Corpus
    space: Space
    words: Space

    def embed(self, texts: Sequence[str]) -> Vectors:
        space = self.space
        if space.method == "doc-minilm":
            return encoder().embed(texts)
        if space.method in AVERAGES:
            new = from_texts(texts, self.words.tokeniser)
            means = averaged(new, self.words, sif=space.method == "doc-sif")
            return without(space.arrays["common"], means)
        tokens, offsets = encode_with(texts, self.corpus.tokeniser, self.corpus.index)
        counts = count_matrix(tokens, offsets, len(self.corpus.words))
        matrix = weighted(counts, space.arrays["idf"])
        return reduced(matrix, space.arrays["basis"]) if "basis" in space.arrays else matrix
