"""The vectors that themes are found in, and how other texts are put beside them."""

from typing import Any, TypeAlias

from lexiscope.engine.analysis.themes.blend import BLEND, blended
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.costs import Cost, costs
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows.categories.models import AUTOMATIC, automatic_model
from lexiscope.engine.flows.embedding import embed, method_named
from lexiscope.engine.flows.themes.brought import sheet_vectors
from lexiscope.engine.progress import Progress, quiet
from lexiscope.engine.running import Runner
from lexiscope.engine.spaces.documents.averages import SIF
from lexiscope.engine.spaces.documents.method import document_method, document_methods, key_of
from lexiscope.engine.spaces.documents.word_vectors import joined
from lexiscope.engine.spaces.showcase import load_showcase
from lexiscope.engine.spaces.space import Space

BLEND_TITLE = "Words and spelling"
Model: TypeAlias = str | Space  # AUTOMATIC, BLEND, a method's key, or a space of the documents


def named_model(corpus: Corpus, name: Any, run: Runner, progress: Progress = quiet) -> Model:
    """For "auto", "blend", or whatever `lx.embed` takes by name, which is downloaded if need be."""
    if name in (AUTOMATIC, BLEND):
        return str(name)
    key, settings = method_named(name, progress)
    return embed(corpus, key, settings=settings, run=run).space


def theme_space(corpus: Corpus, model: Model, run: Runner, showcase: Space | None = None) -> Space:
    if isinstance(model, Space):
        if model.kind != "documents" or model.corpus_id != corpus.id or len(model) != len(corpus):
            raise Refusal("Those are not vectors of this corpus's documents. Embed this corpus.")
        return model
    if model == AUTOMATIC:
        own = sheet_vectors(corpus)
        if own is not None:
            return own
    if showcase is None:
        showcase = load_showcase()
    if model == AUTOMATIC:
        model = automatic_model(corpus, showcase, run) or BLEND
    if model != BLEND:
        return embed(corpus, model, run=run, showcase=showcase).space
    meanings = embed(corpus, key_of(SIF), run=run, showcase=showcase).space
    return run("Comparing spellings", blended, corpus, meanings)


def is_pretrained(space: Space) -> bool:
    method = document_method(space)
    return method is not None and method.is_pretrained


def is_fitted(space: Space) -> bool:
    """Whether the vectors were worked out from the texts, and so can be again beside others."""
    if space.method == BLEND:
        return True
    return space.method in document_methods() and not is_pretrained(space)


def fitted_together(
    known: Corpus, new: Corpus, model: str, run: Runner, showcase: Space | None
) -> tuple[Any, Any]:
    """The vectors of both, in one space that has room for the new texts' own words."""
    both = run("Reading the texts together", read_together, known, new)
    vectors = theme_space(both, model, run, showcase).vectors
    return vectors[: len(known)], vectors[len(known) :]


def _reading_cost(known: Corpus, new: Corpus) -> Cost:
    tokens = len(known.tokens) + len(new.tokens)
    return Cost(3e-7 * tokens, 40 * tokens)


@costs(_reading_cost)
def read_together(known: Corpus, new: Corpus) -> Corpus:
    return joined([known, new])


def vectors_title(space: Space) -> str:
    if space.method == BLEND:
        return BLEND_TITLE
    method = document_method(space)
    return "Your own vectors" if method is None else method.title
