"""Proposes outlines from straight lines, for a card whose edges run into a patterned table.

Points are complex numbers here, so that turning them is one multiplication.
"""

import cv2
import numpy as np
from numpy.typing import NDArray

from referee.vision.geometry import Floats, Image, as_quad, shrunk

_Points = NDArray[np.complex128]
_LENGTH = 400  # pixels along the picture
_MOST_TURNS, _MOST_LINES = 6, 14
_ASKEW = np.radians(4)  # of a side, under a tilted camera


def lined_outlines(image: Image) -> list[Floats]:
    """At each slant of the longest lines, the largest card shape with a line along every side."""
    small, zoom = shrunk(image, _LENGTH)
    whiteness = small.min(axis=2)
    if (found := cv2.createLineSegmentDetector().detect(whiteness)[0]) is None:
        return []
    segments = found.reshape(-1, 2, 2).astype(float) @ (1, 1j)
    steps = segments[:, 1] - segments[:, 0]
    outlines = []
    for _ in range(_MOST_TURNS):
        turn = np.exp(1j * np.angle(steps[np.abs(steps).argmax()]))
        if (corners := _largest_upright_card(segments / turn)) is not None:
            corners *= turn / zoom
            outlines.append(as_quad(np.column_stack([corners.real, corners.imag])))
        steps[np.abs(np.sin(2 * np.angle(steps / turn))) < 1.4 * _ASKEW] = 0
    return outlines


def _largest_upright_card(segments: _Points) -> _Points | None:
    (ys, across), (xs, down) = _level_lines(segments), _level_lines(segments.conj() * 1j)
    left, right = np.triu_indices(len(xs), 1)
    top, bottom = (each[:, None] for each in np.triu_indices(len(ys), 1))
    width, height = xs[right] - xs[left], ys[bottom] - ys[top]
    drawn = np.array(
        [(across[row, xs[right]] - across[row, xs[left]]) / width for row in (top, bottom)]
        + [(down[side, ys[bottom]] - down[side, ys[top]]) / height for side in (left, right)]
    )
    short, long = np.minimum(width, height), np.maximum(width, height)
    is_card = (short > np.maximum(24, 0.5 * long)) & (short < 0.85 * long)
    areas = width * height * (is_card & (drawn.min(axis=0) > 0.55) & (drawn.mean(axis=0) > 0.72))
    if not areas.any():
        return None
    row, column = np.unravel_index(areas.argmax(), areas.shape)
    x0, x1, y0, y1 = xs[left[column]], xs[right[column]], ys[top[row, 0]], ys[bottom[row, 0]]
    return np.array([complex(x0, y0), complex(x1, y0), complex(x1, y1), complex(x0, y1)])


def _level_lines(segments: _Points) -> tuple[NDArray[np.int_], NDArray[np.int_]]:
    """The heights of the longest, and a running count of the pixels drawn along each.

    A place left of the origin indexes the count from its end.
    """
    steps = segments[:, 1] - segments[:, 0]
    level = np.abs(steps.imag) < _ASKEW * np.abs(steps.real) + 0.5
    segments = segments[level][np.argsort(-np.abs(steps[level]))]
    levels = np.rint(segments.imag.mean(axis=1)).astype(int)
    distinct: list[int] = []
    for height in levels.tolist():
        if len(distinct) < _MOST_LINES and all(abs(height - other) > 2 for other in distinct):
            distinct.append(height)
    heights, places = np.array(sorted(distinct), int), np.arange(-2 * _LENGTH, 2 * _LENGTH)
    start, stop = np.sort(segments.real).T[..., None]
    on_line = np.abs(heights[:, None] - levels) < 3
    drawn = on_line.astype(np.float32) @ ((start <= places) & (places <= stop)) > 0
    return heights, np.roll(drawn.cumsum(axis=1), places[0], axis=1)
