"""The sentences that language models learn from, and those kept back to test them."""

import zlib
from collections import Counter
from dataclasses import dataclass

import numpy as np

from lexiscope.engine.analysis.sequences.lstm import Ids
from lexiscope.engine.corpus import units
from lexiscope.engine.corpus.corpus import Corpus, from_texts
from lexiscope.engine.errors import Refusal

END, RARE = 0, 1  # END also stands before the first word
MARKS = ("(end)", "(rare word)")
MOST_WORDS = 300_000  # a sentence's end counts as one
VOCABULARY = 5000
LONGEST = 60  # words; a longer sentence is read in parts
PASSAGE = 4000  # bytes, at least
FEWEST_TO_TEST = 100  # different sentences
SMALL_TEXT = 5000  # words


@dataclass(frozen=True)
class Sentences:
    """Each is an array of rows of `words`. `checks` tell the LSTM which pass to keep."""

    words: list[str]
    training: list[Ids]
    checks: list[Ids]
    held_out: list[Ids]


def sentences_of(corpus: Corpus, most_words: int = MOST_WORDS) -> Sentences:
    """A sentence's words decide where it goes, so no copy of a held-out one is learnt."""
    found = _sample(corpus, most_words)
    if not found:
        raise Refusal("This corpus has no words. Choose another.")
    training, checks, held_out = [], [], []
    for sentence in found:
        lot = zlib.crc32(" ".join(sentence).encode()) % 100
        if lot < 8:
            held_out.append(sentence)
        elif lot < 11:
            checks.append(sentence)
        else:
            training.append(sentence)
    if len(set(found)) < FEWEST_TO_TEST or not training:
        training, checks, held_out = found, [], []
    counts = Counter(word for sentence in training for word in sentence)
    least = 2 if held_out or counts.total() > SMALL_TEXT else 1
    words = [*MARKS, *(word for word, count in counts.most_common(VOCABULARY) if count >= least)]
    if len(words) == len(MARKS):
        raise Refusal("No word occurs twice here, so there is nothing to learn. Add more text.")
    rows = {word: row for row, word in enumerate(words)}

    def numbered(sentences: list[tuple[str, ...]]) -> list[Ids]:
        return [np.array([rows.get(word, RARE) for word in sentence]) for sentence in sentences]

    return Sentences(words, numbered(training), numbered(checks), numbered(held_out))


def _sample(corpus: Corpus, most_words: int) -> list[tuple[str, ...]]:
    """All the sentences in a shuffled order, or as many as fit from all over the corpus."""
    random = np.random.default_rng(0)
    text = b"\n\n".join(_passages(corpus, most_words, random))
    sentences = units.split(text, "sentence", corpus.tokeniser.language)
    cut = from_texts(sentences, corpus.tokeniser)
    found = []
    room = most_words
    for row in random.permutation(len(cut)):
        words = cut.words_of(row)
        for start in range(0, len(words), LONGEST):
            found.append(tuple(words[start : start + LONGEST]))
            room -= len(found[-1]) + 1
            if room <= 0:
                return found
    return found


def _passages(corpus: Corpus, most_words: int, random: np.random.Generator) -> list[bytes]:
    """Short documents whole, and a stretch of each long one, until there are enough words."""
    lengths = np.diff(corpus.offsets)
    share = most_words / max(1, len(corpus.tokens))
    passages = []
    room = float(most_words)
    for row in random.permutation(np.flatnonzero(lengths)):
        text = corpus.texts[row].as_buffer()
        size = min(len(text), max(PASSAGE, int(share * len(text))))
        start = random.integers(len(text) - size + 1)
        passage = text[start : start + size].to_pybytes()
        if size < len(text):
            passage = _whole_sentences(passage, corpus.tokeniser.language)
        passages.append(passage)
        room -= lengths[row] * len(passage) / len(text)
        if room < 0:
            break
    return passages


def _whole_sentences(passage: bytes, language: str) -> bytes:
    """Without the broken sentence at either end."""
    text = passage.decode(errors="ignore")
    sentences = units.sentences(text, language)
    return ("".join(sentences[1:-1]) or text).encode()
