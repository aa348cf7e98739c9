"""How a model formed: what was recorded while it was made, or else its neighbours now."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from lexiscope.engine.analysis.similarity.neighbours import neighbours
from lexiscope.engine.corpus.languages import telling_words
from lexiscope.engine.costs import Cost, costs
from lexiscope.engine.flows.result import Result
from lexiscope.engine.spaces.methods import method_of, title_of
from lexiscope.engine.spaces.predicted.monitor import NEIGHBOURS
from lexiscope.engine.spaces.space import Space

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go

MOST_WATCHED = 6
HEIGHT = 270


@dataclass(frozen=True, repr=False)
class History(Result):
    """`info` is a space's, or a running job's. `nearest` has a few words' neighbours."""

    info: dict[str, Any]
    nearest: dict[str, list[str]]
    description: str
    settings: dict[str, Any]

    @property
    def title(self) -> str:
        """What `table` holds."""
        if "continued" in self.info:
            return "What moved"
        return "Topics" if "topics" in self.info else "Neighbours"

    @property
    def table(self) -> "pd.DataFrame":
        """What a continuation moved, a topic model's topics, or else a column for each word."""
        import pandas as pd

        if "continued" in self.info:
            columns = ["word", "cosine", "neighbours before", "neighbours after"]
            return pd.DataFrame(self.info["continued"]["moved"], columns=columns)
        if "topics" in self.info:
            rows = [
                (number, topic["share"], ", ".join(topic["words"]))
                for number, topic in enumerate(self.info["topics"], 1)
            ]
            return pd.DataFrame(rows, columns=["topic", "share of the text", "likeliest words"])
        shown = list(self.nearest)[:MOST_WATCHED]
        return pd.DataFrame({word: pd.Series(self.nearest[word], dtype=str) for word in shown})

    @property
    def new_words(self) -> "pd.DataFrame":
        """The commonest words that a continuation added."""
        import pandas as pd

        added = self.info.get("continued", {}).get("added", [])
        return pd.DataFrame(added, columns=["word", "count", "neighbours"])

    @property
    def loss(self) -> "pd.DataFrame":
        """The loss against the share of training done; empty if none was recorded."""
        import pandas as pd

        return pd.DataFrame({"done": self._loss_progress(), "loss": self.info.get("loss", [])})

    @property
    def figure_title(self) -> str:
        return "Spectrum" if "spectrum" in self.info else "Loss"

    @property
    def figure(self) -> "go.Figure | None":
        """A factorisation's spectrum, or a training's loss curve."""
        from lexiscope.engine.figures.training import loss_curve, spectrum_figure

        if "spectrum" in self.info:
            return spectrum_figure(self.info["spectrum"], self.info["errors"], HEIGHT)
        if self.info.get("loss"):
            moment = self.settings["moment"]
            return loss_curve(self._loss_progress(), self.info["loss"], moment, HEIGHT)
        return None

    @property
    def summary(self) -> str:
        return self.description

    @property
    def reading(self) -> str:
        """How to read the figure and the table."""
        if "continued" in self.info:
            account = self.info["continued"]
            return (
                f"The new text used {account['met']:,} of the model's words and added "
                f"{account['new']:,}. These turned furthest: the lower the cosine with its old "
                "self, the more a word moved."
            )
        if "topics" in self.info:
            return "Each topic is a dimension, and a word's vector is its share in each."
        sentences = []
        if "spectrum" in self.info:
            sentences.append(
                "The bars are the strengths of the dimensions; the line is how much of the matrix "
                "is still missed with that many."
            )
        if self.info.get("loss"):
            sentences.append("The loss is how badly the network guesses which words go together.")
        if moments_of(self.info):
            sentences.append("Drag back to see each word's neighbours emerge from noise.")
        else:
            sentences.append("Each column lists a word's neighbours.")
        return " ".join(sentences)

    def _loss_progress(self) -> list[float]:
        count = len(self.info.get("loss", []))
        return self.info.get("loss_progress") or [(point + 1) / count for point in range(count)]


def moments_of(info: dict[str, Any]) -> list[float]:
    """The shares of a training at which neighbours were recorded, for a replay."""
    if "continued" in info or not any(info.get("neighbours", [])):
        return []
    return list(info["snapshot_progress"])


def _cost(space: Space, moment: float = 1.0) -> Cost:
    return Cost(0 if moments_of(space.info) else 1e-9 * MOST_WATCHED * space.vectors.size)


@costs(_cost)
def history(space: Space, moment: float = 1.0) -> History:
    """`moment` is a share of the training; the nearest one that was recorded is shown."""
    moments = moments_of(space.info)
    if moments:
        frame = min(range(len(moments)), key=lambda at: abs(moments[at] - moment))
        moment = moments[frame]
        nearest = space.info["neighbours"][frame]
    else:
        nearest = {
            word: [space.labels[row] for row, _ in neighbours(space, space.index[word], NEIGHBOURS)]
            for word in telling_words(space.labels, space.tokeniser.language)
        }
    return History(space.info, nearest, _description(space), {"moment": moment})


def history_so_far(details: dict[str, Any]) -> History:
    """From the latest report of a training that is under way."""
    frames = details.get("neighbours") or [{}]
    return History(details, frames[-1], "", {"moment": 1.0})


def _description(space: Space) -> str:
    line = f"{title_of(space.method)}: {len(space):,} words in {space.dim:,} dimensions"
    if method_of(space) is not None:
        line += f", made in {space.seconds:.1f} s"
    if space.info.get("words_per_second"):
        line += f" at {space.info['words_per_second']:,} words a second"
    return f"{line}."
