"""A small BERT: each piece of a text gets a vector that depends on all the others."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.errors import Refusal
from lexiscope.engine.progress import Progress, quiet
from lexiscope.engine.spaces.documents.rows import document_space
from lexiscope.engine.spaces.limits import CORES, in_parallel
from lexiscope.engine.spaces.method import Method, Settings
from lexiscope.engine.spaces.space import Space, unit_rows
from lexiscope.engine.spaces.transformers import minilm_files as files

DIM = 384
WINDOW = 254  # pieces read at once; with [CLS] and [SEP], the length that the model is meant for
BATCH = 384  # pieces in a batch, few enough to stay in a core's cache
Dense = NDArray[np.float32]


class Encoder:
    def __init__(self, tokeniser: Path, network: Path) -> None:
        from tokenizers import Tokenizer

        editable = Tokenizer.from_file(str(tokeniser))
        editable.padding = editable.truncation = None
        self.tokeniser, self.network = editable.compile(), network
        self.vocabulary: dict[str, int] = self.tokeniser.get_vocab()
        self.session = _session(str(network))
        self.readable = np.zeros(len(self.vocabulary), bool)
        self.readable[[i for piece, i in self.vocabulary.items() if piece.isalnum()]] = True

    def pieces(self, texts: Sequence[str]) -> list[list[int]]:
        """Every text's pieces. A typed `[SEP]` is text, not the model's own mark."""
        options: dict[str, Any] = {"add_special_tokens": False, "encode_special_tokens": True}
        return [each.ids for each in self.tokeniser.encode_batch(list(texts), **options)]

    def embed(self, texts: Sequence[str], progress: Progress = quiet) -> Dense:
        """The mean of each text's pieces, at length 1. A long text is read window by window."""
        different = {text: row for row, text in enumerate(dict.fromkeys(texts))}
        windows = [
            (row, window)
            for row, ids in enumerate(self.pieces(list(different)))
            if self.readable[ids].any()
            for window in _windows(ids)
        ]
        batches = list(_batches(windows))
        sums = np.zeros((len(different), DIM), np.float32)

        def read(batch: list[tuple[int, list[int]]]) -> Dense:
            return self.session.run(None, self._inputs([ids for _, ids in batch]))[0].sum(axis=1)

        for start in range(0, len(batches), 16 * CORES):
            progress(start / len(batches), "Reading with MiniLM")
            some = batches[start : start + 16 * CORES]
            for batch, vectors in zip(some, in_parallel(read, some), strict=True):
                np.add.at(sums, [row for row, _ in batch], vectors)
        return unit_rows(sums)[[different[text] for text in texts]]

    def in_context(self, text: str) -> tuple[list[str], Dense]:
        """A short text's pieces, [CLS] and [SEP] included, and the last layer's vector of each."""
        names, inputs = self._one(text)
        return names, self.session.run(None, inputs)[0][0]

    def attention(self, text: str) -> tuple[list[str], Dense]:
        """The pieces, and the network's own softmax outputs: layers x heads x reader x read."""
        names, inputs = self._one(text)
        return names, np.concatenate(self._opened.run(None, inputs)[1:])

    @cached_property
    def _opened(self) -> Any:
        """The same network, with each layer's attention weights added to its outputs."""
        import onnx

        model = onnx.load(self.network, load_external_data=False)
        del model.graph.output[1:]
        for node in model.graph.node:
            if node.op_type == "Softmax":
                model.graph.output.add().name = node.output[0]
        return _session(model.SerializeToString())

    def _one(self, text: str) -> tuple[list[str], dict[str, Any]]:
        [ids] = self.pieces([text])
        if len(ids) > WINDOW:
            raise Refusal(f"MiniLM reads {WINDOW} pieces at once, not {len(ids):,}. Use less text.")
        inputs = self._inputs([ids])
        return self.tokeniser.decode_tokens(inputs["input_ids"][0].tolist()), inputs

    def _inputs(self, windows: list[list[int]]) -> dict[str, Any]:
        first, last = self.vocabulary["[CLS]"], self.vocabulary["[SEP]"]
        ids = np.array([[first, *window, last] for window in windows], np.int64)
        return {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": 0 * ids}


def _session(model: str | bytes) -> Any:
    """One thread each: whole batches side by side are quicker than threads inside a batch."""
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])


def _windows(ids: list[int]) -> list[list[int]]:
    """As few windows as will hold every piece, of about one size."""
    count = -(-len(ids) // WINDOW)
    return [ids[len(ids) * n // count : len(ids) * (n + 1) // count] for n in range(count)]


def _batches(windows: list[tuple[int, list[int]]]) -> Iterator[list[tuple[int, list[int]]]]:
    """Windows of one length go together, so that no work is spent on padding."""
    for length, group in groupby(sorted(windows, key=lambda w: len(w[1])), lambda w: len(w[1])):
        alike, size = list(group), max(1, BATCH // (length + 2))
        yield from (alike[start : start + size] for start in range(0, len(alike), size))


def encoder() -> Encoder:
    """The installed model, loaded once."""
    if not files.is_installed():
        raise Refusal(files.ABSENT)
    return _loaded(files.folder())


@lru_cache(1)
def _loaded(folder: Path) -> Encoder:
    return Encoder(folder / files.TOKENISER, folder / files.NETWORK)


def build(corpus: Corpus, settings: Settings, progress: Progress) -> Space:
    progress(0, "Loading MiniLM")
    return document_space(corpus, encoder().embed(corpus.texts.to_pylist(), progress), [])


def check(corpus: Corpus, settings: Settings) -> None:
    if not files.is_installed():
        raise Refusal(files.ABSENT)


MINILM = Method(
    "A small BERT for English reads each word in its context, and the results are averaged.",
    r"h = \text{softmax}\!\left(\frac{Q K^\top}{\sqrt{d}}\right) V \text{ in 6 layers}, \quad "
    r"v_d \propto \sum_i h_i",
    (),
    lambda corpus: {},
    build,
    check,
)
