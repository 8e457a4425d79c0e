"""Says cheaply, for every frame, what moves, what has changed and where the hands are."""

from collections import deque
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass

import cv2
import numpy as np
from cv2.typing import MatLike

from referee.vision.geometry import Floats, Image, resize
from referee.vision.traces import fill

SKETCH_PIXELS = 320 * 180
MEMORY_SECONDS, MEMORY_FRAMES = 2.5, 75
FEW = 5  # thumbnail pixels that noise alone may change
_CROSS = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
_SQUARE = np.ones((3, 3), np.uint8)


@dataclass
class Sketch:
    """A small copy of a recent frame."""

    pixels: Image
    at: float
    shift: Floats | None = None  # takes it to the present view, if the camera has moved since


def gain_between(before: Image, now: Image) -> Floats:
    """How much brighter each colour has become, over most of the picture."""
    earlier, later = (
        cv2.resize(each, (20, 12), interpolation=cv2.INTER_NEAREST) for each in (before, now)
    )
    ratios = (later + np.float32(2)) / (earlier + np.float32(2))
    return np.asarray(np.sort(ratios.reshape(-1, 3), axis=0)[120], np.float32)


def relit(picture: Image, gain: Floats) -> Image:
    if np.abs(gain - 1).max() < 0.012:
        return picture
    return np.asarray(cv2.transform(picture, np.diag(gain)))


def unlike(before: Image, now: Image, slack: Image | None = None) -> Image:
    """A mask of where two small pictures differ by more than noise and the room's light."""
    before = relit(before, gain_between(before, now))
    gap = cv2.absdiff(before, now)
    noise = np.sort(gap[::9, ::9, 1], axis=None)
    floor = max(6, 4 * min(int(noise[noise.size // 2]), 4))
    limit = cv2.convertScaleAbs(cv2.max(before, now), alpha=0.06, beta=floor)
    if slack is not None:
        limit = cv2.add(limit, slack)
    return _over(strongest(cv2.subtract(gap, limit)), 0)


def unshadowed(before: Image, now: Image, changed: Image) -> Image:
    """`changed`, less whatever a soft shadow or a glow explains."""
    before = relit(before, gain_between(before, now))
    earlier, later = (cv2.convertScaleAbs(each, beta=12) for each in (before, now))
    ratio = cv2.divide(later, earlier, scale=100)
    most, least = strongest(ratio), ~strongest(cv2.bitwise_not(ratio))
    # Light has no edges, whatever its colour.
    edged = changed & _over(strongest(cv2.morphologyEx(ratio, cv2.MORPH_GRADIENT, _CROSS)), 23)
    solid = _over(most - least, 15) | _over(least, 135) | ~_over(most, 45)
    inside = changed & solid & widened(edged, 4)
    return np.asarray(cv2.morphologyEx(edged | inside, cv2.MORPH_CLOSE, _SQUARE))


def strongest(picture: MatLike) -> Image:
    """Each pixel's highest colour."""
    blue, green, red = cv2.split(picture)
    return np.asarray(cv2.max(cv2.max(blue, green), red))


def _over(grey: MatLike, level: int) -> Image:
    return np.asarray(cv2.threshold(grey, level, 255, cv2.THRESH_BINARY)[1])


def despeckled(mask: Image) -> Image:
    """Lone pixels are noise, or a sparkle on a glossy card."""
    return _over(cv2.blur(mask, (3, 3)), 70)


def _steps(thumb: Image) -> Image:
    return strongest(cv2.morphologyEx(thumb, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)))


def edges_of(thumb: Image) -> Image:
    return _over(_steps(thumb), 24)


def widened(mask: Image, pixels: int) -> Image:
    return np.asarray(cv2.dilate(mask, np.ones((2 * pixels + 1,) * 2, np.uint8)))


class Motion:
    """Masks here are thumbnail-sized: half a sketch each way."""

    def __init__(self, pixels: Image, at: float) -> None:
        height, width = pixels.shape[:2]
        zoom = (SKETCH_PIXELS / (width * height)) ** 0.5 / 2
        self._size = (max(1, round(width * zoom)), max(1, round(height * zoom)))
        self.zoom = np.array(self._size, np.float32) / np.array((width, height), np.float32)
        self._origin = (1 / self.zoom - 1) / 2
        self.frame_size = (width, height)
        self.recent: deque[Sketch] = deque(maxlen=MEMORY_FRAMES)
        self.sketch = self.table_sketch = self.sketch_of(pixels)
        self.thumb = self._previous = self.settled = self.looked = self._halved(self.sketch)
        self.moved_at = np.full(self.thumb.shape[:2], at - 1e3)
        self.moving = self.nothing()
        self._rim = np.pad(self.moving[1:-1, 1:-1], 1, constant_values=255)
        self.at = at
        self._shaken_at = -np.inf
        self._glance: Sketch | None = None
        self._worked_out: dict[str, Image] = {}  # for this frame and this settled table
        self._slack: Image | None = None

    def nothing(self) -> Image:
        return np.zeros(self.moved_at.shape, np.uint8)

    def sketch_of(self, pixels: Image) -> Image:
        return resize(pixels, (self._size[0] * 2, self._size[1] * 2))

    def is_as_it_was(self, pixels: Image, at: float) -> bool:
        """Whether a frame is just like the last one taken. If not, it must be taken."""
        glance = self._halved(np.asarray(cv2.resize(pixels, self.sketch.shape[1::-1])))
        if self._glance and self._glance.at == self.at:
            gap = strongest(cv2.absdiff(glance, self._glance.pixels))
            if cv2.countNonZero(_over(gap, 8)) < FEW:
                return True
        self._glance = Sketch(glance, at)
        return False

    def take(self, pixels: Image, at: float) -> None:
        self._previous, self.at, self._worked_out = self.thumb, at, {}
        self.moving = self.nothing()
        self.sketch = self.sketch_of(pixels)
        self.thumb = self._halved(self.sketch)
        self.recent.append(Sketch(self.sketch, at))
        while self.recent[0].at < at - MEMORY_SECONDS:
            self.recent.popleft()
        self._slack = None
        if at - self._shaken_at < 0.3:  # a moving view never lines up exactly
            edges = cv2.morphologyEx(self.thumb, cv2.MORPH_GRADIENT, _CROSS)
            self._slack = np.asarray(cv2.convertScaleAbs(edges, alpha=0.2))

    def frozen(self) -> "Motion":
        """A copy that later frames leave alone."""
        frozen = copy(self)
        frozen.recent, frozen.moved_at = self.recent.copy(), self.moved_at.copy()
        return frozen

    def in_sketch(self, quad: Floats) -> Floats:
        return np.asarray((quad + 0.5) * self.zoom * 2 - 0.5, np.float32)

    def stale(self) -> Image:
        """What has changed since it was last looked at."""
        return unlike(self.looked, self.thumb, self._slack)

    def find_movement(self) -> None:
        self.moving = despeckled(unlike(self._previous, self.thumb, self._slack))
        self.moved_at[widened(self.moving, 2) > 0] = self.at

    def still_for(self, seconds: float) -> Image:
        return np.asarray((self.moved_at < self.at - seconds) * np.uint8(255))

    def changed(self) -> Image:
        """What looks different since the table was last settled."""
        if "changed" not in self._worked_out:
            self._worked_out["changed"] = unlike(self.settled, self.thumb, self._slack)
        return self._worked_out["changed"]

    def things(self) -> Image:
        """What has come or gone since then, as against light and shadow."""
        if "things" not in self._worked_out:
            self._worked_out["things"] = unshadowed(self.settled, self.thumb, self.changed())
        return self._worked_out["things"]

    def hands(self, apart_from: Sequence[Floats] = ()) -> Image:
        """Things that reach in from outside the picture, not counting these cards.

        An arm may be the colour of the table, so any change will do to join a hand to the edge.
        """
        reaching = self._reaching() & ~self.ghosts()
        if not reaching.any():
            return reaching
        if apart_from:
            reaching = touching(reaching & ~self.mask(apart_from, 0.08), self._rim)
        return reaching & self.things()

    def ghosts(self) -> Image:
        """Where an arm has left that was taken for part of the table, as one at the start is.

        Its outline is then in the settled picture, and not in this one.
        """
        if "ghosts" not in self._worked_out:
            ghosts = reaching = self._reaching()
            if reaching.any():
                ghosts = reaching & ~touching(reaching, self.moving)
            if ghosts.any():
                sides = widened(ghosts, 1) & widened(~ghosts, 1) & widened(self._rim, 12)
                before, now = (
                    cv2.mean(_steps(each), sides)[0] for each in (self.settled, self.thumb)
                )
                ghosts = ghosts if now < 0.65 * before else self.nothing()
            self._worked_out["ghosts"] = ghosts
        return self._worked_out["ghosts"]

    def _reaching(self) -> Image:
        if "reaching" not in self._worked_out:
            joined = cv2.morphologyEx(self.changed() | self.moving, cv2.MORPH_CLOSE, _SQUARE)
            self._worked_out["reaching"] = touching(np.asarray(joined), self._rim)
        return self._worked_out["reaching"]

    def holds(self, quad: Floats) -> bool:
        """Whether a card is on the move, or a hand touches it."""
        moving = self.share(self.moving, quad) > 0.03
        return moving or self.share(self.hands([quad]), quad, 0.2) > 0.012

    def mask(self, quads: Sequence[Floats], margin: float = 0.0) -> Image:
        return fill(self.moved_at.shape, quads, margin, self.zoom, self._origin)

    def share(self, mask: Image, quad: Floats, margin: float = 0.0) -> float:
        """How much of a card a mask covers."""
        return cv2.mean(mask, self.mask([quad], margin))[0] / 255

    def mark_looked(self, mask: Image) -> None:
        looked = relit(self.looked, gain_between(self.looked, self.thumb)).copy()
        self.looked = np.asarray(cv2.copyTo(self.thumb, mask, looked))

    def settle(self, table_sketch: Image) -> None:
        self.table_sketch, self.settled = table_sketch, self._halved(table_sketch)
        self._worked_out = {}

    def follow(self, step: Floats, table_sketch: Image) -> None:
        """The view has moved by `step` (in frame pixels) since the last frame."""
        move = scaled(step, self.zoom * 2)
        for sketch in list(self.recent)[:-1]:
            sketch.shift = move if sketch.shift is None else move @ sketch.shift
        small = scaled(step, self.zoom)
        self._previous = shifted(self._previous, small, self.thumb)
        self.looked = shifted(self.looked, small, self.thumb)
        self.settle(table_sketch)
        self._shaken_at = self.at
        if np.abs(small - np.eye(3)).max() > 0.6:  # a jolt blurs the picture
            self.moved_at[:] = self.at

    def _halved(self, sketch: Image) -> Image:
        return resize(sketch, self._size)


def touching(mask: Image, seeds: Image) -> Image:
    """The patches of a mask that have some pixels among the seeds."""
    if not np.any(sown := mask & seeds):
        return sown
    count, labels = cv2.connectedComponents(mask)
    chosen = np.bincount(labels[sown > 0].astype(int), minlength=count) >= 3
    return np.asarray((chosen * np.uint8(255)).take(np.asarray(labels, np.int32)))


def scaled(shift: Floats, zoom: Floats) -> Floats:
    """The same movement of the view, for a picture that is `zoom` (x, y) times the size."""
    x, y = zoom.tolist()
    to_small = np.array([(x, 0, x / 2 - 0.5), (0, y, y / 2 - 0.5), (0, 0, 1)])
    return np.asarray(to_small @ shift @ np.linalg.inv(to_small), np.float32)


def shifted(picture: Image, shift: Floats, now: Image) -> Image:
    """An earlier picture in the present view. What it never showed is taken from `now`."""
    size = (now.shape[1], now.shape[0])
    backdrop = relit(now, 1 / gain_between(picture, now)).copy()
    return np.asarray(
        cv2.warpPerspective(picture, shift, size, backdrop, borderMode=cv2.BORDER_TRANSPARENT)
    )
