"""What word2vec puts in a blank, for comparison with a model that reads the words in order."""

from lexiscope.engine.analysis.similarity.lookup import find
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows.pretrained.guesses import BLANK, TOP, parts_round_blanks
from lexiscope.engine.flows.sequences.guessing import WINDOW, Guesses, likeliest, window_chances
from lexiscope.engine.spaces.space import Space


def word2vec_blank(space: Space, text: str, top: int = TOP) -> Guesses:
    """As CBOW does: from the mean of the vectors on both sides of the first blank."""
    before, *after = parts_round_blanks(text)
    window = int(space.settings.get("window", WINDOW))
    words = space.tokeniser(before)[-window:] + space.tokeniser(" ".join(after))[:window]
    rows = {word: row for word in words if (row := find(space, word)) is not None}
    if not rows:
        raise Refusal("Word2vec guesses from the words round the blank, and it knows none of them.")
    chances = window_chances(space, [rows[word] for word in words if word in rows])
    reading = f"Word2vec averages {', '.join(rows)} in no order."
    if not BLANK.search(text):
        reading = f"With no ___ typed, the last word is hidden. {reading}"
    unknown = [word for word in dict.fromkeys(words) if word not in rows]
    if unknown:
        reading += f" It does not know {', '.join(unknown)}."
    return Guesses({"Word2vec": likeliest(space.labels, chances, top)}, reading)
