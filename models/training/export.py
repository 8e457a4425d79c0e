"""Writes a torch network as a float TFLite file, and checks that the two agree."""

import operator
from copy import deepcopy
from pathlib import Path
from typing import Any

import flatbuffers
import numpy as np
import torch
from ai_edge_litert import schema_py_generated as schema
from torch import fx, nn
from torch.fx.passes.shape_prop import ShapeProp

from models.training.materials import Array
from models.training.networks import fused
from referee.vision.networks import Network

_OPTIONS = {
    "ADD": "AddOptions",
    "AVERAGE_POOL_2D": "Pool2DOptions",
    "CONV_2D": "Conv2DOptions",
    "DEPTHWISE_CONV_2D": "DepthwiseConv2DOptions",
    "DEPTH_TO_SPACE": "DepthToSpaceOptions",
    "MAX_POOL_2D": "Pool2DOptions",
    "PAD": "PadOptions",
}


def _record(kind: str, **fields: object) -> Any:
    record = getattr(schema, f"{kind}T")()
    vars(record).update(fields)
    return record


class _Graph:
    def __init__(self) -> None:
        self.tensors: list[Any] = []
        self.operators: list[Any] = []
        self.buffers = [_record("Buffer")]

    def tensor(self, shape: list[int], **fields: object) -> int:
        self.tensors.append(_record("Tensor", shape=shape, name=str(len(self.tensors)), **fields))
        return len(self.tensors) - 1

    def constant(self, values: Array) -> int:
        self.buffers.append(_record("Buffer", data=np.frombuffer(values.tobytes(), np.uint8)))
        kind = getattr(schema.TensorType, values.dtype.name.upper())
        return self.tensor(list(values.shape), buffer=len(self.buffers) - 1, type=kind)

    def apply(self, name: str, inputs: list[int], shape: list[int], **options: object) -> int:
        result = self.tensor(shape)
        self.operators.append(
            _record(
                "Operator",
                opcodeIndex=list(_OPTIONS).index(name),
                inputs=inputs,
                outputs=[result],
                builtinOptionsType=getattr(schema.BuiltinOptions, _OPTIONS[name]),
                builtinOptions=_record(_OPTIONS[name], **options),
            )
        )
        return result

    def convolve(self, conv: nn.Conv2d, source: int, shape: list[int]) -> int:
        stride, pad = conv.stride[0], conv.padding[0]
        options = {"strideH": stride, "strideW": stride, "padding": schema.Padding.SAME}
        if stride > 1:  # TFLite pads a strided convolution on one side, and torch on both
            pads = np.array([[0, 0], [pad, pad], [pad, pad], [0, 0]], np.int32)
            padded = (self.tensors[source].shape + pads.sum(axis=1)).tolist()
            source = self.apply("PAD", [source, self.constant(pads)], padded)
            options["padding"] = schema.Padding.VALID
        name, order = "CONV_2D", (0, 2, 3, 1)
        if conv.groups > 1:
            name, order, options["depthMultiplier"] = "DEPTHWISE_CONV_2D", (1, 2, 3, 0), 1
        constants = (conv.weight.detach().permute(order).numpy(), conv.bias.detach().numpy())
        return self.apply(name, [source, *map(self.constant, constants)], shape, **options)

    def pool(self, name: str, source: int, shape: list[int]) -> int:
        _, rows, columns, _ = self.tensors[source].shape
        window = {"filterHeight": rows, "filterWidth": columns, "strideH": 1, "strideW": 1}
        return self.apply(name, [source], shape, padding=schema.Padding.VALID, **window)

    def shuffle(self, source: int, shape: list[int]) -> int:
        """TFLite orders the channels unlike torch, so the convolution before is reordered."""
        for constant in self.operators[-1].inputs[1:]:
            buffer = self.buffers[self.tensors[constant].buffer]
            buffer.data = buffer.data.reshape(shape[3], 4, -1).swapaxes(0, 1).ravel()
        return self.apply("DEPTH_TO_SPACE", [source], shape, blockSize=2)

    def packed(self) -> bytes:
        numbers = [getattr(schema.BuiltinOperator, name) for name in _OPTIONS]
        codes = [_record("OperatorCode", builtinCode=n, deprecatedBuiltinCode=n) for n in numbers]
        ends = {"inputs": [0], "outputs": self.operators[-1].outputs}
        graph = _record("SubGraph", tensors=self.tensors, operators=self.operators, **ends)
        model = _record(
            "Model", version=3, operatorCodes=codes, subgraphs=[graph], buffers=self.buffers
        )
        builder = flatbuffers.Builder()
        builder.Finish(model.Pack(builder), b"TFL3")
        return bytes(builder.Output())


def export(net: nn.Module, shape: tuple[int, int, int], path: Path) -> None:
    """`shape` is an example input's rows, columns and channels; other sizes run too."""
    example = torch.randn(1, *shape).permute(0, 3, 1, 2)
    traced = fx.symbolic_trace(fused(deepcopy(net)))
    ShapeProp(traced).propagate(example)
    graph = _Graph()
    made: dict[fx.Node, int] = {}
    for node in list(traced.graph.nodes)[:-1]:
        size = [node.meta["tensor_meta"].shape[axis] for axis in (0, 2, 3, 1)]
        inputs: list[int] = [made[source] for source in node.args]
        module = traced.get_submodule(node.target) if node.op == "call_module" else None
        if node.op == "placeholder":
            made[node] = graph.tensor(size)
        elif node.target is operator.add:
            made[node] = graph.apply("ADD", inputs, size)
        elif isinstance(module, nn.Conv2d):
            made[node] = graph.convolve(module, inputs[0], size)
        elif isinstance(module, nn.MaxPool2d | nn.AvgPool2d):
            name = "MAX_POOL_2D" if isinstance(module, nn.MaxPool2d) else "AVERAGE_POOL_2D"
            made[node] = graph.pool(name, inputs[0], size)
        elif isinstance(module, nn.PixelShuffle):
            made[node] = graph.shuffle(inputs[0], size)
        else:
            made[node] = inputs[0]
            if isinstance(module, nn.ReLU):
                options = graph.operators[-1].builtinOptions
                options.fusedActivationFunction = schema.ActivationFunctionType.RELU
    content = graph.packed()
    np.testing.assert_allclose(
        Network(content)(example.permute(0, 2, 3, 1).numpy()),
        net.eval()(example).detach().permute(0, 2, 3, 1).numpy(),
        atol=5e-3,
        rtol=1e-3,
    )
    path.write_bytes(content)
