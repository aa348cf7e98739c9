"""Which themes a sheet is shown in: its own, by some method, or saved ones."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lexiscope.engine.analysis.themes.blend import BLEND
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.flows.categories.models import AUTOMATIC
from lexiscope.engine.flows.themes.applied import AppliedThemes
from lexiscope.engine.flows.themes.finding import LARGEST_SEED, SEED
from lexiscope.engine.flows.themes.result import Themes
from lexiscope.engine.flows.themes.saved import needs_vectors
from lexiscope.engine.flows.themes.stored import (
    StoredThemes,
    choose_saved,
    chosen_saved,
    edited_themes,
)
from lexiscope.engine.flows.themes.vectors import BLEND_TITLE, Model
from lexiscope.engine.reports.snippet import Variable
from lexiscope.engine.spaces.documents.method import document_methods
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.workspace.decisions.sorters import Sorter
from lexiscope.pages.documents_page.models import brought_vectors, usual_model
from lexiscope.pages.documents_page.opening import show_taken_over
from lexiscope.pages.documents_page.saving import files_menu, offer_file, saved_of
from lexiscope.pages.documents_page.vector_choices import vector_titles
from lexiscope.pages.shared import address, choices
from lexiscope.pages.shared.reporting import report, step
from lexiscope.pages.shared.text import formula
from lexiscope.pages.shared.visitor import workspace

MODEL_KEY = "group-by"
SOURCE_KEY = "themes-from"


def pick_themes(corpus: Corpus, *, with_files: bool) -> tuple[StoredThemes, DeltaGenerator]:
    """The chosen themes, and the Method menu."""
    show_taken_over(corpus)
    picker = st.container(width="content")
    menu = st.popover("Method", type="tertiary", icon=":material/tune:")
    if with_files:
        files = files_menu(SOURCE_KEY, ["themes"])
    with picker:
        saved = _pick_source(corpus)
    if with_files and saved is not None:
        with files:
            offer_file(SOURCE_KEY, saved)
    with menu:
        if saved is not None:
            st.caption("Each row takes the subtheme of its ten nearest saved examples.")
            vectors = _pick_own_vectors(corpus, saved)
            return StoredThemes(workspace(), corpus, vectors, saved=saved), menu
        key, seed = _pick_method(corpus)
    brought = brought_vectors(corpus)
    model: Model = brought[key].load() if key in brought else key
    return StoredThemes(workspace(), corpus, model, seed), menu


def _pick_source(corpus: Corpus) -> Sorter | None:
    saved = saved_of(["themes"])
    if not saved and not address.get(SOURCE_KEY):
        return None
    usual = chosen_saved(workspace(), corpus)
    name = choices.select(
        "Which themes",
        SOURCE_KEY,
        {"": "Found in this sheet"} | {name: f"Saved: {name}" for name in saved},
        usual if usual in saved else "",
        strict=True,
        on_change=lambda: choose_saved(workspace(), corpus, address.get(SOURCE_KEY)),
        width=230,
        **choices.HIDDEN_LABEL,
    )
    return saved.get(name)


def _pick_own_vectors(corpus: Corpus, saved: Sorter) -> Model:
    brought = brought_vectors(corpus)
    if not brought or not needs_vectors(saved):
        return AUTOMATIC
    names = {key: entry.name for key, entry in brought.items()}
    key = choices.select("This sheet's vectors", "vectors", names, strict=True, width=280)
    space: Space = brought[key].load()
    return space


def _pick_method(corpus: Corpus) -> tuple[str, int]:
    """Themes that were changed by hand stay the default, whatever model is installed later."""
    titles = {BLEND: BLEND_TITLE} | vector_titles(corpus)
    edited = [each for each in edited_themes(workspace(), corpus) if each.vectors in titles]
    if edited:
        usual, usual_seed = edited[0].vectors, edited[0].seed
    else:
        usual = next(iter(brought_vectors(corpus)), None) or usual_model(corpus) or BLEND
        usual_seed = SEED
    key = choices.select("Compare texts by", MODEL_KEY, titles, usual, strict=True, width=280)
    seed = choices.number("Seed", "seed", 0, LARGEST_SEED, usual_seed, width=280)
    if edited:
        address.hold(MODEL_KEY, "seed")
        st.caption("Each method and seed has its own themes, and keeps your changes to them.")
    formula(
        r"Q = \sum_{c} \left( w_c - \gamma\, d_c^2 \right)",
        "Each text is linked to its 15 nearest. A subtheme $c$ holds a larger share $w_c$ of the "
        "links than its share $d_c$ of their ends would give by chance. Themes gather subthemes "
        r"in the same way, with a lower $\gamma$.",
    )
    return key, seed


def themes_call(themes: Themes, model: Model) -> Variable:
    """The Python that finds or applies the themes, and makes each change again."""
    if isinstance(model, str) and model not in (BLEND, AUTOMATIC):
        model = document_methods()[model].name
    values: list[object]
    if isinstance(themes, AppliedThemes):
        template = "lx.categorise({}, saved={}, model={})"
        values = [themes.corpus, themes.saved.name, model]
    else:
        seed = themes.settings["seed"]
        template = "lx.themes({}, {}, seed={})"
        values = [themes.corpus, model, seed]
        if isinstance(model, str) and not themes.edits:
            flags = [f"--model={model}", f"--language={themes.corpus.tokeniser.language}"]
            command = ["themes", "FILE", *flags, f"--seed={seed}", "--out", "themes.xlsx"]
            report().commands["Find a sheet's themes"] = command
    for edit in themes.edits:
        template += f".{edit.action}({', '.join('{}' for _ in edit.arguments)})"
        values += edit.arguments
    return step("themes", template, *values)
