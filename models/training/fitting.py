"""The training loop: resumable, and paced by processor time."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from models.training.materials import Array
from referee.vision.networks import as_input

Losses = Callable[[nn.Module], dict[str, Tensor]]


def as_batch(pictures: Sequence[Array]) -> Tensor:
    return torch.from_numpy(as_input(np.stack(pictures))).permute(0, 3, 1, 2)


class _Muon:
    """Orthogonalised momentum, which learns more from each picture than Adam does."""

    def __init__(self, weights: list[Tensor]) -> None:
        self.weights = [(w, torch.zeros_like(w), float(w.detach().std())) for w in weights]

    @torch.no_grad()  # type: ignore[untyped-decorator]
    def step(self, rate: float) -> None:
        for weight, momentum, spread in self.weights:
            momentum.lerp_(weight.grad, 0.08)
            update = weight.grad.lerp(momentum, 0.92).flatten(1)
            tall = update.shape[0] > update.shape[1]
            x = (update.T if tall else update) / (update.norm() + 1e-12)
            for _ in range(4):
                gram = x @ x.T
                x = torch.addmm(
                    x, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445
                )
            update = (x.T if tall else x).reshape(weight.shape) * max(x.shape) ** 0.5
            weight.mul_(1 - rate * 0.015).sub_(update, alpha=rate * spread)


def fit(net: nn.Module, losses: Losses, minutes: float, checkpoint: Path) -> nn.Module:
    """Trains until `minutes` have been spent in all, and returns the running average."""
    net = net.to(memory_format=torch.channels_last)
    trained = [weight for weight in net.parameters() if weight.requires_grad]
    is_matrix = [w.ndim == 4 and min(w.shape[:2]) >= 24 for w in trained]
    muon = _Muon([w for w, matrix in zip(trained, is_matrix, strict=True) if matrix])
    adam = torch.optim.AdamW(
        [w for w, matrix in zip(trained, is_matrix, strict=True) if not matrix], fused=True
    )
    average = AveragedModel(net, multi_avg_fn=get_ema_multi_avg_fn(0.97), use_buffers=True)
    spent = 0.0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        spent = saved["minutes"]
        net.load_state_dict(saved["net"])
        average.module.load_state_dict(saved["average"])
    start, step, reported = time.process_time() / 60 - spent, 0, spent
    recent: list[dict[str, float]] = []
    while (spent := time.process_time() / 60 - start) < minutes:
        step += 1
        pace = min(step / 40, 1) * min(1, 0.02 + (1 - spent / minutes) / 0.7)
        for module in net.modules():  # the end is trained with the statistics that will ship
            module.training = spent < 0.8 * minutes
        parts = losses(net)
        net.zero_grad()
        torch.stack(list(parts.values())).sum().backward()
        nn.utils.clip_grad_norm_(trained, 5, foreach=True)
        adam.param_groups[0]["lr"] = 2.5e-3 * pace
        adam.step()
        muon.step(0.014 * pace * (1 if net.training else 0.5))
        recent.append({name: part.item() for name, part in parts.items()})
        if step % 4 == 0:
            average.update_parameters(net)
        if spent - reported > 1:
            means = (f"{name} {np.mean([each[name] for each in recent]):.3f}" for name in parts)
            print(f"{checkpoint.stem}: {spent:.0f} min, step {step}:", *means, flush=True)
            recent, reported = [], spent
            state = {"net": net.state_dict(), "average": average.module.state_dict()}
            torch.save(state | {"minutes": spent}, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
    return average.module
