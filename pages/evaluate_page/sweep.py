"""Which settings are worth their time?"""

from typing import cast

import streamlit as st

from lexiscope.engine.analysis.evaluation.question_sets import QuestionSet, standard_sets
from lexiscope.engine.analysis.evaluation.sweep import parse_values, suggested_values, sweepable
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows.lineage import lineage_of
from lexiscope.engine.flows.sweeping import can_score, sweep, why_unscored
from lexiscope.engine.spaces.methods import TRAINED
from lexiscope.engine.spaces.recipes import Recipe, first_plan, last_step_of, new_recipe
from lexiscope.engine.spaces.space import Space
from lexiscope.pages.evaluate_page.own_lists import in_python, lists_by_id, lists_menu
from lexiscope.pages.shared import address, choices
from lexiscope.pages.shared.candidates import in_jobs
from lexiscope.pages.shared.computing import cached
from lexiscope.pages.shared.pickers import model_choices, pick_corpus
from lexiscope.pages.shared.reporting import step
from lexiscope.pages.shared.results import show_figure, show_sentence, show_table
from lexiscope.pages.shared.text import notice
from lexiscope.pages.shared.visitor import person

NOTHING = "nothing"


def sweep_view() -> None:
    corpus = pick_corpus()
    models = model_choices()
    trained = [entry.id for entry in person().entries("models") if entry.method in TRAINED]
    offered = TRAINED | {key: models[key].name for key in trained}
    standard = {questions.name: questions for questions in standard_sets()}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        key = choices.select(
            "Method or saved model",
            "method",
            offered,
            "cbow",
            strict=True,
            on_change=_forget_values,
        )
        model = None
        if key in TRAINED:
            recipe = new_recipe(corpus, key)
        else:
            model = cast(Space, models[key].load())
            recipe = last_step_of(lineage_of(person(), model), offered[key])
        typed = _values_to_try(recipe)
        choice_of_set = st.container()
        lists_menu()
    own = lists_by_id()
    sets = standard | own
    with choice_of_set:
        titles = {id: questions.name for id, questions in sets.items()}
        chosen = choices.select("Score on", "quality", titles, _first_set(recipe, own), strict=True)
    if not cached(can_score, recipe, sets[chosen]):
        raise Refusal(why_unscored(titles[chosen]))
    settings = sweepable(recipe)
    values = {name: parse_values(settings[name], text) for name, text in typed.items()}
    result = sweep(recipe, values, sets[chosen], in_jobs)

    score_on = chosen if chosen in standard else in_python(sets[chosen])
    if model is None:
        call = step(
            "sweep", "lx.sweep({}, {}, {}, {options})", corpus, values, key, score_on=score_on
        )
    else:
        call = step("sweep", "lx.sweep({}, {}, {options})", model, values, score_on=score_on)
    if result.has_scores:
        show_figure(result, call, "Quality against time")
        show_sentence(result, call)
    else:
        notice(result.summary)
    show_table(result, call, "Sweep")


def _first_set(recipe: Recipe, own: dict[str, QuestionSet]) -> str:
    """The standard analogies; or a list of one's own, if only that suits the corpus."""
    analogies = standard_sets()[0]
    for id, questions in ({analogies.name: analogies} | own).items():
        if cached(can_score, recipe, questions):
            return id
    return analogies.name


def _values_to_try(recipe: Recipe) -> dict[str, str]:
    """What was typed for each of the one or two settings to vary."""
    settings = sweepable(recipe)
    defaults = first_plan(recipe)
    names = sorted(settings, key=lambda name: (name != "epochs", name != "dim"))
    titles = {name: settings[name].label for name in names}

    def ask(name: str, key: str, count: int) -> dict[str, str]:
        suggested = suggested_values(settings[name], defaults[name], count)
        return {name: choices.text(f"{titles[name]} to try", key, suggested)}

    first = choices.select("Vary", "vary", titles, on_change=_forget_values)
    typed = ask(first, "vary-values", count=3)
    others = {name: title for name, title in titles.items() if name != first}
    others[NOTHING] = "Nothing else"
    second = choices.select("And", "and", others, on_change=lambda: address.forget("and-values"))
    if second != NOTHING:
        typed |= ask(second, "and-values", count=2)
    return typed


def _forget_values() -> None:
    """They were typed for another setting or method."""
    address.forget("vary-values", "and-values")
