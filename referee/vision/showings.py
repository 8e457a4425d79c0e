"""Notices each card that is shown to the camera, with no deck to know it by."""

from typing import NamedTuple

import cv2
import numpy as np

from referee.vision import hindsight
from referee.vision.finder import find_cards
from referee.vision.geometry import Floats, Image, overlap
from referee.vision.motion import Motion
from referee.vision.traces import Change, apart

STILL = 0.2  # seconds
STILL_IN_HAND = 1.5  # fingers spoil the picture, so give them time to leave


class Showing(NamedTuple):
    pixels: Image  # the whole frame
    quad: Floats
    arrived: bool  # it came from elsewhere, and is not the last card pushed about


class Showings:
    def __init__(self) -> None:
        self._motion: Motion | None = None
        self._before: Image | None = None
        self._last: Floats | None = None  # where the last card shown still lies
        self._since = 0.0

    def see(self, pixels: Image, at: float) -> Showing | None:
        """A card that has just come to rest, be it on the last one or in its place."""
        if self._motion is None or self._before is None or self._before.shape != pixels.shape:
            self._motion, self._before, self._last = Motion(pixels, at), pixels.copy(), None
        motion = self._motion
        motion.take(pixels, at)
        motion.find_movement()
        still = motion.still_for(STILL)
        if cv2.countNonZero(motion.stale() & still) < 5 or motion.moving.mean() > 8:
            return None
        found = find_cards(pixels)
        fresh = [(Change(self._before, pixels, [quad]).share([quad]) or 0, quad) for quad in found]
        change, quad = max(fresh, key=lambda pair: pair[0], default=(0, None))
        if quad is None or change < 0.04:
            if self._last is not None and all(overlap(self._last, each) < 0.5 for each in found):
                self._last = None if not motion.hands().any() else self._last
            motion.mark_looked(still)
            if not motion.hands().any():
                self._settle(motion, pixels, at)
            return None
        held = motion.share(motion.hands([quad]), quad, 0.15) > 0.015
        if motion.share(motion.still_for(STILL_IN_HAND if held else STILL), quad) < 0.97:
            return None
        arrived = (
            self._last is None
            or apart(quad, self._last) > 0.5
            or hindsight.in_the_air(
                motion, pixels, quad, (self._since, at), apart(quad, self._last)
            )
        )
        self._last = quad
        motion.mark_looked(np.bitwise_not(motion.nothing()))
        self._settle(motion, pixels, at)
        return Showing(pixels, quad, arrived)

    def _settle(self, motion: Motion, pixels: Image, at: float) -> None:
        self._before, self._since = pixels.copy(), at
        motion.settle(motion.sketch)
