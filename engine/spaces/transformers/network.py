"""The quantised MiniLM, rearranged so that the texts of a batch cannot affect each other.

The file's network rounds its numbers to a scale that it takes from the whole batch. Here each layer
loops over the texts, while its weights stay in the processor's cache, and its attention is one
step. The weights and the arithmetic are the file's own.
"""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper

from lexiscope.engine.spaces.transformers.encoder import HEADS, LAYERS

PRODUCTS = 6  # in a layer: query, key, value, their mixing, and the feed-forward pair
EMBEDDED = "/embeddings/LayerNorm/Add_1_output_0"
LAYER_END = "/encoder/layer.{}/output/LayerNorm/Add_1_output_0"
LAST_OPSET = 12  # later ones spell Squeeze and Unsqueeze differently
RUNTIME = "com.microsoft"  # ONNX Runtime's own operators


def independent_network(network: Path) -> tuple[bytes, bool]:
    """The model to run, and whether it may be given several texts at once.

    Its first output is the last layer. The rest are the embeddings and then every layer.
    One at full precision needs no other change. One that is quantised in another layout gets none.
    """
    model = onnx.load(network, load_external_data=False)
    graph = model.graph
    products = [node.input[1] for node in graph.node if node.op_type == "MatMulInteger"]
    weights = [name.removesuffix("_quantized") for name in products]
    embedding = _nodes_behind(graph, EMBEDDED)
    opset = model.opset_import[0].version
    if len(weights) != LAYERS * PRODUCTS or not embedding or opset > LAST_OPSET:
        shares_scales = any("DynamicQuantize" in node.op_type for node in graph.node)
        made = {name for node in graph.node for name in node.output}
        earlier = [EMBEDDED, *(LAYER_END.format(number) for number in range(LAYERS - 1))]
        del graph.output[1:]
        if made.issuperset(earlier):
            graph.node.append(helper.make_node("Identity", [graph.output[0].name], ["last"]))
            _add_outputs(graph, [*earlier, "last"])
        return model.SerializeToString(), not shares_scales

    # Texts x 1 x pieces x dimensions, so that a layer sees each text as a batch of one.
    nodes = [helper.make_node("Unsqueeze", [EMBEDDED], ["texts.0"], axes=[1])]
    for number in range(LAYERS):
        layer = _Layer(graph, f"encoder.layer.{number}")
        body = layer.for_one_text(weights[number * PRODUCTS : (number + 1) * PRODUCTS])
        ends = [f"texts.{number}"], [f"texts.{number + 1}"]
        nodes.append(helper.make_node("Scan", *ends, num_scan_inputs=1, body=body))
    nodes.append(helper.make_node("Squeeze", [f"texts.{LAYERS}"], [graph.output[0].name], axes=[1]))
    del graph.node[:]
    del graph.output[1:]
    graph.node.extend(embedding + nodes)
    _add_outputs(graph, [f"texts.{number}" for number in range(LAYERS + 1)])
    model.opset_import.append(helper.make_opsetid(RUNTIME, 1))
    return model.SerializeToString(), True


def _add_outputs(graph: onnx.GraphProto, names: list[str]) -> None:
    for name in names:
        graph.output.add().name = name


def _nodes_behind(graph: onnx.GraphProto, output: str) -> list[onnx.NodeProto]:
    needed = {output}
    nodes = []
    for node in reversed(graph.node):
        if needed.intersection(node.output):
            needed.update(node.input)
            nodes.append(node)
    return nodes[::-1]


class _Layer:
    """Each private method adds some nodes, and gives the name of their result."""

    def __init__(self, graph: onnx.GraphProto, name: str) -> None:
        self._nodes: list[onnx.NodeProto] = []
        self._graph = graph
        self._name = name
        self._stored = {tensor.name: tensor for tensor in graph.initializer}

    def for_one_text(self, weights: list[str]) -> onnx.GraphProto:
        layer = self._name
        *query_key_value, mixing, widening, narrowing = weights
        given = f"{layer}.input"
        attended = self._attention(given, f"{layer}.attention.self", query_key_value)
        mixed = self._dense(attended, f"{layer}.attention.output", mixing)
        hidden = self._add_and_normalise(mixed, given, f"{layer}.attention.output")
        wide = self._dense(hidden, f"{layer}.intermediate", widening)
        wide = self._node("Gelu", [wide], domain=RUNTIME)
        narrow = self._dense(wide, f"{layer}.output", narrowing)
        result = self._add_and_normalise(narrow, hidden, f"{layer}.output")
        inputs = [helper.make_tensor_value_info(given, onnx.TensorProto.FLOAT, None)]
        outputs = [helper.make_tensor_value_info(result, onnx.TensorProto.FLOAT, None)]
        return helper.make_graph(self._nodes, layer, inputs, outputs)

    def _attention(self, hidden: str, block: str, weights: list[str]) -> str:
        rounded = [f"{block}.input_{part}" for part in ("quantized", "scale", "zero_point")]
        self._nodes.append(helper.make_node("DynamicQuantizeLinear", [hidden], rounded))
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
        output = f"{self._name}.step.{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, inputs, [output], **attributes))
        return output

    def _side_by_side(self, names: list[str]) -> str:
        arrays = [np.atleast_1d(numpy_helper.to_array(self._stored[name])) for name in names]
        name = "+".join(names)
        self._graph.initializer.append(numpy_helper.from_array(np.hstack(arrays), name))
        return name
