"""Keeps account of the heaps in view, and says what each new reading means for them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import count, groupby
from typing import TypedDict

import numpy as np

from referee.vision.cards import MOST_TAKEN, Card, Heap, ShownBack
from referee.vision.geometry import Floats, overlap
from referee.vision.looks import Look
from referee.vision.sightings import (
    BacksGone,
    BackShown,
    PickedUp,
    Placed,
    ReadAgain,
    Sighting,
    TakenBack,
)
from referee.vision.traces import grown, movement
from referee.vision.twins import new_copies
from referee.vision.verdicts import Known, Laid, Uncovered, judge

TOUCHING = 0.18  # the share of a card that must lie on a heap to be part of it
IN_HAND = 1.2  # seconds for which a heap that has left its place may yet be put down again


class _Stamp(TypedDict):
    frame: int
    at: float
    heap: int


@dataclass(eq=False)
class _Lifted:
    heap: Heap
    at: float


class Heaps:
    """`faces` names the deck's cards, which a back may give away."""

    def __init__(self, faces: Collection[str], magic: Collection[str], first_number: int) -> None:
        self.all: list[Heap] = []
        self.lifted: list[_Lifted] = []
        self._faces, self._magic, self._numbers = faces, magic, count(first_number)

    @property
    def quads(self) -> list[Floats]:
        return [quad for heap in self.all for quad in heap.quads]

    @property
    def tops(self) -> list[Floats]:
        return [heap.top.quad for heap in self.all]

    def follow(self, step: Floats, view: Floats) -> None:
        """The camera has moved. A heap that it has left behind is forgotten."""
        for heap in self.all:
            heap.follow(step)
        self.all = [heap for heap in self.all if heap.holds(view) > 0]

    def under(self, seen: Card) -> Heap | None:
        alike = [heap for heap in self.all if heap.top.face_down == seen.face_down]
        best = max(alike, key=lambda heap: heap.holds(seen.quad), default=None)
        return best if best and best.holds(seen.quad) > TOUCHING else None

    def take(self, look: Look, seen: Card) -> list[Sighting]:
        """What happened for this card to lie uncovered."""
        heap = self.under(seen)
        if seen.face_down:
            return self._back(look, heap, seen)
        if heap is None:
            return self._on_bare_table(look, seen)
        match judge(look, heap, seen):
            case Laid(shift):
                return self._lay(look, heap, seen, shift)
            case Uncovered(depth):
                return _uncover(look, heap, seen, depth)
            case Known(card):
                return _refresh(look, heap, card, seen) if card else []

    def miss(self, look: Look, near: Floats, read: Sequence[Card]) -> list[Sighting]:
        """Notes the cards within the outline `near` that have gone with nothing read instead."""
        sightings: list[Sighting] = []
        for heap in list(self.all):
            top = heap.top
            if overlap(top.quad, near) < 0.5 or top.shows_in(look.now) or look.is_held(top.quad):
                continue
            if there := [card for card in read if overlap(card.quad, top.quad) > 0.5]:
                if there[0].face_down and not top.face_down and self._lay_on_backs(heap, there[0]):
                    self._lift(look, heap)
                continue
            lower = heap.cards[-2::-1][:MOST_TAKEN]
            depth = next((i for i, card in enumerate(lower, 1) if card.shows_in(look.now)), 0)
            if depth and (overlap(lower[depth - 1].quad, top.quad) > 0.5 or look.is_bare(top.quad)):
                sightings += _uncover(look, heap, lower[depth - 1], depth)
            elif look.is_bare(top.quad):
                self._lift(look, heap)
        return sightings

    def give_up(self, frame: int, before: float = np.inf) -> list[Sighting]:
        """Reports as gone the heaps that were lifted before this time."""
        gone = [each for each in self.lifted if each.at < before]
        self.lifted = [each for each in self.lifted if each not in gone]
        return [_gone(each.heap, frame, each.at) for each in gone]

    def _lift(self, look: Look, heap: Heap) -> None:
        self.all.remove(heap)
        if heap.draw_pile or not heap.top.face_down:
            self.lifted.append(_Lifted(heap, look.changed_at(heap.top.quad)))
        look.explained.append(heap.top.quad)

    def _lay_on_backs(self, heap: Heap, back: Card) -> bool:
        """Whether a back seen here was under this heap, and not put on top of it."""
        backs = self.under(back)
        return backs is not None and backs.number < heap.number

    def _source(self, look: Look, seen: Card, target: Heap | None) -> _Lifted | None:
        """The heap that had this card on top, and has just left its place."""
        for heap in list(self.all):
            top = heap.top
            if heap is not target and top.same_face(seen) and look.is_bare(top.quad):
                stays = any(card.shows_in(look.now) for card in heap.cards[-MOST_TAKEN:])
                if not stays:
                    self._lift(look, heap)
        source = next((each for each in self.lifted if each.heap.top.same_face(seen)), None)
        if source:
            self.lifted.remove(source)
        return source

    def _start(self, cards: list[Card], whole: bool = True) -> Heap:
        self.all.append(Heap(next(self._numbers), cards, whole))
        return self.all[-1]

    def _on_bare_table(self, look: Look, seen: Card) -> list[Sighting]:
        landed = (look.change([seen.quad]).share([seen.quad]) or 0.0) > 0.3
        landed = landed and not look.lay_there(seen.quad, 4)
        around = grown(seen.quad, 0.7)
        in_old_pile = any(
            not each.whole and each.holds(around) > 0.1
            for each in self.all
            if not each.top.face_down
        )
        if not (landed or look.at_start or (seen.reading.sure and not in_old_pile)):
            return []
        if source := self._source(look, seen, None):  # pushed across the table
            heap = source.heap
            heap.follow(movement(heap.top.quad, seen.quad))
            self.all.append(heap)
            return _refresh(look, heap, heap.top, seen)
        if landed:
            return self._lay(look, self._start([]), seen, None)
        look.backdrop.forget(look.motion.mask([seen.quad], 0.3))
        heap = self._start([seen], whole=False)
        return [Placed(seen.reading, there_at_start=True, **_stamp(look, heap, seen.quad))]

    def _lay(self, look: Look, heap: Heap, seen: Card, shift: Floats | None) -> list[Sighting]:
        source = self._source(look, seen, heap) if heap.cards else None
        stamp = _stamp(look, heap, seen.quad)
        copies = new_copies(look, heap, seen, shift)
        seen.landed = stamp["at"]
        heap.add([*(replace(seen, quad=quad) for quad in reversed(copies)), seen])
        look.explained += [seen.quad, *copies]
        if source is None:
            return [Placed(seen.reading, 1 + len(copies), **stamp)]
        placed = Placed(seen.reading, 1 + len(copies), moved_from=source.heap.number, **stamp)
        return [_gone(source.heap, look.frame, min(source.at, placed.at)), placed]

    def _back(self, look: Look, heap: Heap | None, seen: Card) -> list[Sighting]:
        heap = heap or self._start([seen], whole=False)
        heap.cards = [seen]
        look.explained.append(seen.quad)
        named = seen.reading.card.partition("-")[2] if seen.reading.sure else ""
        back: ShownBack
        if seen.code:
            back = (seen.code.card, seen.code.serial, seen.code.distinctive)
        elif heap.back and (heap.back[1] is not None or not seen.reading.sure):
            return []  # a finger or glare on a back does not make it a new one
        else:
            back = (named if named in self._faces else None, None, named == "buddha")
        if back == heap.back:
            return []
        was, heap.back = heap.back, back
        shown = BackShown(*back, **_stamp(look, heap, seen.quad))
        if seen.code and seen.code.card in self._magic and not heap.draw_pile:
            return [shown]  # a Magic Card, which is never part of the deck
        # Other cards lie face down too, but only the draw pile goes on showing new backs.
        if was is None and any(each.draw_pile for each in self.all):
            return []
        for each in self.all:
            each.draw_pile = each is heap
        return [shown]


def _stamp(look: Look, heap: Heap, quad: Floats) -> _Stamp:
    return _Stamp(frame=look.frame, at=look.changed_at(quad), heap=heap.number)


def _refresh(look: Look, heap: Heap, card: Card, seen: Card) -> list[Sighting]:
    resolved = seen.reading.sure and not card.reading.sure
    look.explained.append(seen.quad)
    card.quad, card.face = seen.quad, seen.face
    if seen.reading.sure:
        card.reading = seen.reading
    return [ReadAgain(seen.reading, **_stamp(look, heap, seen.quad))] if resolved else []


def _uncover(look: Look, heap: Heap, seen: Card, depth: int) -> list[Sighting]:
    stamp = _stamp(look, heap, heap.top.quad)
    look.explained.append(seen.quad)
    gone, kept = heap.cards[-depth:], heap.cards[:-depth]
    seen.landed = kept[-1].landed if kept else seen.landed
    heap.cards = [*kept[:-1], seen]
    fans = [list(fan) for _, fan in groupby(reversed(gone), lambda card: card.landed)]
    below = [fan[0].reading for fan in fans[1:]] + [seen.reading]
    return [
        TakenBack(fan[0].reading.card, uncovered, len(fan), **stamp)
        for fan, uncovered in zip(fans, below, strict=True)
    ]


def _gone(heap: Heap, frame: int, at: float) -> Sighting:
    stamp = _Stamp(frame=frame, at=at, heap=heap.number)
    if heap.top.face_down:
        return BacksGone(**stamp)
    if len(heap.cards) > 1 or not heap.whole:
        return PickedUp(**stamp)
    return TakenBack(heap.top.reading.card, **stamp)
