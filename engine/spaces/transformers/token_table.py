"""A language model's first layer is a table with a row for each token: a space like any other."""

import json
import re
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.errors import Refusal
from lexiscope.engine.progress import Progress, portion, quiet
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.spaces.transformers.getting import ensure_model
from lexiscope.engine.spaces.transformers.model_folders import located
from lexiscope.engine.spaces.transformers.pieces import PieceCutter

# What GPT-2, BERT, Llama, GPT-NeoX and T5 call the table.
TABLE = re.compile(r"(.+\.)?(wte|word_embeddings|embed_tokens|embed_in|shared)\.weight")
SPACE_MARKS = ("Ġ", "▁")  # these begin a word; BERT marks the other pieces instead
CONTINUES = "##"
BROKEN = "\ufffd"


def token_table(model: str, first: int | None = None, progress: Progress = quiet) -> Space:
    """The tokens that begin a word, as plain text, less their mean. The model is got if need be.

    Every row shares one large direction, and cosines say little until it is taken away.
    """
    if first is not None and first < 1:
        raise Refusal(f"The number of words to take must be 1 or more, not {first}.")
    ensure_model(model, portion(progress, 0, 0.9))
    progress(0.9, "Reading the token table")
    folder = located(model)
    table = _read_table(folder.path, folder.title)
    words, tokens = _words_in(folder.path / "tokenizer.json", folder.title)
    rows = list(words.values())
    if not rows or max(rows) >= len(table):
        raise Refusal(f"The tokenizer.json of {folder.title} does not fit its weights.")
    vectors = table[rows].astype(np.float32)
    vectors -= vectors.mean(axis=0, dtype=np.float64).astype(np.float32)
    note = (
        f"These are the {len(rows):,} of {folder.title}'s {tokens:,} tokens that begin a word, "
        "less their mean. Endings, punctuation and special tokens are left out."
    )
    return Space(list(words)[:first], vectors[:first], notes=[note])


def _read_table(folder: Path, title: str) -> NDArray[np.floating]:
    import ml_dtypes  # noqa: F401  It teaches NumPy bfloat16, in which many models are stored.
    from safetensors import SafetensorError, safe_open

    for path in sorted(folder.glob("model*.safetensors")):
        try:
            with safe_open(path, "numpy") as weights:
                for name in filter(TABLE.fullmatch, weights.keys()):
                    return np.asarray(weights.get_tensor(name))
        except SafetensorError as problem:
            raise Refusal(f"{title}'s {path.name} is damaged. Get the model again.") from problem
    raise Refusal(f"{title} has no table of tokens. Choose a language model, such as distilgpt2.")


def _words_in(path: Path, title: str) -> tuple[dict[str, int], int]:
    """Each word's token, in the vocabulary's order, and how many tokens there are in all."""
    try:
        description = path.read_text(encoding="utf-8")
        cutter = PieceCutter(description)
    except Exception as problem:  # the library has no error type of its own
        raise Refusal(
            f"{title} has no tokenizer.json that can be read. Choose another."
        ) from problem
    parts = json.loads(description)
    marks_endings = parts["model"].get("continuing_subword_prefix") == CONTINUES
    special = {token["id"] for token in parts.get("added_tokens") or []}
    words: dict[str, int] = {}
    for piece, number in sorted(cutter.vocabulary.items(), key=lambda pair: pair[1]):
        if marks_endings:
            begins_word = not piece.startswith((CONTINUES, "["))
        else:
            begins_word = piece.startswith(SPACE_MARKS)
        if begins_word and number not in special:
            word = cutter.text([number]).strip()
            if any(map(str.isalnum, word)) and BROKEN not in word and len(word.split()) == 1:
                words.setdefault(word, number)
    return words, len(cutter.vocabulary)
