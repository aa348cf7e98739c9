"""What does the space look like, and what clusters are in it?"""

from functools import partial

import streamlit as st

from lexiscope.engine.analysis.projection.describe import trust
from lexiscope.engine.reports.command_lines import option_flags
from lexiscope.pages.map_page.controls import bands_for, map_controls, map_only
from lexiscope.pages.map_page.details import map_details
from lexiscope.pages.shared.address import presenting
from lexiscope.pages.shared.maps.panel import Panel, map_panel
from lexiscope.pages.shared.maps.view import draw_map, replay_view, view_of
from lexiscope.pages.shared.pickers import pick_space
from lexiscope.pages.shared.reporting import report
from lexiscope.pages.shared.text import notice, say

space = pick_space(("words", "documents"))
choices = map_controls(space)
height = 570 if presenting() else 490
left, right = st.columns([3, 1])

with st.container(horizontal=True):  # progress bars, side by side
    if not choices.replay:
        view = view_of(space, choices.part, choices.recipe, choices.grouping)
    else:
        view = replay_view(space, choices.recipe.dims, choices.grouping)

with left:
    draw_map(view, "Map", height, bands_for(view, choices.colour))
with right:
    key = "word" if space.kind == "words" else "find-documents"
    map_panel(Panel(view, "Map", key, None if choices.replay else partial(map_only, space)), height)

if choices.replay:
    say(
        f"The {len(view.chart.rows):,} most frequent words by PCA, from random start to finished "
        "model. Frames are turned to match, so only learning moves them."
    )
elif view.chart.method == "pca":
    say(f"The directions in which the {space.kind} differ most. {trust(view.chart)}")
else:
    say(f"Close {space.kind} are alike; long distances mean little. {trust(view.chart)}")
for note in (*view.chart.notes, *(view.clusters.notes if view.clusters else ())):
    notice(note, "note")
if count := len(view.chart.unplaced):
    notice(
        f"Unplaced, with no known word or context: {count:,}. They are listed under Trust.", "note"
    )

if space.kind == "words" and isinstance(choices.part, int):
    recipe = choices.recipe
    options = {"method": recipe.method, "top": choices.part, "dims": recipe.dims}
    options |= {"neighbors": recipe.neighbours, "seed": recipe.seed, "out": "map.csv"}
    report().commands["Make this map"] = ["map", "vectors.bin", *option_flags(options)]
if not choices.replay:
    map_details(view)
