"""Reads the cards in a part of the table, helped by what has changed and by their known size."""

import cv2
import numpy as np
from msgspec import structs

from referee.vision.backs import read_back
from referee.vision.cards import Card
from referee.vision.decks import TaughtDeck, is_back
from referee.vision.geometry import Floats, Image, Region, as_corners, overlap, sides
from referee.vision.looks import Look
from referee.vision.motion import widened
from referee.vision.outlines import outlines_of_change
from referee.vision.scanner import Scanner
from referee.vision.sightings import Reading


class Reader:
    def __init__(self, deck: TaughtDeck) -> None:
        self._deck, self._scanner = deck, Scanner(deck)
        self.size: tuple[float, float] | None = None  # the width and length of a card in view

    def cards(self, look: Look, region: Region, changed: Image) -> list[Card]:
        """The uncovered cards there, oldest first. `changed` is a mask of what has come to rest."""
        readings = self._scanner.scan(look.now, region, self.size[1] if self.size else None)
        cards = [self._card(look.now, each) for each in readings]
        cards = [card for card in cards if self._is_card(look, card)]

        def novelty(card: Card) -> float:
            return look.motion.share(changed, card.quad)

        if all(novelty(card) < 0.2 for card in cards if card.reading.sure):
            cards = self._with_changed_outline(look, region, changed, cards)
        for card in cards:
            if card.reading.sure and not look.is_held(card.quad):
                self.size = sides(card.quad)
        sure = [card.quad for card in cards if card.reading.sure]
        clear = [
            card
            for card in cards
            if card.reading.sure or all(overlap(card.quad, quad) < 0.3 for quad in sure)
        ]
        return sorted(clear, key=novelty)

    def is_raised(self, quad: Floats) -> bool:
        """Whether a card is too large to be lying on the table."""
        return self.size is not None and sides(quad)[1] > 1.15 * self.size[1]

    def _card(self, pixels: Image, reading: Reading) -> Card:
        # Every coded back has a pattern of its own, so none is quite the taught picture.
        may_be_back = not reading.sure or is_back(reading.card)
        code = read_back(pixels, reading.corners, self._deck.cards) if may_be_back else None
        if code:
            reading = structs.replace(reading, card="back", sure=True)
        return Card.seen(pixels, reading, code)

    def _is_card(self, look: Look, card: Card) -> bool:
        if card.reading.sure or self.size is None:
            return True
        scale = np.array(sides(card.quad)) / self.size
        slack = 0.3 if look.stills else 0.18
        return bool(np.abs(np.log(scale)).max() < slack) and not look.backdrop.is_bare(card.quad)

    def _with_changed_outline(
        self, look: Look, region: Region, changed: Image, cards: list[Card]
    ) -> list[Card]:
        if not look.stills:
            changed = changed & ~widened(look.motion.hands(), 2)
        if not self.size or cv2.countNonZero(changed) < 0.1 * np.prod(look.motion.zoom * self.size):
            return cards
        for quad in outlines_of_change(look.before, look.now, region, self.size):
            if look.backdrop.is_bare(quad) or look.is_held(quad):
                break
            card = self._card(look.now, self._scanner.read(look.now, as_corners(quad)))
            if card.reading.sure:
                others = [each for each in cards if overlap(each.quad, card.quad) < 0.8]
                return [*others, card]
        return cards
