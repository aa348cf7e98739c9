"""Which model is better?"""

from itertools import islice
from typing import cast

import streamlit as st

from lexiscope.engine.analysis.evaluation.scoring import ANALOGY_WORDS
from lexiscope.engine.analysis.similarity.lookup import knows_most
from lexiscope.engine.flows.evaluating import Leaderboard, score_models
from lexiscope.engine.reports.snippet import Variable
from lexiscope.engine.spaces.methods import listing_of
from lexiscope.engine.spaces.space import Space
from lexiscope.pages.evaluate_page.own_lists import choose_lists, in_python
from lexiscope.pages.shared import address, choices
from lexiscope.pages.shared.candidates import Candidates
from lexiscope.pages.shared.computing import compute
from lexiscope.pages.shared.pickers import SHOWCASE, model_choices
from lexiscope.pages.shared.reporting import repeat, report, step
from lexiscope.pages.shared.results import chart, show_sentence, show_table, table
from lexiscope.pages.shared.text import formula, notice
from lexiscope.pages.shared.visitor import person, workspace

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
    figures = {at: figure for at, figure in enumerate(board.figures) if figure is not None}
    for number, figure in figures.items():
        chart(figure, f"Leaderboard {number + 1}")
        repeat(f"Leaderboard {number + 1}", "{}.figures[{}]", call, number)
        if number == min(figures):
            show_sentence(board, call)
    if not figures:
        notice(board.summary)
    show_table(board, call, "Scores")
    for name in board.sectioned:
        st.subheader("Per cent correct by section", anchor=False)
        chart(board.sections_figure(name), f"{name} by section")
        repeat(f"{name} by section", "{}.sections_figure({})", call, name)
        table(board.sections(name), f"{name} section scores", 300)
        repeat(f"{name} section scores", "{}.sections({})", call, name)


def _first_models(candidates: Candidates) -> list[str]:
    """A model and those that share its words; with none saved, rivals from the corpus."""
    entries = [entry for entry in person().entries("models") if entry.id in candidates.names]
    comparable = [
        entry.id
        for entry in entries
        if entry.size >= FEWEST_WORDS and listing_of(entry.method).from_usage
    ]
    linked = address.get("space")
    if linked and linked not in candidates.names and not address.get_all("models"):
        address.put("models", linked)  # which is refused, as that model is not here
    if linked in comparable:
        return _with_its_peers(linked, comparable)
    if any(entry.id == linked for entry in entries):
        return [linked]
    if linked in candidates.names and linked != SHOWCASE:
        return [linked, *_beside_a_new_model(candidates, comparable)]
    if comparable:
        last = workspace().chosen("space")
        return _with_its_peers(last if last in comparable else comparable[0], comparable)
    corpus = candidates.corpus
    if len(corpus.tokens) in RIVAL_TOKENS:
        return [*_beside_a_new_model(candidates, []), *RIVALS]
    return [SHOWCASE]


def _with_its_peers(first: str, saved: list[str]) -> list[str]:
    """A model of another language would leave the rest no shared vocabulary to be scored on."""
    model = _saved_model(first)

    def is_peer(key: str) -> bool:
        other = _saved_model(key)
        return knows_most(other, model.labels) or knows_most(model, other.labels)

    others = [key for key in [*saved, SHOWCASE] if key != first]
    return [first, *islice(filter(is_peer, others), FIRST_MODELS)]


def _beside_a_new_model(candidates: Candidates, saved: list[str]) -> list[str]:
    """The saved models, and the showcase, that share the words of the chosen corpus."""
    words = candidates.corpus.words
    peers = (key for key in [*saved, SHOWCASE] if knows_most(_saved_model(key), words))
    return list(islice(peers, FIRST_MODELS))


def _saved_model(key: str) -> Space:
    return cast(Space, model_choices()[key].load())
