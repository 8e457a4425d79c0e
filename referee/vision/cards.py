"""The cards and heaps that are believed to lie on the table."""

from dataclasses import dataclass

import cv2
import numpy as np

from referee.backcode import Back
from referee.vision.decks import is_back
from referee.vision.geometry import Floats, Image, as_corners, overlap
from referee.vision.sightings import Outline, Reading
from referee.vision.traces import face_of, facing, likeness

ShownBack = tuple[str | None, int | None, bool]  # card, serial and whether it is distinctive
DEEPEST = 40  # cards below this depth are forgotten
MOST_TAKEN = 8  # cards at once, short of the whole heap


@dataclass(eq=False)
class Card:
    reading: Reading
    quad: Floats
    face: Floats
    code: Back | None = None
    landed: float = -np.inf  # cards of one fan share the time

    @classmethod
    def seen(cls, picture: Image, reading: Reading, code: Back | None = None) -> "Card":
        quad = np.array(reading.corners, np.float32)
        return cls(reading, quad, face_of(picture, quad), code)

    @property
    def face_down(self) -> bool:
        return is_back(self.reading.card)

    @property
    def outline(self) -> Outline:
        name = None if self.face_down else self.reading.card
        return Outline(as_corners(self.quad), name, self.reading.sure)

    def shows_in(self, picture: Image) -> bool:
        return likeness(self.face, face_of(picture, self.quad)) > 0.75

    def same_face(self, other: "Card") -> bool:
        if self.reading.sure and other.reading.sure:
            return self.reading.card == other.reading.card
        same_guess = self.reading.card == other.reading.card
        return likeness(self.face, other.face, either_way_up=True) > (0.7 if same_guess else 0.93)

    def lies_like(self, twin: "Card") -> bool:
        """False if one is clearly the other way up. Some faces look the same both ways."""
        face = self.face if facing(self.quad, twin.quad) is self.quad else self.face[::-1, ::-1]
        return likeness(face, twin.face) > likeness(face[::-1, ::-1], twin.face) - 0.2

    def follow(self, shift: Floats) -> None:
        self.quad = np.asarray(cv2.perspectiveTransform(self.quad[None], shift)[0])


@dataclass(eq=False)
class Heap:
    number: int
    cards: list[Card]  # bottom first
    whole: bool = True  # false if there may be cards below that were never seen
    back: ShownBack | None = None  # as last seen, if face down
    draw_pile: bool = False

    @property
    def top(self) -> Card:
        return self.cards[-1]

    @property
    def quads(self) -> list[Floats]:
        return [card.quad for card in self.cards]

    def holds(self, quad: Floats) -> float:
        return max(overlap(quad, card.quad) for card in self.cards)

    def add(self, cards: list[Card]) -> None:
        self.whole &= len(self.cards) + len(cards) <= DEEPEST
        self.cards = [*self.cards, *cards][-DEEPEST:]

    def follow(self, shift: Floats) -> None:
        for card in self.cards:
            card.follow(shift)
