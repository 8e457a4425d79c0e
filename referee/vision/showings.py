"""Notices each card that is shown to the camera, with no deck to know it by."""

from itertools import count
from typing import NamedTuple

from msgspec import structs

from referee.vision.decks import PICTURE_LENGTH, TaughtDeck
from referee.vision.finder import find_cards
from referee.vision.geometry import Image, Region, as_corners, as_quad, rectify, sides
from referee.vision.scanner import Scanner
from referee.vision.sightings import Corners, Outline, Placed, Reading
from referee.vision.watcher import Watcher

REMEMBERED = 2  # the last card, and the one that taking it back would uncover
SAME_FIT = 0.93  # a copy lies under the same camera and lamp, so it must fit closely


class Showing(NamedTuple):
    face: str  # a token that the copies of a card share, when they come one after another
    picture: Image
    copies: int
    there_at_start: bool


class Showings:
    def __init__(self) -> None:
        self._faces = _RecentFaces()
        self._watcher = Watcher(TaughtDeck("", {}), scanner=self._faces)

    @property
    def outlines(self) -> list[Outline]:
        return [Outline(each.corners, None, True) for each in self._watcher.outlines]

    def see(self, pixels: Image, at: float) -> Showing | None:
        """A card that has just come to rest, be it on the last one or in its place."""
        placed = [each for each in self._watcher.see(pixels, at) if isinstance(each, Placed)]
        if not placed or not placed[-1].reading.sure or placed[-1].moved_from is not None:
            return None
        last = placed[-1]
        quad = as_quad(last.reading.corners)
        width, length = sides(quad)
        picture = rectify(pixels, quad, (round(PICTURE_LENGTH * width / length), PICTURE_LENGTH))
        self._faces.remember(last.reading.card, picture)
        return Showing(last.reading.card, picture, last.copies, last.there_at_start)


class _RecentFaces:
    """Stands in for a scanner: any card is one of the last few, or else the next."""

    def __init__(self) -> None:
        self._tokens = map(str, count())
        self._next = next(self._tokens)
        self._pictures: dict[str, Image] = {}
        self._scanner: Scanner | None = None

    def remember(self, face: str, picture: Image) -> None:
        if face == self._next:
            self._next = next(self._tokens)
            self._pictures = dict([*self._pictures.items(), (face, picture)][-REMEMBERED:])
            self._scanner = Scanner(TaughtDeck("", self._pictures))

    def read(self, image: Image, corners: Corners) -> Reading:
        reading = self._scanner.read(image, corners) if self._scanner else None
        if reading and reading.sure and reading.fit > SAME_FIT:
            return reading
        return Reading(self._next, False, corners=corners)

    def scan(
        self, image: Image, region: Region | None = None, length: float | None = None
    ) -> list[Reading]:
        readings = (self.read(image, as_corners(quad)) for quad in find_cards(image))
        return [structs.replace(reading, sure=True) for reading in readings]
