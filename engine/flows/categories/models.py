"""The sentence model that categorising adds to its own features: pretrained, brought or none."""

from typing import TypeAlias

from lexiscope.engine.analysis.categories.features import BY_NAME
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows.embedding import ENCODER_KEY, embed, proposed_model
from lexiscope.engine.running import Runner, run_here
from lexiscope.engine.spaces.documents.collection import placing_method
from lexiscope.engine.spaces.documents.method import (
    DocumentMethod,
    document_method,
    document_methods,
)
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


def model_with_checksum(checksum: str, corpus: Corpus) -> str | None:
    """The key of the installed model with these files, whatever name it was added under."""
    for key in installed_models():
        if document_methods()[key].defaults(corpus)["checksum"] == checksum:
            return key
    return None


def automatic_model(corpus: Corpus, showcase: Space, run: Runner = run_here) -> str | None:
    """The key of the installed model that suits the corpus's language, if there is one."""
    installed = installed_models()
    if not installed:
        return None
    suitable = (proposed_model(corpus, showcase, run), ENCODER_KEY)
    return next((key for key in suitable if key in installed), None)


def sole_features(model: Model) -> str | None:
    """TF-IDF, LSA, the mean and SIF are features anyway. One that is named serves alone."""
    method = _method_of(model)
    return None if method is None else BY_NAME.get(method.name)


def sentence_spaces(
    corpus: Corpus,
    other: Corpus | None,
    model: Model,
    showcase: Space,
    run: Runner,
    other_vectors: Space | None = None,
) -> list[Space]:
    """The model's space of the corpus, and then of the `other` texts. Empty without a model.

    Vectors that were brought for the corpus need `other_vectors` for those.
    """
    if other_vectors is not None and (other is None or not is_brought(model)):
        raise Refusal("The examples' vectors go with examples, and with vectors for this sheet.")
    if model == AUTOMATIC:
        model = automatic_model(corpus, showcase, run)
    if model is None or sole_features(model):
        return []
    space = embed(corpus, model, run=run).space if isinstance(model, str) else model
    _check(space, corpus)
    if other is None:
        return [space]
    if other_vectors is None:
        label = f"Reading the categories with {placing_method(space).title}"
        return [space, run(label, build_space, other, space.method, space.settings)]
    _check(other_vectors, other)
    if other_vectors.dim != space.dim:
        raise Refusal(
            f"This sheet's vectors have {space.dim:,} numbers each, and the examples' "
            f"{other_vectors.dim:,}. Make both with the same model."
        )
    return [space, other_vectors]


def is_brought(model: Model) -> bool:
    return isinstance(model, Space) and document_method(model) is None


def model_name(model: Model, sentences: list[Space]) -> str | None:
    """What a result's settings call the model: its name, or the id of brought vectors."""
    method = _method_of(sentences[0] if sentences else model)
    if method is not None:
        return method.name
    return sentences[0].id if sentences else None


def model_checksum(sentences: list[Space]) -> str:
    """What tells a pretrained model's files from any other's. Empty for other vectors."""
    return str(sentences[0].settings.get("checksum", "")) if sentences else ""


def _method_of(model: Model) -> DocumentMethod | None:
    if isinstance(model, Space):
        return document_method(model)
    return document_methods().get(model or "")


def _check(space: Space, corpus: Corpus) -> None:
    if space.kind != "documents" or space.corpus_id != corpus.id or space.is_sparse:
        raise Refusal("Those are not vectors of this corpus's documents. Embed this corpus.")
