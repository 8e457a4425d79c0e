"""Rebuilds the models: `python -m models.training`. It can be stopped, and resumes."""

import argparse
from pathlib import Path
from random import Random

import cv2
import torch

from models.training.export import export
from models.training.finding import FinderLessons
from models.training.fitting import fit
from models.training.networks import FinderNet, ReaderNets
from models.training.reading import ReaderLessons
from referee.vision import finder, likeness

MODELS = Path(__file__).parent.parent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--finder", type=float, default=46, help="minutes; 0 keeps the model")
    parser.add_argument("--reader", type=float, default=40, help="minutes; 0 keeps the models")
    parser.add_argument("--checkpoints", type=Path, default=Path("build/training"))
    options = parser.parse_args()
    options.checkpoints.mkdir(parents=True, exist_ok=True)
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    rng = Random()  # unseeded, so that a resumed run meets new decks
    if options.reader:
        net = fit(
            ReaderNets(), ReaderLessons(rng), options.reader, options.checkpoints / "reader.pt"
        )
        export(net.describer, (*likeness.VIEW[::-1], 3), MODELS / "describer.tflite")
        export(net.judge, (*likeness.GRID, 3 * likeness.FEATURES), MODELS / "judge.tflite")
    if options.finder:
        net = fit(
            FinderNet(), FinderLessons(rng), options.finder, options.checkpoints / "finder.pt"
        )
        export(net, (*finder.CLOSE_VIEW[::-1], 3), MODELS / "finder.tflite")


main()
