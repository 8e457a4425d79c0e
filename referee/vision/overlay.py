"""Lays a taught picture over a card in a frame, to find the card's corners exactly."""

from functools import cache

import cv2
import numpy as np

from referee.vision.geometry import Floats, Image, box, carry, rectify, resize

_SIZE = (48, 72)
_MARGIN = (8, 8)
_PATCH = (_SIZE[0] + 2 * _MARGIN[0], _SIZE[1] + 2 * _MARGIN[1])
_INSIDE = np.s_[2:-2, 2:-2]  # the very edge may show the table
_BLURS = (1.8, 0.7)  # the first reaches far, and the second is exact
_STIFFNESS = 1.5  # keeps the corners of a nearly blank card from wandering
_CARD, _CARD_IN_PATCH = box(_SIZE), box(_PATCH, _MARGIN)


class Overlay:
    """Inverse compositional alignment, in which the costly half is done once for each card."""

    def __init__(self, picture: Image) -> None:
        ink = _ink(resize(picture, _SIZE))
        self._stages = [_stage(_marks(ink, blur)) for blur in _BLURS]

    def fit(self, image: Image, quad: Floats) -> Floats:
        patch, corners = _ink(rectify(image, quad, _PATCH, _MARGIN)), _CARD_IN_PATCH
        for blur, (taught, slopes, inverse) in zip(_BLURS, self._stages, strict=True):
            for _ in range(6):
                matrix = cv2.getPerspectiveTransform(corners, _CARD)
                flat = cv2.warpPerspective(patch, matrix, _SIZE, borderMode=cv2.BORDER_REPLICATE)
                seen = _marks(np.asarray(flat), blur).ravel()
                gain = max(float(seen @ taught / (taught @ taught + 1e-6)), 0.4)
                pull = _STIFFNESS * (corners - _CARD_IN_PATCH).ravel()
                step = (inverse @ (slopes @ (seen / gain - taught) + pull)).reshape(4, 2)
                corners = corners - step.clip(-2, 2)
                if np.abs(step).max() < 0.2 * blur:
                    break
        if np.abs(corners - _CARD_IN_PATCH).max() > 1.5 * _MARGIN[0]:
            return quad
        return carry(corners, _CARD_IN_PATCH, quad)


def _ink(card: Image) -> Floats:
    """Grey in which yellow on white still shows."""
    weights = np.array([[0.4, 0.35, 0.25]], np.float32)
    return np.asarray(cv2.log(cv2.transform(card.astype(np.float32), weights) + 30), np.float32)


def _marks(ink: Floats, blur: float) -> Floats:
    """Local contrast, which shadows, glare and fading hardly change."""
    inside = ink[_INSIDE]
    detail = cv2.GaussianBlur(inside, (0, 0), blur) - cv2.blur(inside, (13, 13))
    energy = cv2.blur(detail * detail, (13, 13))
    return np.asarray(detail / np.sqrt(energy + 0.5 * cv2.mean(energy)[0] + 1e-4), np.float32)


@cache
def _motions() -> Floats:
    """How far each pixel moves, across and down, for each of the corners' eight coordinates."""
    grid = np.stack(np.meshgrid(*map(np.arange, _SIZE)), axis=2)[_INSIDE]
    points = grid.reshape(-1, 2).astype(np.float32)
    nudges = np.eye(8, dtype=np.float32).reshape(8, 4, 2) / 4
    moves = [4 * (carry(points, _CARD, _CARD + nudge) - points) for nudge in nudges]
    return np.ascontiguousarray(np.transpose(moves, (2, 0, 1)))


def _stage(marks: Floats) -> tuple[Floats, Floats, Floats]:
    down, across = np.gradient(marks)
    slopes = _motions()[0] * across.ravel() + _motions()[1] * down.ravel()
    inverse = np.linalg.inv(slopes @ slopes.T + _STIFFNESS * np.eye(8, dtype=np.float32))
    return marks.ravel(), slopes, inverse.astype(np.float32)
