"""Keeps up with a camera that is bumped, drifts, or is held in the hand."""

from collections.abc import Sequence

import cv2
import numpy as np

from referee.vision import alignment
from referee.vision.backdrop import Backdrop
from referee.vision.geometry import Floats, Image, box
from referee.vision.motion import Motion


class Steadier:
    """Each method gives the step from the remembered view to the present one, if there is any."""

    def __init__(self, motion: Motion, backdrop: Backdrop) -> None:
        self._motion, self._backdrop = motion, backdrop
        self._in_doubt = False

    def roughly(self, stale: Image) -> Floats | None:
        """Cheap enough for every frame, but only for small steps."""
        motion = self._motion
        if not self._backdrop.has_slipped(stale, 0.5):
            return None
        step = alignment.small_shift(
            self._backdrop.sketch_in_view(), motion.sketch, motion.zoom * 2
        )
        worthwhile = self._if_over(0.1 / float(motion.zoom[0]), step)
        self._in_doubt |= step is None or worthwhile is not None
        return worthwhile

    def exactly(self, pixels: Image, ignore: Sequence[Floats], stills: bool) -> Floats | None:
        """However far the camera has moved. A twin of a card to `ignore` could mislead."""
        if not (
            self._backdrop.has_slipped(self._motion.changed(), 0.25) if stills else self._in_doubt
        ):
            return None
        step = alignment.any_shift(self._backdrop.picture(pixels), pixels, ignore)
        self._in_doubt = False
        return self._if_over(0.4, step)

    def _if_over(self, pixels: float, step: Floats | None) -> Floats | None:
        size = self._motion.frame_size
        middle = box(size, min(size) / 5)[None]
        moved = step is not None and np.abs(cv2.perspectiveTransform(middle, step) - middle).max()
        return step if moved > pixels else None
