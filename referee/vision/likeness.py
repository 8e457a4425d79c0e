"""How alike two cards look, by the describer and judge models."""

import cv2
import numpy as np

from referee.vision.geometry import Floats, Image
from referee.vision.networks import as_input, network

VIEW = (96, 144)  # width and height at which every card is compared
GRID = (18, 12)  # rows and columns of its description
FEATURES = 24
_WHITE = 225
_DEEPER = (_WHITE * (np.arange(256) / _WHITE) ** 1.8).clip(0, 255).astype(np.uint8)


def levelled(card: Image) -> Image:
    """Takes the card's lightest tones for white, within what a lamp's colour could explain."""
    samples = card[4:-4:3, 4:-4:3].reshape(-1, 3)
    rank = len(samples) * 97 // 100
    white = np.partition(samples, rank, axis=0)[rank].astype(np.float32)
    white = np.maximum(white, max(white.max() / 1.7, 40))
    return np.asarray(cv2.transform(card, np.diag(_WHITE / white)))


def deepened(card: Image) -> Image:
    return np.asarray(cv2.LUT(levelled(card), _DEEPER))


def describe(card: Image) -> Floats:
    features: Floats = network("describer")(as_input(levelled(card)[None]))[0]
    return features


def judge(seen: Floats, taught: Floats) -> tuple[float, float]:
    """The log odds that two descriptions are of one card, and that the first is partly covered."""
    pair = np.concatenate([seen, taught, np.abs(seen - taught)], axis=2)
    same, covered = network("judge")(pair[None]).ravel().tolist()
    return same, covered
