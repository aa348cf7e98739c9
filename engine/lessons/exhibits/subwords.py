"""Subword tokens: byte-pair merges on a few words, and on a corpus."""

from typing import Annotated

from lexiscope.engine.corpus.corpus import from_texts
from lexiscope.engine.flows import subwords
from lexiscope.engine.lessons.exhibit import Between, Outcome
from lexiscope.engine.lessons.sources import Sample
from lexiscope.engine.workspace import people
from lexiscope.engine.workspace.memory import remembered


def merging(text: str, merges: Annotated[int, Between(0, 20)]) -> Outcome:
    corpus = from_texts([text])
    learnt = subwords.learn(corpus)
    result = subwords.split(corpus, learnt, text, merges)
    newest, reading = "none", "With no merges, every letter is a piece."
    if result.merges:
        last = result.merges[-1]
        newest = last.left + last.right
        reading = (
            f"Merge {len(result.merges)} joins “{last.left}” and “{last.right}”, which stand "
            f"together {last.count} times."
        )
    if merges > len(learnt.merges):
        reading += " No other pair occurs twice."
    return Outcome(
        {"Pieces": result.figure}, reading, {"newest piece": newest, "pieces": len(result.pieces)}
    )


def word_pieces(
    word: str, merges: Annotated[int, Between(0, subwords.MOST_MERGES)], corpus: Sample = "news"
) -> Outcome:
    text = people.sample(corpus)
    learnt = remembered((subwords.learn, text.digest), lambda: subwords.learn(text))
    result = subwords.split(text, learnt, word, merges)
    return Outcome(
        {"Pieces": result.figure},
        result.summary,
        {
            "split": result.pieces,
            "pieces": len(result.pieces),
            "can be spelt": not result.unknown_letters,
        },
    )
