"""Looks back through the last few seconds, once it is known what to look for."""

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

    That tells a twin laid neatly on its twin from a card that was only pushed. A hand hides much
    of a card that it carries, so any quarter of it will do.
    """
    sketches = [sketch for sketch in motion.recent if span[0] <= sketch.at < span[1]]
    if not sketches:
        return False
    quad = motion.in_sketch(quad)
    window = Window([quad], min(28.0, sides(quad)[1]), 1.9)
    width = sides(window.inward(quad))[0]
    half = max(2, round(width * 0.24))

    def view(sketch: Sketch) -> Image:
        return np.asarray(cv2.blur(window.cut(sketch.pixels, sketch.shift), (2, 2)))

    small = motion.sketch_of(frame)
    source = view(Sketch(relit(small, gain_between(small, motion.sketch)), 0))
    at_rest = view(motion.recent[-1]), view(Sketch(motion.table_sketch, 0))
    corners = np.rint(carry(_QUARTERS, _UNIT, window.inward(quad))).astype(int) - half
    quarters = [(x, y, source[y : y + 2 * half + 1, x : x + 2 * half + 1]) for x, y in corners]
    for sketch in sketches[:: -(1 + (len(sketches) - 1) // _MOST_FRAMES)]:
        then = view(sketch)
        passing = cv2.blur(unlike(at_rest[0], then) & unlike(at_rest[1], then), (2 * half + 1,) * 2)
        for x, y, patch in quarters:
            room = np.asarray(passing[half:-half, half:-half] > 140, np.uint8)
            cv2.circle(room, (x, y), round(width * (0.3 + beyond)), (0,), -1)
            if found := _find(then, patch, room, 0.35):
                near = cv2.circle(np.zeros_like(room), found, 3, (1,), -1)
                if not any(_find(each, patch, near, 0.6) for each in at_rest):
                    return True
    return False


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
