"""The sizes of themes or categories, and their cross-table."""

import plotly.graph_objects as go

from lexiscope.engine.analysis.summaries.cross_tables import CrossTable
from lexiscope.engine.analysis.summaries.groups import Group
from lexiscope.engine.figures.heat_map import heat_map, shortened, word_axis
from lexiscope.engine.figures.theme import BLUE, GREY, figure, literal

MOST_BARS = 20
LONGEST_NAME = 42
HEADINGS_ROOM = 52  # pixels, which keeps them clear of the figure's buttons


def sizes_figure(groups: list[Group]) -> go.Figure:
    """A bar for each of the largest groups. Leftovers are grey."""
    total = sum(group.count for group in groups)
    named = [group for group in groups if not group.is_leftover]
    shown = named[:MOST_BARS] + groups[len(named) :]
    title = f"The {MOST_BARS} largest of {len(named):,}" if len(named) > MOST_BARS else ""
    bars = go.Bar(
        x=[group.count for group in shown],
        y=list(range(len(shown))),
        orientation="h",
        marker_color=[GREY if group.is_leftover else BLUE for group in shown],
        text=[f"{group.count:,} ({group.count / total:.1%})" for group in shown],
        textposition="outside",
        constraintext="none",
        cliponaxis=False,
        hovertext=[literal(group.name) for group in shown],
        hoverinfo="text",
    )
    names = [literal(shortened(group.name, LONGEST_NAME)) for group in shown]
    axis = {"ticktext": names, "autorange": "reversed", "ticklabelstandoff": 8}
    return figure(
        bars,
        height=60 + 27 * len(shown),
        margin={"r": 120},
        title={"text": title},
        xaxis={"visible": False},
        yaxis=word_axis(names) | axis,
    )


def cross_figure(groups: list[Group], cross: CrossTable) -> go.Figure:
    """Counts, shaded by their share of the column."""
    names = [group.name for group in groups]
    drawn = heat_map(cross.counts, names, cross.headings, shades=cross.shades)
    return drawn.update_xaxes(side="top").update_layout(margin_t=HEADINGS_ROOM)
