"""Allows for the soft shade and sheen that make one print look different from place to place."""

import cv2
import numpy as np
from cv2.typing import MatLike

from referee.vision.geometry import Image

_SOFT = (17, 17)  # pixels over which the light is taken to be even
_MOST_GAIN, _MOST_SHEEN = 1.6, 70
_STEADY = 200  # a variance of tone, below which a difference is put down to sheen, not to gain
_MEAN = np.full((1, 3), 1 / 3, np.float32)


def lit_like(picture: MatLike, seen: MatLike, where: MatLike) -> Image:
    """The picture under the white light that brings it nearest to `seen`, within the mask."""
    own, other, weight = (each.astype(np.float32) for each in (picture, seen, where))
    total = cv2.blur(weight, _SOFT) + 1e-6
    tone, lit, square, product = (
        cv2.blur(cv2.transform(each, _MEAN) * weight, _SOFT) / total
        for each in (own, other, own * own, own * other)
    )
    slope = (product - tone * lit + _STEADY) / (square - tone * tone + _STEADY)
    gain = np.clip(slope, 1 / _MOST_GAIN, _MOST_GAIN)
    sheen = (lit - gain * tone).clip(-_MOST_SHEEN, _MOST_SHEEN)
    return np.asarray(cv2.convertScaleAbs(own * gain[..., None] + sheen[..., None]))
