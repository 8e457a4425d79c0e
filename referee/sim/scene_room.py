"""The table top, the room's light and the camera's view of them."""

from bisect import bisect
from random import Random

import cv2
import numpy as np
from cv2.typing import MatLike

from referee.sim.scene_sprites import Light

WIDTH, HEIGHT = 1280, 720
MARGIN = 24  # drawn beyond the frame, for a bumped camera to show
CANVAS = (WIDTH + 2 * MARGIN, HEIGHT + 2 * MARGIN)
WOODS = ((58, 98, 150), (44, 70, 112), (108, 156, 198))
CLOTHS = ((66, 100, 44), (112, 74, 44), (52, 48, 116))


def table_top(rng: Random) -> MatLike:
    """Planks or cloth, a little darker towards the corners."""
    grain = np.random.default_rng(rng.getrandbits(32))

    def mottle(across: int, down: int) -> MatLike:
        coarse = grain.standard_normal((down, across), np.float32)
        return cv2.resize(coarse, CANVAS, interpolation=cv2.INTER_CUBIC)

    x = np.linspace(-1, 1, CANVAS[0], dtype=np.float32)[None]
    y = np.linspace(-1, 1, CANVAS[1], dtype=np.float32)[:, None]
    if rng.random() < 0.6:
        colour = rng.choice(WOODS)
        plank, within = np.divmod((y + 1 + 0.02 * x) * 2.3 + rng.random(), 1)
        rings = np.sin(y * 110 + 3.5 * mottle(4, 9) + plank * 40)
        shade = 1 + 0.04 * rings + 0.045 * mottle(24, 380) + 0.05 * np.sin(plank * 2.4)
        shade -= 0.35 * np.exp(-(((within - 0.5) * 110) ** 2))
    else:
        colour = rng.choice(CLOTHS)
        shade = 1 + 0.045 * mottle(640, 360) + 0.03 * mottle(9, 6)
    shade *= 1 - 0.12 * (x * x + y * y)
    return np.dstack([cv2.convertScaleAbs(shade, alpha=channel) for channel in colour])


def tilted_view(rng: Random, centre: tuple[float, float], pixels_per_mm: float) -> MatLike:
    """The homography from the table, in mm, to the canvas, for a camera not quite overhead."""
    turn = rng.uniform(-0.035, 0.035)
    cos, sin = np.cos(turn) * pixels_per_mm, np.sin(turn) * pixels_per_mm
    centred = np.array([(1, 0, -centre[0]), (0, 1, -centre[1]), (0, 0, 1)])
    lens = np.array(
        [(cos, -sin, 0), (sin, cos, 0), (rng.uniform(-1e-4, 1e-4), rng.uniform(-3e-4, 0), 1)]
    )
    placed = np.array([(1, 0, CANVAS[0] / 2), (0, 1, CANVAS[1] / 2), (0, 0, 1)])
    return np.asarray(placed @ lens @ centred)


class Lighting:
    """Daylight that drifts, and a lamp that somebody switches every minute or two."""

    def __init__(self, rng: Random) -> None:
        self._rng = Random(rng.getrandbits(32))
        self._phase = rng.uniform(0, 6.3)
        self._switches: list[float] = []
        self._next_switch: float | None = None

    def switch(self, t: float) -> None:
        self._switches.insert(bisect(self._switches, t), t)

    def at(self, t: float) -> Light:
        if self._next_switch is None or t >= self._next_switch:
            if self._next_switch is not None:
                self.switch(t)
            self._next_switch = t + self._rng.uniform(45, 150)
        # In steps of 1%, so that the lit table can be reused between them.
        level = round(0.98 + 0.07 * float(np.sin(t / 19 + self._phase)), 2)
        if bisect(self._switches, t) % 2:
            return level * 0.68, level * 0.76, level * 0.84
        return level, level, level


class Sensor:
    """Adds grain, cut from a different part of one sheet for each frame."""

    def __init__(self, rng: Random) -> None:
        self._rng = Random(rng.getrandbits(32))
        grain = np.random.default_rng(rng.getrandbits(32))
        self._sheet = grain.integers(0, 8, (HEIGHT + 32, WIDTH + 32, 3), np.uint8)

    def expose(self, view: MatLike) -> MatLike:
        x, y = self._rng.randrange(32), self._rng.randrange(32)
        return cv2.add(view, self._sheet[y : y + HEIGHT, x : x + WIDTH])
