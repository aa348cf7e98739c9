"""A small BERT: each piece of a text gets a vector that depends on all the others."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.errors import Refusal
from lexiscope.engine.progress import Progress, quiet
from lexiscope.engine.spaces.limits import in_parallel
from lexiscope.engine.spaces.space import unit_rows
from lexiscope.engine.spaces.transformers.pieces import PieceCutter

DIM = 384
LAYERS = 6
HEADS = 12
WINDOW = 254  # pieces read at once; with [CLS] and [SEP], the length that the model is meant for
BATCH = 2048  # pieces in a batch, which share one fetch of each layer's weights
MOST_AROUND = WINDOW // 3  # pieces before a word, in it, and after it
Dense = NDArray[np.float32]
Use = tuple[str, str, str]  # the text before a word, the word, and the text after it
Window = tuple[int, list[int]]  # a text's row, and some of its pieces


class Encoder:
    def __init__(self, tokeniser: Path, network: Path) -> None:
        self.cutter = PieceCutter(tokeniser.read_text(encoding="utf-8"))
        self.network = network
        self.vocabulary = self.cutter.vocabulary
        self._readable = {number for piece, number in self.vocabulary.items() if piece.isalnum()}

    def pieces(self, texts: Sequence[str]) -> list[list[int]]:
        return self.cutter.ids(texts)

    def embed(self, texts: Sequence[str], progress: Progress = quiet) -> Dense:
        """The mean of each text's pieces, at length 1. A long text is read window by window."""
        different = {text: row for row, text in enumerate(dict.fromkeys(texts))}
        windows = [
            (row, window)
            for row, ids in enumerate(self.pieces(list(different)))
            if not self._readable.isdisjoint(ids)
            for window in _windows(ids)
        ]
        session, takes_batches = self._network
        last_layer = [session.get_outputs()[0].name]
        batches = list(_batches(windows, BATCH if takes_batches else 1))

        def read(batch: list[Window]) -> Dense:
            return session.run(last_layer, self._inputs([ids for _, ids in batch]))[0].sum(axis=1)

        sums = np.zeros((len(different), DIM), np.float32)
        for done, vectors in enumerate(in_parallel(read, batches)):
            progress(done / len(batches), "Reading with MiniLM")
            np.add.at(sums, [row for row, _ in batches[done]], vectors)
        return unit_rows(sums)[[different[text] for text in texts]]

    def layer_by_layer(self, uses: Sequence[Use], progress: Progress = quiet) -> Dense:
        """The mean of each use's own pieces: layers x uses x dimensions. Layer 0 is the input."""
        session, takes_batches = self._network
        layers = [output.name for output in session.get_outputs()[1:]]
        if not layers:
            raise Refusal("This copy of MiniLM hides its layers. Download MiniLM in its place.")
        windows = []
        places = []
        for row, use in enumerate(uses):
            before, word, after = self.pieces(use)
            word = word[:MOST_AROUND] or [self.vocabulary["[UNK]"]]
            before = before[-MOST_AROUND:]
            windows.append((row, before + word + after[:MOST_AROUND]))
            places.append(slice(1 + len(before), 1 + len(before) + len(word)))
        batches = list(_batches(windows, BATCH if takes_batches else 1))

        def read(batch: list[Window]) -> Dense:
            outputs = session.run(layers, self._inputs([ids for _, ids in batch]))
            states = np.reshape(outputs, (len(layers), len(batch), -1, DIM))
            own = [states[:, at, places[row]].mean(axis=1) for at, (row, _) in enumerate(batch)]
            return np.stack(own, axis=1)

        vectors = np.zeros((len(layers), len(uses), DIM), np.float32)
        for done, found in enumerate(in_parallel(read, batches)):
            progress(done / len(batches), "Reading with MiniLM")
            vectors[:, [row for row, _ in batches[done]]] = found
        return vectors

    def in_context(self, text: str) -> tuple[list[str], Dense]:
        """A short text's pieces, [CLS] and [SEP] included, and the last layer's vector of each."""
        names, inputs = self._short_text(text)
        session, _ = self._network
        return names, session.run(None, inputs)[0][0]

    def attention(self, text: str) -> tuple[list[str], Dense]:
        """The pieces, and the network's own softmax outputs: layers x heads x reader x read."""
        names, inputs = self._short_text(text)
        return names, np.concatenate(self._attention_session.run(None, inputs)[1:])

    @cached_property
    def _network(self) -> tuple[Any, bool]:
        from lexiscope.engine.spaces.transformers.network import independent_network

        model, takes_batches = independent_network(self.network)
        return _start_session(model), takes_batches

    @cached_property
    def _attention_session(self) -> Any:
        """The file's own network, with each layer's attention weights added to its outputs."""
        import onnx

        model = onnx.load(self.network, load_external_data=False)
        del model.graph.output[1:]
        for node in model.graph.node:
            if node.op_type == "Softmax":
                model.graph.output.add().name = node.output[0]
        return _start_session(model.SerializeToString())

    def _short_text(self, text: str) -> tuple[list[str], dict[str, Any]]:
        [ids] = self.pieces([text])
        if len(ids) > WINDOW:
            raise Refusal(f"MiniLM reads {WINDOW} pieces at once, not {len(ids):,}. Use less text.")
        inputs = self._inputs([ids])
        return self.cutter.names(inputs["input_ids"][0].tolist()), inputs

    def _inputs(self, windows: list[list[int]]) -> dict[str, Any]:
        first = self.vocabulary["[CLS]"]
        last = self.vocabulary["[SEP]"]
        ids = np.array([[first, *window, last] for window in windows], np.int64)
        return {
            "input_ids": ids,
            "attention_mask": np.ones(ids.shape, np.int64),
            "token_type_ids": np.zeros(ids.shape, np.int64),
        }


def _start_session(model: bytes) -> Any:
    """One thread each: whole batches side by side are quicker than threads inside a batch."""
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 3  # it would warn of each weight that rearranging left unused
    return onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])


def _windows(ids: list[int]) -> list[list[int]]:
    """As few windows as will hold every piece, of about one size."""
    count = math.ceil(len(ids) / WINDOW)
    return [ids[len(ids) * n // count : len(ids) * (n + 1) // count] for n in range(count)]


def _batches(windows: list[Window], pieces: int) -> Iterator[list[Window]]:
    """Windows of one length go together, so that nothing is padded."""

    def length_of(window: Window) -> int:
        return len(window[1])

    for length, group in groupby(sorted(windows, key=length_of), length_of):
        alike = list(group)
        size = max(1, pieces // (length + 2))
        for start in range(0, len(alike), size):
            yield alike[start : start + size]
