"""Proposes the outlines of uncovered cards, whatever they show."""

from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from referee.vision.geometry import Floats, Image, Region, as_corners, as_quad, box, overlap
from referee.vision.sightings import Corners

CELL = 8  # pixels a cell of the model's answer
REACH = 40  # pixels in one unit of its distances
# A cell's channels: 0 says "I am on an uncovered card". Then that card's centre, log width and
# length, and doubled angle; and, for an upright card, its corners and the log error of each.
BOX, CORNERS, DOUBTS = slice(1, 7), slice(7, 15), slice(15, 19)
CLOSE_VIEW = (96, 128)
CLOSE_CARD = box((60, 88)) + np.array([18, 20], np.float32)  # where a close view puts the card
BEYOND = (114, 114, 114)  # what the model is shown past the picture's edge


@cache
def cell_centres(rows: int, columns: int) -> Floats:
    grid = np.stack(np.meshgrid(np.arange(columns), np.arange(rows)), axis=2)
    return np.asarray(grid * CELL + (CELL - 1) / 2, np.float32)


def brightened(picture: Image) -> Image:
    return np.asarray(cv2.convertScaleAbs(picture, alpha=240 / max(int(picture.max()), 70)))


class Proposal(NamedTuple):
    corners: Corners
    score: float  # 0 to 1: how like a whole, uncovered card it looks


class Finder:
    def find(self, image: Image, region: Region | None = None) -> list[Proposal]:
        x, y, width, height = region or (0, 0, image.shape[1], image.shape[0])
        part = cv2.GaussianBlur(image[y : y + height, x : x + width], (3, 3), 0)
        edges = cv2.dilate(cv2.Canny(part, 40, 110), np.ones((2, 2), np.uint8))
        found: list[tuple[Floats, float]] = []
        contours, _ = cv2.findContours(edges, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
        for contour in sorted(contours, key=cv2.contourArea, reverse=True)[:60]:
            rect = cv2.minAreaRect(contour)
            short, long = sorted(rect[1])
            if short > 35 and 0.5 < short / long < 0.9:
                quad = as_quad(np.asarray(cv2.boxPoints(rect)) + np.array([x, y], np.float32))
                fill = cv2.contourArea(contour) / (short * long)
                if fill > 0.88 and all(overlap(quad, other) < 0.3 for other, _ in found):
                    found.append((quad, fill))
        return [Proposal(as_corners(quad), fill) for quad, fill in found]
