"""Decides how a card came to lie uncovered on a heap: laid there, pushed about, or uncovered.

The rims tell most. A card that lands changes all that lies under it, and spares the rim of the
card before. One that leaves does the opposite. Where a stack is too neat to have rims, one card or
the other must have been in the air.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from referee.vision.alignment import knock
from referee.vision.cards import Card, Heap
from referee.vision.fans import copies_under
from referee.vision.geometry import Floats, overlap
from referee.vision.looks import Look
from referee.vision.traces import Change, apart, face_of, facing, grown, likeness

# Shares of the edges in some place that have changed.
UNTOUCHED, SPARED, REPLACED = 0.04, 0.27, 0.55
NEAT = 0.08  # card widths between two cards, too few for a rim
MOST_TAKEN = 8  # cards at once, short of the whole heap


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


def without_knocked_twins(
    look: Look, heap: Heap, seen: Card, copies: list[Floats], shift: Floats | None
) -> list[Floats]:
    """An older twin that was knocked aside looks new, but then so does the rest of its heap."""
    twins = [card.quad for card in heap.cards[-MOST_TAKEN:] if card.same_face(seen)]
    doubtful = [any(apart(copy, twin) < 0.2 for twin in twins) for copy in copies]
    if not (doubtful and doubtful[-1]):
        return copies
    change = look.change([seen.quad, *heap.quads], shift)
    if _under(change.share(heap.quads, [seen.quad, *copies]), SPARED):
        return copies
    if not _over(change.share(twins, [seen.quad]), SPARED):
        return copies
    while doubtful and doubtful[-1]:
        doubtful.pop()
    return copies[: len(doubtful)]


def _lay_there_before(look: Look, heap: Heap, seen: Card, change: Change) -> bool:
    """Whether the scanner has merely noticed a card that shows from under the others."""
    top = heap.top
    if apart(seen.quad, top.quad) < 0.15 or not top.shows_in(look.now):
        return False
    if overlap(seen.quad, top.quad) > 0.12:
        return _under(change.share([seen.quad], within=[top.quad]), SPARED)
    was = face_of(look.before, seen.quad)
    return likeness(was, seen.face) > 0.8 or any(
        card.same_face(seen) and apart(card.quad, seen.quad) < 0.1 for card in heap.cards
    )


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
        if _under(self._old_rim(), SPARED) and not self._as_top:
            return Laid()
        pushed = self._follow_heap()
        old_rim = self._old_rim()
        if _under(old_rim, SPARED):
            return Laid(self._shift)
        if not pushed and (depth := self._depth_uncovered()):
            return Uncovered(depth)
        if not self._as_top or self._is_twin(pushed, old_rim):
            return Laid(self._shift)
        if not _under(self._rest, REPLACED):
            self._square_up()
        return Known(top)

    def _old_rim(self) -> float | None:
        seen, top = self._seen.quad, self._top.quad
        return self._change.share([grown(top, -0.01)], [seen]) if apart(seen, top) > NEAT else None

    def _follow_heap(self) -> bool:
        """Lines the heap up with how it lay. True if it went along with its top card."""
        look, heap, seen = self._look, self._heap, self._seen.quad
        extent = heap.quads[-12:] if heap.whole else [*heap.quads[-12:], grown(self._was, 0.3)]

        def moved(shift: Floats | None) -> tuple[Change, float | None]:
            quads = extent if shift is None else [_moved(quad, shift) for quad in extent]
            change = look.change([seen, *quads], shift)
            return change, change.share(quads, [seen])

        self._change, unmoved = moved(None)
        self._rest = self._change.share(extent, [seen, self._was])
        if unmoved is None or unmoved < 0.15:
            return False
        along = None
        if self._as_top:
            along = np.asarray(cv2.getPerspectiveTransform(self._was, facing(seen, self._was)))
        least = min(0.45, unmoved - 0.12, 1 if self._rest is None else self._rest + 0.05)
        for shift in (along, knock(look.before, look.now, extent, seen)):
            if shift is not None:
                change, share = moved(shift)
                if share is not None and share < least:
                    least = share - 0.05
                    self._shift, self._change, self._rest = shift, change, share
        if self._shift is None:
            return False
        heap.follow(self._shift)
        return self._as_top and apart(seen, self._top.quad) < 0.02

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
        if not gaps or min(gaps.values()) > (min(gap + 0.02, 0.3) if self._as_top else 0.3):
            return 0
        exact = min(gaps, key=lambda depth: gaps[depth])
        # Failing an exact fit, a whole fan is likelier to leave than a part of it.
        fan = sum(card.landed == heap.top.landed for card in heap.cards)
        depth = exact if gaps[exact] < 0.02 or fan not in gaps else fan
        own_rim = self._change.share([seen.quad], heap.quads[-depth:]) if gap > NEAT else None
        if _under(own_rim, SPARED):
            return depth
        if _over(own_rim, REPLACED):
            return 0
        if look.stills:
            return depth if depth <= fan and gaps[depth] < 0.01 and not self._as_top else 0
        at = look.changed_at(seen.quad)
        if self._as_top:
            return depth if look.saw_leave(self._was, at, gap) else 0
        if look.saw_leave(self._was, max(at - 0.3, heap.top.landed)):
            return depth
        in_place = depth <= fan and gaps[depth] < 0.012
        return depth if in_place and not look.saw_arrive(seen.quad, heap.top.landed) else 0

    def _is_twin(self, pushed: bool, old_rim: float | None) -> bool:
        """Whether a card like the last one, lying differently, is another."""
        look, seen, top = self._look, self._seen, self._top
        gap = apart(seen.quad, self._was)
        turned_round = likeness(face_of(look.now, facing(seen.quad, top.quad)), top.face) < 0.5
        if pushed and not turned_round and gap > 0.05:
            return False
        lone = self._heap.whole and len(self._heap.cards) == 1
        if _over(old_rim, 0.7) and (lone or _under(self._rest, SPARED)):
            # Nothing is left where the card lay, unless it was knocked or lies under a fan.
            knocked = lone and look.saw_arrive(seen.quad, top.landed, gap + 0.4)
            return knocked or self._tops_a_new_fan()
        if look.stills:
            return (turned_round and gap < 0.3) or (gap > 0.15 and not self._has_shrunk())
        return (turned_round and gap < 0.3) or look.saw_arrive(seen.quad, top.landed, gap)

    def _tops_a_new_fan(self) -> bool:
        copies = copies_under(self._look.before, self._look.now, self._seen.quad, self._shift)
        return any(all(apart(copy, old) > 0.03 for old in self._heap.quads) for copy in copies)

    def _has_shrunk(self) -> bool:
        """Whether the table shows where cards lay, as it does after tidying."""
        motion = self._look.motion
        ring = motion.mask(self._heap.quads) & ~motion.mask([self._seen.quad], 0.12)
        return bool(self._look.backdrop.is_bare_within(ring))

    def _square_up(self) -> None:
        """The lower cards have moved out of sight, so most likely to under the top one."""
        for card in self._heap.cards:
            card.quad = facing(self._seen.quad, card.quad)


def _under(share: float | None, limit: float) -> bool:
    return share is not None and share < limit


def _over(share: float | None, limit: float) -> bool:
    return share is not None and share > limit


def _moved(quad: Floats, shift: Floats) -> Floats:
    return np.asarray(cv2.perspectiveTransform(quad[None], shift)[0])
