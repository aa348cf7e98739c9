"""Synthetic reviews in which "not" turns an opinion round, and three ways to judge them."""

import random
from dataclasses import dataclass

import numpy as np

from lexiscope.engine.analysis.inside.network import sigmoid
from lexiscope.engine.analysis.sequences import lstm
from lexiscope.engine.analysis.sequences.lstm import NO_TARGET, Floats, Ids, Weights
from lexiscope.engine.analysis.sequences.training import Adam, first_weights, padded
from lexiscope.engine.progress import Progress, quiet

GOOD = ("good", "great", "fine", "fun", "nice", "lovely", "superb", "happy", "interesting")
BAD = ("bad", "awful", "poor", "dull", "boring", "terrible", "weak", "sad", "horrible")
THINGS = ("film", "movie", "book", "food", "hotel", "show", "service", "lecture")
SUBJECTS = ("it", "this", "that", *(f"the {thing}" for thing in THINGS))
AFFIRMING = ("was", "is", "was always", "is quite")
DENYING = ("was not", "is not", "was never", "is hardly", "wasn't", "isn't", "was no")
DEGREES = ("", "", "very", "really", "so", "that")
ASIDES = ("it was not long and", "it was long and", "it is not new but", "it is new but")
LIKING = ("like", "love", "enjoy", "liked", "loved", "enjoyed")
DISLIKING = ("hate", "dislike", "regret", "hated", "disliked", "regretted")
SPEAKERS = ("i", "we", "i really", "we do")
DENYING_SPEAKERS = ("i do not", "we did not", "i don't", "i didn't", "we never")
OPINIONS = GOOD + BAD + LIKING + DISLIKING
ENDINGS = ("", "", "", "at all", "to me", "today")

REVIEWS = 3000
HELD_OUT = 600
CELLS = 16
STEPS = 400
BATCH = 32
BLAME, PRAISE = 1, 2  # the LSTM gives its verdict as if it were the next word
UNKNOWN = 3
VERDICTS = np.array([BLAME, PRAISE])
BAG, PAIRS, LSTM = "Bag of words", "Bag with pairs", "LSTM"


@dataclass(frozen=True)
class Bag:
    """Logistic regression on counts of words, or of words and neighbouring pairs."""

    weights: dict[str, float]
    bias: float

    def praise(self, words: list[str]) -> float:
        score = self.bias + sum(self.weights.get(term, 0) for term in _terms(words))
        return float(sigmoid(np.array(score)))


@dataclass(frozen=True)
class Judges:
    """`accuracy` is each one's share right of the held-out reviews."""

    rows: dict[str, int]
    weights: Weights
    bags: dict[str, Bag]
    accuracy: dict[str, float]

    def states(self, words: list[str]) -> lstm.State:
        """The LSTM's, before the first word and after each."""
        states = lstm.read(self.weights, padded([self._ids(words)])[0])
        return lstm.State(*(values[:, 0] for values in states))

    def praise(self, words: list[str]) -> dict[str, Floats]:
        """Each one's chance that the review is praise, after each word."""
        ends = range(1, len(words) + 1)
        found = {
            name: np.array([bag.praise(words[:end]) for end in ends])
            for name, bag in self.bags.items()
        }
        return found | {LSTM: _praise(self.weights, self.states(words).hidden[1:])}

    def _ids(self, words: list[str]) -> Ids:
        return np.array([self.rows.get(word, UNKNOWN) for word in words])


def reviews(count: int, seed: int) -> list[tuple[list[str], bool]]:
    """So many different reviews, each with whether it is praise."""
    chance = random.Random(seed)
    found: dict[tuple[str, ...], bool] = {}
    while len(found) < count:
        text, is_praise = _review(chance)
        found[tuple(text.split())] = is_praise
    listed = [(list(words), is_praise) for words, is_praise in found.items()]
    chance.shuffle(listed)
    return listed


def _review(chance: random.Random) -> tuple[str, bool]:
    is_praise = chance.random() < 0.5
    is_denied = chance.random() < 0.5
    fitting, opposite = (GOOD, BAD) if is_praise else (BAD, GOOD)
    opinion = chance.choice(opposite if is_denied else fitting)
    opinion = f"{chance.choice(DEGREES)} {opinion} {chance.choice(ENDINGS)}"
    subject = chance.choice(SUBJECTS)
    plain = f"{subject} {chance.choice(DENYING if is_denied else AFFIRMING)} {opinion}"
    speaker = chance.choice(DENYING_SPEAKERS if is_denied else SPEAKERS)
    verb = chance.choice(DISLIKING if is_praise == is_denied else LIKING)
    forms = (
        f"{speaker} {verb} {subject}",
        plain,
        plain,
        f"not {opinion}" if is_denied else opinion,
        f"{chance.choice(ASIDES)} {plain}",
        f"{subject} was not {chance.choice(opposite)} but {chance.choice(fitting)}",
    )
    return chance.choice(forms), is_praise


def train_judges(seed: int = 1, progress: Progress = quiet) -> Judges:
    every = reviews(REVIEWS, seed)
    held_out, training = every[:HELD_OUT], every[HELD_OUT:]
    words = sorted({word for review, _ in every for word in review})
    rows = {word: row for row, word in enumerate(words, UNKNOWN + 1)}
    bags = {BAG: _train_bag(training, pairs=False), PAIRS: _train_bag(training, pairs=True)}
    weights = _train_lstm(training, rows, seed, progress)

    texts = [review for review, _ in held_out]
    praise = {name: np.array([bag.praise(text) for text in texts]) for name, bag in bags.items()}
    read, _ = padded([np.array([rows[word] for word in text]) for text in texts])
    last_words = [len(text) for text in texts], range(len(texts))
    praise[LSTM] = _praise(weights, lstm.read(weights, read).hidden[last_words])
    truth = np.array([is_praise for _, is_praise in held_out])
    accuracy = {name: float(np.mean((chances > 0.5) == truth)) for name, chances in praise.items()}
    return Judges(rows, weights, bags, accuracy)


def _praise(weights: Weights, hidden: Floats) -> Floats:
    scores = hidden @ weights.vectors[VERDICTS].T + weights.word_bias[VERDICTS]
    return lstm.softmax(scores)[:, 1]


def _terms(words: list[str]) -> list[str]:
    return words + [" ".join(words[start : start + 2]) for start in range(len(words) - 1)]


def _train_bag(training: list[tuple[list[str], bool]], pairs: bool) -> Bag:
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.linear_model import LogisticRegression

    counter = CountVectorizer(analyzer=_terms if pairs else list)
    counts = counter.fit_transform([review for review, _ in training])
    fitted = LogisticRegression(solver="liblinear", random_state=0)
    fitted.fit(counts, [is_praise for _, is_praise in training])
    weights = zip(counter.get_feature_names_out(), fitted.coef_[0].tolist(), strict=True)
    return Bag(dict(weights), float(fitted.intercept_[0]))


def _with_unknown(review: list[int], generator: np.random.Generator) -> Ids:
    """A few unknown words in one place, which the LSTM learns to pass over as a bag does."""
    place = generator.integers(len(review) + 1)
    return np.array(review[:place] + [UNKNOWN] * generator.integers(4) + review[place:])


def _train_lstm(
    training: list[tuple[list[str], bool]], rows: dict[str, int], seed: int, progress: Progress
) -> Weights:
    """It is asked for the review's verdict after every word, so it learns when it cannot know."""
    generator = np.random.default_rng(seed)
    read = [_with_unknown([rows[word] for word in review], generator) for review, _ in training]
    words, _ = padded(read)
    targets = np.full_like(words, NO_TARGET)
    for column, (_, is_praise) in enumerate(training):
        targets[1 : len(read[column]) + 1, column] = PRAISE if is_praise else BLAME
    weights = first_weights(np.ones(len(rows) + UNKNOWN + 1), CELLS, generator)
    optimiser = Adam(weights)
    for number in range(STEPS):
        progress(number / STEPS, "Training the LSTM")
        batch = generator.integers(len(training), size=BATCH)
        end = 1 + max(len(read[column]) for column in batch)
        _, gradients = lstm.loss_and_gradients(
            weights, words[:end, batch], targets[:end, batch], VERDICTS, np.zeros(2, np.float32)
        )
        optimiser.update(gradients, 0.03 * min(1, 2 * (1 - number / STEPS)))
    return weights
