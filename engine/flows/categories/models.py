"""The sentence model that categorising adds to its own features: pretrained, brought or none."""

from typing import TypeAlias

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows.embedding import ENCODER_KEY, embed, proposed_model
from lexiscope.engine.running import Runner, run_here
from lexiscope.engine.spaces.documents.collection import placing_method
from lexiscope.engine.spaces.documents.method import document_method, document_methods
from lexiscope.engine.spaces.methods import build_space
from lexiscope.engine.spaces.space import Space

AUTOMATIC = "auto"
Model: TypeAlias = str | Space | None  # AUTOMATIC, a method's key, a space of the corpus, or none


def installed_models() -> dict[str, str]:
    """The title of each pretrained method that is on this computer, by its key."""
    return {
        key: method.title
        for key, method in document_methods().items()
        if method.is_pretrained and method.is_installed()
    }


def automatic_model(corpus: Corpus, showcase: Space, run: Runner = run_here) -> str | None:
    """The key of the installed model that suits the corpus's language, if there is one."""
    installed = installed_models()
    if not installed:
        return None
    suitable = (proposed_model(corpus, showcase, run), ENCODER_KEY)
    return next((key for key in suitable if key in installed), None)


def sentence_spaces(
    corpus: Corpus, other: Corpus | None, model: Model, showcase: Space, run: Runner
) -> list[Space]:
    """The model's space of the corpus, and then of the `other` texts. Empty without a model."""
    if model == AUTOMATIC:
        model = automatic_model(corpus, showcase, run)
    if model is None:
        return []
    space = embed(corpus, model, run=run).space if isinstance(model, str) else model
    _check(space, corpus)
    if other is None:
        return [space]
    label = f"Reading the categories with {placing_method(space).title}"
    return [space, run(label, build_space, other, space.method, space.settings)]


def model_name(sentences: list[Space]) -> str | None:
    """What a result's settings call the model: its name, or the id of brought vectors."""
    if not sentences:
        return None
    method = document_method(sentences[0])
    return sentences[0].id if method is None else method.name


def _check(space: Space, corpus: Corpus) -> None:
    method = document_method(space)
    if method is not None and not method.is_pretrained:
        raise Refusal(
            f"{method.title} is among the features already. As the model, give a pretrained one "
            "or your own vectors."
        )
    if space.kind != "documents" or space.corpus_id != corpus.id or space.is_sparse:
        raise Refusal("Those are not vectors of this corpus's documents. Embed this corpus.")
