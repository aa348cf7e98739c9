"""A document's vector from any pretrained encoder, by its hub name or its folder."""

import json
from collections.abc import Sequence
from functools import lru_cache

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.costs import Cost
from lexiscope.engine.errors import Refusal
from lexiscope.engine.progress import Progress
from lexiscope.engine.spaces.documents.collection import Collection
from lexiscope.engine.spaces.documents.method import DocumentMethod
from lexiscope.engine.spaces.documents.rows import document_space
from lexiscope.engine.spaces.method import Setting, Settings
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.spaces.transformers import extra, model_folders
from lexiscope.engine.spaces.transformers.encoder import Dense
from lexiscope.engine.spaces.transformers.minilm import CHECKSUM, MINILM, words_one_by_one
from lexiscope.engine.spaces.transformers.model_folders import KNOWN, MULTILINGUAL, ModelFolder
from lexiscope.engine.spaces.transformers.sentence_encoder import SentenceEncoder

MODEL = Setting("model", "Model", "Its name on Hugging Face, or its folder.", str)
LANGUAGE_MODELS = (model_folders.GPT2, model_folders.BERT)  # they were not trained for sentences


def _files(settings: Settings) -> ModelFolder:
    extra.require_extra(model_folders.title_of_model(settings["model"]))
    folder = model_folders.located(settings["model"])
    if folder.checksum != settings["checksum"]:
        raise Refusal(
            f"The files of {folder.title} are not the ones that these vectors were made with. "
            "Embed the corpus again."
        )
    return folder


def _check(corpus: Corpus, settings: Settings) -> None:
    _files(settings)


def _encoder(settings: Settings) -> SentenceEncoder:
    encoder: SentenceEncoder = extra.kept_loaded(SentenceEncoder, _files(settings))
    return encoder


def settings_for(model: str) -> Settings:
    return {"model": model, "checksum": model_folders.located(model).checksum}


def _cost(corpus: Corpus, settings: Settings) -> Cost:
    folder = model_folders.located(settings["model"])
    config = json.loads((folder.path / "config.json").read_bytes())
    dim = config.get("hidden_size", 768)
    per_token = 2e-10 * config.get("num_hidden_layers", 12) * dim**2
    held = 4e8 + folder.weight_bytes + 12 * dim * len(corpus)
    return Cost(5 + per_token * len(corpus.tokens), held)


def _build(corpus: Corpus, settings: Settings, progress: Progress) -> Space:
    progress(0, f"Loading {model_folders.title_of_model(settings['model'])}")
    return document_space(corpus, _encoder(settings).embed(corpus.texts.to_pylist(), progress))


def _place(collection: Collection, texts: Sequence[str]) -> Dense:
    return _encoder(collection.space.settings).embed(texts)


def other_encoders() -> list[str]:
    offered_apart = (MULTILINGUAL, *LANGUAGE_MODELS)
    return [model for model in model_folders.downloaded_models() if model not in offered_apart]


@lru_cache(64)
def encoder_method(model: str) -> DocumentMethod:
    def is_installed() -> bool:
        return extra.has_extra() and model_folders.is_here(model)

    def defaults(corpus: Corpus) -> Settings:
        return settings_for(model) if is_installed() else {"model": model, "checksum": ""}

    summary = "A pretrained encoder reads each word in its context, and pools the results."
    if model == MULTILINGUAL:
        summary = "A small BERT for 50 languages, which gives a text and its translation one place."
    return DocumentMethod(
        name=KNOWN[model].short_name if model in KNOWN else model,
        title=model_folders.title_of_model(model),
        summary=summary,
        formula=r"h = \text{softmax}\!\left(\frac{Q K^\top}{\sqrt{d}}\right) V "
        r"\text{ in each layer}, \quad v_d \propto \operatorname{pool}(h)",
        settings=(MODEL, CHECKSUM),
        defaults=defaults,
        check=_check,
        cost=_cost,
        build=_build,
        place=_place,
        explain=words_one_by_one,
        seconds_to_explain=0.4,  # so that even one match is explained in a worker
        caveat=MINILM.caveat,
        vocabulary=lambda space: _encoder(space.settings).vocabulary,
        is_installed=is_installed,
        with_model=encoder_method,
        other_models=other_encoders,
    )


ENCODER = encoder_method(MULTILINGUAL)
