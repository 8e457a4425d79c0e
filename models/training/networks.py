"""The networks. Both start from the first stages of MobileNetV4-small (Apache-2.0)."""

from functools import cache

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn.utils.fusion import fuse_conv_bn_eval

from referee.vision.likeness import FEATURES, GRID

TRUNK = "timm/mobilenetv4_conv_small.e2400_r224_in1k"


@cache
def _weights() -> dict[str, Tensor]:
    weights: dict[str, Tensor] = load_file(hf_hub_download(TRUNK, "model.safetensors"))
    weights["conv_stem.weight"] = weights["conv_stem.weight"].flip(1)  # our pictures are BGR
    return weights


def _layer(
    before: int, after: int, size: int = 1, stride: int = 1, groups: int = 1, relu: bool = True
) -> nn.Sequential:
    conv = nn.Conv2d(before, after, size, stride, size // 2, groups=groups, bias=False)
    return nn.Sequential(conv, nn.BatchNorm2d(after), *[nn.ReLU(inplace=True)] * relu)


def _pretrained(conv: str, norm: str, stride: int = 1, relu: bool = True) -> nn.Sequential:
    weights = _weights()
    after, before, size, _ = weights[f"{conv}.weight"].shape
    groups = after if before == 1 else 1
    layer = _layer(before * groups, after, size, stride, groups, relu)
    for module, prefix in ((layer[0], conv), (layer[1], norm)):
        module.load_state_dict({key: weights[f"{prefix}.{key}"] for key in module.state_dict()})
    return layer


def _plain(block: str, stride: int = 1) -> nn.Sequential:
    return _pretrained(f"blocks.{block}.conv", f"blocks.{block}.bn1", stride)


def _bottleneck(block: str, stride: int = 1) -> nn.Sequential:
    steps = {"dw_start": (1, False), "pw_exp": (1, True), "dw_mid": (stride, True),
             "pw_proj": (1, False)}  # fmt: skip
    return nn.Sequential(
        *(
            _pretrained(f"blocks.{block}.{step}.conv", f"blocks.{block}.{step}.bn", *how)
            for step, how in steps.items()
            if f"blocks.{block}.{step}.conv.weight" in _weights()
        )
    )


def fused(module: nn.Module) -> nn.Module:
    """Folds each batch norm into its convolution, in place."""
    for layer in list(module.eval().modules()):
        if isinstance(layer, nn.Sequential) and isinstance([*layer, 0][1], nn.BatchNorm2d):
            layer[0], layer[1] = fuse_conv_bn_eval(layer[0], layer[1]), nn.Identity()
    return module


def _frozen_stem() -> nn.Module:
    """Down to a quarter of the size. Training it would nearly halve the pictures seen."""
    stem = nn.Sequential(_pretrained("conv_stem", "bn1", 2), _plain("0.0", 2), _plain("0.1"))
    return fused(stem).requires_grad_(False)


class _Residual(nn.Module):
    def __init__(self, branch: nn.Module) -> None:
        super().__init__()
        self.branch = branch

    def forward(self, features: Tensor) -> Tensor:
        return features + self.branch(features)


def _new_block(channels: int, wide: int, size: int) -> _Residual:
    last = _layer(wide, channels, relu=False)
    nn.init.constant_(last[1].weight, 0.2)
    middle = _layer(wide, wide, size, groups=wide)
    return _Residual(nn.Sequential(_layer(channels, wide), middle, last))


class FinderNet(nn.Module):
    """For each cell of 8 pixels, the channels that referee.vision.finder describes."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_frozen_stem(), _plain("1.0", 2), _plain("1.1"))
        self.coarse = nn.Sequential(
            _bottleneck("2.0", 2),
            *(_Residual(_bottleneck(f"2.{index}")) for index in range(1, 6)),
            _new_block(96, 192, 5),
            _new_block(96, 192, 5),
            _layer(96, 4 * 48, relu=False),
            nn.PixelShuffle(2),
        )
        self.across = _layer(64, 48, relu=False)
        self.head = nn.Sequential(_new_block(48, 96, 3), _layer(48, 64), nn.Conv2d(64, 19, 1))
        with torch.no_grad():
            self.head[-1].weight *= 0.3
            self.head[-1].bias[0] = -2

    def forward(self, pictures: Tensor) -> Tensor:
        fine = self.fine(pictures)
        return self.head(self.coarse(fine) + self.across(fine))


class JudgeNet(nn.Module):
    """From two cards' features side by side: are they the same card, and is the first covered?"""

    def __init__(self) -> None:
        super().__init__()
        self.cells = nn.Sequential(_layer(3 * FEATURES, 32), _new_block(32, 48, 3), _layer(32, 32))
        # One wrong numeral must count as much as a wrong colour all over.
        self.worst = nn.Sequential(nn.MaxPool2d(GRID), nn.Conv2d(32, 64, 1))
        self.typical = nn.Sequential(nn.AvgPool2d(GRID), nn.Conv2d(32, 64, 1))
        self.verdict = nn.Sequential(nn.ReLU(), nn.Conv2d(64, 2, 1))

    def forward(self, pairs: Tensor) -> Tensor:
        cells = self.cells(pairs)
        return self.verdict(self.worst(cells) + self.typical(cells))


class ReaderNets(nn.Module):
    """The describer turns a card into a grid of features, which the judge compares."""

    def __init__(self) -> None:
        super().__init__()
        self.describer = nn.Sequential(
            _frozen_stem(),
            _plain("1.0", 2),
            _plain("1.1"),
            _new_block(64, 96, 3),
            _layer(64, FEATURES, relu=False),
        )
        self.judge = JudgeNet()
