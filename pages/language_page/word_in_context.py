"""One word across the corpus: its senses by a contextual model, beside its one static vector."""

from html import escape

import numpy as np
import streamlit as st

from lexiscope.engine.analysis.context.uses import opening_word
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.figures.theme import COLOURS
from lexiscope.engine.flows.neighbours import Nearness, find_neighbours
from lexiscope.engine.flows.pretrained.senses import SENSE_LAYER, Senses, word_senses
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.spaces.transformers.encoder import LAYERS
from lexiscope.engine.spaces.transformers.getting import MINILM, can_run
from lexiscope.pages.shared import choices
from lexiscope.pages.shared.adding.vectors import download_vectors
from lexiscope.pages.shared.computing import cached, require
from lexiscope.pages.shared.model_offers import offer_model
from lexiscope.pages.shared.pickers import SHOWCASE, model_choices, pick_corpus
from lexiscope.pages.shared.ranked_lists import Line, Ranked, show_ranked
from lexiscope.pages.shared.reporting import repeat, report, step
from lexiscope.pages.shared.results import show_figure, show_sentence, table_to_download
from lexiscope.pages.shared.sentences import STYLE, show_sentences
from lexiscope.pages.shared.text import explained, formula, say
from lexiscope.pages.shared.visitor import corpus_of, person

AUTOMATIC = "Auto"
COUNTS = (AUTOMATIC, "1", "2", "3", "4", "5", "6")
SHAPES = "●■▲◆★✚"  # as on the map
QUOTED = 12  # lines in all, with the headings
QUOTED_WORDS = 5  # on each side
NEIGHBOURS = 10
MEANING = (
    "A use's vector is the mean of the word's own pieces in that layer. The uses are grouped by "
    f"k-means in layer {SENSE_LAYER}, and each layer is drawn by PCA."
)


def word_in_context_view() -> None:
    corpus = pick_corpus("sotu")
    controls = st.container(horizontal=True, vertical_alignment="bottom")
    with controls:
        word = choices.text("Word", "word", cached(opening_word, corpus), max_chars=100, width=170)
    contextual, static = st.columns([5, 1])
    with static, explained():
        _static_neighbours(corpus, word)
    with contextual, explained():
        if not can_run(MINILM):
            say("Word2vec has one vector for all these uses. MiniLM gives each its own.")
            if corpus.tokeniser.language != "en":
                say("MiniLM learnt English, so it would read this language poorly.", "quiet")
            offer_model(MINILM)
            show_sentences(corpus, word)
            return
        with controls:
            layer = choices.slider("Layer", "layer", 0, LAYERS, LAYERS, width=220)
            asked = choices.select("Senses", "senses", COUNTS, width=110)
            formula(r"v = \operatorname{mean}_{i \in \text{word}} \; h^{(\ell)}_i", MEANING)
        count = None if asked == AUTOMATIC else int(asked)
        result = word_senses(corpus, word, layer, count, run=require)
        call = step(
            "senses", "lx.senses({}, {}, {options})", corpus, word, layer=layer, count=count
        )
        picture, sentences = st.columns([4, 5])
        with picture:
            show_figure(result, call, "Senses")
        with sentences:
            _quote(result)
        show_sentence(result, call)
        with controls:
            download_vectors(result.space, f"{result.word} layer {layer}", corpus)
            table_to_download(result, call, "Uses")


def _quote(result: Senses) -> None:
    lines = []
    for group, size in enumerate(np.bincount(result.groups)):
        lines.append(
            f'<p><span style="color: {COLOURS[group]}">{SHAPES[group]}</span> '
            f"<b>{group + 1}. {escape(result.names[group])}</b><small>{size:,} uses</small>"
        )
        for use in result.typical(group + 1, max(1, QUOTED // result.count - 1)):
            before, after = map(escape, use.excerpt(QUOTED_WORDS))
            lines.append(
                f'<br><span dir="auto" title="{escape(use.sentence)}">'
                f"{before}<mark>{escape(use.word)}</mark>{after}</span>"
            )
        lines.append("</p>")
    st.html(f'{STYLE}<div class="lx-sentences">{"".join(lines)}</div>')


def _static_neighbours(corpus: Corpus, word: str) -> None:
    """By a model of this corpus if there is one, and otherwise by the showcase."""
    offered = model_choices()
    own = [entry.id for entry in person().entries("models") if entry.corpus_id == corpus.id]
    default = next((key for key in own if key in offered), SHOWCASE)
    names = {key: option.name for key, option in offered.items()}
    key = choices.select("Static vectors", "static", names, default, strict=True)
    space = offered[key].load()
    assert isinstance(space, Space)
    found = find_neighbours(space, word, Nearness(NEIGHBOURS), corpus_of(space))
    lines = [Line(None, space.labels[row], f"{cosine:.2f}") for row, cosine in found.found]
    show_ranked([Ranked("One list for all uses", lines, found.summary)], [])
    report().add_table("Static neighbours", found.table)
    repeat("Static neighbours", "{}.neighbors({}, {})", space, word, NEIGHBOURS)
