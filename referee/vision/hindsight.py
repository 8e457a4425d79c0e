"""Looks back through the last few seconds, once it is known what to look for."""

import cv2
import numpy as np

from referee.vision.geometry import Floats, Image, carry, sides
from referee.vision.motion import Motion, Sketch, gain_between, relit
from referee.vision.traces import Edges, Window

_UNIT = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)
_QUARTERS = np.array([(0.3, 0.23), (0.7, 0.23), (0.3, 0.77), (0.7, 0.77)], np.float32)
_MOST_FRAMES = 8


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
        as_now = np.count_nonzero(new & ~then.differ(now)) / max(np.count_nonzero(new), 1)
        as_before = np.count_nonzero(old & ~then.differ(before)) / max(np.count_nonzero(old), 1)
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
    sketches = [sketch for sketch in motion.recent if span[0] < sketch.at < span[1]]
    if not sketches:
        return False
    quad = motion.in_sketch(quad)
    window = Window([quad], min(32.0, sides(quad)[1]), 1.8)
    width = sides(window.inward(quad))[0]
    half = max(2, round(width * 0.24))

    def view(sketch: Sketch) -> Image:
        return np.asarray(cv2.blur(window.cut(sketch.pixels, sketch.shift), (2, 2)))

    small = motion.sketch_of(frame)
    source = view(Sketch(relit(small, gain_between(small, motion.sketch)), 0))
    views = [view(sketch) for sketch in sketches[:: -(1 + (len(sketches) - 1) // _MOST_FRAMES)]]
    at_rest = source, view(motion.recent[-1]), view(Sketch(motion.table_sketch, 0))
    for x, y in np.rint(carry(_QUARTERS, _UNIT, window.inward(quad))).astype(int).tolist():
        patch = source[y - half : y + half + 1, x - half : x + half + 1]
        pattern = float(np.square(cv2.meanStdDev(patch)[1]).sum()) * (2 * half + 1) ** 2
        if pattern < 14**2 * patch.size:
            continue  # too plain to be known again
        found = [cv2.matchTemplate(each, patch, cv2.TM_SQDIFF) < 0.33 * pattern for each in views]
        anywhere = np.any(found, axis=0).astype(np.uint8)
        cv2.circle(anywhere, (x - half, y - half), round(width * (0.3 + beyond)), (0,), -1)
        if anywhere.any():
            lying = [
                cv2.matchTemplate(each, patch, cv2.TM_SQDIFF) < 0.6 * pattern for each in at_rest
            ]
            known = cv2.dilate(np.any(lying, axis=0).astype(np.uint8), np.ones((7, 7), np.uint8))
            if (anywhere > known).any():
                return True
    return False
