"""The quantised MiniLM in fewer steps, which makes it as quick on one text as on a batch.

Texts must go through one at a time, since the network rounds its numbers to a scale that it takes
from all of its input. The weights and the arithmetic stay those of the file.
"""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper

LAYERS = 6
HEADS = 12
PRODUCTS = 6  # in a layer: query, key, value, their mixing, and the feed-forward pair
EMBEDDED = "/embeddings/LayerNorm/Add_1_output_0"
RUNTIME = "com.microsoft"  # ONNX Runtime's own operators


def fused(network: Path) -> bytes:
    """The model to run. One at full precision, or laid out in another way, comes back as it is."""
    model = onnx.load(network, load_external_data=False)
    graph = model.graph
    products = [node.input[1] for node in graph.node if node.op_type == "MatMulInteger"]
    weights = [name.removesuffix("_quantized") for name in products]
    embedding = _nodes_behind(graph, EMBEDDED)
    if len(weights) != LAYERS * PRODUCTS or not embedding:
        return model.SerializeToString()

    layers = _Layers(graph)
    hidden = EMBEDDED
    for number in range(LAYERS):
        own = weights[number * PRODUCTS : (number + 1) * PRODUCTS]
        hidden = layers.add_layer(hidden, f"encoder.layer.{number}", own)
    layers.nodes[-1].output[0] = graph.output[0].name
    del graph.node[:]
    del graph.output[1:]
    graph.node.extend(embedding + layers.nodes)
    model.opset_import.append(helper.make_opsetid(RUNTIME, 1))
    return model.SerializeToString()


def _nodes_behind(graph: onnx.GraphProto, output: str) -> list[onnx.NodeProto]:
    needed = {output}
    nodes = []
    for node in reversed(graph.node):
        if needed.intersection(node.output):
            needed.update(node.input)
            nodes.append(node)
    return nodes[::-1]


class _Layers:
    """Each method adds some nodes, and gives the name of their result."""

    def __init__(self, graph: onnx.GraphProto) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self._graph = graph
        self._stored = {tensor.name: tensor for tensor in graph.initializer}

    def add_layer(self, hidden: str, layer: str, weights: list[str]) -> str:
        *query_key_value, mixing, widening, narrowing = weights
        attended = self._attention(hidden, f"{layer}.attention.self", query_key_value)
        mixed = self._dense(attended, f"{layer}.attention.output", mixing)
        hidden = self._add_and_normalise(mixed, hidden, f"{layer}.attention.output")
        wide = self._dense(hidden, f"{layer}.intermediate", widening)
        wide = self._node("Gelu", [wide], domain=RUNTIME)
        narrow = self._dense(wide, f"{layer}.output", narrowing)
        return self._add_and_normalise(narrow, hidden, f"{layer}.output")

    def _attention(self, hidden: str, block: str, weights: list[str]) -> str:
        rounded = [f"{block}.input_{part}" for part in ("quantized", "scale", "zero_point")]
        self.nodes.append(helper.make_node("DynamicQuantizeLinear", [hidden], rounded))
        inputs = [
            rounded[0],
            self._side_by_side([f"{name}_quantized" for name in weights]),
            self._side_by_side([f"{block}.{role}.bias" for role in ("query", "key", "value")]),
            rounded[1],
            self._side_by_side([f"{name}_scale" for name in weights]),
            "",  # no mask, as nothing is padded
            rounded[2],
            self._side_by_side([f"{name}_zero_point" for name in weights]),
        ]
        return self._node("QAttention", inputs, domain=RUNTIME, num_heads=HEADS)

    def _dense(self, hidden: str, block: str, weight: str) -> str:
        matrix = [f"{weight}_quantized", f"{weight}_scale", f"{weight}_zero_point"]
        inputs = [hidden, *matrix, f"{block}.dense.bias"]
        return self._node("DynamicQuantizeMatMul", inputs, domain=RUNTIME)

    def _add_and_normalise(self, change: str, hidden: str, block: str) -> str:
        total = self._node("Add", [change, hidden])
        inputs = [total, f"{block}.LayerNorm.weight", f"{block}.LayerNorm.bias"]
        return self._node("LayerNormalization", inputs, epsilon=1e-12)

    def _node(self, operator: str, inputs: list[str], **attributes: Any) -> str:
        output = f"fused.{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [output], **attributes))
        return output

    def _side_by_side(self, names: list[str]) -> str:
        arrays = [np.atleast_1d(numpy_helper.to_array(self._stored[name])) for name in names]
        name = "+".join(names)
        self._graph.initializer.append(numpy_helper.from_array(np.hstack(arrays), name))
        return name
