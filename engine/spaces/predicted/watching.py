"""The words to watch in a training, when the user names none."""

import numpy as np

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.corpus.languages import telling_words
from lexiscope.engine.corpus.phrases import Scoring

WATCHED = 4
CANDIDATES = 12
SAMPLED = 200_000  # places in the text, so that a large corpus takes no longer
PHRASE_SHARE = 0.2  # a neighbour in this share of a word's uses seems to make a phrase with it


def words_to_watch(corpus: Corpus, size: int) -> list[str]:
    """Telling words among the `size` commonest. Those that phrases may swallow come last."""
    candidates = telling_words(corpus.words[:size], corpus.tokeniser.language, CANDIDATES)
    length = len(corpus.tokens)
    if length > SAMPLED:
        places = np.random.default_rng(0).integers(length, size=SAMPLED)
    else:
        places = np.arange(length)
    sample = corpus.tokens[places]

    def is_mostly_in_phrases(word: str) -> bool:
        uses = places[sample == corpus.words.index(word)]
        often = max(PHRASE_SHARE * len(uses), Scoring().min_count * len(places) / length)
        in_phrase = np.zeros(len(uses), bool)
        for side in (-1, 1):
            beside = corpus.tokens.take(uses + side, mode="clip")
            rows, counts = np.unique(beside, return_counts=True)
            for row in rows[counts >= often]:
                if corpus.words[row].lower() not in corpus.tokeniser.stop_words:
                    in_phrase |= beside == row
        return bool(2 * in_phrase.sum() > len(uses))

    return sorted(candidates, key=is_mostly_in_phrases)[:WATCHED]
