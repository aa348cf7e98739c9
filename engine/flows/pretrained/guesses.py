"""What a pretrained model expects next or in a blank, and the text that it goes on to write."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.analysis.similarity.neighbours import best
from lexiscope.engine.costs import Cost, costs
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows.result import Result
from lexiscope.engine.progress import Progress, quiet
from lexiscope.engine.spaces.transformers.extra import kept_loaded, require_extra
from lexiscope.engine.spaces.transformers.language_models import BlankModel, NextTokenModel
from lexiscope.engine.spaces.transformers.model_folders import BERT, GPT2, located, title_of_model

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go

TOP = 8
DRAWN_FROM = 50  # the likeliest tokens; the long tail would soon derail the text
USUAL_LENGTH = 12
LONGEST = 200
HOTTEST = 5.0
BLANK = re.compile(r"\b_+\b|\[MASK\]")
LAST_WORD = re.compile(r"[^\W_]+(?=[\W_]*$)")
UNSEEN_TOKENS = {"\n": "(new line)", "\n\n": "(blank line)", "<|endoftext|>": "(end of text)"}
ONE_GUESS = Cost(1, 4e8)


@dataclass(frozen=True, repr=False)
class Guesses(Result):
    """The likeliest tokens, best first, with their chances among all that the model has."""

    model: str
    tokens: list[str]
    chances: list[float]
    settings: dict[str, Any]

    @property
    def lists(self) -> dict[str, list[tuple[str, float]]]:
        """As the corpus's own models give their guesses."""
        return {self.model: list(zip(self.tokens, self.chances, strict=True))}

    @property
    def table(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame({"token": self.tokens, "probability": self.chances})

    @property
    def figure(self) -> "go.Figure":
        from lexiscope.engine.figures.sequences import chance_bars

        return chance_bars(self.model, self.lists[self.model])


@dataclass(frozen=True, repr=False)
class NextTokens(Guesses):
    """`continuation` is what the model wrote after the text.

    It was `left_to_chance` if any draw could have gone another way.
    """

    continuation: str
    left_to_chance: bool

    @property
    def summary(self) -> str:
        return self.settings["text"].rstrip() + self.continuation


@dataclass(frozen=True, repr=False)
class FilledBlank(Guesses):
    """`question` is the text as the model read it."""

    question: str

    @property
    def summary(self) -> str:
        return (
            f"{self.model} reads both sides of the blank in “{self.question}” and expects "
            f"“{self.tokens[0]}”, at {self.chances[0]:.0%}."
        )


def softmax(scores: NDArray[np.floating], temperature: float = 1) -> NDArray[np.float64]:
    """Chances from scores. At a temperature of 0, the best has it all."""
    gaps = scores.astype(np.float64) - scores.max()
    weights = np.exp(gaps / max(temperature, 1e-9))
    return np.asarray(weights / weights.sum())


@costs(lambda *args, **options: ONE_GUESS)
def next_tokens(
    text: str,
    temperature: float = 1.0,
    seed: int = 1,
    length: int = USUAL_LENGTH,
    top: int = TOP,
    progress: Progress = quiet,
) -> NextTokens:
    """DistilGPT2's guesses at the next token, and `length` tokens drawn one after another."""
    model: NextTokenModel = _loaded(NextTokenModel, GPT2, progress)
    # A space belongs to the token after it, and a text begins as if another had just ended.
    first_scores, memory = model.scores(model.pieces(text.rstrip()) or [model.end])

    random = np.random.default_rng(seed)
    scores = first_scores
    written: list[int] = []
    left_to_chance = False
    while len(written) < length:
        progress(len(written) / length, "Writing")
        if written:
            scores, memory = model.scores(written[-1:], memory)
        likeliest = best(scores, DRAWN_FROM)
        odds = softmax(scores[likeliest], temperature)
        left_to_chance |= bool(odds[0] < 1)
        token = int(random.choice(likeliest, p=odds))
        if token == model.end:
            break
        written.append(token)

    likeliest = best(first_scores, top)
    tokens = [_visible(model.text([int(token)])) for token in likeliest]
    chances = softmax(first_scores, temperature)[likeliest].tolist()
    settings = {"text": text, "temperature": temperature, "seed": seed, "length": length}
    return NextTokens(model.title, tokens, chances, settings, model.text(written), left_to_chance)


@costs(lambda *args, **options: ONE_GUESS)
def fill_blank(text: str, top: int = TOP, progress: Progress = quiet) -> FilledBlank:
    """DistilBERT's guesses for the first `___`. A text without one has its last word hidden."""
    parts = parts_round_blanks(text)
    model: BlankModel = _loaded(BlankModel, BERT, progress)
    scores = model.scores(parts)
    likeliest = best(scores, top)
    tokens = [model.text([int(token)]) for token in likeliest]
    chances = softmax(scores)[likeliest].tolist()
    return FilledBlank(model.title, tokens, chances, {"text": text}, "___".join(parts))


def parts_round_blanks(text: str) -> list[str]:
    """A blank at the very end gets a full stop after it, or the model would guess just that."""
    parts = BLANK.split(text.strip())
    if len(parts) == 1:
        parts = LAST_WORD.split(text.strip())
    if len(parts) == 1:
        raise Refusal("Type a sentence with ___ in place of one word.")
    if not parts[-1]:
        parts[-1] = "."
    return parts


def _loaded(kind: type, model: str, progress: Progress) -> Any:
    require_extra(title_of_model(model))
    progress(0, f"Loading {title_of_model(model)}")
    return kept_loaded(kind, located(model))


def _visible(token: str) -> str:
    """A token that joins on to the word before it gets a hyphen, and punctuation gets quotes."""
    if token in UNSEEN_TOKENS:
        return UNSEEN_TOKENS[token]
    if token.isspace():
        return "(space)"
    if "\ufffd" in token:
        return "(part of a letter)"
    if token[:1].isalnum():
        return f"-{token}"
    if not any(map(str.isalnum, token)):
        return f"“{token.strip()}”"
    return token.strip()
