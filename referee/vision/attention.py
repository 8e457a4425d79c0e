"""Decides when and where the scanner is worth calling."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from referee.vision.cards import Card
from referee.vision.geometry import Floats, Image, Region
from referee.vision.motion import FEW, Motion, despeckled, edges_of, touching, widened
from referee.vision.traces import apart

# Seconds.
STILL = 0.055  # before a change is looked at: one interval at 15 frames a second, two at 30
LINGERING = 0.25  # before one on a heap is, with a hand still beside it
RESTING = 0.7  # before one anywhere else is
HELD = 0.8  # before a card with a finger on it counts as played
FURNITURE = 2.5  # before an arm or a mug that keeps still is part of the table
SECOND_LOOK = 0.09

LOOKS = 3  # at an unsure card before it is reported


class Glimpse(NamedTuple):
    """A frame in which something lay still on a heap, among hands."""

    pixels: Image
    motion: Motion
    resting: Image


@dataclass(eq=False)
class _Awaited:
    """A card that has been read but not reported: it is held, or wants another look."""

    card: Card
    since: float
    held: bool
    looks: int
    due: float

    def is_of(self, card: Card) -> bool:
        """An unsure card's outline wanders from look to look."""
        slack = 0.04 if card.reading.sure and self.card.reading.sure else 0.4
        return apart(self.card.quad, card.quad) < slack


class Attention:
    """Its masks are thumbnail-sized."""

    def __init__(self, motion: Motion) -> None:
        self._motion = motion
        self._awaited: list[_Awaited] = []
        self._before: list[_Awaited] = []  # those that the present look takes in
        self._glimpses: deque[Glimpse] = deque(maxlen=8)  # whole frames, so memory limits them
        self._peeked = motion.nothing()  # looked at beside a hand, and unmoved since
        self.card_length = min(motion.frame_size) / 2.5  # in frame pixels

    @property
    def awaits(self) -> bool:
        return bool(self._awaited)

    def wanted(self, pixels: Image, stale: Image, heaps: Sequence[Floats]) -> Image | None:
        """Where a look is due, if anywhere. `heaps` outlines the top card of each."""
        motion = self._motion
        # On a card, a change too slight to be a thing may yet be a twin.
        changed = motion.things() | motion.changed() & motion.mask(heaps)
        arms, near = self._arms(), motion.mask(heaps, 0.6)
        free = changed & ~arms
        reach = round(self.card_length * float(motion.zoom[0]) * 0.6)
        wanted = free & widened(stale, 3) & motion.still_for(STILL)
        wanted &= ~widened(free & motion.moving, reach)
        if arms.any():
            # The plain middle of a moving arm looks still.
            kept_still = near & ~widened(~motion.still_for(LINGERING), reach // 2)
            kept_still |= ~widened(~motion.still_for(RESTING), reach // 2)
            self._peeked &= kept_still
            lingering = changed & arms & kept_still & ~self._peeked
            if cv2.countNonZero(lingering) > 0.3 * self._card_area():
                wanted |= lingering
            self._glimpse(pixels, changed & near)
        wanted = despeckled(wanted)
        wanted &= ~motion.mask([each.card.quad for each in self._awaited], 0.9)
        wanted |= motion.mask([each.card.quad for each in self._awaited if self._is_due(each)])
        if cv2.countNonZero(wanted) >= FEW:
            return wanted
        calm = not (arms.any() or motion.moving.any())
        motion.mark_looked(~changed & motion.still_for(STILL if calm else RESTING))
        if calm:
            self._glimpses.clear()
        return None

    def region(self, wanted: Image) -> Region:
        """The part of the frame that holds every card of which a mask may be a part."""
        zoom, length = self._motion.zoom, self.card_length
        patches = cv2.connectedComponentsWithStats(widened(wanted, 2))[2][1:]
        corners, extents = (patches[:, :2] + 2) / zoom, (patches[:, 2:4] - 4) / zoom
        margins = np.maximum(0.25 * length, 1.15 * length - extents)
        low = np.maximum((corners - margins).min(axis=0), 0)
        high = np.minimum((corners + extents + margins).max(axis=0), self._motion.frame_size)
        x, y, width, height = np.r_[low, high - low].astype(int).tolist()
        return x, y, width, height

    def look_at(self, wanted: Image) -> bool:
        """Notes a look. True if some card was waiting for it."""
        motion, arms = self._motion, self._arms()
        self._before = [each for each in self._awaited if self._is_due(each)]
        self._awaited = [each for each in self._awaited if each not in self._before]
        self._peeked |= widened(wanted, 4) & arms
        # Whatever lies beside a hand deserves another look when the hand has gone.
        motion.mark_looked(widened(wanted, 4) & motion.still_for(STILL) & ~arms)
        return bool(self._before)

    def puts_off(self, card: Card, held: bool, in_the_air: bool) -> bool:
        """Whether to look at this card again before saying anything of it."""
        at = self._motion.at
        if any(each.is_of(card) for each in self._awaited) and (held or not card.reading.sure):
            return True
        last = next((each for each in self._before if each.is_of(card)), None)
        since, looks = (last.since, last.looks) if last else (at, 0)
        patience = HELD if card.reading.sure and not in_the_air else FURNITURE
        if held and at - since < patience:
            self._awaited.append(_Awaited(card, since, True, looks, since + patience))
        elif not card.reading.sure and looks + 1 < LOOKS:
            self._awaited.append(_Awaited(card, since, False, looks + 1, at + SECOND_LOOK))
        else:
            return False
        return True

    def glimpses(self, quad: Floats, before: float) -> list[Glimpse]:
        """The clearest sights of what lay about here until then, the latest first."""
        earlier = [each for each in self._glimpses if each.motion.at < before]
        clearness = [self._motion.share(each.resting, quad, 0.3) for each in earlier]
        least = max(0.1, 0.55 * max(clearness, default=0))
        return [each for each, clear in zip(earlier, clearness, strict=True) if clear > least][
            :-4:-1
        ]

    def forget_glimpses(self) -> None:
        self._glimpses.clear()

    def unsettled(self, heaps: Sequence[Floats], explained: Sequence[Floats]) -> Image:
        """What is not yet to be taken for the table at rest: it may be part of a hand."""
        motion = self._motion
        arms, changed = self._arms(), widened(motion.changed(), 1)
        lasting = FURNITURE * (4 if np.any(arms & motion.mask(heaps)) else 1)
        unsettled = touching(changed, ~motion.still_for(lasting))
        unsettled &= ~widened(motion.ghosts(), 1) | motion.stale()
        if explained:
            cards = motion.mask(explained, 0.06)
            beside = touching(changed & ~arms, cards) & motion.still_for(STILL)
            unsettled &= ~(cards | beside & motion.mask(explained, 0.9))
        return unsettled | motion.mask([each.card.quad for each in self._awaited])

    def follow(self, step: Floats) -> None:
        self._glimpses.clear()
        for each in self._awaited:
            each.card.follow(step)

    def _card_area(self) -> float:
        return float(0.7 * (self.card_length * self._motion.zoom[0]) ** 2)

    def _arms(self) -> Image:
        """A card that lies at the picture's edge reaches in as a hand does, but keeps still."""
        motion = self._motion
        hands = motion.hands()
        if cv2.countNonZero(hands) < 1.5 * self._card_area() and not np.any(hands & motion.moving):
            return motion.nothing()
        return widened(hands, 1)

    def _is_due(self, awaited: _Awaited) -> bool:
        let_go = awaited.held and not self._motion.holds(awaited.card.quad)
        return let_go or self._motion.at >= awaited.due

    def _glimpse(self, pixels: Image, changed: Image) -> None:
        """A card that has been let go keeps its pattern still while the hand moves on."""
        motion, area = self._motion, self._card_area()
        too_soon = self._glimpses and motion.at - self._glimpses[-1].motion.at < STILL
        if not too_soon and cv2.countNonZero(motion.moving) > 0.2 * area:
            resting = changed & ~widened(motion.moving, 1)
            if cv2.countNonZero(resting & edges_of(motion.thumb)) > 0.12 * area:
                self._glimpses.append(Glimpse(pixels, motion.frozen(), resting))
