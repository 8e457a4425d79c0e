"""Counts a fan: finds the copies of a card that show from under it."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from referee.vision.geometry import Floats, Image, carry, sides
from referee.vision.lighting import lit_like
from referee.vision.motion import gain_between, relit, strongest
from referee.vision.rims import Rims
from referee.vision.traces import Mask, Window, apart, fill

MOST_COPIES = 6
_LENGTH = 84  # pixels along a card; the rough search works at half of this
_TURNS = np.arange(-36, 37, 6)
_ROTATIONS = np.array(
    [cv2.getRotationMatrix2D((0, 0), turn, 1)[:, :2].T for turn in _TURNS.tolist()]
)
_SCATTER = (np.arange(144) + np.random.default_rng(0).random(144)) / 144  # the points to compare
_TOLERANCES = np.geomspace(70, 25, 12).tolist()
_NO_MAP = np.empty(0, np.float32)
# Resists stretching and shearing, which only a tilted camera calls for, but not turning.
_STRAINS = np.array([(1, 0, 0, 0, 0, 0), (0, 0, 0, 0, 1, 0), (0, 1, 0, 1, 0, 0)])
_STIFFNESS = 0.03 * _STRAINS.T @ _STRAINS + 1e-4 * np.eye(6)
_PULL = 14  # worth lost for each step away from the card above
_LEAST_PATTERN = 18  # a strip with less could belong to any card
_CLOSE = 0.6  # a misfit under this is beyond doubt
_WHITE = 230
_NEW = 26  # levels of colour
_UNLIKE = 20  # the difference of tone at which a point is worth nothing


def copies_under(
    before: Image,
    now: Image,
    quad: Floats,
    shift: Floats | None = None,
    held: bool = False,
    below: Floats | None = None,
) -> list[Floats]:
    """Outlines of new cards with the same face as the one at `quad`, from the top downwards.

    `shift` lines `before` up with `now`. A `held` fan may be partly hidden by the hand. `below`
    outlines the card that was on top before.
    """
    fan = _Fan(before, now, quad, shift, held, below)
    return [fan.window.outward(copy) for copy in fan.copies()[1:]]


class _Fan:
    def __init__(
        self,
        before: Image,
        now: Image,
        quad: Floats,
        shift: Floats | None,
        held: bool,
        below: Floats | None,
    ) -> None:
        self._held = held
        # In a heap that has been knocked, slivers of old cards look new too.
        self._knocked = shift is not None
        self.window = Window([quad], _LENGTH, 0.9)
        self._top = self.window.inward(quad)
        self._below = [] if below is None else [self.window.inward(below)]
        earlier, self._now = (
            np.asarray(cv2.GaussianBlur(part, (3, 3), 0), np.uint8)
            for part in (self.window.cut(before, shift), self.window.cut(now))
        )
        # The thresholds are for a well-lit table.
        self._now = relit(self._now, np.full(3, np.clip(_WHITE / self._now.max(), 1, 2.5), "f4"))
        earlier = relit(earlier, gain_between(earlier, self._now))
        self._novelty = strongest(cv2.absdiff(self._now, earlier))
        self._grey = cv2.cvtColor(self._now, cv2.COLOR_BGR2GRAY)
        self._rims = Rims(cv2.cvtColor(earlier, cv2.COLOR_BGR2GRAY), self._grey)
        self._area = cv2.contourArea(self._top)

    def copies(self) -> list[Floats]:
        copies, misfits = [self._top], [0.0]
        while len(copies) < MOST_COPIES and (found := self._next_copy(copies)):
            copies.append(found[0])
            misfits.append(found[1])
        while misfits[len(copies) - 1] >= _CLOSE and self._may_be_knocked(copies):
            copies.pop()
        # A copy may lie just where an older twin did, and is known to be new by one that it covers.
        while len(copies) > 1 and not self._is_new(copies):
            copies.pop()
        return copies

    def _may_be_knocked(self, copies: list[Floats]) -> bool:
        """Whether the lowest may be an old card that was pushed, which has a new rim too."""
        if not self._below:
            return False
        (below,) = self._below
        rim = self._rims.along(below, ~self._mask(copies, 0.05))
        return apart(copies[-1], below) < 0.2 if rim.is_hidden else not rim.is_spared

    def _next_copy(self, copies: list[Floats]) -> tuple[Floats, float] | None:
        showing = ~self._mask(copies, 0.04)
        near = showing & self._mask(copies[-1:], 0.3)
        bold = np.count_nonzero(near & (self._novelty > _NEW)) > 0.03 * self._area
        if not bold and np.count_nonzero(near & self._rims.plainly_changed) < 0.02 * self._area:
            return None
        best, least = None, 0.75 if self._knocked else 1.0
        for rough in chain(self._guesses(copies, near, bold), self._below):
            outline = self._refine(rough, showing)
            if (misfit := self._misfit(outline, showing)) < least:
                best, least = outline, misfit
            if least <= _CLOSE:
                break
        return None if best is None else (best, least)

    def _is_new(self, copies: list[Floats]) -> bool:
        strip = self._mask(copies[-1:], -0.02) & ~self._mask(copies[:-1], 0.04)
        if np.mean(self._novelty[strip] > 0.7 * _NEW) > 0.2:
            return True
        return self._rims.along(copies[-1], ~self._mask(copies[:-1], 0.04)).is_new

    def _mask(self, quads: list[Floats], margin: float) -> Mask:
        return fill(self._grey.shape, quads, margin) > 0

    def _guesses(self, copies: list[Floats], near: Mask, bold: bool) -> Iterator[Floats]:
        if len(copies) > 1:  # a hand spreads cards evenly
            yield carry(copies[-1], copies[-2], copies[-1])
        yield from self._rims.guesses(copies[-1], near)
        if self._knocked or not bold:
            return
        band = near & self._mask(copies[-1:], 0.17)
        new = band & (cv2.dilate(self._novelty, np.ones((3, 3))) > _NEW)
        for way_up, where in ((0, new), (2, new), (0, band)):
            if np.count_nonzero(where) > 0.02 * self._area:
                yield from self._search(np.roll(copies[-1], way_up, axis=0), where)

    @cached_property
    def _soft(self) -> Image:
        """Tones up to 100, so that 255 can stand for what is off the card."""
        return np.asarray(cv2.convertScaleAbs(cv2.blur(self._grey, (2, 2)), alpha=100 / 255))

    @cached_property
    def _tones(self) -> tuple[Floats, Floats, Mask]:
        """The greys, their slopes across and down, and where those are steep."""
        tones = self._grey.astype(np.float32)
        across, down = (cv2.Sobel(tones, -1, x, 1 - x, scale=1 / 8) for x in (1, 0))
        return tones, np.dstack([across, down]), cv2.magnitude(across, down) > 3

    def _search(self, above: Floats, band: Mask) -> list[Floats]:
        """The few poses near that of the card above at which a copy best matches the band."""
        size = width, length = tuple(round(side / 2) for side in sides(self._top))
        upright = np.array([(0, 0), (width, 0), (width, length)], np.float32)
        face = cv2.warpAffine(self._soft, cv2.getAffineTransform(self._top[:3], upright), size)
        face = np.pad(face, 2 * length, constant_values=255)
        points = np.argwhere(band)
        points = points[(_SCATTER * len(points)).astype(int)]
        tones, middle = self._soft[tuple(points.T)], points[:, ::-1].mean(axis=0)
        turned = above @ _ROTATIONS
        onto = np.linalg.inv(turned[:, 1:3] - turned[:, :1]) @ upright[1:]
        # The points' middle may fall anywhere on the copy, or just off it.
        places = sliding_window_view(face, (length + 6, width + 6))
        wanted = np.repeat(tones[:, None], (length + 6) * (width + 6), axis=1)
        starts = np.rint((points[:, ::-1] - middle) @ onto).astype(int) + 2 * length - 3
        totals = np.array([_worth(places[y, x], wanted) for x, y in starts.transpose(0, 2, 1)])
        unmoved = middle - turned[:, 0] + turned.mean(axis=1) - above.mean(axis=0)
        homes = (unmoved[:, None] @ onto + 3).astype(np.float32)
        rows, columns = np.divmod(np.arange(totals.shape[1], dtype=np.float32), width + 6)
        steps = cv2.magnitude(columns - homes[..., 0], rows - homes[..., 1])
        totals = (totals - _PULL * steps) * (steps > 2 - np.abs(_TURNS[:, None]) / 4)
        distinct: list[Floats] = []
        for turn in np.argsort(-totals.max(axis=1)):
            down, across = divmod(int(totals[turn].argmax()), width + 6)
            corner = middle - (across - 3, down - 3) @ np.linalg.inv(onto[turn])
            outline = np.asarray(turned[turn] - turned[turn, 0] + corner, np.float32)
            if all(np.abs(outline - other).max() > 4 for other in distinct):
                distinct.append(outline)
            if len(distinct) == 4:
                break
        return distinct

    def _refine(self, outline: Floats, showing: Mask) -> Floats:
        """Slides an outline until what shows of it lines up with the top card."""
        tones, slopes, steep = self._tones
        rows, columns = np.nonzero(showing & steep & self._mask([outline], -0.035))
        if len(rows) < 20:
            return outline
        points, wanted = np.column_stack([columns, rows]).astype(np.float32), tones[rows, columns]
        middle = points.mean(axis=0)
        lever = np.column_stack([(points - middle) / _LENGTH, np.ones(len(points), np.float32)])
        pull = (slopes[rows, columns, :, None] * lever[:, None]).reshape(-1, 6)
        shading = cv2.invert(lever, flags=cv2.DECOMP_SVD)[1]
        rough = outline
        for tolerance in _TOLERANCES:
            on_top = cv2.transform(points[None], cv2.getAffineTransform(outline[:3], self._top[:3]))
            error = cv2.remap(tones, on_top, _NO_MAP, cv2.INTER_LINEAR)[0] - wanted
            error -= lever @ (shading @ error)  # a slope of light across the strip
            trusted = pull.T / (1 + (error / tolerance) ** 2)
            normal = trusted @ pull
            normal += (1 + normal.trace()) * _STIFFNESS
            step = cv2.solve(normal, trusted @ error)[1].reshape(2, 3).T
            outline = outline + (outline - middle) / _LENGTH @ step[:2] + step[2]
            if not np.abs(outline - rough).max() < _LENGTH / 3:
                return rough  # it has run away
            if np.abs(step).max() < 0.08:
                break
        return outline

    def _misfit(self, outline: Floats, showing: Mask) -> float:
        """Under 1 if what shows of this outline looks as a copy would."""
        strip = showing & self._mask([outline], -0.05)
        count = np.count_nonzero(strip)
        if count < 0.035 * self._area:
            return np.inf
        x, y, width, height = cv2.boundingRect(strip.astype(np.uint8))
        part = np.s_[y : y + height, x : x + width]
        move = cv2.getAffineTransform(self._top[:3], outline[:3] - np.array((x, y), np.float32))
        expected = cv2.warpAffine(self._now, move, (width, height))
        where = strip[part].astype(np.uint8)
        expected = lit_like(expected, self._now[part], where)
        pattern = float(cv2.meanStdDev(expected, mask=where)[1].max())
        gap = strongest(cv2.absdiff(expected, self._now[part])) * where
        patches = cv2.blur(gap, (4, 4))
        if self._held:
            where &= patches < 12 + 0.28 * pattern
            if np.count_nonzero(where) < max(0.4 * count, 0.03 * self._area):
                return np.inf
            gap, patches, count = gap * where, patches * where, np.count_nonzero(where)
            pattern = float(cv2.meanStdDev(expected, mask=where)[1].max())
        worst = float(patches.max())
        blank, pattern = pattern < _LEAST_PATTERN, max(pattern, _LEAST_PATTERN)
        misfit = max(gap.sum() / count / (1 + 0.27 * pattern), worst / (14 + 0.28 * pattern))
        if blank:
            return max(misfit, _CLOSE) if self._rims.along(outline, showing).is_new else np.inf
        return misfit


def _worth(seen: Image, wanted: Image) -> NDArray[np.int16]:
    """For each place, how well the points' tones match. A point off the card counts half."""
    gaps = cv2.absdiff(seen.reshape(wanted.shape), wanted)
    worth = _UNLIKE - gaps.clip(3, _UNLIKE)
    worth += cv2.threshold(gaps, 120, _UNLIKE // 2 - 2, cv2.THRESH_BINARY)[1]
    in_dozens = worth.reshape(12, -1).sum(axis=0, dtype=np.uint8)  # bytes add up quickest
    return np.asarray(in_dozens.reshape(-1, wanted.shape[1]).sum(axis=0, dtype=np.int16))
