"""Ranks the taught cards by their likeness to the card at a given outline."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from referee.vision.decks import TaughtDeck
from referee.vision.geometry import Floats, Image, rectify, resize, sides
from referee.vision.likeness import FEATURES, GRID, VIEW, describe, judge
from referee.vision.overlay import Overlay

_SHORTLIST = 6
_MOST_OVERLAYS = 3


class Match(NamedTuple):
    card: str
    odds: float  # log odds that it is this card
    covered: float  # log odds that something lies on it
    fit: float  # cosine likeness
    quad: Floats  # from the taught top left
    pose: int
    seen: Floats


class Ranker:
    """Each taught card has two poses: 2n is card n as taught, and 2n + 1 is it upside down."""

    def __init__(self, deck: TaughtDeck) -> None:
        self._names, self._pictures = list(deck.pictures), list(deck.pictures.values())
        self._taught = np.empty((2 * len(self._names), *GRID, FEATURES), np.float32)
        for pose in range(len(self._taught)):
            self._taught[pose] = describe(resize(self._picture(pose), VIEW))
        self._flat = self._taught.reshape(len(self._taught), -1)
        self._norms = np.sqrt(np.einsum("ij,ij->i", self._flat, self._flat))
        self._overlay = lru_cache(32)(lambda pose: Overlay(self._picture(pose)))

    def _picture(self, pose: int) -> Image:
        picture = self._pictures[pose // 2]
        return np.ascontiguousarray(picture[::-1, ::-1]) if pose % 2 else picture

    def rank(self, image: Image, quad: Floats) -> list[Match]:
        """The likeliest cards, best first. The leaders are each lined up with their picture."""
        seen = describe(rectify(image, quad, VIEW))
        guesses = self._judged(seen, quad, self._shortlist(seen))
        lined_up: dict[int, Match] = {}
        for _ in range(_MOST_OVERLAYS):
            ranking = _by_card(guesses | lined_up)
            waiting = [each for each in ranking[:2] if each.pose not in lined_up]
            if not waiting or (lined_up and waiting[0].odds < ranking[0].odds - 6):
                break
            pose = waiting[0].pose
            fitted = self._overlay(pose).fit(image, quad)
            if np.abs(fitted - quad).max() > 0.005 * sides(quad)[1]:
                seen = describe(rectify(image, fitted, VIEW))
            else:
                seen = waiting[0].seen
            again = self._judged(seen, fitted, {pose, *self._shortlist(seen)})
            lined_up[pose] = max(again[pose], guesses[pose], key=lambda each: each.odds)
            for other, match in again.items():
                if other not in guesses or match.odds > guesses[other].odds:
                    guesses[other] = match
        return _by_card(guesses)

    def _shortlist(self, seen: Floats) -> set[int]:
        return set(np.argsort(self._flat @ seen.ravel() / -self._norms)[:_SHORTLIST].tolist())

    def _judged(self, seen: Floats, quad: Floats, poses: set[int]) -> dict[int, Match]:
        unit = seen.ravel() / np.linalg.norm(seen)
        return {
            pose: Match(
                self._names[pose // 2],
                *judge(seen, self._taught[pose]),
                float(self._flat[pose] @ unit / self._norms[pose]),
                quad,
                pose,
                seen,
            )
            for pose in poses
        }


def _by_card(matches: dict[int, Match]) -> list[Match]:
    best: dict[str, Match] = {}
    for match in sorted(matches.values(), key=lambda each: -each.odds):
        best.setdefault(match.card, match)
    return list(best.values())
