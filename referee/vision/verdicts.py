"""Decides how a card came to lie uncovered on a heap: laid there, pushed about, or uncovered.

The rims tell most. A card that lands changes all that lies under it, and spares the rim of the
card before. One that leaves does the opposite. Where a stack is too neat to have rims, one card or
the other must have been in the air.
"""

from dataclasses import dataclass

import numpy as np

from referee.vision.alignment import knock
from referee.vision.cards import MOST_TAKEN, Card, Heap
from referee.vision.fans import copies_under
from referee.vision.geometry import Floats, overlap
from referee.vision.looks import Look
from referee.vision.traces import (
    REPLACED,
    SPARED,
    UNTOUCHED,
    Change,
    apart,
    facing,
    grown,
    is_over,
    is_under,
    movement,
)

NEAT = 0.08  # card widths between two cards, too few for a rim


@dataclass(frozen=True)
class Laid:
    shift: Floats | None = None  # how the heap was knocked as the card landed


@dataclass(frozen=True)
class Known:
    """It is this card again, or with None, one that was lying lower in the heap all along."""

    card: Card | None


@dataclass(frozen=True)
class Uncovered:
    depth: int  # how many cards left


Verdict = Laid | Known | Uncovered


def judge(look: Look, heap: Heap, seen: Card) -> Verdict:
    """Also moves the heap's remembered cards to where they now lie."""
    top = heap.top
    change = look.change([seen.quad, top.quad])
    fresh = change.share([seen.quad]) or 0.0
    as_top, gap = seen.same_face(top), apart(seen.quad, top.quad)
    if gap < 0.1 and fresh < UNTOUCHED and top.shows_in(look.now):
        return Known(top if as_top else None)
    if gap < 0.03 and fresh < REPLACED and not seen.reading.sure:
        return Known(None)  # the same card, with a finger or glare on it
    if _lay_there_before(look, heap, seen, change):
        return Known(None)
    return _Case(look, heap, seen, change).verdict()


def _lay_there_before(look: Look, heap: Heap, seen: Card, change: Change) -> bool:
    """Whether the scanner has merely noticed a card that shows from under the others."""
    top = heap.top
    if apart(seen.quad, top.quad) < 0.15 or not top.shows_in(look.now):
        return False
    shared = overlap(seen.quad, top.quad)
    if shared > 0.12 and is_under(change.share([seen.quad], within=[top.quad]), SPARED):
        return True
    if any(top.quad is quad for quad in look.explained) and (
        shared > 0.12 or not seen.reading.sure
    ):
        return True
    known = any(card.same_face(seen) and apart(card.quad, seen.quad) < 0.1 for card in heap.cards)
    return shared < 0.35 and (known or look.lay_there(seen.quad, 4))


class _Case:
    def __init__(self, look: Look, heap: Heap, seen: Card, change: Change) -> None:
        self._look, self._heap, self._seen, self._change = look, heap, seen, change
        self._top = heap.top
        self._was = heap.top.quad
        self._as_top = seen.same_face(heap.top)
        self._shift: Floats | None = None
        self._rest: float | None = None  # the change to the heap around both cards

    def verdict(self) -> Verdict:
        top = self._top
        if is_under(self._old_rim(), SPARED) and not self._as_top:
            return Laid()
        self._follow_heap()
        if self._went_along():
            return Known(None)
        old_rim = self._old_rim()
        if is_under(old_rim, SPARED):
            return Laid(self._shift)
        if depth := self._depth_uncovered():
            return Uncovered(depth)
        if not self._as_top or self._is_twin(old_rim):
            return Laid(self._shift)
        if not is_under(self._rest, REPLACED):
            self._square_up()
        return Known(top)

    def _old_rim(self) -> float | None:
        seen, top = self._seen.quad, self._top.quad
        return self._change.share([grown(top, -0.01)], [seen]) if apart(seen, top) > NEAT else None

    def _follow_heap(self) -> None:
        """Lines the heap up with how it lay, if it has moved as one."""
        look, heap, seen = self._look, self._heap, self._seen.quad
        extent = heap.quads[-12:] if heap.whole else [*heap.quads[-12:], grown(self._was, 0.3)]
        along = movement(self._was, seen)
        reach = [
            *extent,
            *(quad @ along[:2, :2].T + along[:2, 2] for quad in extent if self._as_top),
        ]
        self._change = unmoved = look.change([seen, *reach])
        self._rest = unmoved.share(extent, [seen, self._was])
        if not is_over(unmoved.share(extent, [seen]), 0.15) or is_under(self._rest, 0.1):
            return
        shifts = [knock(look.before, look.now, extent, seen)]
        if self._as_top:
            shifts.append(along)
        least = 0.45
        for shift in (each for each in shifts if each is not None):
            change = look.change([seen, *reach], shift)
            if (left := unmoved.left_by(change, reach, [seen])) < least:
                least, self._shift, self._change, self._rest = left - 0.05, shift, change, left
        if self._shift is not None:
            heap.follow(self._shift)

    def _went_along(self) -> bool:
        """Whether this is a lower card of a pushed heap. Its top card is left to say so."""
        if self._shift is None or apart(self._seen.quad, self._top.quad) < 0.15:
            return False
        if is_over(self._change.share([self._seen.quad]), 0.4) or not self._top.shows_in(
            self._look.now
        ):
            return False
        self._heap.follow(np.linalg.inv(self._shift))
        return True

    def _depth_uncovered(self) -> int:
        """How many cards left the heap for this one to show; 0 if it is not an old one."""
        look, heap, seen = self._look, self._heap, self._seen
        lower = heap.cards[-2::-1][:MOST_TAKEN]
        gaps = {
            depth: apart(seen.quad, card.quad)
            for depth, card in enumerate(lower, 1)
            if card.same_face(seen)
        }
        if not heap.whole and not lower and seen.reading.sure and not self._as_top:
            gaps = {1: 0.1}  # whatever lay under the card that was there at the start
        gap = apart(seen.quad, heap.top.quad)
        pushed = self._as_top and self._shift is not None and gap < 0.03
        if pushed or min(gaps.values(), default=1) > min(gap + 0.02 if self._as_top else 1, 0.3):
            return 0
        exact = min(gaps, key=lambda depth: gaps[depth])
        # Failing a more exact fit, the last play is likelier to leave than more cards or fewer.
        fan = sum(card.landed == heap.top.landed for card in heap.cards)
        depth = exact if fan not in gaps or gaps[exact] < min(0.02, gaps[fan] - 0.04) else fan
        if self._as_top and depth > fan and gaps[depth] > 0.012:
            return 0  # the heap was squared up, and its top card came to lie near where a twin did
        if depth > fan and not self._as_top and look.saw_arrive(seen.quad, heap.top.landed):
            return 0  # in a squared heap, any card that lands is about where its buried twin is
        own_rim = self._change.share([seen.quad], heap.quads[-depth:]) if gap > NEAT else None
        if is_under(own_rim, SPARED):
            return depth
        if is_over(own_rim, REPLACED):
            return 0
        if look.stills:
            return depth if depth <= fan and gaps[depth] < 0.01 and not self._as_top else 0
        at = look.changed_at(seen.quad)
        if look.saw_leave(self._was, at, gap if self._as_top else 0):
            return depth
        # Any earlier, a card in the air may be a look-alike on its way in.
        if self._as_top or look.saw_arrive(seen.quad, heap.top.landed):
            return 0
        in_place = depth <= fan and gaps[depth] < 0.012
        return depth if in_place or look.saw_leave(self._was, max(at - 0.3, heap.top.landed)) else 0

    def _is_twin(self, old_rim: float | None) -> bool:
        """Whether a card like the last one, lying differently, is another."""
        look, seen, top = self._look, self._seen, self._top
        gap, way = apart(seen.quad, top.quad), apart(seen.quad, self._was)
        lone = self._heap.whole and len(self._heap.cards) == 1
        if is_over(old_rim, 0.7) and (lone or is_under(self._rest, SPARED)):
            # Nothing is left where the card lay, unless it was knocked or lies under a fan.
            knocked = look.saw_arrive(seen.quad, top.landed, way + 0.3)
            return knocked or self._tops_a_new_fan(0.03)
        if gap < 0.3 and not seen.lies_like(top):
            return True
        if look.backdrop.has_cleared(seen.quad):
            return False  # a play never leaves more of the table showing
        if look.stills:
            return gap > (0.15 if is_over(self._rest, REPLACED) else 0.055)
        arrived = look.saw_arrive(seen.quad, top.landed, way)
        return arrived or (gap > NEAT and self._tops_a_new_fan(0.25))

    def _tops_a_new_fan(self, slack: float) -> bool:
        """Whether copies show that are more than `slack` from any old one."""
        seen = self._seen
        copies = copies_under(
            self._look.before, self._look.now, seen.quad, self._shift, below=self._top.quad
        )
        twins = [card.quad for card in self._heap.cards if card.same_face(seen)]
        unknown = any(all(apart(copy, twin) > slack for twin in twins) for copy in copies)
        return unknown or (self._heap.whole and len(copies) >= len(twins))

    def _square_up(self) -> None:
        """The lower cards have moved out of sight, so most likely to under the top one."""
        for card in self._heap.cards:
            card.quad = facing(self._seen.quad, card.quad)
