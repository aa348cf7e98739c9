"""What is this? A live map and a live sum of words, before any click."""

import streamlit as st

from lexiscope.engine.analysis.projection.subset import usual_size
from lexiscope.engine.workspace.people import showcase
from lexiscope.pages.home_page.word_sum import sum_panel
from lexiscope.pages.shared.address import presenting
from lexiscope.pages.shared.maps.live import draw_map
from lexiscope.pages.shared.maps.shown import shown_map
from lexiscope.pages.shared.reporting import report
from lexiscope.pages.shared.text import say

NEXT = {
    "corpus": ("Bring your own text", "upload_file"),
    "train": ("Train a model", "model_training"),
    "map": ("Explore the map", "explore"),
    "documents": ("Sort documents", "folder_open"),
    "lessons": ("Take a lesson", "school"),
}

space = showcase()
report().spaces["Showcase vectors"] = space
left, right = st.columns([5, 2])
shown = shown_map(space, usual_size(space))
with left:
    draw_map(shown, "Word map", 620 if presenting() else 510)
with right:
    sum_panel(shown, "Word map")
say(
    f"Each dot is a word: {space.dim} numbers, learnt only from the words around it. "
    "Words that are used alike lie close. Scroll to zoom, and click any word."
)
with st.container(horizontal=True):
    for page, (label, icon) in NEXT.items():
        address = {"tab": "Add your text"} if page == "corpus" else None
        st.page_link(
            f"pages/{page}.py", label=label, icon=f":material/{icon}:", query_params=address
        )
