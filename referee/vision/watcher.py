"""Follows every heap in view, frame by frame, and reports what is put down and taken away.

Most frames cost one comparison of thumbnails. The scanner is called only where something has
changed and then come to rest.
"""

import time
from dataclasses import replace

import cv2
import numpy as np
from msgspec import structs

from referee.vision.attention import STILL, Attention
from referee.vision.backdrop import Backdrop
from referee.vision.cards import Card
from referee.vision.decks import TaughtDeck
from referee.vision.geometry import Floats, Image, Region, box, overlap, resize
from referee.vision.heaps import IN_HAND, Heaps
from referee.vision.looks import Look
from referee.vision.motion import FEW, Motion, despeckled
from referee.vision.reader import DeckReader, Reader
from referee.vision.sightings import Outline, Placed, Sighting
from referee.vision.steadying import Steadier
from referee.vision.traces import REPLACED, UNTOUCHED, Change, apart, fill

REFRESH = 2.0  # seconds between renewals of the idle table's picture, as the daylight drifts
STARTING = 1.0  # seconds in which a card that is found was there at the start
DARKNESS = 24


class Watcher:
    """With `stills`, each frame is a settled picture, perhaps from a different viewpoint."""

    def __init__(
        self,
        deck: TaughtDeck,
        stills: bool = False,
        first_heap: int = 1,
        reader: Reader | None = None,
    ) -> None:
        self._reader = reader or DeckReader(deck)
        self._heaps = Heaps(deck.cards, deck.costs.keys(), first_heap)
        self._stills = stills
        self._frame = -1
        self._view: _View | None = None

    @property
    def outlines(self) -> list[Outline]:
        return [heap.top.outline for heap in self._heaps.all]

    def see(self, pixels: Image, at: float) -> list[Sighting]:
        """What this frame settles, in the order in which it happened. `at` is in seconds."""
        self._frame += 1
        began = time.perf_counter()
        if pixels[::24, ::24].max() < DARKNESS:  # the lens is covered, or the lights are out
            return []
        self._view = self._view or _View(self._reader, self._heaps, self._stills, pixels, at)
        sightings = self._view.see(_fitted(pixels, self._view.size), at, self._frame)
        ms = round((time.perf_counter() - began) * 1000, 1)
        return [
            structs.replace(each, ms=ms) if isinstance(each, Placed) else each
            for each in sorted(sightings, key=lambda each: each.at)
        ]


class _View:
    """All that depends on the first frame."""

    def __init__(
        self, reader: Reader, heaps: Heaps, stills: bool, pixels: Image, at: float
    ) -> None:
        self._reader, self._heaps, self._stills = reader, heaps, stills
        self._motion = motion = Motion(pixels, at)
        self._backdrop, self._attention = Backdrop(pixels, motion), Attention(motion)
        self._steadier = Steadier(motion, self._backdrop)
        self.size = motion.frame_size
        self._began = self._accepted = at
        self._frame, self._quiet = 0, False
        # The first frame may be out of focus, so a table that seems bare is searched once more.
        self._searches = [at] if stills else [at, at + STARTING / 2]

    def see(self, pixels: Image, at: float, frame: int) -> list[Sighting]:
        if self._quiet and at - self._accepted < REFRESH and self._motion.is_as_it_was(pixels, at):
            return []
        self._frame, self._quiet = frame, False
        self._motion.take(pixels, at)
        sightings = []
        if (wanted := self._search_due() if self._searches else None) is None:
            wanted = self._changed_still(pixels) if self._stills else self._due(pixels)
        if wanted is not None:
            sightings = self._look(pixels, wanted)
        elif at - self._accepted > REFRESH:
            self._accept(pixels, [])
        if self._heaps.lifted:
            in_hand = not (self._stills or sightings) and self._motion.hands().any()
            sightings += self._heaps.give_up(frame, at - IN_HAND if in_hand else np.inf)
        return sightings

    def _search_due(self) -> Image | None:
        motion = self._motion
        if motion.at < self._searches[0]:
            return None
        del self._searches[0]
        return None if self._heaps.all or motion.things().any() else ~motion.nothing()

    def _changed_still(self, pixels: Image) -> Image | None:
        motion = self._motion
        self._realign(pixels)
        changed = despeckled(motion.things() | motion.changed() & motion.mask(self._heaps.tops))
        return changed if cv2.countNonZero(changed) >= FEW else None

    def _due(self, pixels: Image) -> Image | None:
        wanted = self._wanted(pixels)
        return self._wanted(pixels) if wanted is not None and self._realign(pixels) else wanted

    def _wanted(self, pixels: Image) -> Image | None:
        motion = self._motion
        stale = motion.stale()
        if cv2.countNonZero(stale) < FEW and not self._attention.awaits:
            self._quiet = not (self._searches or self._heaps.lifted)
            return None
        if self._follow(self._steadier.roughly(stale)):
            stale = motion.stale()
        motion.find_movement()
        return self._attention.wanted(pixels, stale, self._heaps.tops)

    def _realign(self, pixels: Image) -> bool:
        return self._follow(self._steadier.exactly(pixels, self._heaps.tops, self._stills))

    def _follow(self, step: Floats | None) -> bool:
        if step is not None:
            self._backdrop.follow(step)
            self._attention.follow(step)
            self._heaps.follow(step, box(self.size))
        return step is not None

    def _look(self, pixels: Image, wanted: Image) -> list[Sighting]:
        motion, attention = self._motion, self._attention
        at_start = motion.at - self._began <= (0 if self._stills else STARTING)
        before = self._backdrop.picture(pixels)
        look = Look(before, pixels, motion, self._backdrop, self._frame, self._stills, at_start)
        region = attention.region(wanted)
        area = box(region[2:]) + np.array(region[:2], np.float32)
        if not attention.look_at(wanted) and self._is_only_light(look, wanted):
            return []
        cards = self._reader.cards(look, region, wanted, [heap.top for heap in self._heaps.all])
        if self._reader.size:
            attention.card_length = self._reader.size[1]
        sightings: list[Sighting] = []
        for card in cards:
            if self._stills or not self._puts_off(look, card):
                sightings += self._overtaken(look, region, card)
                sightings += self._heaps.take(look, card)
        sightings += self._heaps.miss(look, area, cards)
        if look.explained:
            attention.forget_glimpses()
        if look.explained or self._stills or at_start or motion.ghosts().any():
            self._accept(pixels, look.explained)
        return sightings

    def _is_only_light(self, look: Look, wanted: Image) -> bool:
        motion = self._motion
        if look.at_start or cv2.countNonZero(wanted & motion.things()) > 6 * FEW:
            return False
        tops = [heap.top for heap in self._heaps.all if motion.share(wanted, heap.top.quad)]
        return bool(tops) and all(
            top.reading.sure and (look.change([top.quad]).share([top.quad]) or 0) < UNTOUCHED
            for top in tops
        )

    def _puts_off(self, look: Look, card: Card) -> bool:
        in_the_air = self._heaps.under(card) is None or self._reader.is_raised(card.quad)
        # A code that checks out needs no better view.
        held = look.is_held(card.quad) and (in_the_air or card.code is None)
        return self._attention.puts_off(card, held, in_the_air)

    def _overtaken(self, look: Look, region: Region, top: Card) -> list[Sighting]:
        """What was played under this card so quickly that it never lay clear of hands."""
        for glimpse in self._attention.glimpses(top.quad, look.changed_at(top.quad) - STILL):
            then = replace(look, now=glimpse.pixels, motion=glimpse.motion, _times={})
            for card in self._reader.cards(then, region, glimpse.resting, ()):
                if card.reading.sure and self._lies_under(look, then, card, top):
                    sightings = self._heaps.take(then, card)
                    where = fill(look.now.shape, look.explained, 0.05)
                    look.before = np.asarray(cv2.copyTo(then.now, where, look.before.copy()))
                    return sightings
        return []

    def _lies_under(self, look: Look, then: Look, card: Card, top: Card) -> bool:
        """Whether a card that was glimpsed stayed where it was, and did not become the top one."""
        if overlap(card.quad, top.quad) < 0.1 or self._reader.is_raised(card.quad):
            return False
        if card.code or top.code:
            return card.code != top.code and apart(card.quad, top.quad) < 0.1
        if not card.same_face(top):
            return True
        rim = Change(then.now, look.now, [card.quad]).share([card.quad], [top.quad])
        return rim is not None and rim < REPLACED

    def _accept(self, pixels: Image, explained: list[Floats]) -> None:
        motion, unsettled = self._motion, self._motion.nothing()
        if not self._stills:
            self._backdrop.forget(motion.ghosts())
            unsettled = self._attention.unsettled(self._heaps.tops, explained)
        self._backdrop.accept(pixels, unsettled, self._heaps.quads)
        self._accepted = motion.at


def _fitted(pixels: Image, size: tuple[int, int]) -> Image:
    """A photo from a phone that was turned or zoomed, made the size of the first."""
    if pixels.shape[1::-1] == size:
        return pixels
    if (pixels.shape[1] > pixels.shape[0]) != (size[0] > size[1]):
        pixels = np.ascontiguousarray(np.rot90(pixels))
    zoom = min(size[0] / pixels.shape[1], size[1] / pixels.shape[0])
    width, height = (max(1, int(side * zoom)) for side in pixels.shape[1::-1])
    room = 0, size[1] - height, 0, size[0] - width
    return np.asarray(
        cv2.copyMakeBorder(resize(pixels, (width, height)), *room, cv2.BORDER_REPLICATE)
    )
