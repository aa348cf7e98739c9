"""Collapsed Gibbs sampling for LDA (Griffiths and Steyvers 2004)."""

from typing import Any

import numpy as np

from lexiscope.engine.compiling import compiled


@compiled(nogil=True, fastmath=True, error_model="numpy")
def sweep(
    words: Any, offsets: Any, assigned: Any, by_word: Any, draws: Any, alpha: float, beta: float
) -> None:
    """Draw each token's topic anew, given all the others.

    `by_word[w, k]` counts the tokens of word w in topic k; `draws` are uniform, one a token.
    """
    vocabulary, topics = by_word.shape
    a, b = np.float32(alpha), np.float32(beta)
    sizes = np.full(topics, vocabulary * beta)
    for topic in assigned:
        sizes[topic] += 1
    in_document = np.empty(topics, np.int32)
    pull = np.empty(topics, np.float32)  # each topic's weight before the word is looked at
    weights = np.empty(topics, np.float32)
    for document in range(len(offsets) - 1):
        start, end = offsets[document], offsets[document + 1]
        in_document[:] = 0
        for token in range(start, end):
            in_document[assigned[token]] += 1
        for k in range(topics):
            pull[k] = (in_document[k] + a) / sizes[k]
        for token in range(start, end):
            word = words[token]
            topic = assigned[token]
            by_word[word, topic] -= 1
            in_document[topic] -= 1
            sizes[topic] -= 1
            pull[topic] = (in_document[topic] + a) / sizes[topic]

            total = np.float32(0)
            for k in range(topics):
                weights[k] = pull[k] * (np.float32(by_word[word, k]) + b)
                total += weights[k]
            # Most tokens stay in their topic, so the search starts there.
            left = draws[token] * total - weights[topic]
            for _ in range(topics - 1):
                if left < 0:
                    break
                topic = topic + 1 if topic + 1 < topics else 0
                left -= weights[topic]

            assigned[token] = topic
            by_word[word, topic] += 1
            in_document[topic] += 1
            sizes[topic] += 1
            pull[topic] = (in_document[topic] + a) / sizes[topic]
