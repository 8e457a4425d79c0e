"""Paints a drawing as pixels."""

from functools import lru_cache

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageDraw

from referee.printing.pen import Mark, Pen, Words, rim, typeface
from referee.printing.shapes import Shape

_SUBPIXEL_BITS = 4
# Small pictures are painted at least this large and then shrunk, which keeps thin lines true.
_LEAST_PIXELS_PER_MM = 12


def paint(pen: Pen, size_mm: tuple[float, float], size: tuple[int, int]) -> Image.Image:
    """The part of the drawing that is `size_mm` large and centred on its origin."""
    over = max(2, round(_LEAST_PIXELS_PER_MM * size_mm[1] / size[1]))
    width, height = size[0] * over, size[1] * over
    across, down = width / size_mm[0], height / size_mm[1]
    to_pixels = np.array([[across, 0, (width - 1) / 2], [0, down, (height - 1) / 2]])
    paper = np.full((height, width, 3), 255, np.uint8)
    for mark in pen.marks:
        if isinstance(mark, Mark):
            _draw(paper, mark, to_pixels)
        else:
            _write(paper, mark, to_pixels)
    return Image.fromarray(paper).reduce(over)


def _draw(paper: cv2.typing.MatLike, mark: Mark, to_pixels: Shape) -> None:
    pixels = mark.points * to_pixels.diagonal() + to_pixels[:, 2]
    points = [np.rint(pixels * (1 << _SUBPIXEL_BITS)).astype(np.int32)]
    colour = ImageColor.getrgb(mark.colour)
    if mark.width:
        thickness = max(1, round(mark.width * to_pixels[1, 1] - 0.5))
        cv2.polylines(paper, points, False, colour, thickness, shift=_SUBPIXEL_BITS)
    else:
        cv2.fillPoly(paper, points, colour, shift=_SUBPIXEL_BITS)


def _write(paper: cv2.typing.MatLike, words: Words, to_pixels: Shape) -> None:
    place = to_pixels @ words.place
    pixels = max(8, round(words.size * float(np.hypot(*place[:, 1]))))
    zoom = pixels / words.size
    for colour, edge in [(rim(words.colour), words.edge)] * bool(words.edge) + [(words.colour, 0)]:
        mask, left, top = _stencil(words.text, words.font, pixels, edge * zoom)
        height, width = mask.shape
        move = place @ np.array([[1, 0, left + 0.5], [0, 1, top + 0.5], [0, 0, zoom]]) / zoom
        corners = move @ np.array([[0, width, width, 0], [0, 0, height, height], [1] * 4])
        x, y = np.maximum(corners.min(axis=1), 0).astype(int)
        x_end, y_end = np.maximum(corners.max(axis=1), 0).astype(int)
        patch = paper[y:y_end, x:x_end]
        if patch.size:
            move[:, 2] -= (x, y)
            cover = cv2.warpAffine(mask, move, patch.shape[1::-1])
            picture = Image.fromarray(patch.copy())  # Pillow is slow to read a strided view
            picture.paste(colour, mask=Image.fromarray(cover))
            patch[:] = picture


@lru_cache(128)  # a deck repeats its numbers and captions in every colour
def _stencil(text: str, font: str, pixels: int, edge: float) -> tuple[NDArray[np.uint8], int, int]:
    """The text's mask, and its left and top from the middle of the baseline."""
    face = typeface(font, pixels)
    box = face.getbbox(text, anchor="ms", stroke_width=edge)
    left, top, right, bottom = np.add(box, (-2, -2, 2, 2)).astype(int).tolist()
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), text, 255, face, "ms", stroke_width=edge)
    return np.asarray(mask), left, top
