"""Rendered photographs of one card, for testing and measuring the reader of backs."""

from dataclasses import dataclass

import cv2
import numpy as np

from referee.backcode import CARD_MM


@dataclass(frozen=True)
class Conditions:
    length: float = 200  # pixels
    corner_error: float = 0.01  # of the length, each corner, each way
    blur: float = 0.6  # pixels
    noise: float = 3  # grey levels
    glare: float = 0  # the share of white at the middle of a spot
    cast: float = 0  # the most that each channel is dimmed
    shadow: float = 0  # the light lost on one side of a soft edge
    grey: bool = False
    askew: float = 0  # millimetres that the print is off the cut, each way
    finger: bool = False


CONDITIONS = {
    "plain": Conditions(),
    "110 px": Conditions(length=110),
    "600 px": Conditions(length=600),
    "110 px, corners 4% off": Conditions(length=110, corner_error=0.04),
    "110 px, blur 1.5 px": Conditions(length=110, blur=1.5),
    "110 px, glare": Conditions(length=110, glare=0.85),
    "110 px, cast and shadow": Conditions(length=110, cast=0.5, shadow=0.6),
    "110 px, grey print": Conditions(length=110, grey=True),
    "110 px, printed 3 mm off": Conditions(length=110, askew=3),
    "110 px, some of everything": Conditions(110, 0.03, 1.0, 6, 0.6, 0.3, 0.3, askew=2),
    "80 px": Conditions(length=80),
    "finger": Conditions(finger=True),
}


def photograph(picture, conditions, random):
    """A BGR frame of the card at any angle on a mottled table, and its corners as if found."""
    side = round(conditions.length * 1.6)
    shape = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * CARD_MM / 2
    turn = cv2.getRotationMatrix2D((0, 0), random.uniform(0, 360), conditions.length / CARD_MM[1])
    quad = (shape + random.uniform(-2.5, 2.5, (4, 2))) @ turn[:, :2].T + side / 2

    if conditions.grey:
        picture = picture.convert("L").convert("RGB")
    card = np.asarray(picture)[..., ::-1]
    height = min(len(card), round(conditions.length * 1.3))
    width = round(height * CARD_MM[0] / CARD_MM[1])
    card = cv2.resize(card, (width, height), interpolation=cv2.INTER_AREA)
    off = random.uniform(-1, 1, 2) * conditions.askew * height / CARD_MM[1]
    slide = np.column_stack([np.eye(2), off])
    card = cv2.warpAffine(card, slide, (width, height), borderMode=cv2.BORDER_REPLICATE)

    frame = cv2.resize(random.integers(0, 256, (5, 5, 3), np.uint8), (side, side))
    source = np.float32([(0, 0), (width, 0), (width, height), (0, height)]) - 0.5
    move = cv2.getPerspectiveTransform(source, np.float32(quad))
    cv2.warpPerspective(card, move, (side, side), frame, borderMode=cv2.BORDER_TRANSPARENT)
    spot = random.dirichlet(np.ones(4) / 2) @ quad
    if conditions.finger:
        tip = tuple(spot.astype(int).tolist())
        cv2.line(frame, tip, (0, side // 2), (120, 150, 210), round(conditions.length * 0.18))

    light = np.float32(frame) * np.float32(0.9 - random.uniform(0, conditions.cast, 3))
    x, y = np.float32((np.mgrid[:side, :side][::-1] - spot[:, None, None]) / conditions.length)
    light *= (1 - conditions.shadow * np.clip(0.5 + 6 * x, 0, 1))[..., None]
    light += (255 - light) * (conditions.glare * np.exp(-(x * x + y * y) / 0.04))[..., None]
    light = cv2.GaussianBlur(light, (0, 0), conditions.blur)
    light += conditions.noise * random.standard_normal(light.shape, np.float32)

    found = quad + random.uniform(-1, 1, (4, 2)) * conditions.corner_error * conditions.length
    found = np.roll(found[:: random.choice([1, -1])], random.integers(4), axis=0)
    return np.uint8(light.clip(0, 255)), found
