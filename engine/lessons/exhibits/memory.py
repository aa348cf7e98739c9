"""An LSTM's memory: one cell by hand, and a trained network reading a synthetic review."""

from typing import Annotated

from lexiscope.engine.analysis.sequences.negation import BAG, LSTM
from lexiscope.engine.figures.bars_and_curves import bars
from lexiscope.engine.flows.sequences.gates import FORMULA, gates_of
from lexiscope.engine.flows.sequences.negation import negation, remembered_judges
from lexiscope.engine.lessons.answers import written
from lexiscope.engine.lessons.exhibit import Between, Outcome

Gate = Annotated[float, Between(0, 1)]
Signed = Annotated[float, Between(-1, 1)]

SAME = 1e-9


def two_reviews(first: str, second: str) -> Outcome:
    results = [negation(remembered_judges(), text) for text in (first, second)]
    percents = {name: [100 * each.praise[name][-1] for each in results] for name in (BAG, LSTM)}
    reading = "Each bar is the chance of praise, learnt from synthetic reviews."
    if unknown := dict.fromkeys(word for each in results for word in each.unknown):
        reading += f" Unknown words: {', '.join(unknown)}."
    return Outcome(
        {"Chance of praise": bars([first, second], percents, digits=1, unit="%")},
        reading,
        {
            "bag tells apart": bool(abs(percents[BAG][0] - percents[BAG][1]) > SAME),
            "verdicts": [each.verdict(LSTM) for each in results],
        },
    )


def memory_cell(memory: Signed, forget_gate: Gate, input_gate: Gate, candidate: Signed) -> Outcome:
    kept = forget_gate * memory
    added = input_gate * candidate
    parts = {"Old memory": memory, "Kept": kept, "Let in": added, "New memory": kept + added}
    return Outcome(
        {"One cell": bars(list(parts), {"One cell": list(parts.values())}, marked=["New memory"])},
        f"{forget_gate:g} × {memory:g} + {input_gate:g} × {candidate:g} = {written(kept + added)}",
        {"new memory": kept + added},
        FORMULA,
    )


def review_gates(review: str) -> Outcome:
    judges = remembered_judges()
    judged = negation(judges, review)
    result = gates_of(judged.words, judges.states(judged.words), cell=None)
    reading = result.summary
    if judged.unknown:
        reading += f" Unknown words: {', '.join(judged.unknown)}."
    return Outcome(
        {"One cell's gates": result.figure},
        reading,
        {"changes most at": result.words[result.turning_point], "verdict": judged.verdict(LSTM)},
        FORMULA,
    )


def review_verdicts(review: str) -> Outcome:
    result = negation(remembered_judges(), review)
    right = {name: f"{share:.0%}" for name, share in result.accuracy.items()}
    return Outcome(
        {"The verdict after each word": result.figure},
        f"{result.summary} On held-out synthetic reviews: LSTM {right[LSTM]}, bag {right[BAG]}.",
        {"verdict": result.verdict(LSTM), "bag verdict": result.verdict(BAG)},
    )
