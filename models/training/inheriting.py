"""Loads a shipped TFLite model back into torch, so that its training can go on."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path

import torch
from ai_edge_litert import schema_py_generated as schema
from torch import Tensor, nn

_BATCHES = 12  # to measure each batch norm's statistics over


def _convolutions(path: Path) -> Iterator[tuple[Tensor, Tensor]]:
    """Each weight and bias, in torch's order of axes and channels."""
    model = schema.ModelT.InitFromPackedBuf(path.read_bytes())
    graph, codes = model.subgraphs[0], schema.BuiltinOperator
    orders = {codes.CONV_2D: (0, 3, 1, 2), codes.DEPTHWISE_CONV_2D: (3, 0, 1, 2)}
    kinds = [model.operatorCodes[each.opcodeIndex].builtinCode for each in graph.operators]
    for operator, (kind, following) in zip(graph.operators, pairwise([*kinds, None]), strict=True):
        if kind in orders:
            weight, bias = (
                torch.tensor(model.buffers[each.buffer].data.view("f4").reshape(each.shape))
                for each in (graph.tensors[index] for index in operator.inputs[1:])
            )
            channels = torch.arange(len(bias))
            if following == codes.DEPTH_TO_SPACE:
                channels = channels.view(4, -1).T.flatten()
            yield weight.permute(orders[kind])[channels], bias[channels]


@torch.no_grad()  # type: ignore[untyped-decorator]
def inherit(net: nn.Module, paths: list[Path], exercise: Callable[[nn.Module], object]) -> None:
    """Undoes the folding of each batch norm, whose statistics `exercise` serves to measure."""
    steps = [each for each in net.eval().modules() if not list(each.children())]
    layers = [pair for pair in pairwise([*steps, net]) if isinstance(pair[0], nn.Conv2d)]
    shipped = [each for path in paths for each in _convolutions(path)]
    moments: dict[nn.Module, list[Tensor]] = {}

    def measure(norm: nn.Module, inputs: tuple[Tensor]) -> None:
        moments.setdefault(norm, []).append(torch.stack(torch.var_mean(inputs[0], (0, 2, 3))))

    hooks = []
    for (conv, norm), (weight, bias) in zip(layers, shipped, strict=True):
        if isinstance(norm, nn.BatchNorm2d):
            usual = conv.weight.flatten(1).norm(dim=1).mean()
            gain = weight.flatten(1).norm(dim=1) / usual + 1e-8
            conv.weight.copy_(weight / gain.view(-1, 1, 1, 1))
            norm.reset_running_stats()
            norm.weight.copy_(gain)
            norm.bias.copy_(bias)
            hooks.append(norm.register_forward_pre_hook(measure))
        else:
            conv.load_state_dict({"weight": weight, "bias": bias})
    for _ in range(_BATCHES):
        exercise(net)
    for hook in hooks:
        hook.remove()
    for norm, seen in moments.items():
        variance, mean = torch.stack(seen).mean(0)
        norm.running_var.copy_(variance)
        norm.running_mean.copy_(mean)
        norm.bias += norm.weight * mean
        norm.weight *= (variance + norm.eps).sqrt()
