"""What a job gives back: a labelled table, its figure and its finding."""

import html
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go


class Result:
    """The base of each job's result. Pages show its parts, and Jupyter shows it whole.

    A result holds numbers and labels, which a worker can store; the rest is made when asked for.
    """

    @property
    def table(self) -> "pd.DataFrame":
        raise NotImplementedError

    @property
    def figure(self) -> "go.Figure | None":
        return None

    @property
    def summary(self) -> str:
        """The finding, in a sentence or two."""
        return ""

    def __repr__(self) -> str:
        return f"{self.summary}\n{self.table!r}".strip()

    def _ipython_display_(self) -> None:
        from IPython.display import HTML, display

        parts: list[Any] = [self.figure, self.table]
        if self.summary:
            parts.insert(0, HTML(f"<p>{html.escape(self.summary)}</p>"))
        display(*(part for part in parts if part is not None))
