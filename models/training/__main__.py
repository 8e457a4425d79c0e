"""Rebuilds the models: `python -m models.training`. It can be stopped, and resumes."""

import argparse
from pathlib import Path
from random import Random

import cv2
import torch
from torch import nn

from models.training.export import export
from models.training.finding import FinderLessons
from models.training.fitting import Losses, fit
from models.training.inheriting import inherit
from models.training.networks import FinderNet, ReaderNets
from models.training.reading import ReaderLessons
from referee.vision import finder, likeness

DESCRIBER, JUDGE, FINDER = (
    Path(__file__).parent.parent / f"{name}.tflite" for name in ("describer", "judge", "finder")
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--finder", type=float, default=120, help="minutes; 0 keeps the model")
    parser.add_argument("--reader", type=float, default=110, help="minutes; 0 keeps the models")
    parser.add_argument("--further", action="store_true", help="start from the shipped models")
    parser.add_argument("--checkpoints", type=Path, default=Path("build/training"))
    options = parser.parse_args()
    options.checkpoints.mkdir(parents=True, exist_ok=True)
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    rng = Random()  # unseeded, so that a resumed run meets new decks

    def trained(name: str, net: nn.Module, lessons: Losses, shipped: list[Path]) -> nn.Module:
        if options.further:
            inherit(net, shipped, lessons)
        return fit(net, lessons, getattr(options, name), options.checkpoints / f"{name}.pt")

    if options.reader:
        net = trained("reader", ReaderNets(), ReaderLessons(rng), [DESCRIBER, JUDGE])
        export(net.describer, (*likeness.VIEW[::-1], 3), DESCRIBER)
        export(net.judge, (*likeness.GRID, 3 * likeness.FEATURES), JUDGE)
    if options.finder:
        net = trained("finder", FinderNet(), FinderLessons(rng), [FINDER])
        export(net, (*finder.CLOSE_VIEW[::-1], 3), FINDER)


main()
