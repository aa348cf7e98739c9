"""Cutting text into a model's pieces, with either generation of the `tokenizers` library.

`transformers` needs `tokenizers` 0.23, and an install without it gets 1.0.
"""

import json
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, cast


class PieceCutter:
    """From the text of a `tokenizer.json`. Nothing is padded, cut short or added."""

    def __init__(self, description: str) -> None:
        from tokenizers import Tokenizer

        unlimited = json.loads(description) | {"padding": None, "truncation": None}
        tokeniser = cast(Any, Tokenizer.from_str(json.dumps(unlimited)))
        self._options = {"add_special_tokens": False}
        if hasattr(tokeniser, "compile"):
            tokeniser = tokeniser.compile()
            self._options["encode_special_tokens"] = True
        else:
            tokeniser.encode_special_tokens = True
        self._tokeniser = tokeniser
        self.vocabulary: dict[str, int] = self._tokeniser.get_vocab()

    def ids(self, texts: Sequence[str]) -> list[list[int]]:
        """Every text's pieces. A typed `[SEP]` is text, not the model's own mark."""
        return [each.ids for each in self._tokeniser.encode_batch(list(texts), **self._options)]

    def names(self, ids: Sequence[int]) -> list[str]:
        """Each piece as the vocabulary spells it."""
        return [self._tokeniser.id_to_token(number) for number in ids]

    def text(self, ids: Sequence[int]) -> str:
        """What the pieces spell together, without the model's own marks."""
        return str(self._tokeniser.decode(list(ids)))


@lru_cache(1)
def cutter_in(path: Path) -> PieceCutter:
    return PieceCutter(path.read_text(encoding="utf-8"))
