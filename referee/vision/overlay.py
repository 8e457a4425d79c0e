"""Lays a taught picture over a card in a frame, to find the card's corners exactly."""

from functools import cache
from itertools import product

import cv2
import numpy as np

from referee.vision.geometry import Floats, Image, box, carry, rectify, resize

_SIZE = (48, 72)
_MARGIN = (12, 14)
_PATCH = (_SIZE[0] + 2 * _MARGIN[0], _SIZE[1] + 2 * _MARGIN[1])
_INSIDE = np.s_[2:-2, 2:-2]  # the very edge may show the table
_BLURS = (3.0, 1.5, 0.7)  # the first reaches far, and the last is exact
_STRETCHES = (0.78, 0.88, 1.0, 1.12)
# Springs on the corners: weak ones keep those of a nearly blank card from wandering, and strong
# ones keep the opposite sides parallel while the view is blurred.
_TWIST = np.kron(np.outer([1, -1, 1, -1], [1, -1, 1, -1]), np.eye(2))
_SPRINGS = [(1.5 * np.eye(8) + stiffness * _TWIST).astype(np.float32) for stiffness in (2, 0.3, 0)]
_CARD, _CARD_IN_PATCH = box(_SIZE), box(_PATCH, _MARGIN)


class Overlay:
    """Inverse compositional alignment, in which the costly half is done once for each card."""

    def __init__(self, picture: Image) -> None:
        self._ink = _ink(resize(picture, _SIZE))
        self._stages = [_stage(self._ink, *each) for each in zip(_BLURS, _SPRINGS, strict=True)]

    def fit(self, image: Image, quad: Floats, near: bool = False) -> tuple[Floats, float]:
        """The card's corners, and how well its marks then agree with the picture's, up to 1."""
        patch, corners = _ink(rectify(image, quad, _PATCH, _MARGIN)), _CARD_IN_PATCH
        for blur, springs, taught, slopes, inverse in self._stages[2 * near :]:
            for _ in range(6):
                matrix = cv2.getPerspectiveTransform(corners, _CARD)
                flat = cv2.warpPerspective(patch, matrix, _SIZE, borderMode=cv2.BORDER_REPLICATE)
                seen = _marks(np.asarray(flat), blur).ravel()
                gain = max(float(seen @ taught / (taught @ taught + 1e-6)), 0.4)
                pull = springs @ (corners - _CARD_IN_PATCH).ravel()
                step = (inverse @ (slopes @ (seen / gain - taught) + pull)).reshape(4, 2)
                corners = corners - step.clip(-1 - blur, 1 + blur).astype(np.float32)
                if np.abs(step).max() < 0.2 * blur:
                    break
        if np.abs(corners - _CARD_IN_PATCH).max() > 1.5 * _MARGIN[1]:
            return quad, 0
        agreement = seen @ taught / (np.linalg.norm(seen) * np.linalg.norm(taught) + 1e-6)
        return carry(corners, _CARD_IN_PATCH, quad), float(agreement)

    def search(self, image: Image, quad: Floats) -> Floats:
        """Slides the picture about at several sizes, for an outline too far out to be fitted."""
        patch = _ink(rectify(image, quad, _PATCH, _MARGIN))
        marks, taught = _marks(patch, _BLURS[1]), _marks(self._ink, _BLURS[1])[3:-3, 3:-3]
        best, corners = -1.0, _CARD_IN_PATCH
        for across, down in product(_STRETCHES, repeat=2):
            stretched = cv2.resize(taught, None, fx=across, fy=down)
            _, score, _, at = cv2.minMaxLoc(
                cv2.matchTemplate(marks, stretched, cv2.TM_CCOEFF_NORMED)
            )
            if score > best:
                best, corners = score, (_CARD - 4.5) * (across, down) + at + 1.5
        return carry(corners.astype(np.float32), _CARD_IN_PATCH, quad)


def _ink(card: Image) -> Floats:
    """Grey in which yellow on white still shows."""
    weights = np.array([[0.4, 0.35, 0.25]], np.float32)
    return np.asarray(cv2.log(cv2.transform(card.astype(np.float32), weights) + 30), np.float32)


def _marks(ink: Floats, blur: float) -> Floats:
    """Local contrast, which shadows, glare and fading hardly change."""
    inside = ink[_INSIDE]
    around = (int(blur * 3) * 2 + 7,) * 2
    detail = cv2.GaussianBlur(inside, (int(blur * 2) * 2 + 1,) * 2, blur) - cv2.blur(inside, around)
    energy = cv2.blur(detail * detail, around)
    return np.asarray(detail / np.sqrt(energy + 0.5 * cv2.mean(energy)[0] + 1e-4), np.float32)


@cache
def _motions() -> Floats:
    """How far each pixel moves, across and down, for each of the corners' eight coordinates."""
    grid = np.stack(np.meshgrid(*map(np.arange, _SIZE)), axis=2)[_INSIDE]
    points = grid.reshape(-1, 2).astype(np.float32)
    nudges = np.eye(8, dtype=np.float32).reshape(8, 4, 2) / 4
    moves = [4 * (carry(points, _CARD, _CARD + nudge) - points) for nudge in nudges]
    return np.ascontiguousarray(np.transpose(moves, (2, 0, 1)))


def _stage(
    ink: Floats, blur: float, springs: Floats
) -> tuple[float, Floats, Floats, Floats, Floats]:
    marks = _marks(ink, blur)
    down, across = np.gradient(marks)
    slopes = _motions()[0] * across.ravel() + _motions()[1] * down.ravel()
    return blur, springs, marks.ravel(), slopes, np.linalg.inv(slopes @ slopes.T + springs)
