"""Finds uncovered cards in a picture and says which taught cards they are."""

from collections.abc import Iterator
from math import log
from typing import NamedTuple

import numpy as np

from referee.vision import finder
from referee.vision.backs import read_back
from referee.vision.decks import TaughtDeck, is_back
from referee.vision.edges import closed_outlines, snapped
from referee.vision.finder import Proposal, look_closely
from referee.vision.geometry import (
    Floats,
    Image,
    Region,
    as_corners,
    as_quad,
    box,
    carry,
    overlap,
    same_place,
    sides,
    within,
)
from referee.vision.ranking import Match, Ranker
from referee.vision.sightings import Corners, Reading

CARD_FLOOR = 0.5  # a reading with a lower fit is of no taught card
# All in log odds. A weak match needs a long lead over the next card, and a short lead a good match.
_LEAST_LEAD, _ODDS_AND_LEAD, _UNCOVERED = 1.5, 3.5, -0.5
_CLOSE_CALL = 3.0  # a lead that earns a second opinion
_FLAWLESS = 4.5  # odds beyond which the match itself shows that little is hidden
_RULED_OUT = 10.0  # a lead over a card that is plainly not the one
_NO_CLOSER = 0.08  # a lead in fit, not in odds, that could be chance
_WELL_PLACED = 2.5  # odds that no better outline would improve


class _Find(NamedTuple):
    reading: Reading
    quad: Floats
    match: Match
    score: float  # the finder's

    @property
    def merit(self) -> tuple[bool, float]:
        """Of two that overlap, the one with more is on top."""
        return self.reading.sure, self.match.odds - self.match.covered + 6 * self.score


class Scanner:
    def __init__(self, deck: TaughtDeck) -> None:
        self.deck = deck
        self._ranker, self._aspect = Ranker(deck), deck.aspect
        # Where cards differ greatly, a poor match is a worn copy. Where not, it is a look-alike.
        self._least_odds = float(np.clip(self._ranker.closest_pair() + 3, -1.5, 0.5))

    def read(self, image: Image, corners: Corners) -> Reading:
        """The card at about these corners. The answer's corners start at its taught top left."""
        return self._read(image, Proposal(as_quad(corners), 1)).reading

    def scan(
        self, image: Image, region: Region | None = None, length: float | None = None
    ) -> list[Reading]:
        """Reads every card that no other covers. Knowing their `length` in pixels is quicker."""
        kept: list[_Find] = []
        finds = self._finds(image, region, length)
        for find in sorted(finds, key=lambda each: each.merit, reverse=True):
            clear = not any(_intrudes(find.quad, other.quad) for other in kept)
            if clear and not _odd_size(find.quad, _settled(kept)):
                kept.append(find)
        return [each.reading for each in kept if region or not _is_scenery(image, each)]

    def _finds(self, image: Image, region: Region | None, length: float | None) -> list[_Find]:
        if length:  # the closer of the two views is the better at telling a card from its pile
            rounds = [[0.72 * length], [length]]
        else:  # the search for the smallest cards costs the most
            lengths = finder.lengths_to_try(image, region)
            rounds = [lengths[:2], lengths[2:]]
        finds: list[_Find] = []
        piles: list[Proposal] = []
        for some in rounds:
            proposals = finder.propose(image, some, region)
            if length:
                proposals.sort(key=lambda each: 2 * _misfit(each.quad, length) - each.score)
            for rough in proposals:
                finds += self._follow(image, rough, finds)
            piles += proposals[:1]
            if any(sides(quad)[1] > 0.75 * min(rounds[0]) for quad in _settled(finds)):
                break
        for rough in () if _settled(finds) else _long_shots(image, region, piles):
            finds += [each for each in self._follow(image, rough, finds) if each.reading.sure]
            if _settled(finds):
                break
        return finds

    def _follow(self, image: Image, rough: Proposal, finds: list[_Find]) -> list[_Find]:
        """What a proposal turns out to be, if it is a card not yet read."""
        settled = _settled(finds)
        if _odd_size(rough.quad, settled) or any(_repeats(rough.quad, q) for q in settled):
            return []
        close = look_closely(image, rough.quad, 1)
        if close.score < 0.15 and rough.score < finder.LIKELY:
            return []
        if any(same_place(close.quad, each.quad, 0.93) for each in finds):
            return []
        first = best = self._read(image, close)
        if max(close.score, rough.score) > 0.3 and not _is_well_placed(best):
            for other in self._other_outlines(image, rough, close, best.match):
                again = self._read(image, other)
                best = max(best, again, key=lambda each: (each.reading.sure, each.match.plainness))
                if best.reading.sure or _is_well_placed(best):
                    break
        if not best.reading.sure and best.match.fit < CARD_FLOOR:
            best = first
        is_covered = best.match.fit > CARD_FLOOR and best.match.covered > 4
        is_card = (best.score + rough.score) / 2 > finder.LIKELY and not is_covered
        return [best] if best.reading.sure or is_card else []

    def _other_outlines(
        self, image: Image, rough: Proposal, close: Proposal, guess: Match
    ) -> Iterator[Proposal]:
        """For a card whose first outline may have taken in some of the pile beneath it."""
        if guess.fit > 0.45:
            yield Proposal(self._ranker.search(image, close.quad, guess), close.score)
        width, length = sides(close.quad)
        stretch = width / self._aspect / length
        if (
            0.08 < abs(log(stretch)) < 0.4 and guess.fit > 0.3
        ):  # one end is right, and the other is some other edge
            for start in (0, 1 - stretch):
                ends = np.array(
                    [[0, start], [1, start], [1, start + stretch], [0, start + stretch]]
                )
                yield Proposal(
                    carry(ends.astype(np.float32), box((1, 1)) + 0.5, close.quad), close.score
                )
        yield look_closely(image, close.quad, 2)
        yield Proposal(rough.quad, close.score)

    def _read(self, image: Image, found: Proposal) -> _Find:
        ranking = self._ranker.rank(image, found.quad)
        best = ranking[0]
        card, sure = best.card, self._is_sure(image, best, ranking[1:])
        quad = np.roll(best.quad, 2 * (best.pose % 2), axis=0)
        if not sure and best.fit < CARD_FLOOR:  # lined up with the wrong picture, it is askew
            quad = found.quad
        # Every coded back has a weave of its own, so none is quite the taught picture.
        may_be_coded = "back" in self.deck.pictures and (is_back(card) or not sure)
        if may_be_coded and read_back(image, found.quad, self.deck.cards):
            card, sure, quad = card if sure else "back", True, found.quad
        likeliest = tuple(dict.fromkeys([card, *(each.card for each in ranking)]))[:4]
        reading = Reading(card, sure, likeliest, as_corners(quad), best.fit)
        return _Find(reading, quad, best, found.score)

    def _is_sure(self, image: Image, best: Match, rivals: list[Match]) -> bool:
        odds = best.odds
        if self._least_odds - 2.5 < odds < self._least_odds:
            odds = self._ranker.if_overexposed(image, best)
        if odds < self._least_odds or best.covered > max(_UNCOVERED, odds - _FLAWLESS):
            return False
        if _may_be_untaught(best, rivals):
            return False
        leads = [best.odds - rival.odds for rival in rivals]
        if leads and leads[0] < _CLOSE_CALL:
            again = self._ranker.second_opinion(image, best)
            for place, rival in enumerate(rivals[:3]):
                if leads[place] < _CLOSE_CALL:
                    leads[place] += again - self._ranker.second_opinion(image, rival)
                    leads[place] /= 2
        lead = min(leads, default=_LEAST_LEAD)
        return lead >= _LEAST_LEAD and best.odds + lead > _ODDS_AND_LEAD


def _may_be_untaught(best: Match, rivals: list[Match]) -> bool:
    """A look-alike that was never taught fits cards that it plainly is not as well as any."""
    ruled_out = [each.fit for each in rivals if each.odds < best.odds - _RULED_OUT]
    closer_by = best.fit - max(ruled_out, default=0)
    return closer_by < _NO_CLOSER and best.odds < _FLAWLESS * min(1, 1.3 - closer_by / _NO_CLOSER)


def _long_shots(image: Image, region: Region | None, piles: list[Proposal]) -> Iterator[Proposal]:
    """For a card that the wide view missed: it tops a pile, is faint, or fills the picture."""
    for pile in sorted(piles, key=lambda each: each.score)[-1:]:
        length = sides(pile.quad)[1]
        x, y = np.maximum(pile.quad.mean(axis=0) - 0.8 * length, 0).astype(int).tolist()
        around = (x, y, int(1.6 * length), int(1.6 * length))
        yield from finder.propose(image, [0.44 * length], around)[:1]
    if not region:
        for quad in (*closed_outlines(image), *finder.framings(image)):
            yield Proposal(quad, finder.LIKELY)


def _settled(finds: list[_Find]) -> list[Floats]:
    return [each.quad for each in finds if each.reading.sure]


def _is_scenery(image: Image, find: _Find) -> bool:
    """Like no taught card, and without four straight edges."""
    if find.reading.sure or find.match.fit > CARD_FLOOR:
        return False
    return snapped(image, find.quad)[1] < 0.4


def _is_well_placed(find: _Find) -> bool:
    is_sure_back = find.reading.sure and is_back(find.reading.card)
    return is_sure_back or find.match.plainness > _WELL_PLACED


def _misfit(quad: Floats, length: float) -> float:
    return abs(log(sides(quad)[1] / length))


def _intrudes(one: Floats, other: Floats) -> bool:
    """Whether two cards overlap, if only by a corner, and do not merely touch."""
    return overlap(*(0.95 * quad + 0.05 * quad.mean(axis=0) for quad in (one, other))) > 0.002


def _repeats(quad: Floats, known: Floats) -> bool:
    """Whether an outline is only a part of a known card, or the pile that it lies on."""
    return within(quad, known) > 0.7 or (within(known, quad) > 0.7 and within(quad, known) < 0.6)


def _odd_size(quad: Floats, settled: list[Floats]) -> bool:
    """The cards of a deck are all of a size, give or take perspective."""
    return min((_misfit(quad, sides(q)[1]) for q in settled), default=0) > 0.5
