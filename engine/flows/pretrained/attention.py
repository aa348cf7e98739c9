"""How the pieces of a sentence read each other, in every layer and head of MiniLM."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from lexiscope.engine.analysis.context import heads
from lexiscope.engine.costs import Cost, costs
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows.result import Result
from lexiscope.engine.running import Runner, run_here
from lexiscope.engine.spaces.transformers.minilm import encoder

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go

EXAMPLE = "The dog chased the cats until it caught them"
MOST_PIECES = 128
HEIGHT = 350
UNKNOWN = "[UNK]"
FORMULA = r"A = \operatorname{softmax}\left(Q K^\top / \sqrt{d}\right), \quad h' = A V"


@dataclass(frozen=True, repr=False)
class Attention(Result):
    """`weights` are layers x heads x reader x read. `layer` and `head`, from 1, are those shown."""

    pieces: list[str]
    weights: heads.Weights
    layer: int
    head: int

    @property
    def settings(self) -> dict[str, int]:
        return {"layer": self.layer, "head": self.head}

    @property
    def shown(self) -> heads.Weights:
        return self.weights[self.layer - 1, self.head - 1]

    @property
    def strongest_link(self) -> tuple[int, int] | None:
        """The reader and the piece that it reads, of two different words."""
        links = heads.links(self.shown, self.pieces)
        if not links.any():
            return None
        reader, read = np.unravel_index(links.argmax(), links.shape)
        return int(reader), int(read)

    @property
    def table(self) -> "pd.DataFrame":
        """Every weight of the head that is shown."""
        import pandas as pd

        readers, reads = np.indices(self.shown.shape).reshape(2, -1)
        pieces = np.array(self.pieces, object)
        columns = {
            "position": readers,
            "piece": pieces[readers],
            "position read": reads,
            "piece read": pieces[reads],
            "weight": self.shown.ravel(),
        }
        return pd.DataFrame(columns)

    @property
    def habits(self) -> "pd.DataFrame":
        """For every head, the share of attention that goes to each kind of piece."""
        import pandas as pd

        shares = heads.habit_shares(self.weights)
        layers, numbers = np.indices(shares.shape[:2]).reshape(2, -1) + 1
        columns = dict(zip(heads.HABITS, shares.reshape(len(layers), -1).T, strict=True))
        return pd.DataFrame({"layer": layers, "head": numbers} | columns)

    @property
    def figure(self) -> "go.Figure":
        from lexiscope.engine.figures.attention import one_head

        link = self.strongest_link
        return one_head(self.shown, self.pieces, HEIGHT, None if link is None else link[0])

    @property
    def overview(self) -> "go.Figure":
        from lexiscope.engine.figures.attention import every_head

        return every_head(self.weights, self.layer, self.head, HEIGHT)

    @property
    def habit(self) -> str:
        shares = heads.habit_shares(self.weights)[self.layer - 1, self.head - 1]
        return (
            f"In layer {self.layer}, head {self.head}, the largest share of attention, "
            f"{shares.max():.0%}, goes to {heads.HABITS[shares.argmax()]}."
        )

    @property
    def summary(self) -> str:
        if self.strongest_link is None:
            return self.habit
        reader, read = self.strongest_link
        return (
            f"{self.habit} In orange, “{self.pieces[reader]}” gives "
            f"{self.shown[reader, read]:.0%} of its attention to “{self.pieces[read]}”."
        )

    @property
    def special_tokens(self) -> str:
        """What the pieces that nobody typed are."""
        resting = heads.habit_shares(self.weights)[..., heads.HABITS.index("special tokens")].mean()
        text = (
            "[CLS] and [SEP] are added to mark the start and the end. A head with nothing to look "
            f"for rests on them: here they get {resting:.0%} of all attention."
        )
        if any(piece.startswith("##") for piece in self.pieces):
            text += " ## marks a piece that continues a word."
        if UNKNOWN in self.pieces:
            text += f" {UNKNOWN} stands for text that is unknown to MiniLM."
        return text


def attention(
    sentence: str, layer: int | None = None, head: int | None = None, run: Runner = run_here
) -> Attention:
    """Whichever of `layer` and `head` is left out is the most informative one."""
    if not sentence.strip():
        raise Refusal(f"Type a sentence, such as “{EXAMPLE}”.")
    pieces, weights = run("Reading the sentence", attention_weights, sentence)
    layers = slice(None) if layer is None else slice(layer - 1, layer)
    numbers = slice(None) if head is None else slice(head - 1, head)
    best_layer, best_head = heads.most_informative(weights[layers, numbers], pieces)
    return Attention(pieces, weights, layer or best_layer + 1, head or best_head + 1)


@costs(lambda sentence: Cost(0.5, 2e8))
def attention_weights(sentence: str) -> tuple[list[str], heads.Weights]:
    [ids] = encoder().pieces([sentence])
    if not 1 <= len(ids) <= MOST_PIECES:
        raise Refusal(
            f"Attention is drawn for 1 to {MOST_PIECES} pieces of words, and this has "
            f"{len(ids):,}. Type a sentence or two."
        )
    return encoder().attention(sentence)
