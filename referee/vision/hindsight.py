"""Looks back through the last few seconds, once it is known what to look for."""

from collections.abc import Sequence

import cv2
import numpy as np

from referee.vision.geometry import Floats, Image, sides
from referee.vision.motion import Motion, Sketch, unlike
from referee.vision.traces import Edges, Window


def landed_at(motion: Motion, table: Image, quad: Floats) -> float:
    """When this place first looked as it does now, if only between fingers.

    `table` is the frame from before the change.
    """
    window = Window([quad], min(56, sides(quad)[1] * float(motion.zoom[0]) * 2), 0.05)

    def edges(sketch: Sketch) -> Edges:
        return Edges(window.cut(sketch.pixels, _to_frame(motion, sketch)))

    *earlier, latest = motion.recent
    now, before = edges(latest), edges(Sketch(motion.sketch_of(table), 0))
    telling = (now.strong | before.strong) & now.differ(before) & window.mask([quad], 0.03)
    new, old = telling & now.strong, telling & before.strong
    at = latest.at
    for sketch in reversed(earlier):
        then = edges(sketch)
        as_now = np.count_nonzero(new & ~then.differ(now)) / max(np.count_nonzero(new), 1)
        as_before = np.count_nonzero(old & ~then.differ(before)) / max(np.count_nonzero(old), 1)
        if as_before > max(as_now, 0.5):
            break
        if np.count_nonzero(new) < 12 or as_now > 0.42:
            at = sketch.at
    return at


def travelled(motion: Motion, frame: Image, quad: Floats, since: float) -> bool:
    """Whether the card that `frame` shows at `quad` was lately seen in the air, away from there.

    That tells a twin laid neatly on its twin from a card that was only pushed.
    """
    length = min(26.0, sides(quad)[1] * float(motion.zoom[0]))
    around = Window([quad], length, 2.6)
    face = Window([quad], length, 0.3)
    card = face.cut(frame)
    middle = face.inward(quad).mean(axis=0)
    width = length * sides(quad)[0] / sides(quad)[1]
    side = max(5, round(width * 0.95))
    patterns = []
    for turn in (0, -14, 14):
        upright = cv2.getRotationMatrix2D(middle.tolist(), turn, 1)
        upright[:, 2] += (side - 1) / 2 - middle
        patterns.append(cv2.blur(cv2.warpAffine(card, upright, (side, side)), (2, 2)))
    home = around.inward(quad).mean(axis=0) - (side - 1) / 2
    sketches = [sketch for sketch in motion.recent if sketch.at >= since]
    if len(sketches) < 3:
        return False
    first, last = (around.cut(s.pixels, _to_frame(motion, s)) for s in (sketches[0], sketches[-1]))
    for sketch in _spread(sketches[1:-1], 24):
        view = around.cut(sketch.pixels, _to_frame(motion, sketch))
        passing = cv2.blur(unlike(first, view) & unlike(last, view), (side, side), anchor=(0, 0))
        room = passing[: view.shape[0] - side + 1, : view.shape[1] - side + 1] > 150
        rows, columns = np.ogrid[: room.shape[0], : room.shape[1]]
        room &= np.hypot(columns - home[0], rows - home[1]) > 0.3 * width
        if room.any():
            x, y, across, down = cv2.boundingRect(room.astype(np.uint8))
            part = view[y : y + down + side - 1, x : x + across + side - 1]
            for pattern in patterns:
                fit = cv2.matchTemplate(cv2.blur(part, (2, 2)), pattern, cv2.TM_CCOEFF_NORMED)
                if fit[room[y : y + down, x : x + across]].max() > 0.72:
                    return True
    return False


def _spread(sketches: Sequence[Sketch], most: int) -> Sequence[Sketch]:
    return sketches[:: -(1 + len(sketches) // most)]


def _to_frame(motion: Motion, sketch: Sketch) -> Floats:
    x, y = (0.5 / motion.zoom).tolist()
    enlarge = np.array([(x, 0, x / 2 - 0.5), (0, y, y / 2 - 0.5), (0, 0, 1)], np.float32)
    return enlarge if sketch.shift is None else sketch.shift @ enlarge
