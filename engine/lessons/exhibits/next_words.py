"""Guessing the next word by counting: n-grams, surprise and temperature."""

from collections import Counter
from textwrap import shorten
from typing import Annotated

import numpy as np

from lexiscope.engine.analysis.sequences.generation import tempered
from lexiscope.engine.analysis.sequences.ngrams import NGrams, count_ngrams, runs_in
from lexiscope.engine.analysis.sequences.sentences import MARKS, sentences_of
from lexiscope.engine.corpus.tokeniser import Tokeniser
from lexiscope.engine.errors import Refusal
from lexiscope.engine.figures.bars_and_curves import bars
from lexiscope.engine.figures.sequences import chance_bars
from lexiscope.engine.flows.sequences import guessing
from lexiscope.engine.flows.sequences.models import TRIGRAM, Vocabulary
from lexiscope.engine.lessons.answers import winners
from lexiscope.engine.lessons.exhibit import Between, Lines, Outcome
from lexiscope.engine.lessons.parsing import lines_in
from lexiscope.engine.lessons.sources import Sample
from lexiscope.engine.workspace import people
from lexiscope.engine.workspace.memory import remembered


def followers(
    sentences: Lines, opening: str, words_back: Annotated[int, Between(1, 4)] = 1
) -> Outcome:
    context = Tokeniser()(opening)[-words_back:]
    counts: Counter[str] = Counter()
    for line in lines_in(sentences):
        words = [*Tokeniser()(line), MARKS[0]]
        for place in range(len(context), len(words)):
            if words[place - len(context) : place] == context:
                counts[words[place]] += 1
    seen = counts.total()
    shown = counts.most_common(guessing.TOP) or [("(nothing)", 0)]
    title = f"Times after “{' '.join(context)}”" if context else "Times anywhere"
    drawn = bars([word for word, _ in shown], {title: [count for _, count in shown]})
    likeliest, chance = ["nothing"], 0.0
    reading = "These sentences never have those words, so counting gives no guess at all."
    if seen:
        likeliest, chance = winners(list(counts), list(counts.values())), shown[0][1] / seen
        reading = f"“{shown[0][0]}” follows {shown[0][1]} of {seen}: a chance of {chance:.2f}."
    return Outcome(
        {"What follows": drawn},
        reading,
        {"likeliest": likeliest, "chance": chance, "times seen": seen},
    )


def trigram_guesses(opening: str, corpus: Sample = "sotu") -> Outcome:
    vocabulary, model = _trigram(corpus)
    typed = vocabulary.read(opening)
    ranked = guessing.likeliest_known(vocabulary, model.next_chances(typed.rows))
    seen = model.times_seen(typed.rows)
    return Outcome(
        {"Guesses": chance_bars("Chance of coming next", ranked)},
        f"{guessing.context_seen(typed, seen)} {typed.remark}".strip(),
        {"likeliest": ranked[0][0], "times seen": seen},
    )


def surprise(first: str, second: str, corpus: Sample = "sotu") -> Outcome:
    vocabulary, model = _trigram(corpus)
    pictures, scores, remarks = {}, {}, []
    for name, text in {"first": first, "second": second}.items():
        typed = vocabulary.read(text)
        if not typed.words:
            raise Refusal(f"The {name} sentence has no words. Type some.")
        sentence = [np.array(typed.rows)]
        bits = -np.log2(model.chances(runs_in(sentence, len(model.levels), model.size)))
        scores[name] = model.perplexity(sentence)
        series = {f"Surprise (bits): {name}": bits}
        height = max(320, 22 * len(bits))
        pictures[name.title()] = bars([*typed.words, MARKS[0]], series, digits=1, height=height)
        remarks.append(typed.remark)
    reading = f"Their perplexities are {scores['first']:,.0f} and {scores['second']:,.0f}."
    return Outcome(
        pictures,
        " ".join([reading, *dict.fromkeys(remarks)]).strip(),
        {"more perplexing": winners(list(scores), list(scores.values()))},
        r"\text{surprise} = -\log_2 P \qquad \text{perplexity} = 2^{\text{mean surprise}}",
    )


def trigram_writing(
    opening: str,
    temperature: Annotated[float, Between(0, 2)],
    seed: Annotated[int, Between(0, 1_000_000)] = 1,
    corpus: Sample = "sotu",
) -> Outcome:
    vocabulary, model = _trigram(corpus)
    typed = vocabulary.read(opening)
    chances = tempered(model.next_chances(typed.rows), temperature)
    ranked = guessing.likeliest(vocabulary.words, chances, 6)
    models = {TRIGRAM: model.next_chances}
    texts = guessing.continuations(models, vocabulary, typed.rows, temperature, seed)[TRIGRAM]
    tries = " ".join(f"“{shorten(text, 70, placeholder=' …')}”" for text in texts)
    return Outcome(
        {"First draw": chance_bars("Chances of the first draw", ranked, 260)},
        f"Three tries go on: {tries} {typed.remark}".strip(),
        {"different sentences": len(set(texts)), "top percent": 100 * ranked[0][1]},
        r"P_T(w) \propto P(w)^{1/T}",
    )


def _trigram(sample: str) -> tuple[Vocabulary, NGrams]:
    corpus = people.sample(sample)

    def count() -> tuple[Vocabulary, NGrams]:
        text = sentences_of(corpus)
        model = count_ngrams(text.training, 3, len(text.words))
        return Vocabulary(text.words, corpus.tokeniser), model

    return remembered((_trigram, corpus.digest), count)
