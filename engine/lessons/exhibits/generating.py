"""Language models at work: filling a blank, guessing the next token, and writing."""

from typing import Annotated

import numpy as np

from lexiscope.engine.errors import Refusal
from lexiscope.engine.figures.bars_and_curves import bars
from lexiscope.engine.flows.pretrained import guesses
from lexiscope.engine.flows.pretrained.static_blank import word2vec_blank
from lexiscope.engine.lessons.absent import without
from lexiscope.engine.lessons.answers import winners
from lexiscope.engine.lessons.exhibit import Between, Fact, Lines, Outcome
from lexiscope.engine.lessons.parsing import table_in
from lexiscope.engine.lessons.sources import word_vectors
from lexiscope.engine.running import current_runner
from lexiscope.engine.spaces.transformers.getting import can_run
from lexiscope.engine.spaces.transformers.model_folders import BERT, GPT2

Temperature = Annotated[float, Between(0, guesses.HOTTEST)]
SOFTMAX = r"P(w) = \frac{e^{s_w / T}}{\sum_v e^{s_v / T}}"


def masked_word(text: str = "She poured the ___ into her cup and drank it.") -> Outcome:
    guesses.parts_round_blanks(text)
    static = _by_word2vec(text)
    if not can_run(BERT):
        return without(BERT, static, ["best guess", "chance"])
    result = current_runner.get()("Asking DistilBERT", guesses.fill_blank, text)
    return Outcome(
        static.pictures | {"DistilBERT": result.figure},
        result.summary,
        static.facts | {"best guess": result.tokens[0], "chance": result.chances[0]},
    )


def temperature(
    scores: Lines = "tea 2; coffee 1; soup 0; gravel -2", temperature: Temperature = 1.0
) -> Outcome:
    table = table_in(scores, width=1)
    chances = guesses.softmax(table.values[:, 0], temperature)
    return Outcome(
        {"Chances": bars(table.names, {"Chance of being drawn": 100 * chances}, 1, unit="%")},
        f"Each score is divided by the temperature, {temperature:g}, before the softmax.",
        {
            "likeliest": winners(table.names, chances),
            "top percent": round(100 * float(chances.max()), 1),
        },
        SOFTMAX,
    )


def next_token(
    text: str = "The cat sat on the",
    temperature: Temperature = 1.0,
    seed: Annotated[int, Between(0, 1000)] = 1,
    length: Annotated[int, Between(0, 40)] = 0,
) -> Outcome:
    """With a `length`, the model also writes that many tokens."""
    if not can_run(GPT2):
        unanswered = ["best guess", "top percent", "continuation", "seed matters"]
        static = _by_word2vec(f"{text} ___")
        return without(GPT2, Outcome(static.pictures, static.reading, {}), unanswered)
    run = current_runner.get()
    result = run("Asking DistilGPT2", guesses.next_tokens, text, temperature, seed, length)
    reading = f"These are the likeliest tokens after the text, at a temperature of {temperature:g}."
    if length:
        reading = f"DistilGPT2 writes: {result.summary}"
    facts: dict[str, Fact] = {
        "best guess": result.tokens[0],
        "top percent": round(100 * result.chances[0], 1),
        "continuation": result.continuation.strip(),
        "seed matters": result.left_to_chance,
    }
    return Outcome({"DistilGPT2": result.figure}, reading, facts, SOFTMAX)


def _by_word2vec(text: str) -> Outcome:
    try:
        static = word2vec_blank(word_vectors("showcase"), text)
    except Refusal as refusal:
        nothing = bars(["no guess"], {"Word2vec": np.zeros(1)})
        return Outcome({"Word2vec": nothing}, str(refusal), {"word2vec's guess": refusal})
    best_word = static.lists["Word2vec"][0][0]
    return Outcome({**static.figures}, static.summary, {"word2vec's guess": best_word})
