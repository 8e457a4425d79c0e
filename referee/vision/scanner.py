"""Finds uncovered cards in a picture and says which taught cards they are."""

from collections.abc import Iterator
from math import log
from typing import NamedTuple

import numpy as np

from referee.vision import finder
from referee.vision.backs import read_back
from referee.vision.decks import TaughtDeck, is_back
from referee.vision.edges import closed_outlines
from referee.vision.finder import Proposal, look_closely
from referee.vision.geometry import (
    Floats,
    Image,
    Region,
    as_corners,
    as_quad,
    overlap,
    same_place,
    sides,
    within,
)
from referee.vision.ranking import Match, Ranker
from referee.vision.sightings import Corners, Reading

CARD_FLOOR = 0.5  # a reading with a lower fit is of no taught card
_SURE_ODDS, _SURE_LEAD = 0.5, 1.8
_PLAINLY_A_CARD = 0.85  # the finder's score for something that is like no taught card
_TOUCHING = 0.025  # the share of their area by which two uncovered cards may seem to overlap


class _Find(NamedTuple):
    reading: Reading
    quad: Floats
    merit: float  # how like a taught, uncovered card it looks
    ranking: list[Match]
    score: float


class Scanner:
    def __init__(self, deck: TaughtDeck) -> None:
        self.deck = deck
        self._ranker = Ranker(deck)

    def read(self, image: Image, corners: Corners) -> Reading:
        """The card at about these corners. The answer's corners start at its taught top left."""
        return self._read(image, Proposal(as_quad(corners), 1)).reading

    def scan(
        self, image: Image, region: Region | None = None, length: float | None = None
    ) -> list[Reading]:
        """Reads every card that no other covers. Knowing their `length` in pixels is quicker."""
        return [each.reading for each in self._scan(image, region, length)]

    def _scan(
        self, image: Image, region: Region | None = None, length: float | None = None
    ) -> list[_Find]:
        lengths = [length] if length else finder.lengths_to_try(image, region)
        finds: list[_Find] = []
        for some in (lengths[:2], lengths[2:]):  # the search for the smallest cards costs the most
            for rough in finder.propose(image, some, region):
                finds += self._follow(image, rough, finds)
            if any(sides(quad)[1] > 0.75 * min(lengths[:2]) for quad in _settled(finds)):
                break
        if not _settled(finds):
            finds += self._last_resort(image, region, length)
        self.finds = finds
        kept: list[_Find] = []
        for find in sorted(finds, key=lambda each: (not each.reading.sure, -each.merit)):
            clear = all(overlap(find.quad, other.quad) < _TOUCHING for other in kept)
            if clear and not _odd_size(find.quad, _settled(kept)):
                kept.append(find)
        return kept

    def _follow(self, image: Image, rough: Proposal, finds: list[_Find]) -> list[_Find]:
        """What a proposal turns out to be, if it is a card not yet read."""
        settled = _settled(finds)
        if _odd_size(rough.quad, settled) or any(within(rough.quad, q) > 0.7 for q in settled):
            return []
        close = look_closely(image, rough.quad, 1)
        if max(close.score, rough.score / 4) < 0.15 or any(
            same_place(close.quad, each.quad, 0.93) for each in finds
        ):
            return []
        best = self._read(image, close)
        if max(close.score, rough.score) > 0.4 and not _is_explained(best):
            for other in self._second_thoughts(image, rough, close, best.ranking[0]):
                best = max(
                    best,
                    self._read(image, other),
                    key=lambda each: (each.reading.sure, each.ranking[0].plainness),
                )
                if _is_explained(best):
                    break
        needed = finder.LIKELY if best.reading.fit > CARD_FLOOR else _PLAINLY_A_CARD
        return [best] if best.reading.sure or best.score > needed else []

    def _second_thoughts(
        self, image: Image, rough: Proposal, close: Proposal, guess: Match
    ) -> Iterator[Proposal]:
        """Other outlines for a card whose first took in some of the pile beneath it."""
        if guess.fit > 0.35:
            yield Proposal(self._ranker.search(image, close.quad, guess), close.score)
        yield look_closely(image, close.quad, 2)
        yield Proposal(rough.quad, close.score)

    def _last_resort(
        self, image: Image, region: Region | None, length: float | None
    ) -> list[_Find]:
        """A sure card that the wide view missed: it is faint, or it fills the picture."""
        if length:
            guesses = finder.propose(image, [length * 0.7], region)[:1]
        else:
            plain = [] if region else [*closed_outlines(image), *finder.framings(image)]
            guesses = [Proposal(quad, 0) for quad in plain]
        for guess in guesses:
            for found in (guess, look_closely(image, guess.quad)):
                if (find := self._read(image, found)).reading.sure:
                    return [find]
        return []

    def _read(self, image: Image, found: Proposal) -> _Find:
        ranking = self._ranker.rank(image, found.quad)
        best = ranking[0]
        lead = best.odds - max((each.odds for each in ranking[1:]), default=-np.inf)
        card, sure = best.card, best.odds > _SURE_ODDS and lead > _SURE_LEAD and best.covered < 0
        quad = np.roll(best.quad, 2 * (best.pose % 2), axis=0)
        # Every coded back has a weave of its own, so none is quite the taught picture.
        may_be_coded = "back" in self.deck.pictures and (is_back(card) or not sure)
        if may_be_coded and read_back(image, found.quad, self.deck.cards):
            card, sure, quad = card if sure else "back", True, found.quad
        names = tuple(dict.fromkeys([card, *(each.card for each in ranking[:4])]))
        reading = Reading(card, sure, names[:4], as_corners(quad), best.fit)
        merit = best.odds - best.covered + 6 * found.score
        return _Find(reading, quad, merit, ranking, found.score)


def _is_explained(find: _Find) -> bool:
    return find.reading.sure or find.ranking[0].plainness > 2


def _settled(finds: list[_Find]) -> list[Floats]:
    return [each.quad for each in finds if each.reading.sure]


def _odd_size(quad: Floats, settled: list[Floats]) -> bool:
    """The cards of a deck are all of a size, give or take perspective."""
    return min((abs(log(sides(quad)[1] / sides(q)[1])) for q in settled), default=0) > 0.5
