"""Byte-pair merges as they form on the chosen corpus."""

import streamlit as st

from lexiscope.engine.flows import subwords
from lexiscope.pages.shared import address, choices
from lexiscope.pages.shared.computing import require
from lexiscope.pages.shared.pickers import pick_corpus
from lexiscope.pages.shared.reporting import step
from lexiscope.pages.shared.results import show_figure, show_sentence, table_to_download

STOPS = (*range(11), 15, 20, 30, 50, 75, 100, 150, 200, 300, 500, 750, 1000, 1500, 2000)


def subwords_view() -> None:
    corpus = pick_corpus()
    learnt = require("Learning merges", subwords.learn, corpus)
    most = max(1, len(learnt.merges))
    stops = [str(stop) for stop in STOPS if stop < most] + [str(most)]
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        text = choices.text("Word or phrase", "split", subwords.example(corpus), width=380)
        merges = choices.scale("Merges", "merges", stops, stops[-1], width=380)
        if merges == stops[-1]:
            st.button("Replay", on_click=address.put, args=("merges", "0"), key="onward")
        else:
            following = stops[stops.index(merges) + 1]
            st.button("Next", on_click=address.put, args=("merges", following), key="onward")
    result = subwords.split(corpus, learnt, text, int(merges))
    call = step("subwords", "lx.subwords({}, {}, {})", corpus, text, int(merges))
    left, right = st.columns([2, 1])
    with left:
        show_figure(result, call, "The text in pieces")
    if result.merges:
        with right:
            show_figure(result, call, "Latest merges", "latest")
    show_sentence(result, call)
    with st.container(horizontal=True, vertical_alignment="center"):
        show_sentence(result, call, "source", "quiet")
        table_to_download(result, call, "Merges")
