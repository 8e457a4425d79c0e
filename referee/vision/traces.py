"""Compares two pictures of one place by their edges, which light and shadow leave alone."""

import math
from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from referee.vision.geometry import Floats, Image, box, rectify, sides

Mask = NDArray[np.bool_]
_LOG = (100 * np.log1p(np.arange(256) / 20)).astype(np.float32)
_ACROSS, _ALONG = np.eye(4) - np.eye(4)[[1, 0, 3, 2]], np.eye(4) - np.eye(4)[[3, 2, 1, 0]]
_FACE = (28, 40)
UNTOUCHED, SPARED, REPLACED = 0.04, 0.27, 0.55  # shares of the edges in a place that have changed


def grown(quad: Floats, margin: float) -> Floats:
    """An outline, or a stack of them, moved outwards on every side by this share of its width."""
    if not margin:
        return quad
    first, second, _, last = quad.reshape(-1, 2)[:4].tolist()
    along = margin * math.dist(first, second) / max(math.dist(first, last), 1)
    return np.asarray(quad + (margin * _ACROSS + along * _ALONG) @ quad, np.float32)


def fill(
    shape: tuple[int, ...],
    quads: Sequence[Floats],
    margin: float = 0.0,
    zoom: Floats | float = 1.0,
    origin: Floats | float = 0.0,
) -> Image:
    """A mask of these outlines, for a picture that starts at `origin` and is zoomed."""
    mask = np.zeros(shape[:2], np.uint8)
    if quads:
        for quad in np.rint((grown(np.array(quads), margin) - origin) * zoom * 16).astype(np.int32):
            cv2.fillConvexPoly(mask, quad, (255,), cv2.LINE_8, 4)
    return mask


def facing(quad: Floats, other: Floats) -> Floats:
    """`quad`, starting at whichever end makes it lie more as `other` does."""
    return quad if np.dot(quad[0] - quad[3], other[0] - other[3]) >= 0 else quad[[2, 3, 0, 1]]


def movement(quad: Floats, to: Floats) -> Floats:
    """The shift that takes a card to `to`. With no perspective, it is safe far from the card."""
    step = np.linalg.lstsq(np.c_[quad, np.ones(4)], facing(to, quad), rcond=None)[0]
    return np.vstack([step.T, (0, 0, 1)]).astype(np.float32)


def apart(quad: Floats, other: Floats) -> float:
    """How far two outlines' corners lie apart on average, in card widths, either way up."""
    return float(np.linalg.norm(facing(quad, other) - other, axis=1).mean()) / sides(other)[0]


def face_of(picture: Image, quad: Floats) -> Floats:
    """A rough impression of what lies inside an outline. Dot two of them to compare."""
    face = cv2.blur(rectify(picture, quad, _FACE), (3, 3))[2:-2, 2:-2].astype(np.float32)
    face -= np.array(cv2.mean(face)[:3], np.float32)
    return np.asarray(face / (np.linalg.norm(face) + 60), np.float32)


def likeness(face: Floats, other: Floats, either_way_up: bool = False) -> float:
    upright = float(np.vdot(face, other))
    return max(upright, float(np.vdot(face[::-1, ::-1], other))) if either_way_up else upright


class Edges:
    def __init__(self, picture: Image) -> None:
        tones = cv2.GaussianBlur(cv2.LUT(picture, _LOG), (3, 3), 0)
        self._x = cv2.Sobel(tones, -1, 1, 0, scale=1 / 8)
        self._y = cv2.Sobel(tones, -1, 0, 1, scale=1 / 8)
        self.energy = _energy(self._x, self._y)
        self.strong: Mask = self.energy > 3 * 2.6**2

    def differ(self, other: "Edges") -> Mask:
        gap = _energy(self._x - other._x, self._y - other._y)
        return np.asarray(gap > 0.4 * (self.energy + other.energy))


def _energy(x: cv2.typing.MatLike, y: cv2.typing.MatLike) -> Floats:
    return np.asarray(cv2.transform(x * x + y * y, np.ones((1, 3), np.float32)))


class Window:
    """A part of the frame around some cards, shrunk until a card is `length` pixels long."""

    def __init__(self, quads: Sequence[Floats], length: float, margin: float = 0.15) -> None:
        points = grown(np.array(quads), margin).reshape(-1, 2)
        self.zoom = length / max(sides(quads[0])[1], 1)
        self._low, self._high = np.floor(points.min(axis=0)), np.ceil(points.max(axis=0)) + 2
        self.origin = self._low + (1 / self.zoom - 1) / 2
        width, height = np.maximum((self._high - self._low) * self.zoom - 1, 1).astype(int).tolist()
        self.size = (width, height)

    def inward(self, quad: Floats) -> Floats:
        return np.asarray((quad - self.origin) * self.zoom, np.float32)

    def outward(self, quad: Floats) -> Floats:
        return np.asarray(quad / self.zoom + self.origin, np.float32)

    def cut(self, picture: Image, shift: Floats | None = None) -> Image:
        """This part of a picture. `shift` takes the picture's pixels to the frame's."""
        if shift is not None:
            # Warping is slow, so the picture is shrunk first.
            area = self.outward(box(self.size))
            back = np.asarray(cv2.perspectiveTransform(area[None], np.linalg.inv(shift))[0])
            source = Window([back], self.size[1], 0.01)
            move = cv2.getPerspectiveTransform(source.inward(back), box(self.size))
            return np.asarray(cv2.warpPerspective(source.cut(picture), move, self.size))
        limit = np.array(picture.shape[1::-1])
        low, high = np.clip(self._low, 0, limit - 1), np.clip(self._high, 1, limit)
        left, top, right, bottom = np.r_[low, high].astype(int).tolist()
        part = picture[top:bottom, left:right]
        if (beyond := np.r_[low - self._low, self._high - high].clip(0).astype(int)).any():
            left, top, right, bottom = beyond.tolist()
            part = np.asarray(
                cv2.copyMakeBorder(part, top, bottom, left, right, cv2.BORDER_REPLICATE)
            )
        zoom = self.zoom
        for step in (2 * zoom, 0.5) if zoom < 0.5 else (zoom,):
            part = np.asarray(cv2.resize(part, None, fx=step, fy=step))
        return part[: self.size[1], : self.size[0]]

    def mask(self, quads: Sequence[Floats], margin: float = 0.0) -> Mask:
        return fill(self.size[::-1], quads, margin, self.zoom, self.origin) > 0


class Change:
    """What became of the edges around some cards between two frames."""

    LENGTH = 110
    ENOUGH = 45  # edge pixels: about a quarter of one short side of a card

    def __init__(
        self, before: Image, now: Image, quads: Sequence[Floats], shift: Floats | None = None
    ) -> None:
        self.window = Window(quads, min(self.LENGTH, sides(quads[0])[1]))
        earlier, later = Edges(self.window.cut(before, shift)), Edges(self.window.cut(now))
        self._present = later.strong
        self._edges = earlier.strong | later.strong
        self._changed = earlier.differ(later) & self._edges

    def leave_out(self, hidden: Mask) -> None:
        self._edges &= ~hidden
        self._changed &= ~hidden

    def left_by(
        self, other: "Change", inside: Sequence[Floats], outside: Sequence[Floats]
    ) -> float:
        """The share of the new edges there that are new in `other`, of the same window, too."""
        new = self._changed & self._present & self._where(inside, outside)
        count = np.count_nonzero(new)
        return np.count_nonzero(new & other._changed) / count if count >= self.ENOUGH else 1.0

    def share(
        self,
        inside: Sequence[Floats],
        outside: Sequence[Floats] = (),
        within: Sequence[Floats] = (),
    ) -> float | None:
        """The share of edges that changed there, or None if there are too few to tell."""
        where = self._where(inside, outside)
        if within:
            where &= self.window.mask(within, 0.025)
        edges = np.count_nonzero(self._edges & where)
        return np.count_nonzero(self._changed & where) / edges if edges >= self.ENOUGH else None

    def _where(self, inside: Sequence[Floats], outside: Sequence[Floats]) -> Mask:
        return self.window.mask(inside, 0.025) & ~self.window.mask(outside, 0.045)


def is_under(share: float | None, limit: float) -> bool:
    return share is not None and share < limit


def is_over(share: float | None, limit: float) -> bool:
    return share is not None and share > limit
