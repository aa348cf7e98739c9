"""A corpus's space of documents on any page, and the choice of word vectors behind an average."""

import streamlit as st

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.flows.embedding import embed
from lexiscope.engine.running import Runner
from lexiscope.engine.spaces.documents.collection import Collection
from lexiscope.engine.spaces.documents.method import DocumentMethod, document_methods
from lexiscope.engine.spaces.methods import listing_of
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.workspace.people import showcase
from lexiscope.pages.shared import address, choices
from lexiscope.pages.shared.computing import require
from lexiscope.pages.shared.reporting import report, step
from lexiscope.pages.shared.visitor import person, workspace

WORDS_KEY = "word-vectors"
WORDS_CHOICE = "word vectors"
AUTOMATIC = "automatic"


def pick_words() -> Space | None:
    """The word vectors to average, or None for automatic. The last choice is the default."""
    entries = {
        entry.id: entry
        for entry in person().entries("models")
        if entry.kind == "words" and listing_of(entry.method).from_usage
    }
    names = {AUTOMATIC: "Automatic"} | {key: entry.name for key, entry in entries.items()}
    last = workspace().chosen(WORDS_CHOICE)
    key = choices.select(
        "Word vectors",
        WORDS_KEY,
        names,
        last if last in names else AUTOMATIC,
        strict=True,
        on_change=lambda: workspace().choose(WORDS_CHOICE, address.get(WORDS_KEY)),
        width=240,
    )
    address.hold(WORDS_KEY)
    if key == AUTOMATIC:
        return None
    words: Space = entries[key].load()
    return words


def words_menu(methods: list[DocumentMethod]) -> Space | None:
    """`pick_words` in a menu, which is drawn only if one of the methods averages word vectors."""
    if all(method.over_words is None for method in methods):
        return None
    with st.popover("Word vectors", type="tertiary", icon=":material/tune:"):
        return pick_words()


def built_collection(corpus: Corpus, key: str, words: Space | None, run: Runner) -> Collection:
    """Only an average uses `words`. The report is told how the space was made."""
    method = document_methods()[key]
    options = {}
    if words is not None and method.over_words is not None:
        options["words"] = words
    collection = embed(corpus, key, options.get("words"), run=run, showcase=showcase())
    made = step(method.name, "lx.embed({}, {}, {options})", corpus, method.name, **options)
    report().snippet.made_by(collection.space, made)
    return collection


def document_collection(corpus: Corpus, key: str) -> Collection:
    """With the choice of word vectors, if it needs any. The page stops until it is built."""
    words = words_menu([document_methods()[key]])
    return built_collection(corpus, key, words, require)
