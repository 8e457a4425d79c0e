"""Finds uncovered cards in a picture and says which taught cards they are."""

import cv2
import numpy as np

from referee.vision.decks import TaughtDeck
from referee.vision.finder import Finder, Proposal
from referee.vision.geometry import Floats, Image, Region, as_corners, as_quad, rectify, resize
from referee.vision.sightings import Corners, Reading

__all__ = ["Proposal", "Scanner", "rectify"]


def _thumbnail(card: Image) -> Floats:
    small = cv2.GaussianBlur(resize(card, (32, 48)), (3, 3), 0)[2:-2, 2:-2].astype(np.float32)
    small -= small.mean(axis=(0, 1))
    return np.asarray(small.ravel() / (np.linalg.norm(small) + 1), np.float32)


class Scanner:
    def __init__(self, deck: TaughtDeck) -> None:
        self.deck = deck
        self._finder = Finder()
        self._names = list(deck.pictures)
        self._taught = np.array(
            [[_thumbnail(p), _thumbnail(p[::-1, ::-1])] for p in deck.pictures.values()]
        )

    def find(self, image: Image, region: Region | None = None) -> list[Proposal]:
        """Outlines of uncovered cards, face up or down, in frame pixels; likeliest first."""
        return self._finder.find(image, region)

    def read(self, image: Image, corners: Corners) -> Reading:
        """The card at about these corners. The answer's corners start at its taught top left."""
        quad = as_quad(corners)
        scores = self._taught @ _thumbnail(rectify(image, quad, (64, 96)))
        best = scores.max(axis=1)
        order = np.argsort(-best)[:4]
        names = tuple(self._names[i] for i in order)
        sure = best[order[0]] > max([0.8, *(best[order[1:]] + 0.01)])
        quad = np.roll(quad, 2 * int(scores[order[0]].argmax()), axis=0)
        return Reading(names[0], bool(sure), names, as_corners(quad))

    def scan(self, image: Image, region: Region | None = None) -> list[Reading]:
        """Reads every card that no other card covers."""
        return [self.read(image, found.corners) for found in self.find(image, region)]
