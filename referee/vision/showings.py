"""Notices each card that is shown to the camera, with no deck to know it by."""

from collections import deque
from itertools import count
from statistics import median
from typing import NamedTuple

import cv2
import numpy as np
from msgspec import structs

from referee.vision.decks import TaughtDeck
from referee.vision.finder import find_cards
from referee.vision.geometry import Floats, Image, Region, as_corners, as_quad, sides
from referee.vision.scanner import Scanner
from referee.vision.sightings import Corners, Outline, Placed, Reading
from referee.vision.teaching import cut_card
from referee.vision.traces import grown
from referee.vision.watcher import Watcher

REMEMBERED = 2  # the last card, and the one that taking it back would uncover
SAME_FIT = 0.85  # a copy lies under the same camera and lamp, so it must fit closely


class Showing(NamedTuple):
    face: str  # a token that the copies of a card share, when they come one after another
    picture: Image
    copies: int


class Showings:
    """A card in view at the start counts only if `eager`: it may be left over from a game."""

    def __init__(self, eager: bool) -> None:
        self._eager = eager
        self._faces = _RecentFaces()
        self._watcher = Watcher(TaughtDeck("", {}), scanner=self._faces)

    @property
    def outlines(self) -> list[Outline]:
        return [Outline(each.corners, None, True) for each in self._watcher.outlines]

    def see(self, pixels: Image, at: float) -> Showing | None:
        """A card that has just come to rest, be it on the last one or in its place."""
        placed = [each for each in self._watcher.see(pixels, at) if isinstance(each, Placed)]
        last = placed[-1] if placed else None
        if not (last and last.reading.sure) or last.moved_from is not None:
            return None
        if last.there_at_start and not self._eager:
            self._faces.pass_over(last.reading.card)
            return None
        quad = as_quad(last.reading.corners)
        x, y, width, height = cv2.boundingRect(grown(quad, 0.25).clip(0))
        picture = cut_card(pixels[y : y + height, x : x + width])
        self._faces.remember(last.reading.card, picture, quad)
        return Showing(last.reading.card, picture, last.copies)


class _RecentFaces:
    """Stands in for a scanner: any card is one of the last few, or else the next."""

    def __init__(self) -> None:
        self._tokens = map(str, count())
        self._next = next(self._tokens)
        self._pictures: dict[str, Image] = {}
        self._quads: deque[Floats] = deque(maxlen=5)
        self._scanner: Scanner | None = None

    def pass_over(self, face: str) -> None:
        if face == self._next:
            self._next = next(self._tokens)

    def remember(self, face: str, picture: Image, quad: Floats) -> None:
        self._quads.append(quad)
        if face == self._next:
            self.pass_over(face)
            self._pictures = dict([*self._pictures.items(), (face, picture)][-REMEMBERED:])
            self._scanner = Scanner(TaughtDeck("", self._pictures))

    def read(self, image: Image, corners: Corners) -> Reading:
        reading = self._scanner.read(image, corners) if self._scanner else None
        if reading and reading.fit > (SAME_FIT if reading.sure else 0.97):
            return structs.replace(reading, sure=True)
        return Reading(self._next, False, corners=corners)

    def scan(
        self, image: Image, region: Region | None = None, length: float | None = None
    ) -> list[Reading]:
        x, y, width, height = region or (0, 0, *image.shape[1::-1])
        part = image[y : y + height, x : x + width]
        found = [quad + np.array((x, y), np.float32) for quad in find_cards(part)]
        cards = [as_corners(quad) for quad in found if self._is_of_a_size(quad)]
        return [structs.replace(self.read(image, corners), sure=True) for corners in cards]

    def _is_of_a_size(self, quad: Floats) -> bool:
        """A mat or a box can pass for a card, until it is known how large they are."""
        lengths = [sides(each)[1] for each in self._quads]
        return len(lengths) < 2 or 0.7 < sides(quad)[1] / median(lengths) < 1.4
