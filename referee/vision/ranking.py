"""Ranks the taught cards by their likeness to the card at a given outline."""

from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from referee.vision.decks import TaughtDeck
from referee.vision.geometry import Floats, Image, box, rectify, resize, sides
from referee.vision.likeness import FEATURES, GRID, VIEW, deepened, describe, judge
from referee.vision.overlay import Overlay

_MOST_OVERLAYS = 3
_HOPELESS = -2.0  # log odds for the leader, below which its rivals no longer matter
_IN_THE_RUNNING = 4.0  # log odds behind the leader, within which a card earns its own overlay


class Match(NamedTuple):
    card: str
    odds: float  # log odds that it is this card
    covered: float  # log odds that something lies on it
    fit: float  # cosine likeness
    quad: Floats
    pose: int

    @property
    def plainness(self) -> float:
        """Which of two views of a card to prefer. A badly placed outline looks like a cover."""
        return self.odds - max(self.covered, 0)


def posed(picture: Image, pose: int) -> Image:
    """Each taught card has two poses: 2n is card n as taught, and 2n + 1 is it upside down."""
    return np.asarray(cv2.flip(picture, -1)) if pose % 2 else picture


class Ranker:
    def __init__(self, deck: TaughtDeck) -> None:
        self._names, self._pictures = list(deck.pictures), list(deck.pictures.values())
        self._taught = np.empty((2 * len(self._names), *GRID, FEATURES), np.float32)
        for pose in range(len(self._taught)):
            self._taught[pose] = describe(resize(self._picture(pose), VIEW))
        self._flat = self._taught.reshape(len(self._taught), -1)
        self._norms = np.sqrt(np.einsum("ij,ij->i", self._flat, self._flat))
        self._overlay = lru_cache(32)(lambda pose: Overlay(self._picture(pose)))

    def rank(self, image: Image, quad: Floats) -> list[Match]:
        """The likeliest cards, best first. The leaders are each lined up with their picture."""
        matches = self._judged(describe(rectify(image, quad, VIEW)), quad, 3)
        tried: set[int] = set()
        near = False
        for _ in range(_MOST_OVERLAYS):
            leaders = _best_poses(matches)[:2]
            best = matches[leaders[0]].odds
            floor = best - (_IN_THE_RUNNING if best > _HOPELESS else 0)
            waiting = [
                each for each in leaders if each not in tried and matches[each].odds >= floor
            ]
            if not waiting:
                break
            tried.add(pose := waiting[0])
            start = matches[pose]
            fitted, agreement = self._overlay(pose).fit(image, start.quad, near)
            near = agreement > 0.7
            if len(tried) > 1 and np.abs(fitted - start.quad).max() < 0.005 * sides(quad)[1]:
                continue
            seen = describe(rectify(image, fitted, VIEW))
            for other, match in self._judged(seen, fitted, 24, pose).items():
                if other not in matches or match.plainness > matches[other].plainness:
                    matches[other] = match
        return [matches[pose] for pose in _best_poses(matches)]

    def closest_pair(self) -> float:
        """The best odds that any card, of a sample, gets of being another."""
        odds = [
            match.odds
            for pose in range(0, len(self._taught), 2 * (1 + len(self._names) // 50))
            for match in self._judged(self._taught[pose], box(VIEW), 6).values()
            if match.pose // 2 != pose // 2
        ]
        return max(odds, default=0)

    def second_opinion(self, image: Image, match: Match) -> float:
        """The odds again, with the ink deepened so that faint tints and hatching show."""
        views = rectify(image, match.quad, VIEW), resize(self._picture(match.pose), VIEW)
        seen, taught = (describe(deepened(view)) for view in views)
        return judge(seen, taught)[0]

    def if_overexposed(self, image: Image, match: Match) -> float:
        """The odds, allowing for a camera that has burnt out the paper and paled the ink."""
        view = rectify(image, match.quad, VIEW)
        if np.mean(view > 245) < 0.25:
            return match.odds
        return max(match.odds, judge(describe(deepened(view)), self._taught[match.pose])[0])

    def search(self, image: Image, quad: Floats, match: Match) -> Floats:
        """Where this card lies, somewhere about the outline."""
        return self._overlay(match.pose).search(image, quad)

    def _picture(self, pose: int) -> Image:
        return posed(self._pictures[pose // 2], pose)

    def _judged(self, seen: Floats, quad: Floats, most: int, *also: int) -> dict[int, Match]:
        fits = self._flat @ seen.ravel() / (self._norms * np.linalg.norm(seen) + 1e-6)
        order = np.argsort(-fits)[:most]
        close = order[fits[order] > fits[order[0]] - 0.12]
        return {
            pose: Match(
                self._names[pose // 2],
                *judge(seen, self._taught[pose]),
                float(fits[pose]),
                quad,
                pose,
            )
            for pose in {*order[:6].tolist(), *close.tolist(), *also}
        }


def _best_poses(matches: dict[int, Match]) -> list[int]:
    """The better pose of each card, best first."""
    best: dict[int, int] = {}
    for pose in sorted(matches, key=lambda pose: -matches[pose].odds):
        best.setdefault(pose // 2, pose)
    return list(best.values())
