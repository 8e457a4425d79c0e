"""Reads the cards in a part of the table, helped by what has changed and by their known size."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

import cv2
import numpy as np
from msgspec import structs

from referee.vision import finder
from referee.vision.backs import read_back
from referee.vision.cards import Card
from referee.vision.decks import TaughtDeck, is_back
from referee.vision.geometry import (
    Floats,
    Image,
    Region,
    as_corners,
    as_quad,
    overlap,
    same_place,
    sides,
)
from referee.vision.looks import Look
from referee.vision.motion import widened
from referee.vision.outlines import outlines_of_change
from referee.vision.scanner import CARD_FLOOR, Scanner
from referee.vision.sightings import Corners, Reading

_LIKELY_FIT = 0.75


class Reader(ABC):
    def __init__(self, deck: TaughtDeck) -> None:
        self._deck = deck
        self.size: tuple[float, float] | None = None  # the width and length of a card in view

    @abstractmethod
    def scan(self, look: Look, region: Region | None, length: float | None) -> list[Reading]: ...

    @abstractmethod
    def read(self, pixels: Image, corners: Corners) -> Reading: ...

    def cards(self, look: Look, region: Region, changed: Image, tops: Sequence[Card]) -> list[Card]:
        """The uncovered cards there, newest first. `changed` masks what has come to rest."""
        tops = [top for top in tops if look.motion.share(changed, top.quad) > 0.05]
        if drawn := self._next_back(look, changed, tops):
            return [drawn]
        if not look.at_start and look.backdrop.is_bare_within(changed, 0.02):
            return []
        if self._is_mostly_hand(look, region, changed):
            return []
        cards = self._scan(look, region, self.size[1] if self.size else None)
        if not _account_for(look, cards, changed):
            guesses = self._guesses(look, region, changed, tops)
            cards = _joined(cards, self._missed(look, guesses, cards))
        if not cards:
            cards = self._strangers(look, region, changed)
        if look.stills and self.size and not _account_for(look, cards, changed):
            # A camera that is held in the hand may be nearer or farther than it was.
            cards = _joined(cards, self._scan(look, None, None))
        cards.sort(key=lambda card: (not card.reading.sure, -look.motion.share(changed, card.quad)))
        if cards and cards[0].reading.sure and not look.is_held(cards[0].quad):
            self.size = sides(cards[0].quad)
        return cards

    def is_raised(self, quad: Floats) -> bool:
        """Whether a card is too large to be lying on the table."""
        return self.size is not None and sides(quad)[1] > 1.15 * self.size[1]

    def _is_mostly_hand(self, look: Look, region: Region, changed: Image) -> bool:
        """The scanner tries hardest where there is no card, so ask the finder alone first."""
        hands = look.motion.hands()
        if look.stills or not self.size or cv2.mean(hands, changed)[0] < 128:
            return False
        if cv2.countNonZero(hands) < 1.5 * np.prod(look.motion.zoom * self.size):
            return False  # a card that a hand has only just left, and this is its last look
        found = finder.propose(look.now, [self.size[1]], region)
        return all(
            each.score < finder.LIKELY or look.motion.share(changed, each.quad) < 0.1
            for each in found
        )

    def _scan(self, look: Look, region: Region | None, length: float | None) -> list[Card]:
        cards = (self._card(look.now, each) for each in self.scan(look, region, length))
        return [card for card in cards if self._is_card(look, card)]

    def _card(self, pixels: Image, reading: Reading) -> Card:
        coded = self._coded(pixels, as_quad(reading.corners)) if is_back(reading.card) else None
        return coded or self._uncoded(pixels, reading)

    def _coded(self, pixels: Image, quad: Floats) -> Card | None:
        code = read_back(pixels, quad, self._deck.cards)
        reading = Reading("back", True, corners=as_corners(quad))
        return Card.seen(pixels, reading, code) if code else None

    def _uncoded(self, pixels: Image, reading: Reading) -> Card:
        """Ordinary backs vary, and which of them this is does not matter."""
        gives_away = reading.card.partition("-")[2] in self._deck.cards
        if is_back(reading.card) and not gives_away and reading.fit > _LIKELY_FIT:
            reading = structs.replace(reading, sure=True)
        elif reading.fit < CARD_FLOOR and not reading.sure:
            # It is like no taught card, so lining it up with one has only bent its outline.
            corners = as_corners(finder.look_closely(pixels, as_quad(reading.corners)).quad)
            faces = tuple(card for card in reading.likeliest if not is_back(card))
            reading = Reading((*faces, reading.card)[0], False, faces, corners, reading.fit)
        return Card.seen(pixels, reading)

    def _read_at(self, pixels: Image, quad: Floats) -> Card:
        coded = self._coded(pixels, quad)
        return coded or self._uncoded(pixels, self.read(pixels, as_corners(quad)))

    def _is_card(self, look: Look, card: Card) -> bool:
        if card.reading.sure:
            return True
        new = look.motion.share(look.motion.things(), card.quad) > 0.2
        if card.reading.fit < CARD_FLOOR and not new:
            return False  # some part of the table
        if self.size is None:
            return True
        scale = np.array(sides(card.quad)) / self.size
        slack = 0.3 if look.stills else 0.18
        return bool(np.abs(np.log(scale)).max() < slack) and not look.backdrop.is_bare(card.quad)

    def _next_back(self, look: Look, changed: Image, tops: Sequence[Card]) -> Card | None:
        """A draw leaves the next back where the last one was, so there is no need to search."""
        for top in tops:
            if top.face_down and not np.any(changed & ~look.motion.mask([top.quad], 0.2)):
                card = self._read_at(look.now, top.quad)
                if card.face_down and card.reading.sure and bool(card.code) >= bool(top.code):
                    return card
        return None

    def _guesses(
        self, look: Look, region: Region, changed: Image, tops: Sequence[Card]
    ) -> Iterator[Floats]:
        """Where a card that the scanner has missed may lie."""
        if not look.stills:
            changed = changed & ~widened(look.motion.hands(), 2)
        if self.size and cv2.countNonZero(changed) > 0.1 * np.prod(look.motion.zoom * self.size):
            yield from outlines_of_change(look.before, look.now, region, self.size)
            yield from (top.quad for top in tops)

    def _strangers(self, look: Look, region: Region, changed: Image) -> list[Card]:
        """A card that is like no taught one is still worth a question, if it was seen to come."""
        if look.at_start:
            return []
        lengths = [self.size[1]] if self.size else finder.lengths_to_try(look.now, region)
        for quad, score in finder.propose(look.now, lengths, region)[:1]:
            if score > finder.LIKELY and look.motion.share(changed, quad) > 0.6:
                card = self._read_at(look.now, finder.look_closely(look.now, quad).quad)
                if self._is_card(look, card) and not look.lay_there(card.quad, 1):
                    return [card]
        return []

    def _missed(self, look: Look, guesses: Iterator[Floats], found: list[Card]) -> list[Card]:
        likely = []
        for quad in guesses:
            known = any(card.reading.sure and same_place(quad, card.quad) for card in found)
            if known or look.backdrop.is_bare(quad) or look.is_held(quad):
                continue
            card = self._read_at(look.now, quad)
            if card.reading.fit > _LIKELY_FIT or card.reading.sure:
                likely += [] if look.lay_there(card.quad, 1) else [card]
            if likely and likely[-1].reading.sure:
                break
        return sorted(likely, key=_sureness)[-1:]


class DeckReader(Reader):
    def __init__(self, deck: TaughtDeck) -> None:
        super().__init__(deck)
        self._scanner = Scanner(deck)

    def scan(self, look: Look, region: Region | None, length: float | None) -> list[Reading]:
        return self._scanner.scan(look.now, region, length)

    def read(self, pixels: Image, corners: Corners) -> Reading:
        return self._scanner.read(pixels, corners)


def _account_for(look: Look, cards: list[Card], changed: Image) -> bool:
    """Whether the sure cards cover most of a change, or one of them is new."""
    motion = look.motion
    sure = [card.quad for card in cards if card.reading.sure]
    if 4 * cv2.countNonZero(changed & ~motion.mask(sure, 0.1)) < cv2.countNonZero(changed):
        return True
    touched = [quad for quad in sure if motion.share(changed, quad) > 0.1]
    return any(look.at_start or not look.lay_there(quad, 1) for quad in touched)


def _sureness(card: Card) -> tuple[bool, float]:
    return card.reading.sure, card.reading.fit


def _joined(cards: list[Card], more: list[Card]) -> list[Card]:
    """Where two readings are of one place, the surer one stands."""
    joined: list[Card] = []
    for card in sorted([*cards, *more], key=_sureness, reverse=True):
        limit = 0.85 if card.reading.sure else 0.3
        if all(overlap(card.quad, other.quad) < limit for other in joined):
            joined.append(card)
    return joined
