"""Remembers what lies on the table, and decides what each new reading means for it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count, groupby
from typing import Any

import cv2
import numpy as np
from msgspec import structs

from referee.vision.decks import is_back
from referee.vision.fans import copies_under
from referee.vision.geometry import Floats, Image, carry, overlap
from referee.vision.sightings import (
    BacksGone,
    PickedUp,
    Placed,
    ReadAgain,
    Reading,
    Sighting,
    TakenBack,
)
from referee.vision.traces import Change, apart, face_of, facing, likeness

DEEPEST = 12  # cards below this depth are remembered by name, but never compared


@dataclass(eq=False)
class Card:
    reading: Reading
    quad: Floats
    face: Floats

    @classmethod
    def seen(cls, picture: Image, reading: Reading, quad: Floats | None = None) -> "Card":
        outline = np.array(reading.corners, np.float32) if quad is None else quad
        return cls(reading, outline, face_of(picture, outline))

    def shows_in(self, picture: Image) -> bool:
        return likeness(self.face, face_of(picture, self.quad)) > 0.75

    def same_face(self, other: "Card") -> bool:
        if self.reading.sure and other.reading.sure:
            return self.reading.card == other.reading.card
        same_guess = self.reading.card == other.reading.card
        return likeness(self.face, other.face, either_way_up=True) > (0.7 if same_guess else 0.93)


@dataclass(eq=False)
class Heap:
    number: int
    cards: list[Card]  # bottom first
    face_down: bool = False
    whole: bool = True  # false if it was there at the start, with unseen cards below
    back: tuple[str | None, int | None, bool] = (None, None, False)  # as last reported

    @property
    def top(self) -> Card:
        return self.cards[-1]

    def holds(self, quad: Floats) -> float:
        return max(overlap(quad, card.quad) for card in self.cards[-DEEPEST:])


@dataclass
class Look:
    """One comparison of the table with how it last was, and the evidence that can be called on."""

    before: Image
    now: Image
    frame: int
    at_start: bool
    changed_at: Callable[[Floats], float]
    travelled: Callable[[Image, Floats], bool | None]  # None with no frames between the two
    hidden: Callable[[Floats], bool]  # by a hand
    bare: Callable[[Floats], bool]
    explained: list[Floats] = field(default_factory=list)  # cards whose change is accounted for

    def stamp(self, heap: Heap, quad: Floats) -> dict[str, Any]:
        return {"frame": self.frame, "at": self.changed_at(quad), "heap": heap.number}


class Heaps:
    def __init__(self, first_number: int) -> None:
        self.all: list[Heap] = []
        self._numbers = count(first_number)

    def quads(self) -> list[Floats]:
        return [card.quad for heap in self.all for card in heap.cards]

    def follow(self, shift: Floats) -> None:
        for heap in self.all:
            for card in heap.cards:
                card.quad = np.asarray(cv2.perspectiveTransform(card.quad[None], shift)[0])

    def under(self, quad: Floats, face_down: bool = False) -> Heap | None:
        alike = [heap for heap in self.all if heap.face_down == face_down]
        best = max(alike, key=lambda heap: heap.holds(quad), default=None)
        return best if best and best.holds(quad) > 0.18 else None

    def face_down(self, look: Look, seen: Card) -> Heap:
        """The heap that this back now tops."""
        heap = self.under(seen.quad, face_down=True) or self._start(seen, face_down=True)
        heap.cards = [seen]
        look.explained.append(seen.quad)
        return heap

    def face_up(self, look: Look, seen: Card, others: Sequence[Card]) -> list[Sighting]:
        """What happened for this card to be uncovered. `others` were read in the same frame."""
        heap = self.under(seen.quad)
        above = [other.quad for other in others if overlap(other.quad, seen.quad) > 0.03]
        if heap is None:
            return self._on_bare_table(look, seen, others)
        rival = _rival(heap, seen)
        change = Change(look.before, look.now, [seen.quad, rival.quad])
        fresh = change.share([seen.quad], above) or 0.0
        same = seen.same_face(rival)
        if fresh < (0.12 if same or not seen.reading.sure else 0.04):
            if same and apart(seen.quad, rival.quad) < 0.1:
                return self._refresh(look, heap, rival, seen)
            if above or not seen.reading.sure or heap.top.shows_in(look.now):
                return []  # an older card of the heap
        if not seen.reading.sure and fresh < 0.6 and apart(seen.quad, rival.quad) < 0.03:
            return []  # the same card, with a finger or glare on it
        look.explained.append(seen.quad)
        if depth := _uncovered_depth(look, heap, seen, rival, change):
            return self._uncover(look, heap, seen, depth)
        if same and not _is_twin(look, heap, seen, rival, change):
            return self._refresh(look, heap, rival, seen)
        source = self._source(look, seen, others, heap)
        left = self._remove(look, source) if source else []
        placed = self._lay(look, heap, seen, source)
        return [*(structs.replace(each, at=min(each.at, placed.at)) for each in left), placed]

    def departures(self, look: Look, near: Floats, read: Sequence[Card]) -> list[Sighting]:
        """Cards within the outline `near` that have gone, though nothing read says so."""
        sightings: list[Sighting] = []
        for heap in list(self.all):
            top = heap.top
            if overlap(top.quad, near) < 0.5 or look.hidden(top.quad) or top.shows_in(look.now):
                continue
            there = [card for card in read if overlap(card.quad, top.quad) > 0.5]
            turned_over = not heap.face_down and any(is_back(c.reading.card) for c in there)
            lower = heap.cards[-2::-1][:DEEPEST]
            depth = next((i for i, c in enumerate(lower, 1) if c.shows_in(look.now)), 0)
            if there and not (turned_over and self._lay_on_backs(heap)):
                continue
            if depth and overlap(lower[depth - 1].quad, top.quad) > 0.3:
                sightings += self._uncover(look, heap, lower[depth - 1], depth)
            elif turned_over or look.bare(top.quad):
                if depth:
                    sightings += self._uncover(look, heap, lower[depth - 1], depth)
                else:
                    sightings += self._remove(look, heap)
        return sightings

    def _lay_on_backs(self, heap: Heap) -> bool:
        """Whether a back seen here was under this heap, and not put on top of it."""
        backs = self.under(heap.top.quad, face_down=True)
        return backs is not None and backs.number < heap.number

    def _start(self, seen: Card, face_down: bool = False) -> Heap:
        self.all.append(Heap(next(self._numbers), [seen], face_down))
        return self.all[-1]

    def _on_bare_table(self, look: Look, seen: Card, others: Sequence[Card]) -> list[Sighting]:
        fresh = Change(look.before, look.now, [seen.quad]).share([seen.quad]) or 0.0
        landed = fresh > 0.3
        if not (landed or seen.reading.sure or look.at_start):
            return []
        look.explained.append(seen.quad)
        if source := self._source(look, seen, others, None):
            _carry_heap(source, source.top.quad, facing(seen.quad, source.top.quad))
            return self._refresh(look, source, source.top, seen)
        heap = self._start(seen)
        if landed:
            heap.cards = []
            return [self._lay(look, heap, seen, None)]
        heap.whole = False
        return [Placed(seen.reading, there_at_start=True, **look.stamp(heap, seen.quad))]

    def _source(
        self, look: Look, seen: Card, others: Sequence[Card], target: Heap | None
    ) -> Heap | None:
        """Another heap that had this card on top, and has just vanished."""
        for heap in self.all:
            top = heap.top
            if heap is target or heap.face_down or not top.same_face(seen):
                continue
            stays = any(heap.holds(other.quad) > 0.5 for other in others) or any(
                card.shows_in(look.now) for card in heap.cards[-DEEPEST:]
            )
            if not stays and look.bare(top.quad):
                return heap
        return None

    def _lay(self, look: Look, heap: Heap, seen: Card, source: Heap | None) -> Placed:
        copies = copies_under(look.before, look.now, seen.quad)
        twins = [card.quad for card in heap.cards[-4:] if card.same_face(seen)]
        if copies and twins:
            # An older twin that was knocked aside looks new, but so does the rest of its heap.
            old = [card.quad for card in heap.cards[-DEEPEST:]]
            change = Change(look.before, look.now, [seen.quad, *old])
            if (change.share(twins, [seen.quad]) or 0) > 0.5 and (
                change.share(old, [seen.quad, *copies]) or 0
            ) > 0.4:
                copies = [c for c in copies if all(apart(c, twin) > 0.2 for twin in twins)]
        heap.cards += [*(Card(seen.reading, copy, seen.face) for copy in reversed(copies)), seen]
        look.explained += copies
        return Placed(
            seen.reading,
            1 + len(copies),
            moved_from=source.number if source else None,
            **look.stamp(heap, seen.quad),
        )

    def _refresh(self, look: Look, heap: Heap, card: Card, seen: Card) -> list[Sighting]:
        resolved = seen.reading.sure and not card.reading.sure and card is heap.top
        card.quad, card.face = seen.quad, seen.face
        if seen.reading.sure:
            card.reading = seen.reading
        return [ReadAgain(seen.reading, **look.stamp(heap, seen.quad))] if resolved else []

    def _uncover(self, look: Look, heap: Heap, seen: Card, depth: int) -> list[Sighting]:
        stamp = look.stamp(heap, heap.top.quad)
        look.explained.append(seen.quad)
        gone, heap.cards = heap.cards[-depth:], [*heap.cards[: -depth - 1], seen]
        runs = [(name, len(list(run))) for name, run in groupby(c.reading for c in gone[::-1])]
        below = [reading for reading, _ in runs[1:]] + [seen.reading]
        return [
            TakenBack(reading.card, uncovered, copies, **stamp)
            for (reading, copies), uncovered in zip(runs, below, strict=True)
        ]

    def _remove(self, look: Look, heap: Heap) -> list[Sighting]:
        self.all.remove(heap)
        look.explained.append(heap.top.quad)
        stamp = look.stamp(heap, heap.top.quad)
        if heap.face_down:
            return [BacksGone(**stamp)] if any(heap.back) else []
        if len(heap.cards) > 1:
            return [PickedUp(**stamp)]
        return [TakenBack(heap.top.reading.card, **stamp)]


def _uncovered(heap: Heap) -> Iterator[Card]:
    recent = heap.cards[-DEEPEST:]
    for index, card in reversed(list(enumerate(recent))):
        if all(overlap(card.quad, later.quad) < 0.3 for later in recent[index + 1 :]):
            yield card


def _rival(heap: Heap, seen: Card) -> Card:
    """The card to compare with: the top one, unless this is one that lay clear beside it."""
    for card in _uncovered(heap):
        if card.same_face(seen) and overlap(card.quad, seen.quad) > 0.5:
            return card
    return heap.top


def _carry_heap(heap: Heap, old: Floats, new: Floats) -> None:
    for card in heap.cards:
        card.quad = carry(card.quad, old, new)


def _uncovered_depth(look: Look, heap: Heap, seen: Card, rival: Card, change: Change) -> int:
    """How many cards left the heap for this one to show; 0 if it is not an old one.

    A card that lands changes what lies under it and spares the rim of the card before. One that
    leaves does the opposite.
    """
    if rival is not heap.top:
        return 0
    lower = heap.cards[-2::-1][:DEEPEST]
    matches = [(apart(seen.quad, c.quad), i) for i, c in enumerate(lower, 1) if c.same_face(seen)]
    gap, depth = min(matches, default=(np.inf, 0))
    gone = [card.quad for card in heap.cards[-(depth if gap < 0.05 else 1) :]]
    own_rim = change.share([seen.quad], gone)
    old_rim = change.share([rival.quad], [seen.quad])
    if (old_rim is not None and old_rim < 0.25) or (own_rim is not None and own_rim > 0.55):
        return 0
    was_there = own_rim is not None and own_rim < 0.2
    if was_there and depth and gap < 0.2:
        return depth
    if was_there and old_rim is not None and not heap.whole and not lower:
        return int(seen.reading.sure and not look.travelled(look.now, seen.quad))
    if seen.same_face(rival):
        exactly = gap < 0.008 < apart(seen.quad, rival.quad) / 2
        return depth if exactly and look.travelled(look.now, seen.quad) is not False else 0
    nearest = min((i for each, i in matches if each < 0.25), default=0)
    if not nearest and (heap.whole or lower):
        return 0
    # Too neat a stack for rims to tell: one card or the other must have been in the air.
    arrived = look.travelled(look.now, seen.quad)
    if not arrived and look.travelled(look.before, rival.quad):
        return nearest or 1
    return depth if not arrived and gap < 0.012 and depth == 1 else 0


def _is_twin(look: Look, heap: Heap, seen: Card, rival: Card, change: Change) -> bool:
    """Whether a card like the last one, lying differently, is another. If not, it follows it."""
    old_rim = change.share([rival.quad], [seen.quad])
    if old_rim is not None and old_rim < 0.3:
        return True
    moved = facing(seen.quad, rival.quad)
    rest = [card.quad for card in heap.cards[-DEEPEST:] if card is not rival]
    shift = np.asarray(cv2.getPerspectiveTransform(rival.quad, moved), np.float32)
    carried = [carry(quad, rival.quad, moved) for quad in rest]
    if rest and apart(seen.quad, rival.quad) > 0.02:
        as_one = Change(look.before, look.now, [seen.quad, *carried], shift)
        in_place = Change(look.before, look.now, [seen.quad, *carried])
        follows, stays = (each.share(carried, [seen.quad]) for each in (as_one, in_place))
        if follows is not None and stays is not None and follows < min(0.45, stays - 0.1):
            _carry_heap(heap, rival.quad, moved)
            return False
    if not rest and heap.whole and old_rim is not None and old_rim > 0.7:
        return False  # a lone card, with nothing left where it lay
    turned_round = likeness(face_of(look.now, moved), rival.face) < 0.5
    arrived = look.travelled(look.now, seen.quad)
    if arrived is None:
        return turned_round or apart(seen.quad, rival.quad) > 0.25
    return arrived
