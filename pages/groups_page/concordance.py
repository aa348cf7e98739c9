"""Every hit of a word, aligned on it."""

from functools import partial
from html import escape
from typing import TYPE_CHECKING, Any

import streamlit as st

from lexiscope.engine.analysis.groups.concordance import NEAR
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.flows.groups.concordance import SORTS, Search, concordance, whole_table
from lexiscope.pages.groups_page.choosing import choose_values, corpus_columns, opening_words
from lexiscope.pages.shared import address, choices
from lexiscope.pages.shared.computing import require
from lexiscope.pages.shared.downloads import table_downloads
from lexiscope.pages.shared.pickers import pick_corpus
from lexiscope.pages.shared.reporting import repeat, report, step
from lexiscope.pages.shared.results import show_sentence
from lexiscope.pages.shared.word_links import PATTERN_HINT

if TYPE_CHECKING:
    import pandas as pd

EVERY_DOCUMENT = "all documents"
SHOWN_COLUMNS = 3  # of metadata; the rest show on hovering
LONGEST_CELL = 200
STYLE = """<style>
.lx-hits { overflow-x: auto; }
.lx-hits table { width: 100%; min-width: 46rem; table-layout: fixed; border-collapse: collapse; }
.lx-hits td { padding: 0.05rem 0; border-bottom: 1px solid #8a8f9830; white-space: pre; }
.lx-hits td, .lx-hits div { overflow: hidden; }
.lx-hits .left div { display: flex; justify-content: flex-end; }
.lx-hits mark { background: #e69f0055; color: inherit; font-weight: 600; border-radius: 3px; }
.lx-hits .left { width: 35%; }
@media (max-width: 40rem) { .lx-hits .left { width: 20%; } }
.lx-hits .about { width: 23%; padding-inline-start: 1rem; font-size: 0.85rem; opacity: 0.75; }
.lx-hits .about, .lx-hits .right { text-overflow: ellipsis; }
</style>"""
RIGHT_TO_LEFT = ("ar", "fa", "he", "ur")


def concordance_view() -> None:
    corpus = pick_corpus()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        search = _choose_search(corpus)
    result = concordance(corpus, search, require)
    options: dict[str, Any] = {"sort": search.sort, "near": search.near}
    if search.values:
        options |= {"by": search.by, "group": search.values}
    call = step("hits", "lx.concordance({}, {}, {options})", corpus, search.query, **options)
    with st.container(horizontal=True, vertical_alignment="center"):
        show_sentence(result, call)
        if not len(result):
            return
        st.text("Page")
        page = choices.number(
            "Page", "hits-page", 1, result.pages, 1, width=130, **choices.HIDDEN_LABEL
        )
        st.text(f"of {result.pages:,}. All hits:")
        with st.container(width=170):
            table_downloads(partial(whole_table, corpus, search, len(result)), "Concordance")
    rows = result.page(page)
    direction = "rtl" if corpus.tokeniser.language in RIGHT_TO_LEFT else "ltr"
    st.html(f'{STYLE}<div class="lx-hits"><table dir="{direction}">{_lines(rows)}</table></div>')
    report().add_table("A page of hits", rows)
    repeat("A page of hits", "{}.page({})", call, page)


def _choose_search(corpus: Corpus) -> Search:
    """Any change goes back to the first page."""
    anew: dict[str, Any] = {"on_change": lambda: address.forget("hits-page")}
    columns = corpus_columns(corpus)
    example = "".join(opening_words(corpus)[:1])
    query = choices.text("Word or phrase", "find", example, help=PATTERN_HINT, **anew)
    sorts = SORTS | {name: name for name in columns if name not in SORTS}
    sort = choices.select("Sort by", "sort", sorts, width=190, **anew)
    hint = f"Keep the hits that have this within {NEAR} words."
    near = choices.text("Near", "near", placeholder="any word", help=hint, width=150, **anew)
    by = choices.select(
        "Only in",
        "only",
        dict.fromkeys([EVERY_DOCUMENT, *columns]).keys(),
        width=180,
        on_change=lambda: address.forget("hits-page", "values"),
    )
    if by == EVERY_DOCUMENT:
        return Search(query, sort, near)
    values = choose_values("Values", "values", columns[by], (), placeholder="all", **anew)
    return Search(query, sort, near, by, values)


def _lines(rows: "pd.DataFrame") -> str:
    names = [name for name in rows.columns[4:] if rows[name].any()]
    lines = []
    for left, hit, right, document, *cells in rows.itertuples(index=False):
        filled = {
            name: cell[:LONGEST_CELL] for name, cell in zip(names, cells, strict=True) if cell
        }
        brief: list[str] = []
        for cell in map(filled.get, names):
            if len(brief) < SHOWN_COLUMNS and not (cell and any(cell in each for each in brief)):
                brief.append(" ".join((cell or "").split()))
        label = " · ".join(filter(None, brief))
        number = f"{rows.columns[3]} {document:,}"
        full = "\n".join([number, *(f"{name}: {cell}" for name, cell in filled.items())])
        lines.append(
            f'<tr><td class="left"><div><span>{escape(left)}</span></div></td>'
            f'<td class="right"><mark>{escape(hit)}</mark>{escape(right)}</td>'
            f'<td class="about" title="{escape(full)}">{escape(label or number)}</td>'
            "</tr>"
        )
    return "".join(lines)
