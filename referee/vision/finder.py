"""Proposes the outlines of uncovered cards, whatever they show.

A wide view of the table gives rough rectangles. A close view of each gives its four corners.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from referee.vision.geometry import (
    Floats,
    Image,
    Region,
    as_quad,
    box,
    carry,
    outline,
    overlap,
    rectify,
    resize,
    same_place,
    sides,
    within,
)
from referee.vision.networks import as_input, network

CELL = 8  # pixels a cell of the model's answer
REACH = 40  # pixels in one unit of its distances
# A cell's channels: 0 says "I am on an uncovered card". Then that card's centre, log width and
# length, and doubled angle; and, for an upright card, its corners and the log error of each.
BOX, CORNERS, DOUBTS = slice(1, 7), slice(7, 15), slice(15, 19)
CLOSE_VIEW = (96, 128)
_CLOSE_MARGIN = (18, 20)
CLOSE_CARD = box(CLOSE_VIEW, _CLOSE_MARGIN)  # where a close view puts the card
BEYOND = (114, 114, 114)  # what the model is shown past the picture's edge
_SHORTEST, _EASIEST, _LONGEST = 27, 44, 100  # a card's length in the model's pixels
_MOST_PROPOSALS = 80
LIKELY = 0.6  # a score that makes it a card, even if no taught one


class Proposal(NamedTuple):
    quad: Floats
    score: float  # 0 to 1: how like a whole, uncovered card it looks


@lru_cache(16)
def cell_centres(rows: int, columns: int) -> Floats:
    grid = np.stack(np.meshgrid(np.arange(columns), np.arange(rows)), axis=2)
    return np.asarray(grid * CELL + (CELL - 1) / 2, np.float32)


def brightened(picture: Image) -> Image:
    return np.asarray(cv2.convertScaleAbs(picture, alpha=240 / max(int(picture.max()), 70)))


def find_cards(image: Image) -> list[Floats]:
    """Outlines of uncovered cards, face up or down, with no deck to check them against."""
    found: list[Floats] = []
    for rough in propose(image, lengths_to_try(image)):
        if all(within(rough.quad, other) < 0.7 for other in found):
            quad, score = look_closely(image, rough.quad)
            if (score + rough.score) / 2 > LIKELY and all(
                overlap(quad, other) < 0.3 for other in found
            ):
                found.append(quad)
    return found


def lengths_to_try(image: Image, region: Region | None = None) -> list[float]:
    """Card lengths, longest first, which between them cover any card from a 13th of the frame."""
    extent = max(region[2:] if region else image.shape)
    least = max(max(image.shape) / 8, 88)
    lengths = [extent * _EASIEST / 96]
    for length in (max(extent * _EASIEST / 224, least), least):
        if length < 0.75 * lengths[-1]:
            lengths.append(length)
    return lengths


def framings(image: Image) -> list[Floats]:
    """Where the card is when it is the picture's subject: well within it, or filling it."""
    whole = as_quad(box((image.shape[1], image.shape[0])))
    return [0.7 * whole + 0.3 * whole.mean(axis=0), whole]


def propose(image: Image, lengths: Sequence[float], region: Region | None = None) -> list[Proposal]:
    """Rough outlines, likeliest first, of cards from 0.6 to 2.3 times any of these lengths."""
    x, y, width, height = region or (0, 0, image.shape[1], image.shape[0])
    part = image[y : y + height, x : x + width]
    extent, found = np.array(part.shape[1::-1], np.float32), []
    for length in lengths:
        columns, rows = (round(side * _EASIEST / length) for side in part.shape[1::-1])
        if min(columns, rows) < CELL:
            continue
        scale = extent / np.array([columns, rows], np.float32)
        for quad, score in _survey(resize(part, (columns, rows))):
            placed = (quad + 0.5) * scale + np.array([x, y]) - 0.5
            found.append(Proposal(placed.astype(np.float32), score))
    kept: list[Proposal] = []
    for each in sorted(found, key=lambda each: -each.score)[:_MOST_PROPOSALS]:
        if not any(same_place(each.quad, other.quad) for other in kept):
            kept.append(each)
    return kept


def look_closely(image: Image, quad: Floats, most_looks: int = 3) -> Proposal:
    """The true corners of the card at about this outline."""
    score = 0.0
    for _ in range(most_looks):
        view = brightened(rectify(image, quad, CLOSE_VIEW, _CLOSE_MARGIN, BEYOND))
        cells, chances, centres = _ask(view)
        middle = np.abs(centres - CLOSE_CARD.mean(axis=0)) < (28, 42)
        weights = chances * middle.all(axis=1)
        boxes = _boxes(cells, centres)
        voters = _agreeing(boxes, boxes[_leader(boxes, weights)]) & (weights > 0)
        rough = _rectangle(boxes[voters], weights[voters])
        if np.average(boxes[voters, 4], weights=weights[voters]) < -0.6:  # it stands upright
            votes = cells[voters, CORNERS].reshape(-1, 4, 2) * REACH + centres[voters, None]
            trust = weights[voters, None] * np.exp(-3 * cells[voters, DOUBTS].clip(-3, 3))
            rough = (votes * trust[..., None]).sum(axis=0) / trust.sum(axis=0)[:, None]
        better = carry(rough.astype(np.float32), CLOSE_CARD, quad)
        if not cv2.isContourConvex(better) or min(sides(better)) < 8:
            return Proposal(quad, 0)
        score = _coverage(chances[voters], rough)
        quad = as_quad(better)
        if np.abs(rough - CLOSE_CARD).max() < 5 or score < 0.05:
            break
    return Proposal(quad, score)


def _ask(view: Image) -> tuple[Floats, Floats, Floats]:
    """Each cell's answer, its chance of lying on an uncovered card, and its centre."""
    answer = network("finder")(as_input(view[None]))[0]
    cells = answer.reshape(-1, answer.shape[2])
    chances = 1 / (1 + np.exp(-cells[:, 0].clip(-20, 20)))
    return cells, chances, cell_centres(*answer.shape[:2]).reshape(-1, 2)


def _survey(view: Image) -> list[Proposal]:
    below, beside = (-side % 32 for side in view.shape[:2])  # few shapes, so few interpreters
    padded = cv2.copyMakeBorder(
        brightened(view), 0, below, 0, beside, cv2.BORDER_CONSTANT, value=BEYOND
    )
    cells, chances, centres = _ask(np.asarray(padded))
    likely = chances > 0.12
    boxes, chances = _boxes(cells[likely], centres[likely]), chances[likely]
    found = []
    while chances.sum() > 0.8:
        leader = boxes[chances.argmax()]
        voters = _agreeing(boxes, leader)
        voters = _agreeing(boxes, np.average(boxes[voters], 0, chances[voters])) | voters
        quad = _rectangle(boxes[voters], chances[voters])
        score = _coverage(chances[voters], quad)
        if score > 0.12 and 0.7 * _SHORTEST < sides(quad)[1] < 1.4 * _LONGEST:
            found.append(Proposal(quad, score))
        boxes, chances = boxes[~voters], chances[~voters]
    return found


def _boxes(cells: Floats, centres: Floats) -> Floats:
    """Each cell's vote: centre, width and length in pixels, and the doubled angle's cos and sin."""
    boxes = cells[:, BOX].copy()
    boxes[:, :2] = boxes[:, :2] * REACH + centres
    boxes[:, 2:4] = np.exp(boxes[:, 2:4].clip(-2, 2)) * REACH
    return boxes


def _agreeing(boxes: Floats, leader: Floats) -> NDArray[np.bool_]:
    near = np.hypot(*(boxes[:, :2] - leader[:2]).T) < 0.2 * leader[3]
    return np.asarray(near & (np.hypot(*(boxes[:, 4:] - leader[4:]).T) < 0.9))


def _leader(boxes: Floats, weights: Floats) -> int:
    """The cell whose vote has the most support."""
    keen = np.argsort(-weights)[:40]
    gaps = np.linalg.norm(boxes[keen, None, :2] - boxes[keen, :2], axis=2)
    return int(keen[((gaps < 8) @ weights[keen] * weights[keen]).argmax()])


def _rectangle(boxes: Floats, weights: Floats) -> Floats:
    mean = weights**2 @ boxes / (weights**2).sum()
    turn = np.degrees(np.arctan2(mean[5], mean[4])) / 2 - 90
    return as_quad(outline(mean[:2], mean[2], mean[3], turn))


def _coverage(chances: Floats, quad: Floats) -> float:
    """The cells' belief in an outline, marked down if too few of them vote for it."""
    cells = max(cv2.contourArea(quad.astype(np.float32)), 1) / CELL**2
    return float(min(chances.sum() / (0.85 * cells), chances @ chances / chances.sum()))
