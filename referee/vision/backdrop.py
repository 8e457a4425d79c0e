"""The table as it last lay at rest, and the bare surface under its cards."""

from collections.abc import Sequence

import cv2
import numpy as np

from referee.vision.geometry import Floats, Image
from referee.vision.motion import (
    Motion,
    edges_of,
    gain_between,
    relit,
    scaled,
    shifted,
    unlike,
    unshadowed,
)


class Backdrop:
    def __init__(self, pixels: Image, motion: Motion) -> None:
        self._motion = motion
        self._picture = pixels.copy()
        self.sketch = motion.sketch
        self._bare = motion.thumb.astype(np.float32)
        self._known = motion.nothing()  # where the bare surface has been seen
        self._landmarks = edges_of(motion.thumb)
        self.drift: Floats | None = None  # how the view has moved since the picture was taken

    def picture(self, now: Image) -> Image:
        """In the present view."""
        if self.drift is not None:
            motion = self._motion
            small = scaled(self.drift, motion.zoom)
            size = motion.thumb.shape[1::-1]
            self._picture = shifted(self._picture, self.drift, now)
            self._bare = np.asarray(
                cv2.warpPerspective(self._bare, small, size, borderMode=cv2.BORDER_REPLICATE)
            )
            self._known = np.asarray(
                cv2.warpPerspective(self._known, small, size, flags=cv2.INTER_NEAREST)
            )
            self.sketch, self.drift = motion.sketch_of(self._picture), None
        return self._picture

    def follow(self, step: Floats) -> None:
        self.drift = step if self.drift is None else step @ self.drift
        self._motion.follow(step, self.sketch_in_view())

    def sketch_in_view(self) -> Image:
        if self.drift is None:
            return self.sketch
        motion = self._motion
        return shifted(self.sketch, scaled(self.drift, motion.zoom * 2), motion.sketch)

    def accept(self, now: Image, unsettled: Image, cards: Sequence[Floats]) -> None:
        """Take `now` as the table at rest, except under a thumbnail-sized mask."""
        motion = self._motion
        before, self._picture = self.picture(now), now.copy()
        x, y, width, height = cv2.boundingRect(unsettled)
        if width:
            left, top, right, bottom = np.rint(
                np.array([x, y, x + width, y + height]) / np.tile(motion.zoom, 2)
            ).astype(int)
            part = np.s_[top:bottom, left:right]
            old = relit(before[part], gain_between(motion.settled, motion.thumb))
            mask = unsettled[y : y + height, x : x + width]
            large = cv2.resize(mask, old.shape[1::-1], interpolation=cv2.INTER_NEAREST)
            cv2.copyTo(old, large, self._picture[part])
        self.sketch = motion.sketch_of(self._picture) if width else motion.sketch
        motion.settle(self.sketch)
        uncovered = ~motion.mask(cards, 0.2)
        free = uncovered & ~unsettled
        cv2.transform(
            self._bare, np.diag(gain_between(self._bare_thumb(), motion.thumb)), self._bare
        )
        cv2.copyTo(motion.thumb.astype(np.float32), free, self._bare)
        self._known |= free
        self._landmarks = edges_of(motion.settled) & uncovered

    def has_slipped(self, changed: Image, share: float) -> bool:
        """Whether so many of the table's own edges have changed that the camera may have moved."""
        landmarks, moved = (
            np.count_nonzero(cv2.resize(each, (16, 9), interpolation=cv2.INTER_AREA) > 6)
            for each in (self._landmarks, self._landmarks & changed)
        )
        return bool(moved > max(share * landmarks, 3) or cv2.mean(changed)[0] > 100)

    def forget(self, place: Image) -> None:
        """What seemed bare there was a heap or an arm all along."""
        self._known &= ~place

    def is_bare(self, quad: Floats) -> bool | None:
        """Whether nothing lies there now; None if that part of the table has never been seen."""
        return self.is_bare_within(self._motion.mask([quad]))

    def is_bare_within(self, place: Image, clutter: float = 0.25) -> bool | None:
        known = self._known & place
        if 2 * cv2.countNonZero(known) <= cv2.countNonZero(place):
            return None
        return cv2.mean(self._clutter(self._motion.thumb), known)[0] < clutter * 255

    def has_cleared(self, quad: Floats) -> bool:
        """Whether less of the table around a card is covered than was, as after tidying."""
        motion = self._motion
        near = motion.mask([quad], 1.2) & self._known
        before, now = (
            cv2.countNonZero(self._clutter(each) & near) for each in (motion.settled, motion.thumb)
        )
        return before - now > 0.12 * cv2.countNonZero(motion.mask([quad]))

    def _clutter(self, thumb: Image) -> Image:
        bare = self._bare_thumb()
        return unshadowed(bare, thumb, unlike(bare, thumb))

    def _bare_thumb(self) -> Image:
        return np.asarray(cv2.convertScaleAbs(self._bare))
