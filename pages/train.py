"""Make me a model; show it forming."""

from collections.abc import Callable
from typing import Any, cast

import streamlit as st

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.spaces.methods import METHODS, TRAINED, build_space, plan
from lexiscope.engine.spaces.predicted import continuing
from lexiscope.engine.spaces.space import Space
from lexiscope.pages.shared import address
from lexiscope.pages.shared.adding.vectors import download_vectors
from lexiscope.pages.shared.computing import saving_jobs, start, watch
from lexiscope.pages.shared.pickers import SHOWCASE, choose, chosen_name, model_choices, pick_corpus
from lexiscope.pages.shared.reporting import report
from lexiscope.pages.shared.settings_form import settings_form
from lexiscope.pages.shared.text import explained, formula, plain, say
from lexiscope.pages.shared.visitor import workspace
from lexiscope.pages.train_page.model_views import show_live, show_model, try_a_word

CONTINUE = "continue"
TITLES = TRAINED | {CONTINUE: "Continue a word2vec model"}
ONWARDS = {"map": "Map", "compare": "Compare", "analogies": "Analogies", "evaluate": "Evaluate"}


def launcher(default_name: str, key: str, function: Callable[..., Space], *args: Any) -> None:
    name = st.text_input("Name", default_name, 120, key=f"name-{key}", width=240)
    if st.button("Train", type="primary", icon=":material/play_arrow:"):
        name = name.strip() or default_name
        start(f"Training {name}", name, function, *args)
        st.rerun()


def new_model(corpus: Corpus, name: str) -> None:
    method, key = METHODS[name].method, f"{name}-{corpus.id}"
    chosen = settings_form(method.settings, method.defaults(corpus), key)
    formula(method.formula, plain(method.summary))
    plan(corpus, name, chosen)
    title = TITLES[name].removeprefix("Word2vec ")
    launcher(f"{chosen_name('corpus')}, {title}", key, build_space, corpus, name, chosen)


def continued_model(corpus: Corpus, model: Space, name: str) -> None:
    defaults, key = continuing.continuation_plan(model, corpus), f"{model.id}-{corpus.id}"
    offered = METHODS[model.method].method.settings
    chosen = settings_form([s for s in offered if s.name in continuing.ADJUSTABLE], defaults, key)
    continuing.continuation_plan(model, corpus, chosen)
    name = f"{name} + {chosen_name('corpus')}"
    launcher(name, key, continuing.continue_training, model, corpus, chosen)


corpus, models = pick_corpus("wikipedia"), model_choices()
wanted = (address.get("space"), workspace().chosen("space"), SHOWCASE)
shown = next(key for key in wanted if key in models)
model = cast(Space, models[shown].load())

with st.container(horizontal=True, vertical_alignment="bottom"), explained():
    method = st.selectbox(
        "Method",
        list(TITLES),
        format_func=TITLES.__getitem__,
        key="method",
        bind="query-params",
        width=250,
    )
    if method == CONTINUE:
        continued_model(corpus, model, models[shown].name)
    else:
        new_model(corpus, method)
if method == CONTINUE:
    say(
        f"“{models[shown].name}” reads {chosen_name('corpus')} and is saved as a new model.",
        "quiet",
    )

running = [ticket for ticket in saving_jobs() if ticket.active]
for ticket in running:
    watch([ticket], show_live if ticket is running[0] else None)
if not running:
    with st.container(border=True):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.session_state["model"] = shown
            st.selectbox(
                "Model",
                list(models),
                format_func=lambda key: models[key].name,
                key="model",
                on_change=lambda: choose("space", st.session_state["model"]),
                label_visibility="collapsed",
                icon=":material/scatter_plot:",
                width=340,
            )
            download_vectors(model, models[shown].name)
            for page, label in ONWARDS.items():
                st.page_link(f"pages/{page}.py", label=label, query_params={"space": shown})
        report().spaces[models[shown].name] = model
        show_model(model)
        try_a_word(model)
