"""Which model is better, and which settings are worth their time?"""

from collections.abc import Sequence

import pandas as pd
import streamlit as st

from lexiscope.engine.analysis.evaluation.leaderboard import leaderboard
from lexiscope.engine.analysis.evaluation.question_sets import google, simlex, wordsim
from lexiscope.engine.analysis.evaluation.scoring import ANALOGY_WORDS, Score
from lexiscope.engine.analysis.evaluation.sweep import (
    grid,
    parse_values,
    run_trial,
    suggested_values,
    sweepable,
)
from lexiscope.engine.errors import Refusal
from lexiscope.engine.figures.scores import leaderboard_figure, sections_figure, sweep_figure
from lexiscope.engine.spaces.methods import TRAINED, plan
from lexiscope.engine.spaces.space import Space
from lexiscope.pages.evaluate_page.own_lists import edit_lists, saved_lists
from lexiscope.pages.shared.candidates import UNASKED_TOKENS, WORD_METHODS, Candidates, go_ahead
from lexiscope.pages.shared.computing import cached, compute, compute_all
from lexiscope.pages.shared.pickers import SHOWCASE, pick_corpus
from lexiscope.pages.shared.reporting import report
from lexiscope.pages.shared.results import chart, table
from lexiscope.pages.shared.text import formula, notice, say
from lexiscope.pages.shared.visitor import person
from lexiscope.pages.shared.word_boxes import KEPT, text_box

RIVALS = ["cbow", "svd", "ppmi"]
FEWEST_TOKENS = 300_000  # below this, a corpus knows too few of the questions to make a rival
FEWEST_WORDS = 2_000  # a smaller model would leave the others no shared vocabulary
PANELS = 3
NOTHING = "nothing"


def leaderboard_view() -> None:
    field = Candidates.pick()
    with st.container(horizontal=True, vertical_alignment="center"):
        keys = st.multiselect(
            "Models", list(field.names), _first_models(field), field.names.__getitem__,
            key="models", max_selections=10, label_visibility="collapsed", **KEPT,
        )  # fmt: skip
        shared = st.toggle("Shared vocabulary", True, key="shared", **KEPT)
        with st.popover("My lists"):
            edit_lists()
        formula(
            r"\text{accuracy} = \frac{\text{correct}}{\text{attempted}} \qquad "
            r"\rho = \operatorname{corr}(\text{rank of cosine},\; \text{rank of rating})",
            f"Analogies are answered by 3CosAdd among the {ANALOGY_WORDS:,} most frequent words. "
            "An item with an unknown word is skipped. WordSim rates how related two words are; "
            "SimLex rates how alike they are.",
        )
    if not keys:
        raise Refusal("Choose one model or more.")
    if spaces := field.load(keys):
        show_leaderboard({field.names[key]: space for key, space in spaces.items()}, shared)


def show_leaderboard(spaces: dict[str, Space], shared: bool = True) -> None:
    models, own = list(spaces.values()), saved_lists()
    if len(models) == 1 and not models[0].is_sparse and not own:
        result = cached(leaderboard, models)
    elif (scored := compute("Scoring", leaderboard, models, own, shared)) is not None:
        result = scored
    else:
        return
    ranked = sorted(zip(spaces, *result, strict=True), key=lambda row: -(row[1][0].value or 0))
    names, scores, words = zip(*ranked, strict=True)
    for start in range(0, len(scores[0]), PANELS):
        panels = [row[start : start + PANELS] for row in scores]
        if any(score.value is not None for row in panels for score in row):
            chart(leaderboard_figure(names, panels), f"Leaderboard {start // PANELS + 1}")
        if not start:
            _explain(spaces, scores, words[0], shared)
    table(score_table("Model", names, scores), "Scores")
    for number, score in enumerate(scores[0]):
        if len(score.sections) > 1 and any(row[number].attempted for row in scores):
            st.subheader("Per cent correct by section", anchor=False)
            chart(
                sections_figure(names, [row[number] for row in scores]), f"{score.name} by section"
            )
            parts = score_table("Model", names, [row[number].sections for row in scores])
            table(parts, f"{score.name} section scores", 300)
    flags = [] if shared else ["--own-vocabulary"]
    report().commands["Score the downloaded vectors"] = ["evaluate", "VECTORS...", *flags]


def score_table(
    title: str, names: Sequence[str], scores: Sequence[Sequence[Score]]
) -> pd.DataFrame:
    rows = [
        (name, s.name, s.value, *(s.interval or (None, None)))
        + (s.correct, s.attempted, s.skipped, s.coverage)
        for name, row in zip(names, scores, strict=True)
        for s in row
    ]
    columns = ["Set", "Score", "95% from", "95% to", "Correct", "Attempted", "Skipped", "Coverage"]
    return pd.DataFrame(rows, columns=[title, *columns]).astype({"Correct": "Int64"})


def sweep_view() -> None:
    corpus, own = pick_corpus(), saved_lists()
    sets = [asked.name for asked in (google(), wordsim(), simlex(), *own)]
    methods = list(TRAINED)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        method = st.selectbox(
            "Method", methods, methods.index("cbow"), WORD_METHODS.__getitem__, key="method", **KEPT
        )
        settings, defaults = sweepable(method), plan(corpus, method)
        offered = sorted(settings, key=lambda name: (name != "epochs", name != "dim"))
        titles = {name: settings[name].label for name in offered} | {NOTHING: "Nothing else"}
        typed: dict[str, str] = {}
        for label, key in (("Vary", "vary"), ("And", "and")):
            name = st.selectbox(label, offered, format_func=titles.__getitem__, key=key, **KEPT)
            if name != NOTHING:
                start = suggested_values(settings[name], defaults[name], 2 if typed else 3)
                typed[name] = text_box(
                    f"{titles[name]} to try", f"{key}-values", start, (method, name)
                )
            offered = [*(other for other in offered if other != name), NOTHING]
        which = sets.index(st.selectbox("Score on", sets, key="quality", **KEPT))
    values = {name: parse_values(settings[name], text) for name, text in typed.items()}
    least = int(max(values.get("min_count", [1])))
    calls = [(corpus, method, chosen, least, own) for chosen in grid(corpus, method, values)]
    trials = compute_all("Sweep", run_trial, calls) if go_ahead(corpus, calls, "sweep") else None
    if trials is None:
        return
    labels = {name: titles[name] for name in values}
    scores = [trial.scores[which] for trial in trials]
    if all(score.value is None for score in scores):
        notice(f"This corpus knows too few words of {sets[which]}. Add a list under Leaderboard.")
    else:
        chart(sweep_figure(trials, which, labels), "Quality against time")
        say(
            "Up and to the left is better. Each point is a model, marked with its "
            f"{next(iter(labels.values())).lower()} and its 95% interval, on "
            f"{scores[0].attempted:,} of {scores[0].total:,} items. Other jobs add to the times."
        )
    names = [", ".join(f"{labels[k]} {v:g}" for k, v in trial.chosen.items()) for trial in trials]
    frame = score_table("Settings", names, [[score] for score in scores]).drop(columns="Set")
    table(frame.assign(Seconds=[trial.seconds for trial in trials]), "Sweep")


def _first_models(field: Candidates) -> list[str]:
    """The saved models and the showcase; or, with none saved, quick rivals from the corpus."""
    entries = [entry for entry in person().entries("models") if entry.method != "thesaurus"]
    saved = [entry.id for entry in entries if entry.kind == "words" and entry.size >= FEWEST_WORDS]
    quick = FEWEST_TOKENS <= len(field.corpus.tokens) <= UNASKED_TOKENS
    return [*saved[:5], SHOWCASE] if saved or not quick else [SHOWCASE, *RIVALS]


def _explain(
    spaces: dict[str, Space], scores: Sequence[Sequence[Score]], words: int, shared: bool
) -> None:
    reading = "Further right is better, and the line is a 95% interval."
    smallest = min(spaces, key=lambda name: len(spaces[name]))
    if all(score.value is None for row in scores for score in row[:PANELS]):
        remedy = "Leave it out, or add" if len(spaces) > 1 else "Add"
        notice(f"{smallest} has too few of the standard sets' words. {remedy} a list of your own.")
    elif len(spaces) == 1:
        say(reading)
    elif shared:
        say(f"{reading} All are scored on the {words:,} words that they share.")
    else:
        say(f"{reading} Each is scored on its own words, so the scores do not strictly compare.")
