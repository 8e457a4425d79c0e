"""Notices what would spoil the scanner's work: too little light, glare, blur or tiny cards."""

from collections import deque
from collections.abc import Sequence
from statistics import median

import cv2
import numpy as np
from cv2.typing import MatLike

from referee.vision.geometry import Floats, Image, rectify, sides
from referee.vision.sightings import Outline

CURES = {
    "dark": "The table is too dark: add a lamp.",
    "glare": "There is glare on the cards: move the lamp to one side.",
    "blur": "The cards are blurred: focus the camera, or wipe its lens.",
    "small": "The cards look small: bring the camera closer.",
}
INTERVAL = 1.0  # seconds
CHECKS = 4  # in a row before a problem is raised or dropped, so that a passing arm is none
SHORTEST_CARD = 100  # pixels


def problems_in(pixels: Image, cards: Sequence[Floats]) -> set[str]:
    """Of `CURES`. All but darkness show only on a card."""
    if np.percentile(pixels[::12, ::12].max(axis=2), 98) < 60:
        return {"dark"}
    if not cards:
        return set()
    faces = [cv2.cvtColor(rectify(pixels, quad, (70, 100)), cv2.COLOR_BGR2GRAY) for quad in cards]
    found = {
        "glare": any(np.mean(face[12:-12, 12:-12] > 252) > 0.2 for face in faces),
        "blur": min(_edge_width(face) for face in faces) > 3.4,
        "small": median(sides(quad)[1] for quad in cards) < SHORTEST_CARD,
    }
    return {problem for problem, present in found.items() if present}


def _edge_width(face: MatLike) -> float:
    """How many pixels the sharpest edges take to go from dark to light."""
    slope = cv2.morphologyEx(face, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    reach = cv2.morphologyEx(face, cv2.MORPH_GRADIENT, np.ones((11, 11), np.uint8))
    return float(np.percentile(np.asarray(reach), 95) / (np.percentile(np.asarray(slope), 99) + 1))


class ViewCheck:
    def __init__(self) -> None:
        self._recent: deque[set[str]] = deque(maxlen=CHECKS)
        self._standing: set[str] = set()
        self._due = -np.inf

    def see(self, pixels: Image, at: float, outlines: Sequence[Outline]) -> tuple[str, ...]:
        """The problems that have lasted."""
        if at >= self._due:
            self._due = at + INTERVAL
            cards = [np.array(each.corners, np.float32) for each in outlines[:3]]
            self._recent.append(problems_in(pixels, cards))
            if len(self._recent) == CHECKS:
                self._standing &= set.union(*self._recent)
                self._standing |= set.intersection(*self._recent)
        return tuple(problem for problem in CURES if problem in self._standing)
