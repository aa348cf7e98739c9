"""Make me a model; show it forming."""

import streamlit as st

from lexiscope.pages.shared import address
from lexiscope.pages.shared.computing import saving_jobs, watch
from lexiscope.pages.shared.pickers import pick_corpus
from lexiscope.pages.shared.text import explained
from lexiscope.pages.train_page.launching import follow_corpus, training_controls
from lexiscope.pages.train_page.model_views import pick_model, show_live, show_model, try_a_word

address.drop_defaults()  # those of the other methods' forms
corpus = pick_corpus("wikipedia", then=follow_corpus)
controls = st.container()
running = [ticket for ticket in saving_jobs() if ticket.active]
progress = st.container()

chosen = None
with st.container(border=True), explained():
    chosen = pick_model(corpus)
    if not running:
        show_model(chosen)
        try_a_word(chosen.space)
with controls, explained():
    training_controls(corpus, chosen)
with progress:
    for ticket in running:
        watch([ticket], show_live if ticket is running[0] else None)
