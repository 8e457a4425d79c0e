"""Cards and hands as sprites that carry their own shadows, so that drawing one is cheap."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np
from cv2.typing import MatLike

Light = tuple[float, float, float]  # gain of blue, green and red
SKINS = ((150, 180, 232), (122, 158, 212), (92, 130, 188), (66, 96, 146), (48, 66, 104))
SLEEVES = ((120, 62, 40), (56, 52, 150), (70, 108, 62), (190, 190, 196), (52, 48, 46))


@dataclass
class Sprite:
    left: int
    top: int
    colour: MatLike  # already multiplied by its opacity
    through: MatLike  # how much of what lies below still shows, out of 255
    _lit: tuple[Light, "Sprite"] | None = None

    def draw(self, canvas: MatLike, right: int = 0, down: int = 0) -> None:
        left, top = self.left + right, self.top + down
        height, width = self.colour.shape[:2]
        x0, x1 = max(left, 0), min(left + width, canvas.shape[1])
        y0, y1 = max(top, 0), min(top + height, canvas.shape[0])
        if x0 < x1 and y0 < y1:
            own = np.s_[y0 - top : y1 - top, x0 - left : x1 - left]
            below = canvas[y0:y1, x0:x1]
            cv2.multiply(below, self.through[own], below, 1 / 255)
            cv2.add(below, self.colour[own], below)

    def lit(self, light: Light) -> "Sprite":
        if self._lit is None or self._lit[0] != light:
            colour = illuminate(self.colour, light)
            self._lit = light, Sprite(self.left, self.top, colour, self.through)
        return self._lit[1]

    def smeared(self, right: float, down: float) -> "Sprite":
        """As a shutter sees it while it moves this far."""
        size = (1 + min(int(abs(right)), 12), 1 + min(int(abs(down)), 12))
        if size == (1, 1):
            return self
        return Sprite(
            self.left, self.top, cv2.blur(self.colour, size), cv2.blur(self.through, size)
        )


def illuminate(picture: MatLike, light: Light) -> MatLike:
    return cv2.transform(picture, np.diag(np.array(light, np.float32)))


def merged(sprites: Sequence[Sprite]) -> Sprite:
    """One sprite that draws as these do, first to last."""
    left, top = min(s.left for s in sprites), min(s.top for s in sprites)
    width = max(s.left + s.colour.shape[1] for s in sprites) - left
    height = max(s.top + s.colour.shape[0] for s in sprites) - top
    colour = np.zeros((height, width, 3), np.uint8)
    through = np.full_like(colour, 255)
    for sprite in sprites:
        sprite.draw(colour, -left, -top)
        shade = Sprite(sprite.left, sprite.top, np.zeros_like(sprite.colour), sprite.through)
        shade.draw(through, -left, -top)
    return Sprite(left, top, colour, through)


def flat_sprite(picture: MatLike, corners: MatLike, rounding: float = 0.055) -> Sprite:
    """A card or a sheet of paper lying with its corners at these canvas points."""
    left, top = (int(edge) - 8 for edge in corners.min(axis=0))
    size = tuple(int(edge) + 10 for edge in corners.max(axis=0) - (left, top))
    height, width = picture.shape[:2]
    own = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32) - 0.5
    warp = cv2.getPerspectiveTransform(own, (corners - (left, top)).astype(np.float32))
    colour = cv2.warpPerspective(picture[..., :3], warp, size, borderMode=cv2.BORDER_REPLICATE)
    opacity = cv2.warpPerspective(_rounded(width, height, int(width * rounding)), warp, size)
    colour = cv2.GaussianBlur(cv2.convertScaleAbs(colour, alpha=0.84, beta=12), (3, 3), 0.6)
    shadow = cv2.blur(np.roll(opacity, (1, 1), (0, 1)), (5, 5))
    return _with_shadow(left, top, colour, opacity, shadow, 0.4)


@lru_cache(maxsize=8)
def _rounded(width: int, height: int, radius: int) -> MatLike:
    mask = np.zeros((height, width), np.uint8)
    mask[radius : height - radius] = mask[:, radius : width - radius] = 255
    for x in (radius, width - 1 - radius):
        for y in (radius, height - 1 - radius):
            cv2.circle(mask, (x, y), radius, (255,), -1, cv2.LINE_AA)
    return mask


def _with_shadow(
    left: int, top: int, colour: MatLike, opacity: MatLike, shadow: MatLike, depth: float
) -> Sprite:
    unshaded = cv2.convertScaleAbs(shadow, alpha=-depth, beta=255)
    through = cv2.multiply(cv2.bitwise_not(opacity), unshaded, scale=1 / 255)
    colour = cv2.multiply(colour, cv2.cvtColor(opacity, cv2.COLOR_GRAY2BGR), scale=1 / 255)
    return Sprite(left, top, colour, cv2.cvtColor(through, cv2.COLOR_GRAY2BGR))


# Each limb is a chain of (distance back from the fingertips, offset across, radius), in mm.
_LIMBS = (
    ((16, 30, 7), (46, 31, 8), (84, 27, 10)),
    ((4, 11, 7.5), (38, 13, 8.5), (80, 12, 10.5)),
    ((0, -7, 7.5), (36, -6, 9), (78, -5, 11)),
    ((8, -25, 7.5), (42, -25, 8.5), (82, -21, 11)),
    ((50, -52, 8), (80, -48, 10), (122, -24, 17)),
    ((100, 10, 27), (140, 4, 27)),
    ((100, -7, 27), (140, -2, 27), (175, 0, 25), (230, 0, 29)),
)
_SLEEVE = ((235, 0, 35), (560, 0, 46))


@lru_cache(maxsize=16)
def hand_sprite(seat: int, bearing: float, pixels_per_mm: float) -> Sprite:
    """A hand with its fingertips at the origin, whose arm runs off along `bearing` (radians)."""
    scale = pixels_per_mm / 2  # drawn at half size: hands are above the plane of focus
    along = np.array([np.cos(bearing), np.sin(bearing)])
    across = np.array([-along[1], along[0]])

    def discs(limb: Sequence[tuple[float, float, float]]) -> MatLike:
        steps = np.linspace(0, len(limb) - 1, 40)
        back, side, radius = (np.interp(steps, range(len(limb)), v) for v in np.array(limb).T)
        return np.asarray(np.c_[back[:, None] * along + side[:, None] * across, radius] * scale)

    limbs = [discs(limb) for limb in (*_LIMBS, _SLEEVE)]
    every = np.concatenate(limbs)
    origin = np.floor((every[:, :2] - every[:, 2:]).min(axis=0)) - 12
    width, height = ((every[:, :2] + every[:, 2:]).max(axis=0) - origin + 26).astype(int)
    skin, sleeve = np.zeros((2, height, width), np.uint8)
    for limb in limbs:
        for x, y, radius in np.rint((limb - (*origin, 0)) * 8).astype(int).tolist():
            part = sleeve if limb is limbs[-1] else skin
            cv2.circle(part, (x, y), radius, (255,), -1, cv2.LINE_AA, 3)
    opacity = cv2.max(skin, sleeve)
    colour = np.where(sleeve[..., None] > 127, SLEEVES[seat * 2 % 5], SKINS[seat % 5])
    for limb in limbs[:5]:
        x, y, radius = limb[2] - (*origin, 0)
        nail = cv2.circle(np.zeros_like(skin), (round(x), round(y)), int(radius * 0.7), (1,), -1)
        colour[nail > 0] += (26, 20, 16)
    depth = cv2.distanceTransform(opacity, cv2.DIST_L2, 3)
    bulge = cv2.GaussianBlur(np.sqrt(depth), (0, 0), 1.5)
    shading = 0.7 + 0.26 * np.tanh(bulge / 2.5) + 0.5 * cv2.Sobel(bulge, -1, 0, 1, scale=1 / 8)
    shaded = np.clip(colour * shading[..., None], 0, 255).astype(np.uint8)
    shadow = cv2.GaussianBlur(np.roll(opacity, (10, 8), (0, 1)), (0, 0), 5)
    half = _with_shadow(0, 0, shaded, opacity, shadow, 0.3)
    full, through = (cv2.resize(part, None, fx=2, fy=2) for part in (half.colour, half.through))
    return Sprite(int(origin[0]) * 2, int(origin[1]) * 2, full, through)


def shadow_sprite(radius: int) -> Sprite:
    """The soft shadow of somebody leaning over the table, centred on the origin."""
    blob = cv2.circle(np.zeros((48, 48), np.uint8), (24, 24), 14, (255,), -1)
    shadow = cv2.resize(cv2.GaussianBlur(blob, (0, 0), 2.5), (radius * 2, radius * 2))
    nothing = np.zeros((*shadow.shape, 3), np.uint8)
    return _with_shadow(-radius, -radius, nothing, np.zeros_like(shadow), shadow, 0.4)
