"""The corpus and the space that a page works on. A choice lasts, and is kept in the address."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial
from typing import cast

import streamlit as st

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.corpus.samples import SAMPLES
from lexiscope.engine.spaces.methods import COUNTED, DOCUMENTS, METHODS, build_space, plan
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.workspace import people
from lexiscope.engine.workspace.store import Entry
from lexiscope.pages.shared import address, choices
from lexiscope.pages.shared.computing import compute, saving_jobs, start
from lexiscope.pages.shared.document_spaces import document_collection
from lexiscope.pages.shared.reporting import report
from lexiscope.pages.shared.text import notice, say
from lexiscope.pages.shared.visitor import person, workspace

SHOWCASE = "showcase"


@dataclass(frozen=True)
class Option:
    """`load` gives None while a worker is still building the space."""

    name: str
    load: Callable[[], Corpus | Space | None]


def _stored(shelf: str, kinds: tuple[str, ...] = ("",)) -> dict[str, Option]:
    def name(entry: Entry) -> str:
        return f"{entry.name} (published)" if people.is_public(entry.folder) else entry.name

    entries = person().entries(shelf)
    return {entry.id: Option(name(entry), entry.load) for entry in entries if entry.kind in kinds}


def corpus_choices() -> dict[str, Option]:
    return _stored("corpora") | {
        key: Option(f"{sample.title} (sample)", partial(people.sample, key))
        for key, sample in SAMPLES.items()
    }


def model_choices(kinds: tuple[str, ...] = ("words",)) -> dict[str, Option]:
    """Saved and published models, and the showcase."""
    shipped = {SHOWCASE: Option("Showcase vectors", people.showcase)} if "words" in kinds else {}
    return _stored("models", kinds) | shipped


def built_space(
    corpus: Corpus, method: str, settings: dict | None = None, role: str = ""
) -> Space | None:
    """A space that is built when asked for and cached; None while a worker is at it.

    `role` tells apart two spaces of one method on a page.
    """
    label = f"Building {METHODS[method].title}{role}"
    return compute(label, build_space, corpus, method, settings or {})


def choose(what: str, key: str) -> None:
    """Select a "corpus" or a "space" for every page, or a "dictionary"."""
    workspace().choose(what, key)
    if what in ("corpus", "space"):
        address.put(what, key)


def _pick(
    what: str,
    offered: dict[str, Option],
    default: str,
    forgets: Collection[str] = (),
    then: Callable[[], None] = lambda: None,
) -> Option:
    def changed() -> None:
        choose(what, address.get(what))
        address.forget(*forgets)
        then()

    last = workspace().chosen(what)
    with st.session_state["pickers"]:
        key = choices.select(
            what.title(),
            what,
            {key: option.name for key, option in offered.items()},
            last if last in offered else default,
            strict=True,
            on_change=changed,
            icon=":material/description:" if what == "corpus" else ":material/scatter_plot:",
            width=290,
            **choices.HIDDEN_LABEL,
        )
    address.hold(what)
    st.session_state[f"{what} name"] = offered[key].name
    return offered[key]


def chosen_name(what: str) -> str:
    """The name of the "corpus" or "space" that this page has picked."""
    return str(st.session_state[f"{what} name"]).removesuffix(" (sample)")


def pick_corpus(
    default: str = "sotu", forgets: Collection[str] = (), then: Callable[[], None] = lambda: None
) -> Corpus:
    """Draw the picker in the page's header. `default` is the sample for those who never chose.

    The choices in `forgets` are about one corpus, and go back to their defaults for the next.
    `then` is called when the user has chosen another.
    """
    own = workspace().entries("corpora")
    if own and workspace().chosen("corpus") is not None:
        default = own[0].id  # for when the chosen one has been deleted
    with st.spinner("Reading the corpus"):
        return cast(Corpus, _pick("corpus", corpus_choices(), default, forgets, then).load())


def say_credit() -> None:
    """What the picked corpus is and whose, if it is a sample."""
    if sample := SAMPLES.get(address.get("corpus")):
        say(f"{sample.description} {sample.credit}", "quiet")


def _offer_training() -> None:
    """Someone who has just added a corpus expects to see it, not the showcase."""
    chosen, models = workspace().chosen("corpus"), workspace().entries("models")
    entry = next((each for each in workspace().entries("corpora") if each.id == chosen), None)
    if entry and not models and not saving_jobs():
        with st.container(horizontal=True, vertical_alignment="center"):
            notice(f"These are the showcase vectors. “{entry.name}” has no model yet.", "note")
            if st.button("Train one now", type="primary"):
                name, corpus = f"{entry.name}, skip-gram", entry.load()
                plan(corpus, "skipgram")
                start(f"Training {name}", name, build_space, corpus, "skipgram", {})
                st.rerun()


def _on_demand(method: str) -> Space | None:
    if method not in DOCUMENTS:
        return built_space(pick_corpus("sotu"), method)
    corpus = pick_corpus("costs")
    return document_collection(corpus, method).space


def pick_space(kinds: tuple[str, ...] = ("words",)) -> Space:
    """Draw the picker in the page's header: every model, and the spaces built on demand."""
    on_demand = {
        method: Option(title, partial(_on_demand, method))
        for kind in kinds
        for method, title in (COUNTED if kind == "words" else DOCUMENTS).items()
    }
    option = _pick("space", model_choices(kinds) | on_demand, SHOWCASE)
    if address.get("space") == SHOWCASE:
        _offer_training()
    space = option.load()
    if not isinstance(space, Space):
        address.stop()
    report().spaces[option.name] = space
    return space
