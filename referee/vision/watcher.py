"""Follows every heap in view, frame by frame, and reports what is put down and taken away.

Most frames cost one comparison of thumbnails. The scanner is called only where something has
changed and then come to rest.
"""

import time
from dataclasses import dataclass, replace

import cv2
import numpy as np
from msgspec import structs

from referee.vision import alignment, hindsight
from referee.vision.backdrop import Backdrop
from referee.vision.backs import read_back
from referee.vision.decks import TaughtDeck, is_back
from referee.vision.geometry import Floats, Image, Region, as_corners, box, overlap, sides
from referee.vision.heaps import Card, Heaps, Look
from referee.vision.motion import Motion, unlike
from referee.vision.outlines import outlines_of_change
from referee.vision.scanner import Scanner
from referee.vision.sightings import BackShown, Outline, Placed, Reading, Sighting
from referee.vision.traces import Change, apart, face_of, fill, grown, likeness

# Seconds.
STILL = 0.055  # before a change is looked at: one interval at 15 frames a second, two at 30
STILL_BESIDE_HAND = 0.12
HELD = 0.7  # before a card with a finger on it counts as played
SECOND_LOOK = 0.09
FURNITURE = 2.5  # before an arm or a mug that keeps still is part of the table
REFRESH = 2.0  # between renewals of the idle table's picture, as the daylight drifts

LOOKS = 3  # at an unsure card before it is reported
DARKNESS = 14


@dataclass(eq=False)
class _Waiting:
    """A card that has been read but not reported: it is held, or wants another look."""

    card: Card
    picture: Image
    since: float
    landed: float
    held: bool
    looks: int
    due: float


class Watcher:
    """With `stills`, each frame is a settled picture, perhaps from a different viewpoint."""

    def __init__(self, deck: TaughtDeck, stills: bool = False, first_heap: int = 1) -> None:
        self._deck, self._stills = deck, stills
        self._scanner = Scanner(deck)
        self._heaps = Heaps(first_heap)
        self._waiting: list[_Waiting] = []
        self._frame = -1
        self._shape: tuple[int, ...] | None = None
        self._size: tuple[float, float] | None = None  # of a card
        self._began = self._rested = self._accepted = 0.0

    @property
    def outlines(self) -> list[Outline]:
        """The top card of each heap."""
        return [
            Outline(
                as_corners(heap.top.quad),
                None if heap.face_down else heap.top.reading.card,
                heap.top.reading.sure,
            )
            for heap in self._heaps.all
        ]

    def see(self, pixels: Image, at: float) -> list[Sighting]:
        """What this frame settles, in the order in which it happened."""
        self._frame += 1
        began = time.perf_counter()
        sightings = self._see(pixels, at)
        ms = round((time.perf_counter() - began) * 1000, 1)
        return [
            structs.replace(each, ms=ms) if isinstance(each, Placed) else each
            for each in sorted(sightings, key=lambda each: each.at)
        ]

    def _see(self, pixels: Image, at: float) -> list[Sighting]:
        whole = (0, 0, pixels.shape[1], pixels.shape[0])
        first = pixels.shape != self._shape
        if first:
            self._shape, self._began, self._rested = pixels.shape, at, at
            self._motion = Motion(pixels, at)
            self._backdrop = Backdrop(pixels, self._motion)
        motion = self._motion
        motion.take(pixels, at)
        if first:
            return self._look(pixels, at, whole)
        if max(cv2.mean(motion.thumb)) < DARKNESS:
            return []
        if self._stills:
            self._realign(pixels)
            return self._look(pixels, at, whole)
        stale = motion.stale()
        if cv2.countNonZero(stale) < 5 and not self._waiting:
            motion.moving = motion.nothing()
            if at - self._accepted > REFRESH:
                self._accept(pixels, at, motion.nothing())
            if at - self._accepted > 0.3 and not self._unsettled:
                self._rested = at
            return []
        if alignment.widespread(stale):
            self._steady()
            stale = motion.stale()
        motion.find_movement()
        region = self._region(stale, at)
        if region is None:
            return []
        if alignment.widespread(motion.things() & motion.still_for(STILL)):
            self._realign(pixels)
        return self._look(pixels, at, region)

    def _tops(self) -> list[Floats]:
        return [heap.top.quad for heap in self._heaps.all]

    def _steady(self) -> None:
        """Follow a camera that is shaking or drifting."""
        motion = self._motion
        table = self._backdrop.sketch_in_view()
        step = alignment.small_shift(table, motion.sketch, motion.zoom * 2, self._tops())
        self._follow(step, 0.15 / float(motion.zoom[0] * 2))

    def _realign(self, pixels: Image) -> None:
        motion = self._motion
        edges_moved = unlike(motion.settled, motion.thumb) & ~motion.mask(self._heaps.quads(), 0.6)
        if cv2.countNonZero(edges_moved) > 0.002 * edges_moved.size:
            before = self._backdrop.picture(pixels)
            self._follow(alignment.any_shift(before, pixels, self._tops()), 0.4)

    def _follow(self, step: Floats | None, least: float) -> None:
        if step is None or self._shape is None:
            return
        middle = box((self._shape[1], self._shape[0]), min(self._shape[:2]) / 5)
        if np.abs(cv2.perspectiveTransform(middle[None], step)[0] - middle).max() > least:
            self._backdrop.follow(step)
            self._heaps.follow(step)
            for each in self._waiting:
                each.card.quad = np.asarray(cv2.perspectiveTransform(each.card.quad[None], step)[0])

    def _region(self, stale: Image, at: float) -> Region | None:
        """Where a look is due, if anywhere."""
        motion = self._motion
        ready = stale & motion.still_for(STILL)
        if cv2.countNonZero(ready) >= 5:
            hands = cv2.dilate(motion.hands(), np.ones((5, 5), np.uint8))
            ready &= ~hands | motion.still_for(STILL_BESIDE_HAND)
            ready = np.asarray(cv2.blur(ready, (3, 3)) > 70, np.uint8) * np.uint8(255)
            if not cv2.countNonZero(ready & motion.things()) and cv2.countNonZero(ready) > 200:
                motion.mark_looked(stale & motion.still_for(STILL))  # only a shadow
                ready = motion.nothing()
        for each in self._waiting:
            if each.held and at < each.due:
                due = not self._is_held(each.card.quad)
            else:
                due = at >= each.due
            if due:
                ready |= motion.mask([each.card.quad])
        if cv2.countNonZero(ready) < 5:
            return None
        x, y, width, height = cv2.boundingRect(ready)
        low, high = np.array([x, y]) / motion.zoom, np.array([x + width, y + height]) / motion.zoom
        bounds = np.array(motion.thumb.shape[1::-1]) / motion.zoom
        length = self._size[1] if self._size else bounds.min() / 2.5
        # A change smaller than a card may be any part of one.
        margin = np.maximum(0.3 * length, 1.15 * length - (high - low))
        low, high = np.maximum(low - margin, 0), np.minimum(high + margin, bounds)
        x, y, width, height = np.r_[low, high - low].astype(int).tolist()
        return x, y, width, height

    def _is_held(self, quad: Floats) -> bool:
        motion = self._motion
        if self._stills:
            return False
        return (
            motion.share(motion.moving, quad) > 0.03
            or motion.share(motion.hands([quad]), quad, 0.25) > 0.015
        )

    def _look(self, pixels: Image, at: float, region: Region) -> list[Sighting]:
        motion = self._motion
        before = self._backdrop.picture(pixels)
        area = box(region[2:]) + np.array(region[:2], np.float32)
        look = Look(
            before,
            pixels,
            self._frame,
            at_start=at - self._began < 0.6,
            changed_at=lambda quad: (
                at if self._stills else hindsight.landed_at(motion, before, quad)
            ),
            travelled=lambda picture, quad: (
                None if self._stills else hindsight.travelled(motion, picture, quad, self._rested)
            ),
            hidden=lambda quad: self._is_held(quad),
            bare=lambda quad: self._backdrop.is_bare(quad) is not False,
        )
        earlier = [each for each in self._waiting if overlap(each.card.quad, area) > 0.9]
        self._waiting = [each for each in self._waiting if each not in earlier]
        cards = self._read(look, region)
        sightings: list[Sighting] = []
        for index, card in enumerate(cards):
            if self._must_wait(look, card, earlier, at):
                continue
            if is_back(card.reading.card):
                sightings += self._back(look, card)
                continue
            sightings += self._overtaken(look, card, earlier)
            others = cards[index + 1 :] + [
                c for c in cards[:index] if overlap(c.quad, card.quad) <= 0.03
            ]
            sightings += self._heaps.face_up(look, card, others)
        sightings += self._heaps.departures(look, area, cards)
        for each in sightings:
            if isinstance(each, Placed) and each.there_at_start:
                self._backdrop.forget_under(np.array(each.reading.corners, np.float32))
        # A sure card that a hand now hides may yet turn out to lie under the next one.
        self._waiting += [
            replace(each, due=at + HELD)
            for each in earlier
            if each.card.reading.sure
            and at - each.since < FURNITURE
            and self._is_held(each.card.quad)
            and all(overlap(each.card.quad, quad) < 0.3 for quad in look.explained)
            and all(apart(each.card.quad, card.quad) > 0.03 for card in cards)
        ]
        seen = motion.mask([area]) & (
            ~motion.nothing() if self._stills else motion.still_for(STILL)
        )
        motion.mark_looked(seen)
        self._accept(pixels, at, motion.mask(look.explained, 0.06))
        return sightings

    def _read(self, look: Look, region: Region) -> list[Card]:
        """The uncovered cards there, those that lie under others first."""
        motion = self._motion
        cards = [self._card(look.now, each) for each in self._scanner.scan(look.now, region)]
        cards = [card for card in cards if self._is_card(card)]
        sure = [card.quad for card in cards if card.reading.sure]
        if self._size and all(motion.share(motion.things(), quad) < 0.2 for quad in sure):
            cards = self._with_changed_outline(look, region, cards, self._size)
        for card in cards:
            if card.reading.sure:
                self._size = sides(card.quad)
        if any(overlap(a.quad, b.quad) > 0.03 for i, a in enumerate(cards) for b in cards[:i]):
            cards.sort(key=self._intactness)
        return cards

    def _card(self, pixels: Image, reading: Reading) -> Card:
        # Every coded back has a pattern of its own, so none is quite the taught picture.
        if not reading.sure and read_back(pixels, reading.corners, self._deck.cards):
            reading = Reading("back", True, corners=reading.corners)
        return Card.seen(pixels, reading)

    def _with_changed_outline(
        self, look: Look, region: Region, cards: list[Card], size: tuple[float, float]
    ) -> list[Card]:
        motion = self._motion
        changed = motion.things()
        if not self._stills:
            changed = changed & motion.still_for(STILL) & ~motion.hands()
        if cv2.countNonZero(changed) < 0.1 * np.prod(motion.zoom * size):
            return cards
        for quad in outlines_of_change(look.before, look.now, region, size):
            if self._backdrop.is_bare(quad):
                break
            card = self._card(look.now, self._scanner.read(look.now, as_corners(quad)))
            if card.reading.sure:
                apart_from_it = [
                    other
                    for other in cards
                    if overlap(other.quad, card.quad) < 0.3
                    or (other.reading.sure and not other.same_face(card))
                ]
                return [*apart_from_it, card]
        return cards

    def _is_card(self, card: Card) -> bool:
        if card.reading.sure:
            return True
        if self._size is None:
            return True
        scale = np.array(sides(card.quad)) / self._size
        slack = 0.4 if self._stills else 0.18
        return bool(np.abs(np.log(scale)).max() < slack) and not self._backdrop.is_bare(card.quad)

    def _intactness(self, card: Card) -> float:
        taught = self._deck.pictures.get(card.reading.card)
        if taught is None:
            return 1
        return likeness(card.face, face_of(taught, box(taught.shape[1::-1])), either_way_up=True)

    def _must_wait(self, look: Look, card: Card, earlier: list[_Waiting], at: float) -> bool:
        if self._stills:
            return False
        last = next((each for each in earlier if apart(each.card.quad, card.quad) < 0.03), None)
        since, looks = (last.since, last.looks) if last else (at, 0)
        held = self._is_held(card.quad) and self._frame > 0
        if held and is_back(card.reading.card):
            heap = self._heaps.under(card.quad, face_down=True)
            held = heap is None or apart(card.quad, heap.top.quad) > 0.15
        if held and not (card.reading.sure and at - since >= HELD):
            due = since + HELD if card.reading.sure else at + HELD
        elif not card.reading.sure and looks + 1 < LOOKS:
            due, looks = at + SECOND_LOOK, looks + 1
        else:
            return False
        landed = last.landed if last else look.changed_at(card.quad)
        self._waiting.append(_Waiting(card, look.now, since, landed, held, looks, due))
        return True

    def _overtaken(self, look: Look, card: Card, earlier: list[_Waiting]) -> list[Sighting]:
        """Cards that were glimpsed under a hand, and covered before they lay clear."""
        sightings: list[Sighting] = []
        for each in list(earlier):
            under = each.card
            same = under.same_face(card)
            if not under.reading.sure or is_back(under.reading.card):
                continue
            if overlap(under.quad, card.quad) < 0.1 or (
                same and apart(under.quad, card.quad) < 0.05
            ):
                continue
            earlier.remove(each)
            rim = Change(each.picture, look.now, [under.quad]).share([under.quad], [card.quad])
            if (not same) if rim is None else rim < 0.6:
                then = replace(look, now=each.picture, changed_at=lambda _, at=each.landed: at)  # type: ignore[misc]
                sightings += self._heaps.face_up(then, under, [])
                where = fill(look.now.shape, [grown(under.quad, 0.05)])
                look.before = np.asarray(cv2.copyTo(each.picture, where, look.before.copy()))
        return sightings

    def _back(self, look: Look, card: Card) -> list[Sighting]:
        code = read_back(look.now, card.quad, self._deck.cards)
        if code is None and not card.reading.sure:
            return []
        heap = self._heaps.face_down(look, card)
        named = card.reading.card.partition("-")[2]
        if code:
            back = (code.card, code.serial, code.distinctive)
        elif heap.back[1] is not None:
            return []  # a finger or glare on a coded back is not a new back
        else:
            back = (named if named in self._deck.pictures else None, None, named == "buddha")
        if back == heap.back:
            return []
        heap.back = back
        return [BackShown(*back, **look.stamp(heap, card.quad))]

    def _accept(self, pixels: Image, at: float, explained: Image) -> None:
        motion = self._motion
        unsettled = motion.nothing()
        if not self._stills:
            hands = motion.hands()
            lasting = FURNITURE * (4 if np.any(hands & motion.mask(self._tops())) else 1)
            if np.any(hands & ~motion.still_for(lasting)):
                unsettled |= cv2.dilate(hands, np.ones((5, 5), np.uint8))
            unsettled |= ~motion.still_for(STILL) & motion.things() | motion.stale()
            unsettled |= motion.mask([each.card.quad for each in self._waiting], 0.9)
            unsettled &= ~explained
        self._backdrop.accept(pixels, unsettled, self._heaps.quads())
        self._accepted, self._unsettled = at, bool(unsettled.any())
        if explained.any():
            self._rested = at
