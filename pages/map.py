"""What does the space look like, and what clusters are in it?"""

from functools import partial

import streamlit as st

from lexiscope.engine.reports.map_command import VECTOR_FILE, map_command
from lexiscope.pages.map_page.controls import map_controls, map_only
from lexiscope.pages.map_page.details import map_details
from lexiscope.pages.shared.address import presenting
from lexiscope.pages.shared.maps.live import draw_map
from lexiscope.pages.shared.maps.panel import Panel, map_panel
from lexiscope.pages.shared.maps.shown import pick_grouping, shown_map, shown_replay
from lexiscope.pages.shared.pickers import pick_space
from lexiscope.pages.shared.reporting import report
from lexiscope.pages.shared.text import notice, say

space = pick_space(("words", "documents"))
controls = st.container()
height = 570 if presenting() else 490
left, right = st.columns([3, 1])
beside = right.container()
with right:
    grouping = pick_grouping(space)
with controls:
    chosen = map_controls(space)

clustering = grouping or chosen.clustering
with st.container(horizontal=True):  # progress bars, side by side
    if chosen.replay:
        shown = shown_replay(space, chosen.settings.dims, clustering, chosen.colour)
    else:
        shown = shown_map(space, chosen.subset, chosen.settings, clustering, chosen.colour)
result = shown.result

with left:
    draw_map(shown, "Map", height)
with beside:
    search_key = "word" if space.kind == "words" else "find-documents"
    remap = None if chosen.replay else partial(map_only, space)
    map_panel(Panel(shown, "Map", search_key, remap), height)

if chosen.replay:
    say(
        f"The {len(result.layout.rows):,} most frequent words by PCA, from random start to "
        "finished model. Frames are turned to match, so only learning moves them."
    )
elif result.layout.method == "pca":
    say(f"The directions in which the {space.kind} differ most. {result.trust}")
else:
    say(f"Close {space.kind} are alike; long distances mean little. {result.trust}")
for note in result.notes:
    notice(note, "note")

if not chosen.replay:
    command = map_command(space, result)
    if command is not None:
        report().vector_files[VECTOR_FILE] = space
        report().commands["Make this map again, with automatic names for its clusters"] = command
    map_details(shown)
