"""Attention: worked by hand on a few numbers, and then in MiniLM's own layers and heads."""

from typing import Annotated

import numpy as np

from lexiscope.engine.analysis.context.heads import HABITS, habit_shares
from lexiscope.engine.errors import Refusal
from lexiscope.engine.figures.attention import one_head
from lexiscope.engine.figures.bars_and_curves import HEIGHT, bars
from lexiscope.engine.figures.labelled import labelled_points
from lexiscope.engine.figures.theme import BLUE, ORANGE
from lexiscope.engine.flows.pretrained import attention as flow
from lexiscope.engine.flows.pretrained.guesses import softmax
from lexiscope.engine.lessons.absent import without
from lexiscope.engine.lessons.adapting import Among
from lexiscope.engine.lessons.answers import winners, written
from lexiscope.engine.lessons.exhibit import Between, Lines, Outcome
from lexiscope.engine.lessons.exhibits.contextual import first_uses
from lexiscope.engine.lessons.parsing import table_in, words_in
from lexiscope.engine.running import current_runner
from lexiscope.engine.spaces.transformers.encoder import HEADS, LAYERS
from lexiscope.engine.spaces.transformers.getting import MINILM, can_run
from lexiscope.engine.spaces.transformers.minilm_files import located
from lexiscope.engine.spaces.transformers.pieces import cutter_in

Layer = Annotated[int, Between(1, LAYERS)]
STATIC = "In word2vec each word's vector draws on that word alone."


def attention_by_hand(
    vectors: Lines = "river 2 0; bank 1 1; the 0 0", word: str = "bank"
) -> Outcome:
    """Each word's vector serves as its query, its key and its value."""
    table = table_in(vectors, width=2)
    remark = ""
    if word not in table.names:
        remark = f"“{word[:40]}” has no vector here, so this follows “{table.names[0]}”. "
        word = table.names[0]
    row = table.names.index(word)

    scores = table.values @ table.values[row] / np.sqrt(2)
    weights = softmax(scores)
    mixed = weights @ table.values

    count = len(table.names)
    plane = labelled_points(
        [*table.values, mixed],
        [*table.names, f"new {word}"],
        [BLUE] * count + [ORANGE],
        arrows=[(row, count)],
        height=320,
        width=330,
    )
    return Outcome(
        {"Weights": bars(table.names, {f"What “{word}” reads": weights}), "Vectors": plane},
        f"{remark}The dot products with “{word}”, scaled and put through a softmax, are the "
        f"weights. The weighted mean, {written(mixed.round(2).tolist())}, is its new vector.",
        {
            "weights": weights.round(4).tolist(),
            "new vector": mixed.round(4).tolist(),
            "moves towards": _others_read_most(table.names, weights, [row]),
        },
        flow.FORMULA,
    )


def attention(
    sentence: str = "she paid the parking fine",
    word: Annotated[str, Among("sentence")] = "fine",
    layer: Layer = 1,
    head: Annotated[int, Between(0, HEADS)] = 0,
) -> Outcome:
    words = words_in(sentence, 1, flow.MOST_PIECES)
    if not can_run(MINILM):
        return without(MINILM, _each_word_alone(words, {"row total": 1.0}), ["reads most"])
    uses = first_uses(sentence)
    followed = next((each for each in first_uses(word) if each in uses), None)
    remark = ""
    if followed is None:
        followed = list(uses)[-1]
        remark = f"“{word[:40]}” is not in the sentence, so this follows “{followed}”. "
    result = flow.attention("".join(uses[followed]), layer, head or 1, current_runner.get())
    pieces = result.pieces
    weights = result.shown if head else result.weights[layer - 1].mean(axis=0)
    [before] = cutter_in(located().tokeniser).ids([uses[followed][0]])
    row = min(1 + len(before), len(pieces) - 2)
    most = _others_read_most(pieces, weights[row], [0, row, len(pieces) - 1])
    heads = f"head {head}" if head else f"the mean of its {HEADS} heads (head 0)"
    reading = f"{remark}A thicker line is a larger weight in layer {layer}, {heads}."
    if not isinstance(most, Refusal):
        reading += f" Of the other words, “{pieces[row]}” reads {written(most)} most."
    if flow.UNKNOWN in pieces:
        reading += f" {flow.UNKNOWN} stands for text that is unknown to MiniLM."
    return Outcome(
        {"Attention": one_head(weights, pieces, HEIGHT - 40, marked=row)},
        reading,
        {"reads most": most, "row total": round(float(weights[row].sum()), 4)},
        flow.FORMULA,
    )


def every_head(
    sentence: str = flow.EXAMPLE, layer: Layer = 1, head: Annotated[int, Between(1, HEADS)] = 1
) -> Outcome:
    words = words_in(sentence, 1, flow.MOST_PIECES)
    if not can_run(MINILM):
        return without(MINILM, _each_word_alone(words, {}), ["habit", "commonest habit"])
    result = flow.attention(sentence, layer, head, current_runner.get())
    shares = habit_shares(result.weights)
    habit = HABITS[shares[layer - 1, head - 1].argmax()]
    return Outcome(
        {"Every head": result.overview},
        f"Each small grid is a head, with a row for each reading piece. {result.habit}",
        {"habit": habit, "commonest habit": HABITS[shares.mean(axis=(0, 1)).argmax()]},
        flow.FORMULA,
    )


def _each_word_alone(words: list[str], facts: dict) -> Outcome:
    figure = one_head(np.eye(len(words), dtype=np.float32), words, HEIGHT - 100, specials=False)
    return Outcome({"Attention": figure}, STATIC, facts, flow.FORMULA)


def _others_read_most(
    labels: list[str], weights: np.ndarray, left_out: list[int]
) -> list[str] | Refusal:
    others = [at for at in range(len(labels)) if at not in left_out]
    if not others:
        return Refusal("There is no other word to read. Type a longer sentence.")
    return winners([labels[at] for at in others], weights[others])
