"""Finds uncovered cards in a picture and says which taught cards they are."""

from typing import NamedTuple

import numpy as np

from referee.vision import finder
from referee.vision.decks import TaughtDeck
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

CARD_FLOOR = 0.5
_SURE_ODDS, _SURE_LEAD = 0.5, 1.8


class _Find(NamedTuple):
    reading: Reading
    quad: Floats
    merit: float  # how like a known, uncovered card it looks
    ranking: list[Match]
    score: float


class Scanner:
    def __init__(self, deck: TaughtDeck) -> None:
        self.deck = deck
        self._ranker = Ranker(deck)

    def read(self, image: Image, corners: Corners) -> Reading:
        """The card at about these corners. The answer's corners start at its taught top left."""
        return _reading(self._ranker.rank(image, as_quad(corners)))

    def scan(
        self, image: Image, region: Region | None = None, length: float | None = None
    ) -> list[Reading]:
        """Reads every card that no other card covers. Knowing their `length` in pixels is quicker."""
        return [each.reading for each in self._scan(image, region, length)]

    def _scan(
        self, image: Image, region: Region | None = None, length: float | None = None
    ) -> list[_Find]:
        lengths = [length] if length else finder.lengths_to_try(image, region)
        finds: list[_Find] = []
        for some in (lengths[:2], lengths[2:]):  # the search for the smallest cards costs the most
            for rough in finder.propose(image, some, region):
                if find := self._follow(image, rough, finds):
                    finds.append(find)
            sizes = [sides(each.quad)[1] for each in finds if each.reading.sure]
            if sizes and min(sizes) > 0.75 * min(lengths[:2]):
                break
        self.finds = finds
        kept: list[_Find] = []
        for find in sorted(finds, key=lambda each: (not each.reading.sure, -each.merit)):
            if all(overlap(find.quad, other.quad) < 0.08 for other in kept):
                kept.append(find)
        return kept

    def _follow(self, image: Image, rough: finder.Proposal, finds: list[_Find]) -> _Find | None:
        settled = [each.quad for each in finds if each.reading.sure]
        if any(within(rough.quad, quad) > 0.7 for quad in settled):
            return None
        if (
            settled
            and min(abs(np.log(sides(rough.quad)[1] / sides(quad)[1])) for quad in settled) > 0.5
        ):
            return None
        quad, score = finder.look_closely(image, rough.quad)
        if score < 0.15 or any(same_place(quad, each.quad, 0.93) for each in finds):
            return None
        ranking = self._ranker.rank(image, quad)
        best, reading = ranking[0], _reading(ranking)
        if not reading.sure and score < finder.LIKELY:
            return None
        merit = min(best.odds, 2) - best.covered + 6 * score
        return _Find(reading, best.quad, merit, ranking, score)


def _reading(ranking: list[Match]) -> Reading:
    best = ranking[0]
    lead = best.odds - max((each.odds for each in ranking[1:]), default=-99)
    sure = best.odds > _SURE_ODDS and lead > _SURE_LEAD and best.covered < 0
    names = tuple(each.card for each in ranking[:4])
    corners = as_corners(np.roll(best.quad, 2 * (best.pose % 2), axis=0))
    return Reading(best.card, sure, names, corners, best.fit)
