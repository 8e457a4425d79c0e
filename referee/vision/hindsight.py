"""Looks back through the last few seconds, once it is known what to look for."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property

import cv2
import numpy as np
from cv2.typing import MatLike

from referee.vision.geometry import Floats, Image, carry, sides
from referee.vision.motion import Motion, Sketch, gain_between, relit, unlike
from referee.vision.traces import Edges, Window

_UNIT = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)
_QUARTERS = np.array([(0.3, 0.23), (0.7, 0.23), (0.3, 0.77), (0.7, 0.77)], np.float32)
_MOST_FRAMES = 10


def changed_at(motion: Motion, table: Image, quad: Floats) -> float:
    """When this place first looked as it does now, if only between fingers.

    `table` is the frame from before the change.
    """
    quad = motion.in_sketch(quad)
    window = Window([quad], min(56, sides(quad)[1]), 0.05)

    def edges(sketch: Sketch) -> Edges:
        return Edges(window.cut(sketch.pixels, sketch.shift))

    *earlier, latest = motion.recent
    now, before = edges(latest), edges(Sketch(motion.sketch_of(table), 0))
    telling = (now.strong | before.strong) & now.differ(before) & window.mask([quad], 0.03)
    new, old = telling & now.strong, telling & before.strong
    at = latest.at
    if np.count_nonzero(telling) < 12:
        return at
    for sketch in reversed(earlier):
        then = edges(sketch)
        as_now = np.count_nonzero(new & ~then.differ(now)) / (np.count_nonzero(new) or 1)
        as_before = np.count_nonzero(old & ~then.differ(before)) / (np.count_nonzero(old) or 1)
        if as_before > max(as_now, 0.5):
            break
        if np.count_nonzero(new) < 12 or as_now > 0.35:
            at = sketch.at
    return at


def in_the_air(
    motion: Motion, frame: Image, quad: Floats, span: tuple[float, float], beyond: float = 0.0
) -> bool:
    """Whether the card that `frame` shows at `quad` was seen well away from there, within `span`.

    That tells a twin laid neatly on its twin from a card that was only pushed.
    """
    return any(True for _ in _Flight(motion, frame, quad).sights(span, beyond))


def carried_along(
    motion: Motion, frame: Image, fan: Sequence[Floats], span: tuple[float, float]
) -> bool | None:
    """Whether the lowest card of a fan came through the air with its top one, if that was seen."""
    flight = _Flight(motion, frame, fan[0])
    *above, lowest = map(motion.in_sketch, fan)
    strip = flight.window.mask([lowest], -0.02) & ~flight.window.mask(above, 0.04)
    places, carried, empty = np.argwhere(strip), [], []
    for then, passing, offset in flight.sights(span, 0.3) if len(places) > 20 else ():
        rows, columns = (places + offset[::-1]).clip(0, np.array(strip.shape) - 1).T
        alike = np.abs(then[rows, columns] - flight.source[strip].astype(int)).max(axis=1) < 35
        carried.append(np.mean(alike & (passing[rows, columns] > 0)))
        empty.append(np.mean(passing[rows, columns] == 0))
    if max(carried, default=0) > 0.3:
        return True
    return False if empty and np.median(empty) > 0.55 else None  # else a hand hid its place


class _Flight:
    """Looks for a card in the last frames. A hand hides much of it, so any quarter will do."""

    def __init__(self, motion: Motion, frame: Image, quad: Floats) -> None:
        self._motion, self._frame = motion, frame
        quad = motion.in_sketch(quad)
        self.window = Window([quad], min(28.0, sides(quad)[1]), 1.9)
        self._card = self.window.inward(quad)

    @cached_property
    def source(self) -> Image:
        small = self._motion.sketch_of(self._frame)
        return self._view(Sketch(relit(small, gain_between(small, self._motion.sketch)), 0))

    def sights(
        self, span: tuple[float, float], beyond: float
    ) -> Iterator[tuple[Image, Image, tuple[int, int]]]:
        """Each view that shows it, with a mask of what is passing, and the card's offset."""
        motion, width = self._motion, sides(self._card)[0]
        sketches = [sketch for sketch in motion.recent if span[0] <= sketch.at < span[1]]
        if not sketches:
            return
        half = max(2, round(width * 0.24))
        size = 2 * half + 1
        at_rest = self._view(motion.recent[-1]), self._view(Sketch(motion.table_sketch, 0))
        corners = (np.rint(carry(_QUARTERS, _UNIT, self._card)).astype(int) - half).tolist()
        for sketch in sketches[:: -math.ceil(len(sketches) / _MOST_FRAMES)]:
            then = self._view(sketch)
            then = relit(then, gain_between(then, at_rest[0]))  # a lamp may have been switched
            passing = unlike(at_rest[0], then) & unlike(at_rest[1], then)
            crowded = cv2.blur(passing, (size, size))[half:-half, half:-half] > 140
            for x, y in corners:
                patch, room = self.source[y : y + size, x : x + size], crowded.astype(np.uint8)
                cv2.circle(room, (x, y), round(width * (0.3 + beyond)), (0,), -1)
                if found := _find(then, patch, room, 0.35):
                    near = cv2.circle(np.zeros_like(room), found, 3, (1,), -1)
                    if not any(_find(each, patch, near, 0.6) for each in at_rest):
                        yield then, passing, (found[0] - x, found[1] - y)

    def _view(self, sketch: Sketch) -> Image:
        return np.asarray(cv2.blur(self.window.cut(sketch.pixels, sketch.shift), (2, 2)))


def _find(picture: Image, patch: Image, room: MatLike, slack: float) -> tuple[int, int] | None:
    """Where in `room` a patch lies, if it differs by less than this share of its pattern."""
    x, y, width, height = cv2.boundingRect(room)
    pattern = float(np.square(cv2.meanStdDev(patch)[1]).mean())
    if not width or pattern < 14**2:  # too plain to be known again
        return None
    part = picture[y : y + height + len(patch) - 1, x : x + width + len(patch) - 1]
    gaps = cv2.matchTemplate(part, patch, cv2.TM_SQDIFF)
    least, _, (across, down), _ = cv2.minMaxLoc(gaps, room[y : y + height, x : x + width])
    return (x + across, y + down) if least < slack * pattern * patch.size else None
