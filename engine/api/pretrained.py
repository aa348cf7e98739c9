"""Pretrained language models: their token tables, senses, attention and guesses."""

import os
from typing import TYPE_CHECKING, Any

from lexiscope.engine.api import arguments
from lexiscope.engine.api.handles import CorpusHandle, corpus_in, space_in
from lexiscope.engine.api.progress import progress_bar
from lexiscope.engine.api.space import Space
from lexiscope.engine.errors import Refusal
from lexiscope.engine.running import running_here

if TYPE_CHECKING:
    from lexiscope.engine.flows.pretrained.attention import Attention
    from lexiscope.engine.flows.pretrained.guesses import NextTokens
    from lexiscope.engine.flows.pretrained.senses import Senses
    from lexiscope.engine.flows.result import Result

__all__ = [
    "attention",
    "download",
    "fill_blank",
    "next_token",
    "occurrences",
    "senses",
    "token_table",
]


def download(model: str) -> None:
    """Keep a model for use offline, in the app too. One that is here is not fetched again.

    `model` is "minilm", "multilingual", "distilgpt2", "distilbert" or a name on Hugging Face.
    """
    from lexiscope.engine.spaces.transformers.getting import MINILM, ensure_model

    is_minilm = arguments.instance(model, str, "model").casefold() == "minilm"
    with progress_bar() as progress:
        ensure_model(MINILM if is_minilm else _model(model), progress)


def token_table(model: str | os.PathLike[str] = "distilgpt2", first: int | None = None) -> Space:
    """A language model's own word vectors, by its name on Hugging Face or its folder.

    They are the tokens that begin a word, less their mean. `first` takes only that many.
    """
    from lexiscope.engine.spaces.transformers import token_table as tables

    if first is not None:
        first = arguments.whole_number(first, "first")
    with progress_bar() as progress:
        return Space(tables.token_table(_model(model), first, progress))


def senses(
    corpus: CorpusHandle, word: str, layer: int = 6, count: int | None = None, limit: int = 1000
) -> "Senses":
    """Up to `limit` uses of a word, grouped and mapped by MiniLM's vector for each.

    `layer` runs from 0, the model's input, to 6. `count` is the number of senses, which is
    otherwise chosen. The `table` has every use with its document, sense and sentence.
    """
    from lexiscope.engine.flows.pretrained import senses as flow

    source = corpus_in(corpus)
    word = arguments.instance(word, str, "word")
    layer = arguments.whole_number(layer, "layer", 0, flow.LAYERS)
    limit = arguments.whole_number(limit, "limit", 1, flow.MOST_USES)
    if count is not None:
        count = arguments.whole_number(count, "count")
    download("minilm")
    with progress_bar() as progress:
        return flow.word_senses(source, word, layer, count, limit, running_here(progress))


def occurrences(corpus: CorpusHandle, word: str, layer: int = 6, limit: int = 1000) -> Space:
    """A space with a row for each use of a word, in the order of `lx.senses(...).table`."""
    return Space(senses(corpus, word, layer, limit=limit).space, corpus_in(corpus))


def attention(sentence: str, layer: int | None = None, head: int | None = None) -> "Attention":
    """How MiniLM's pieces of a sentence read each other. By default, in an informative head.

    The result also has an `overview` of every head, their `habits`, and all the `weights`.
    """
    from lexiscope.engine.flows.pretrained import attention as flow
    from lexiscope.engine.spaces.transformers.encoder import HEADS, LAYERS

    sentence = arguments.instance(sentence, str, "sentence")
    if layer is not None:
        layer = arguments.whole_number(layer, "layer", 1, LAYERS)
    if head is not None:
        head = arguments.whole_number(head, "head", 1, HEADS)
    download("minilm")
    return flow.attention(sentence, layer, head)


def fill_blank(text: str, space: Space | None = None, top: int = 8) -> "Result":
    """The guesses for the `___` in a text: by a word2vec `space`, or else by DistilBERT.

    DistilBERT needs the transformers extra.
    """
    from lexiscope.engine.flows.pretrained import guesses

    text = arguments.instance(text, str, "text")
    top = arguments.whole_number(top, "top")
    if space is not None:
        from lexiscope.engine.flows.pretrained.static_blank import word2vec_blank

        return word2vec_blank(space_in(space), text, top)
    _prepare(guesses.BERT)
    return guesses.fill_blank(text, top)


def next_token(
    text: str, temperature: float = 1.0, seed: int = 1, length: int = 12, top: int = 8
) -> "NextTokens":
    """DistilGPT2's guesses at the next token, and its `continuation` of `length` tokens.

    At a `temperature` of 0 the likeliest token is always taken. It needs the transformers extra.
    """
    from lexiscope.engine.flows.pretrained import guesses

    text = arguments.instance(text, str, "text")
    temperature = arguments.number(temperature, "temperature", 0, guesses.HOTTEST)
    seed = arguments.whole_number(seed, "seed", 0)
    length = arguments.whole_number(length, "length", 0, guesses.LONGEST)
    top = arguments.whole_number(top, "top")
    _prepare(guesses.GPT2)
    return guesses.next_tokens(text, temperature, seed, length, top)


def _prepare(model: str) -> None:
    from lexiscope.engine.spaces.transformers.extra import require_extra
    from lexiscope.engine.spaces.transformers.model_folders import title_of_model

    require_extra(title_of_model(model))
    download(model)


def _model(model: Any) -> str:
    from lexiscope.engine.spaces.transformers.model_folders import model_named

    name = model_named(model) if isinstance(model, str | os.PathLike) else None
    if name is None:
        raise Refusal(
            "model must be a folder, or a name on Hugging Face such as distilbert/distilgpt2, "
            f"not {model!r}."
        )
    return name
