"""Four-cornered outlines. Corners run clockwise on screen, starting along a short side."""

from math import dist

import cv2
import numpy as np
from numpy.typing import NDArray

from referee.vision.sightings import Corners

Image = NDArray[np.uint8]  # BGR
Floats = NDArray[np.float32]
Region = tuple[int, int, int, int]  # x, y, width, height


def as_quad(corners: Corners | Floats) -> Floats:
    """The outline, clockwise and starting along a short side, whatever order it came in."""
    quad = np.array(corners, np.float32).reshape(4, 2)
    if cv2.contourArea(quad, oriented=True) < 0:
        quad = quad[::-1]
    width, length = sides(quad)
    return np.roll(quad, -int(width > length), axis=0)


def as_corners(quad: Floats) -> Corners:
    return tuple((x, y) for x, y in quad.tolist())


def sides(quad: Floats) -> tuple[float, float]:
    """The mean width and length."""
    a, b, c, d = quad.tolist()
    return (dist(a, b) + dist(c, d)) / 2, (dist(b, c) + dist(d, a)) / 2


def box(size: tuple[int, int], margin: float | tuple[int, int] = 0) -> Floats:
    """The outline of a picture of this width and height; pixel centres are whole numbers."""
    unit = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)
    return np.asarray(unit * (size - 2 * np.array(margin)) + margin - 0.5, np.float32)


def outline(centre: Floats, width: float, length: float, degrees: float) -> Floats:
    """A rectangle turned clockwise from upright."""
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    corners = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * (width / 2, length / 2)
    return np.asarray(corners @ np.array([[cos, sin], [-sin, cos]]) + centre, np.float32)


def carry(points: Floats, source: Floats, target: Floats) -> Floats:
    """Moves points by the perspective that takes one outline to another."""
    matrix = cv2.getPerspectiveTransform(source, target)
    return np.asarray(cv2.perspectiveTransform(points[None], matrix)[0], np.float32)


def overlap(one: Floats, other: Floats) -> float:
    """The share of the smaller outline that lies inside the other."""
    shared, _ = cv2.intersectConvexConvex(one, other)
    return shared / max(min(cv2.contourArea(one), cv2.contourArea(other)), 1)


def within(one: Floats, other: Floats) -> float:
    """The share of the first outline that lies inside the other."""
    return cv2.intersectConvexConvex(one, other)[0] / max(cv2.contourArea(one), 1)


def same_place(one: Floats, other: Floats, share: float = 0.75) -> bool:
    return within(one, other) > share and within(other, one) > share


def resize(image: Image, size: tuple[int, int]) -> Image:
    """Shrinks without aliasing by halving, which is several times quicker than area sampling."""
    while image.shape[1] >= 2 * size[0] and image.shape[0] >= 2 * size[1]:
        half = (image.shape[1] // 2, image.shape[0] // 2)
        image = np.asarray(cv2.resize(image, half))
    return np.asarray(cv2.resize(image, size))


def shrunk(image: Image, longest: int) -> tuple[Image, float]:
    """The picture with no side longer than this, and the zoom that made it so."""
    zoom = min(1, longest / max(image.shape))
    columns, rows = (max(1, round(side * zoom)) for side in image.shape[1::-1])
    return resize(image, (columns, rows)), zoom


def rectify(
    image: Image,
    corners: Corners | Floats,
    size: tuple[int, int],
    margin: tuple[int, int] = (0, 0),
    beyond: tuple[int, int, int] | None = None,
) -> Image:
    """The card seen square on, `size` (width, height) pixels, its first corner at top left.

    Past the image's edge comes the colour `beyond`, or else the nearest pixel.
    """
    quad = np.array(corners, np.float32)
    shrink = sides(quad)[1] / (size[1] - 2 * margin[1])
    if shrink > 1.7:  # sampling straight down to size would turn fine stripes into moire
        step = 2 ** int(np.log2(shrink / 0.85))
        reach = carry(box(size), box(size, margin), quad)
        left, top = np.clip(reach.min(axis=0) - step, 0, None).astype(int).tolist()
        right, bottom = np.clip(reach.max(axis=0) + 2 * step, 0, image.shape[1::-1]).tolist()
        columns, rows = int(right - left) // step, int(bottom - top) // step
        if min(columns, rows) > 0:
            part = image[top : top + rows * step, left : left + columns * step]
            image = resize(part, (columns, rows))
            quad = (quad + np.array([0.5 - left, 0.5 - top], np.float32)) / step - 0.5
    matrix = cv2.getPerspectiveTransform(quad, box(size, margin))
    border = cv2.BORDER_CONSTANT if beyond else cv2.BORDER_REPLICATE
    flat = cv2.warpPerspective(image, matrix, size, borderMode=border, borderValue=beyond or (0,))
    return np.asarray(flat)
