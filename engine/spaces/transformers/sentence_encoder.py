"""Any pretrained encoder, run by Sentence Transformers."""

import math
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.progress import Progress, quiet
from lexiscope.engine.spaces.space import unit_rows
from lexiscope.engine.spaces.transformers.extra import best_device
from lexiscope.engine.spaces.transformers.model_folders import LOADING_OPTIONS, ModelFolder

BATCH = 32  # texts
LONGEST_WINDOW = 512  # pieces; attention's memory grows with the square
SPARE = 8  # pieces left free in a window, as a cut through a word can make more of them


class SentenceEncoder:
    def __init__(self, folder: ModelFolder) -> None:
        from sentence_transformers import SentenceTransformer

        self.title = folder.title
        self.model = SentenceTransformer(
            str(folder.path),
            device=best_device(),
            # At half precision, a text's vector would depend on the padding of its batch.
            model_kwargs={"use_safetensors": True, "dtype": "float32"},
            **LOADING_OPTIONS,
        )
        tokeniser = self.model.tokenizer
        if tokeniser.pad_token is None:
            tokeniser.pad_token = tokeniser.eos_token
        longest = min(self.model.max_seq_length or LONGEST_WINDOW, LONGEST_WINDOW)
        self.window = longest - tokeniser.num_special_tokens_to_add()
        self.dim = len(self.model.encode("a test", show_progress_bar=False))

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        """Its pieces in lower case, without the marks for a space."""
        return frozenset(piece.lstrip("▁Ġ").lower() for piece in self.model.tokenizer.get_vocab())

    def embed(self, texts: Sequence[str], progress: Progress = quiet) -> NDArray[np.float32]:
        """Vectors of length 1. A long text is the mean of its windows, and a wordless one zeros."""
        different = {text: row for row, text in enumerate(dict.fromkeys(texts))}
        windows = [
            (row, window)
            for text, row in different.items()
            if any(map(str.isalnum, text))
            for window in self._windows(text)
        ]
        windows.sort(key=lambda pair: len(pair[1]))
        sums = np.zeros((len(different), self.dim), np.float32)
        for start in range(0, len(windows), BATCH):
            progress(start / len(windows), f"Reading with {self.title}")
            rows, batch = zip(*windows[start : start + BATCH], strict=True)
            vectors = self.model.encode(list(batch), batch_size=BATCH, show_progress_bar=False)
            np.add.at(sums, list(rows), vectors)
        return unit_rows(sums)[[different[text] for text in texts]]

    def _windows(self, text: str) -> list[str]:
        """As few parts as the model can read whole, of about one size."""
        if len(text.encode()) < self.window:
            return [text]
        spans = self.model.tokenizer(
            text, add_special_tokens=False, return_offsets_mapping=True, verbose=False
        )["offset_mapping"]
        if len(spans) <= self.window:
            return [text]
        count = math.ceil(len(spans) / (self.window - SPARE))
        cuts = [spans[len(spans) * number // count][0] for number in range(1, count)]
        return [text[start:end] for start, end in pairwise([0, *cuts, len(text)])]
