"""Themes: find them, look into one, change them, and hand them in."""

import streamlit as st

from lexiscope.engine.analysis.themes.blend import BLEND
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.flows.themes.finding import LARGEST_SEED, SEED
from lexiscope.engine.flows.themes.result import Themes
from lexiscope.engine.flows.themes.stored import StoredThemes, edited_themes
from lexiscope.engine.flows.themes.vectors import BLEND_TITLE, Model
from lexiscope.engine.reports.snippet import Variable
from lexiscope.engine.spaces.documents.averages import SIF
from lexiscope.engine.spaces.documents.method import document_methods, key_of
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.workspace.people import showcase
from lexiscope.pages.documents_page.handing_back import own_file_downloads
from lexiscope.pages.documents_page.models import brought_vectors, usual_model
from lexiscope.pages.documents_page.running import PageRunner
from lexiscope.pages.documents_page.saving import save_menu
from lexiscope.pages.documents_page.summary import summary_view
from lexiscope.pages.documents_page.themes.applied import applied_view
from lexiscope.pages.documents_page.themes.changes import PART_KEY, undo_button, with_asked_change
from lexiscope.pages.documents_page.themes.overview import overview_view
from lexiscope.pages.documents_page.themes.rows import rows_view
from lexiscope.pages.documents_page.vector_choices import vector_titles
from lexiscope.pages.shared import address, choices
from lexiscope.pages.shared.adding.vectors import download_vectors
from lexiscope.pages.shared.pickers import chosen_name
from lexiscope.pages.shared.reporting import report, step
from lexiscope.pages.shared.text import formula, say
from lexiscope.pages.shared.visitor import workspace

MODEL_KEY = "group-by"
SAVED = "Use saved themes"
VIEWS = {"Overview": overview_view, "Rows": rows_view, "Summary": summary_view}


def themes_view(corpus: Corpus) -> None:
    controls = st.container(horizontal=True, vertical_alignment="center")
    with controls:
        view = choices.segments("Show", "themes", [*VIEWS, SAVED], **choices.HIDDEN_LABEL)
    if view == SAVED:
        address.forget(PART_KEY)
        applied_view(corpus, controls)
        return
    method_menu = controls.popover("Method", type="tertiary", icon=":material/tune:")
    with method_menu:
        key, seed = pick_method(corpus)
    brought = brought_vectors(corpus)
    model: Model = brought[key].load() if key in brought else key
    stored = StoredThemes(workspace(), corpus, model, seed)
    themes = with_asked_change(stored.read(PageRunner(), showcase()), stored)
    with method_menu:
        _other_uses(corpus, key, themes.space)
    with controls:
        undo_button(themes)
        st.space("stretch")
        save_menu(themes.sorter, f"Themes of {chosen_name('corpus')}")
        own_file_downloads(themes, f"{chosen_name('corpus')} themes")
    VIEWS[view](themes, themes_call(themes, model))
    for note in themes.space.notes:
        say(note, "quiet")


def pick_method(corpus: Corpus) -> tuple[str, int]:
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


def _other_uses(corpus: Corpus, key: str, space: Space) -> None:
    query = {"space": key_of(SIF) if key == BLEND else key, "corpus": address.get("corpus")}
    label = "These texts on Map, with any clusters that you named"
    st.page_link("pages/map.py", label=label, query_params=query)
    download_vectors(space, "documents", corpus)


def themes_call(themes: Themes, model: Model) -> Variable:
    """The Python that finds the themes and makes each change again."""
    seed = themes.settings["seed"]
    if isinstance(model, str) and model != BLEND:
        model = document_methods()[model].name
    if isinstance(model, str) and not themes.edits:
        flags = [f"--model={model}", f"--language={themes.corpus.tokeniser.language}"]
        command = ["themes", "FILE", *flags, f"--seed={seed}", "--out", "themes.xlsx"]
        report().commands["Find a sheet's themes"] = command
    template = "lx.themes({}, {}, seed={})"
    values = [themes.corpus, model, seed]
    for edit in themes.edits:
        template += f".{edit.action}({', '.join('{}' for _ in edit.arguments)})"
        values += edit.arguments
    return step("themes", template, *values)
