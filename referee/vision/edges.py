"""Outlines from plain straight edges, which are more exact than the finder's where they show."""

import cv2
import numpy as np

from referee.vision.geometry import Floats, Image, as_quad, box, carry, rectify, same_place, shrunk

_CARD, _REACH = 240, 18  # the card is squared, so that every side is searched alike
_MARGIN = _REACH + 2
_SIZE = _CARD + 2 * _MARGIN
_PLAIN_STEP, _BOLD_STEP = 5, 20  # grey levels a pixel


def closed_outlines(image: Image) -> list[Floats]:
    """The largest card-shaped things with an edge nearly all the way round."""
    sharp, zoom = shrunk(image, 240)
    small = cv2.GaussianBlur(sharp, (5, 5), 0)
    found: list[Floats] = []
    edges = (cv2.Canny(small, step / 2, step) for step in (80, 40))
    # The edges of a white card run into those of a patterned mat, but its whiteness does not.
    whiteness = small.min(axis=2)
    white = np.asarray(whiteness > 0.8 * whiteness.max(), np.uint8)
    for mask in (*edges, white):
        joined = cv2.dilate(mask, np.ones((2, 2), np.uint8))
        contours, _ = cv2.findContours(joined, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
        for hull in sorted(map(cv2.convexHull, contours), key=cv2.contourArea)[-8:]:
            rectangle = cv2.minAreaRect(hull)
            width, length = sorted(rectangle[1])
            if width > max(18, 0.5 * length) and cv2.contourArea(hull) > 0.87 * width * length:
                quad = as_quad(np.asarray(cv2.boxPoints(rectangle) / zoom, np.float32))
                if not any(same_place(quad, other) for other in found):
                    found.append(quad)
    return sorted(found, key=cv2.contourArea, reverse=True)[:3]


def snapped(image: Image, quad: Floats, dark_trust: float = 0.7) -> tuple[Floats, float]:
    """The outline moved onto the edges near it, and how plain the faintest is, from 0 to 1.

    An edge that is darker within counts for only `dark_trust`, since it is often the inside of a
    white border, or the outside of a shadow.
    """
    size, margin = (_SIZE, _SIZE), (_MARGIN, _MARGIN)
    view = cv2.GaussianBlur(rectify(image, quad, size, margin).astype(np.float32), (3, 3), 0)
    corners, faintest = box(size, margin), 1.0
    for side, inwards in enumerate(np.array([(0, 1), (-1, 0), (0, -1), (1, 0)], np.float32)):
        start, end, strength = _edge_along_top(np.rot90(view, side), dark_trust)
        faintest = min(faintest, strength)
        corners[side] += inwards * start
        corners[(side + 1) % 4] += inwards * end
    return carry(corners, box(size, margin), quad), faintest


def _edge_along_top(view: Floats, dark_trust: float) -> tuple[float, float, float]:
    """How far inside the outline the edge lies, at its left end and its right, and its strength."""
    columns = np.arange(_MARGIN + 20, _SIZE - _MARGIN - 20, 6)  # clear of rounded corners
    steps = np.diff(view[: 2 * _MARGIN + 1, columns], axis=0)
    offsets = np.arange(-_REACH, _REACH + 1)
    ends = np.stack(np.meshgrid(offsets, offsets), axis=2).reshape(-1, 2)
    along = (columns - _MARGIN) / _CARD
    rows = np.rint(ends @ [1 - along, along]).astype(int) + _MARGIN - 1
    places = (rows * len(columns) + np.arange(len(columns))).T
    step, steady = (
        each.reshape(-1, 3).take(places, axis=0).mean(axis=0)
        for each in (steps, np.tanh(steps / _PLAIN_STEP))
    )
    strength, boldness = np.abs(steady).max(axis=1), np.abs(step).max(axis=1)
    nearby = cv2.dilate(boldness.reshape(len(offsets), -1), np.ones((5, 5), np.uint8)).ravel()
    merit = strength * (boldness == nearby) * (0.75 + 0.25 * np.tanh(boldness / _BOLD_STEP))
    grey = view[:, columns].mean(axis=2)
    inside = grey[3:].take(places).mean(axis=0)
    lighter_within = (step.max(axis=1) > 0.5 * boldness) & (inside > 0.9 * grey[0].mean())
    merit *= np.where(lighter_within, 1, dark_trust)
    merit *= np.exp(-0.4 * np.square(ends / _REACH).mean(axis=1) - 0.005 * ends.mean(axis=1))
    best = int(merit.argmax())
    if merit[best] < 0.3:
        return 0, 0, float(merit[best])
    start, end = ends[best].tolist()
    return start, end, float(strength[best])


def has_square_corners(image: Image, quad: Floats) -> bool:
    """Whether the tips of its corners look more like what is inside it than what is outside."""
    size, margin = (_SIZE, _SIZE), (_MARGIN, _MARGIN)
    view = cv2.blur(rectify(image, quad, size, margin).astype(np.float32), (2, 2))
    square = 0
    for corner in range(4):
        turned = np.rot90(view, corner)
        outside, tip, inside = (turned[_MARGIN + step, _MARGIN + step] for step in (-4, 1, 7))
        square += np.linalg.norm(tip - inside) + _BOLD_STEP < np.linalg.norm(tip - outside)
    return square >= 3
