"""Four-cornered outlines. Corners run clockwise on screen, starting along a short side."""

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
    top, right, bottom, left = np.linalg.norm(quad - quad[[1, 2, 3, 0]], axis=1).tolist()
    return (top + bottom) / 2, (left + right) / 2


def box(size: tuple[int, int], margin: float = 0) -> Floats:
    """The outline of a picture of this width and height; pixel centres are whole numbers."""
    unit = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)
    return np.asarray(unit * (np.array(size) - 2 * margin) + margin - 0.5, np.float32)


def carry(points: Floats, source: Floats, target: Floats) -> Floats:
    """Moves points by the perspective that takes one outline to another."""
    matrix = cv2.getPerspectiveTransform(source, target)
    return np.asarray(cv2.perspectiveTransform(points[None], matrix)[0], np.float32)


def overlap(one: Floats, other: Floats) -> float:
    """The share of the smaller outline that lies inside the other."""
    shared, _ = cv2.intersectConvexConvex(one, other)
    return shared / max(min(cv2.contourArea(one), cv2.contourArea(other)), 1)


def resize(image: Image, size: tuple[int, int]) -> Image:
    """Shrinks without aliasing by halving, which is several times quicker than area sampling."""
    while image.shape[1] >= 2 * size[0] and image.shape[0] >= 2 * size[1]:
        half = (image.shape[1] // 2, image.shape[0] // 2)
        image = np.asarray(cv2.resize(image, half))
    return np.asarray(cv2.resize(image, size))


def rectify(
    image: Image, corners: Corners | Floats, size: tuple[int, int], margin: float = 0
) -> Image:
    """The card seen square on, `size` (width, height) pixels, its first corner at top left."""
    quad = np.array(corners, np.float32)
    # Sampling a large card straight down to size would turn fine stripes into moire.
    fine = int(np.clip(sides(quad)[1] / (size[1] - 2 * margin) + 0.6, 1, 4))
    fine += fine == 3
    large = (size[0] * fine, size[1] * fine)
    matrix = cv2.getPerspectiveTransform(quad, box(large, margin * fine))
    flat = cv2.warpPerspective(image, matrix, large, borderMode=cv2.BORDER_REPLICATE)
    return resize(np.asarray(flat), size)
