"""Finds a mostly blank card under another by its rim: a new straight edge, however faint.

Slopes and places are complex numbers here, so that turning them is one multiplication.
"""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from referee.vision.geometry import Floats, sides
from referee.vision.traces import Mask

_FAINT = 0.7  # grey levels a pixel, as between two white cards on the side that is lit
_TURNS = np.exp(1j * np.radians(np.arange(-36, 37, 1.5)))
_REACH = 48  # pixels from the card above
_ALONG = np.linspace(0.06, 0.94, 24)[:, None]  # clear of rounded corners
_ACROSS = np.array([-1, -0.3, 0.3, 1])[:, None, None]
_FEWEST = 16  # points of a rim that show: two thirds of one side


class Rim(NamedTuple):
    """Counts of points along an outline."""

    showing: int
    edged: int
    changed: int

    @property
    def is_new(self) -> bool:
        return self.showing > _FEWEST and min(self.edged / 0.85, self.changed / 0.55) > self.showing

    @property
    def is_hidden(self) -> bool:
        return self.showing < _FEWEST / 2

    @property
    def is_spared(self) -> bool:
        return self.changed < 0.4 * self.showing


class Rims:
    """Both pictures are grey, and lit alike."""

    def __init__(self, before: MatLike, now: MatLike) -> None:
        earlier, self._slopes = _slopes(before), _slopes(now)
        gap, self._steepness = np.abs(self._slopes - earlier), np.abs(self._slopes)
        changed = gap > 0.6 * np.maximum(self._steepness, np.abs(earlier))
        least = max(_FAINT, 1.75 * float(np.median(gap[::4, ::4])))  # above the camera's noise
        self._changed: Mask = changed & (gap > least)
        self.plainly_changed: Mask = changed & (gap > 2 * least)

    def guesses(self, above: Floats, near: Mask) -> Iterator[Floats]:
        """The poses about this outline that lay a card's sides along the most new edges."""
        rows, columns = np.nonzero(near & self._changed & (self._steepness > _FAINT))
        corners = above @ (1, 1j)
        middle, across = corners.mean(), corners @ (-1, 1, 1, -1)
        axes = _TURNS[:, None] * across / abs(across)
        places, slopes = (columns + 1j * rows - middle) / axes, self._slopes[rows, columns] / axes
        width, length = sides(above)
        sideways = _votes(places, slopes, width)
        lengthways = _votes(places * -1j, slopes * -1j, length)
        totals = sideways.max(axis=1) + lengthways.max(axis=1)
        for _ in range(6):
            best = int(totals.argmax())
            step = complex(sideways[best].argmax() - _REACH, lengthways[best].argmax() - _REACH)
            moved = middle + (corners - middle) * _TURNS[best] + step * axes[best]
            outline = np.column_stack([moved.real, moved.imag]).astype(np.float32)
            rim = self.along(outline, near)
            if rim.changed > 0.4 * rim.showing:
                yield outline
            totals[max(best - 2, 0) : best + 3] = -1

    def along(self, outline: Floats, showing: Mask) -> Rim:
        corners = outline @ (1, 1j)
        steps = np.roll(corners, -1) - corners
        normals = 1j * np.exp(1j * np.angle(steps))
        points = corners + _ALONG * steps + _ACROSS * normals
        places = np.rint([points.imag, points.real]).astype(int)
        where = np.ravel_multi_index(tuple(places), showing.shape, "clip")
        shown, slopes = showing.take(where).all(axis=0), self._slopes.take(where) / normals
        edged = np.abs(slopes.real) > np.maximum(0.6 * _FAINT, np.abs(slopes.imag))
        changed = self._changed.take(where).sum(axis=0) > 1
        return Rim(*map(np.count_nonzero, (shown, shown & edged.any(axis=0), shown & changed)))


def _slopes(grey: MatLike) -> NDArray[np.complex64]:
    across, down = (cv2.Sobel(grey, cv2.CV_32F, x, 1 - x, scale=1 / 8) for x in (1, 0))
    return np.dstack([across, down]).view(np.complex64)[..., 0]


def _votes(
    places: NDArray[np.complex128], slopes: NDArray[np.complex128], breadth: float
) -> NDArray[np.float32]:
    """At each turn, what the upright edges say for each offset of a card of this breadth."""
    offsets = np.rint(places.real - np.sign(places.real) * breadth / 2).astype(int)
    voters = (np.abs(slopes.imag) < 0.3 * np.abs(slopes.real)) & (np.abs(offsets) <= _REACH)
    size = 2 * _REACH + 1
    cells = np.nonzero(voters)[0] * size + offsets[voters] + _REACH
    votes = np.bincount(cells, np.abs(slopes[voters]).clip(0, 3 * _FAINT), len(places) * size)
    return np.asarray(cv2.GaussianBlur(votes.reshape(-1, size).astype(np.float32), (3, 1), 0))
