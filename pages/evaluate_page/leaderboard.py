"""Which model is better?"""

import streamlit as st

from lexiscope.engine.analysis.evaluation.scoring import ANALOGY_WORDS
from lexiscope.engine.flows.evaluating import Leaderboard, score_models
from lexiscope.engine.reports.snippet import Variable
from lexiscope.engine.spaces.methods import listing_of
from lexiscope.pages.evaluate_page.own_lists import choose_lists, in_python
from lexiscope.pages.shared import address, choices
from lexiscope.pages.shared.candidates import Candidates
from lexiscope.pages.shared.computing import compute
from lexiscope.pages.shared.pickers import SHOWCASE
from lexiscope.pages.shared.reporting import repeat, report, step
from lexiscope.pages.shared.results import chart, show_sentence, show_table, table
from lexiscope.pages.shared.text import formula, notice
from lexiscope.pages.shared.visitor import person

RIVALS = ["cbow", "svd", "ppmi"]
# A smaller corpus knows too few of the questions to make a rival, and a larger one takes too long.
RIVAL_TOKENS = range(300_000, 3_000_001)
FEWEST_WORDS = 2_000  # a smaller model would leave the others no shared vocabulary
FIRST_MODELS = 5
MOST_MODELS = 10


def leaderboard_view() -> None:
    candidates = Candidates.pick()
    with st.container(horizontal=True, vertical_alignment="center"):
        keys = choices.multiselect(
            "Models",
            "models",
            candidates.names,
            _first_models(candidates),
            max_selections=MOST_MODELS,
            strict=True,
            **choices.HIDDEN_LABEL,
        )
        shared = choices.toggle("Shared vocabulary", "shared", default=True)
        own = choose_lists()
        formula(
            r"\text{accuracy} = \frac{\text{correct}}{\text{attempted}} \qquad "
            r"\rho = \operatorname{corr}(\text{rank of cosine},\; \text{rank of rating})",
            f"Analogies are answered by 3CosAdd among the {ANALOGY_WORDS:,} most frequent words. "
            "An item with an unknown word is skipped. WordSim rates how related two words are; "
            "SimLex rates how alike they are.",
        )
    spaces = {candidates.names[key]: space for key, space in candidates.load(keys).items()}
    if keys and not spaces:
        return
    board = compute("Scoring", score_models, list(spaces), list(spaces.values()), own, shared)
    if board is None:
        return
    lists = [in_python(questions) for questions in own]
    call = step("board", "lx.leaderboard({}, {}, {options})", spaces, lists, shared=shared)
    _show_leaderboard(board, call)
    flags = [] if shared else ["--own-vocabulary"]
    report().commands["Score the downloaded vectors"] = ["evaluate", "VECTORS...", *flags]


def _show_leaderboard(board: Leaderboard, call: Variable) -> None:
    for number, figure in enumerate(board.figures):
        if figure is not None:
            chart(figure, f"Leaderboard {number + 1}")
            repeat(f"Leaderboard {number + 1}", "{}.figures[{}]", call, number)
        if number == 0 and board.has_standard_scores:
            show_sentence(board, call)
        elif number == 0:
            notice(board.summary)
    show_table(board, call, "Scores")
    for name in board.sectioned:
        st.subheader("Per cent correct by section", anchor=False)
        chart(board.sections_figure(name), f"{name} by section")
        repeat(f"{name} by section", "{}.sections_figure({})", call, name)
        table(board.sections(name), f"{name} section scores", 300)
        repeat(f"{name} section scores", "{}.sections({})", call, name)


def _first_models(candidates: Candidates) -> list[str]:
    """A linked model, the saved ones and the showcase; with none saved, rivals from the corpus."""
    entries = [entry for entry in person().entries("models") if entry.id in candidates.names]
    comparable = [
        entry.id
        for entry in entries
        if entry.size >= FEWEST_WORDS and listing_of(entry.method).from_usage
    ]
    linked = address.get("space")
    if linked and linked not in candidates.names and not address.get_all("models"):
        address.put("models", linked)  # which is refused, as that model is not here
    if linked in candidates.names and linked != SHOWCASE:
        if any(entry.id == linked for entry in entries) and linked not in comparable:
            return [linked]
        comparable = [linked, *(key for key in comparable if key != linked)]
    if not comparable and len(candidates.corpus.tokens) in RIVAL_TOKENS:
        return [SHOWCASE, *RIVALS]
    return [*comparable[:FIRST_MODELS], SHOWCASE]
