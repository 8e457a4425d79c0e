"""Notices each card that is shown to the camera, with no deck to know it by."""

from collections import deque
from itertools import count
from typing import NamedTuple

import numpy as np
from msgspec import structs

from referee.vision.decks import PICTURE_LENGTH, TaughtDeck
from referee.vision.geometry import Floats, Image, Region, as_corners, as_quad, rectify, sides
from referee.vision.looks import Look
from referee.vision.newcomers import outlines_of_cards, usual_size
from referee.vision.reader import Reader
from referee.vision.scanner import Scanner
from referee.vision.sightings import Corners, Outline, Placed, Reading
from referee.vision.traces import face_of
from referee.vision.watcher import Watcher

REMEMBERED = 2  # the last card, and the one that taking it back would uncover
SHORTEST = 60  # pixels along a card
SURE_FIT, UNMISTAKABLE_FIT = 0.85, 0.97  # a copy lies under the same lamp, so it fits closely
_NO_DECK = TaughtDeck("", {})


class Showing(NamedTuple):
    face: str  # a token that the copies of a card share, when they come one after another
    picture: Image
    copies: int


class Showings:
    """A card in view at the start counts only if `eager`: it may be left over from a game."""

    def __init__(self, eager: bool) -> None:
        self._faces = _RecentFaces(eager)
        self._watcher = Watcher(_NO_DECK, reader=self._faces)

    @property
    def outlines(self) -> list[Outline]:
        return [Outline(each.corners, None, True) for each in self._watcher.outlines]

    def see(self, pixels: Image, at: float) -> Showing | None:
        """A card that has just come to rest, be it on the last one or in its place."""
        placed = [each for each in self._watcher.see(pixels, at) if isinstance(each, Placed)]
        last = placed[-1] if placed else None
        if not (last and last.reading.sure) or last.moved_from is not None:
            return None
        quad = as_quad(last.reading.corners)
        width, length = sides(quad)
        picture = rectify(pixels, quad, (round(PICTURE_LENGTH * width / length), PICTURE_LENGTH))
        self._faces.remember(last.reading.card, picture, quad)
        return Showing(last.reading.card, picture, last.copies)


class _RecentFaces(Reader):
    """Reads any card as one of the last few, or else as the next."""

    def __init__(self, eager: bool) -> None:
        super().__init__(_NO_DECK)
        self._eager = eager
        self._tokens = map(str, count())
        self._next = next(self._tokens)
        self._pictures: dict[str, Image] = {}
        self._outlines: deque[Floats] = deque(maxlen=5)
        self._scanner: Scanner | None = None
        self._table: Image | None = None  # as it was at the start

    def remember(self, face: str, picture: Image, quad: Floats) -> None:
        self._outlines.append(quad)
        if face == self._next:
            self._next = next(self._tokens)
            self._pictures = dict([*self._pictures.items(), (face, picture)][-REMEMBERED:])
            self._scanner = Scanner(TaughtDeck("", self._pictures))

    def read(self, pixels: Image, corners: Corners) -> Reading:
        reading = self._scanner.read(pixels, corners) if self._scanner else None
        if reading and reading.fit > (SURE_FIT if reading.sure else UNMISTAKABLE_FIT):
            return structs.replace(reading, sure=True)
        return Reading(self._next, False, corners=corners, fit=0)

    def scan(self, look: Look, region: Region | None, length: float | None) -> list[Reading]:
        image = look.now
        region = region or (0, 0, image.shape[1], image.shape[0])
        found = outlines_of_cards(look.before, image, region, self._outlines)
        cards = [as_corners(quad) for quad in found if self._is_shown(image, quad)]
        if self._table is None:
            self._table = image.copy()
        return [structs.replace(self.read(image, corners), sure=True) for corners in cards]

    def _is_shown(self, image: Image, quad: Floats) -> bool:
        """With no deck to check against, a part of the mat can pass for a card."""
        width, length = sides(quad)
        usual = usual_size(self._outlines)[1] if len(self._outlines) > 2 else length
        if length < SHORTEST or not 0.7 < length / usual < 1.4:
            return False
        if self._table is None:
            return self._eager and width < 0.8 * length
        return bool(np.linalg.norm(face_of(self._table, quad) - face_of(image, quad)) > 0.5)
