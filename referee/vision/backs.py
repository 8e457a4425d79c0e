"""Reads the code on a printed back."""

from collections.abc import Iterable, Iterator

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import ArrayLike, NDArray

from referee import backcode
from referee.backcode import ANCHORS, CARD_MM, DIAMONDS, Back

__all__ = ["Back", "read_back"]

Points = NDArray[np.float64]

_PIXELS_PER_MM = 1.5
# How far a corner of the blanket may be from where the card's corners put it: a sheet printed
# askew and a card outlined loosely both move it.
_SLACK = 11
_HALF_PATCH = 9
_CENTRE = np.array([56, 75])
_SIZE = (2 * int(_CENTRE[0]) + 1, 2 * int(_CENTRE[1]) + 1)
_CORNERS = np.sign(ANCHORS) * CARD_MM / 2 * _PIXELS_PER_MM + _CENTRE
_LEAST_LIKENESS = 0.45

# Each diamond is sampled round its middle, where a dot of the other shade sits.
_SPOTS = (DIAMONDS[:, None] + [(-1.2, 0), (1.2, 0), (0, -1.2), (0, 1.2)]).astype(np.float32)
_NEAR = np.exp(-np.square(DIAMONDS[:, None] - DIAMONDS).sum(axis=2) / 72).astype(np.float32)


def _anchor_patch(anchor: Points) -> MatLike:
    """How a corner of the blanket looks, leaving out the parts that differ between backs."""
    steps = np.arange(-_HALF_PATCH, _HALF_PATCH + 1) / _PIXELS_PER_MM
    x, y = np.meshgrid(steps * np.sign(anchor[0]), steps * np.sign(anchor[1]))
    margin = np.maximum(x, y) - backcode.ANCHOR_SQUARE
    diamond = (backcode.ANCHOR_DIAMOND - np.abs(x) - np.abs(y)) / np.sqrt(2)
    patch = np.clip(np.maximum(margin, diamond) + 0.5, 0, 1)
    patch[(np.minimum(x, y) < -backcode.ANCHOR_SQUARE) & (margin < 0)] = 0.3
    return np.asarray(patch * 255, np.uint8)


_PATCHES = [_anchor_patch(anchor) for anchor in ANCHORS]


def read_back(image_bgr: MatLike, corners: ArrayLike, cards: Iterable[str]) -> Back | None:
    """Which of `cards` lies face down within `corners`, or None if no code there checks out.

    The corners go round the card in either direction, from any of them.
    """
    names = tuple(cards)
    for quad in _uprights(np.asarray(corners, float).reshape(4, 2)):
        flat = _flatten(image_bgr, quad)
        for anchors in _placings(flat):
            seen = _lightness(flat, anchors)
            # The lattice is its own half turn, so the other way up is the same diamonds backwards.
            if back := backcode.unweave(seen, names) or backcode.unweave(seen[::-1], names):
                return back
    return None


def _uprights(quad: Points) -> list[Points]:
    """Clockwise, a short side first. A card seen at a slant may look square: then either may be."""
    area = cv2.contourArea(quad.astype(np.float32), oriented=True)
    if not 100 < abs(area) < np.inf:
        return []
    quad = quad if area > 0 else quad[::-1]
    sides = np.linalg.norm(quad - quad[[1, 2, 3, 0]], axis=1)
    lengths = sides[::2].sum(), sides[1::2].sum()
    return [np.roll(quad, -turn, axis=0) for turn in (0, 1) if lengths[turn] < 1.2 * min(lengths)]


def _flatten(image: MatLike, quad: Points) -> MatLike:
    # A large card is averaged down from twice the size, or its fine detail would alias.
    over = 2 if np.linalg.norm(quad[1] - quad[2]) > 2 * CARD_MM[1] * _PIXELS_PER_MM else 1
    target = (_CORNERS + 0.5) * over - 0.5
    move = cv2.getPerspectiveTransform(quad.astype(np.float32), target.astype(np.float32))
    size = (_SIZE[0] * over, _SIZE[1] * over)
    flat = cv2.warpPerspective(image, move, size, borderMode=cv2.BORDER_REPLICATE)
    return cv2.resize(cv2.cvtColor(flat, cv2.COLOR_BGR2GRAY), _SIZE, interpolation=cv2.INTER_AREA)


def _placings(flat: MatLike) -> Iterator[Points]:
    """Where the blanket's corners may be: as found, then with each in turn put down to glare."""
    found, likeness = np.empty((4, 2)), np.empty(4)
    reach = _SLACK + _HALF_PATCH
    for corner, patch in enumerate(_PATCHES):
        x, y = np.rint(ANCHORS[corner] * _PIXELS_PER_MM + _CENTRE).astype(int)
        window = flat[y - reach : y + reach + 1, x - reach : x + reach + 1]
        match = cv2.matchTemplate(window, patch, cv2.TM_CCOEFF_NORMED)
        _, likeness[corner], _, (dx, dy) = cv2.minMaxLoc(match)
        found[corner] = x + dx - _SLACK, y + dy - _SLACK
    if np.sort(likeness)[1] < _LEAST_LIKENESS:
        return
    yield found
    for corner in np.argsort(likeness)[:2].tolist():
        mended = found.copy()
        mended[corner] = found[corner - 1] + found[corner - 3] - found[corner - 2]
        yield mended


def _lightness(flat: MatLike, anchors: Points) -> NDArray[np.float32]:
    """Each diamond against the light and dark ones near it, which glare and shadow move too."""
    move = cv2.getPerspectiveTransform(ANCHORS.astype(np.float32), anchors.astype(np.float32))
    spots = cv2.perspectiveTransform(_SPOTS, move)
    samples = cv2.remap(flat, spots[..., 0], spots[..., 1], cv2.INTER_LINEAR)
    grey = np.asarray(samples, np.float32).mean(axis=1)
    middle = _NEAR @ grey / _NEAR.sum(axis=1)
    for _ in range(2):
        shares = np.column_stack([grey > middle, grey <= middle]).astype(np.float32) + 1e-3
        light, dark = (_NEAR @ (shares * grey[:, None]) / (_NEAR @ shares)).T
        middle = (light + dark) / 2
    return np.asarray(np.clip(2 * (grey - middle) / (light - dark + 8), -1, 1), np.float32)
