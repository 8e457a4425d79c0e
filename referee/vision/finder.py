"""Proposes the outlines of uncovered cards, whatever they show."""

from typing import NamedTuple

import cv2
import numpy as np

from referee.vision.geometry import Floats, Image, Region, as_corners, as_quad, overlap
from referee.vision.sightings import Corners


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
