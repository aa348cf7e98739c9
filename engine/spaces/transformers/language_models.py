"""Pretrained models that guess a word: the next one (GPT-2), or a hidden one (BERT)."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.errors import Refusal
from lexiscope.engine.spaces.transformers.extra import best_device
from lexiscope.engine.spaces.transformers.model_folders import LOADING_OPTIONS, ModelFolder

MOST_PIECES = 400


class _LanguageModel:
    def __init__(self, folder: ModelFolder, architecture: Any) -> None:
        from transformers import AutoTokenizer

        self.title = folder.title
        self.tokeniser: Any = AutoTokenizer.from_pretrained(folder.path, **LOADING_OPTIONS)
        network = architecture.from_pretrained(folder.path, use_safetensors=True, **LOADING_OPTIONS)
        self.network = network.to(best_device()).eval()

    def pieces(self, text: str) -> list[int]:
        """A typed mark such as `[SEP]` is only text."""
        options = {"add_special_tokens": False, "split_special_tokens": True, "verbose": False}
        return list(self.tokeniser.encode(text, **options))

    def text(self, ids: list[int]) -> str:
        return str(self.tokeniser.decode(ids, clean_up_tokenization_spaces=False))

    def _run(self, ids: list[int], **options: Any) -> Any:
        import torch

        if len(ids) > MOST_PIECES:
            raise Refusal(
                f"{self.title} is given {MOST_PIECES} tokens at most, not {len(ids):,}. "
                "Use less text."
            )
        with torch.inference_mode():
            return self.network(torch.tensor([ids], device=self.network.device), **options)


class NextTokenModel(_LanguageModel):
    def __init__(self, folder: ModelFolder) -> None:
        from transformers import AutoModelForCausalLM

        super().__init__(folder, AutoModelForCausalLM)
        self.end = int(self.tokeniser.eos_token_id)

    def scores(self, ids: list[int], memory: Any = None) -> tuple[NDArray[np.float32], Any]:
        """Every token's score as the next one, and a `memory` that saves reading `ids` again."""
        output = self._run(ids, cache=memory, use_cache=True, logits_to_keep=1)
        return output.logits[0, -1].float().cpu().numpy(), output.cache


class BlankModel(_LanguageModel):
    def __init__(self, folder: ModelFolder) -> None:
        from transformers import AutoModelForMaskedLM

        super().__init__(folder, AutoModelForMaskedLM)

    def scores(self, parts: list[str]) -> NDArray[np.float32]:
        """Every token's score in the first of the blanks that lie between `parts`."""
        ids = [self.tokeniser.cls_token_id, *self.pieces(parts[0])]
        blank = len(ids)
        for part in parts[1:]:
            ids += [self.tokeniser.mask_token_id, *self.pieces(part)]
        output = self._run([*ids, self.tokeniser.sep_token_id])
        return np.asarray(output.logits[0, blank].float().cpu().numpy())
