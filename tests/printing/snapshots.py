"""A card as a poor printer prints it and a poor camera sees it, for the reader of backs."""

from dataclasses import dataclass

import cv2
import numpy as np

from referee.backcode import CARD_MM


@dataclass(frozen=True)
class Conditions:
    # The printer
    grey: bool = False
    ink: float = 1  # above 1 the dots spread and the print is muddy; below 1 it is pale
    dry: float = 0  # the share of one colour of ink that is missing
    bands: float = 0  # the share of ink missing from 0.6 mm in every 4
    askew: float = 0  # millimetres that the print is off the cut, each way
    # The camera
    length: float = 110  # pixels along the card
    tilt: float = 0  # degrees from overhead
    blur: float = 0.6  # pixels
    smear: int = 0  # pixels moved during the exposure
    exposure: float = 0.9
    noise: float = 3  # grey levels
    jpeg: int = 0  # quality, if compressed
    glare: float = 0  # the share of white at the middle of a spot
    cast: float = 0  # the most that each channel is dimmed
    shadow: float = 0  # the light lost on one side of a soft edge
    finger: bool = False
    corner_error: float = 0.01  # of the length, each corner, each way


EXPECTED = {
    "plain": Conditions(),
    "400 px": Conditions(length=400),
    "50 px": Conditions(length=50),
    "grey print": Conditions(grey=True),
    "muddy print": Conditions(ink=2.2),
    "pale, banded print": Conditions(ink=0.5, bands=0.7),
    "one ink dry": Conditions(dry=1),
    "printed 3 mm off": Conditions(askew=3),
    "tilted 45 degrees": Conditions(tilt=45),
    "blur 2.5 px": Conditions(blur=2.5),
    "smear 4 px": Conditions(smear=4),
    "dim and noisy": Conditions(exposure=0.2, noise=8),
    "overexposed": Conditions(exposure=2),
    "JPEG quality 15": Conditions(jpeg=15),
    "glare": Conditions(glare=0.85),
    "cast and shadow": Conditions(cast=0.5, shadow=0.6),
    "corners 4% off": Conditions(corner_error=0.04),
    "some of everything": Conditions(
        ink=1.4, dry=0.2, bands=0.3, askew=2, tilt=25, blur=1, noise=6, jpeg=60, glare=0.6,
        cast=0.3, shadow=0.3, corner_error=0.03,
    ),
}  # fmt: skip
# Here a back may go unread, but must never be misread.
HOPELESS = {
    "30 px": Conditions(length=30),
    "blur 4 px": Conditions(blur=4),
    "a finger across it": Conditions(finger=True),
}


def photograph(picture, conditions, random):
    """A BGR frame of the card at any angle on a mottled table, and its corners as if found."""
    card = _printed(picture, conditions, random)
    side = round(conditions.length * 1.6)
    quad = _outline(conditions, random) + side / 2
    frame = cv2.resize(random.integers(0, 256, (5, 5, 3), np.uint8), (side, side))
    source = np.float32([(0, 0), (1, 0), (1, 1), (0, 1)]) * np.float32(card.shape[1::-1]) - 0.5
    move = cv2.getPerspectiveTransform(source, np.float32(quad))
    cv2.warpPerspective(card, move, (side, side), frame, borderMode=cv2.BORDER_TRANSPARENT)
    spot = random.dirichlet(np.ones(4) / 2) @ quad
    if conditions.finger:
        tip = tuple(spot.astype(int).tolist())
        cv2.line(frame, tip, (0, side // 2), (120, 150, 210), round(conditions.length * 0.18))

    found = quad + random.uniform(-1, 1, (4, 2)) * conditions.corner_error * conditions.length
    found = np.roll(found[:: random.choice([1, -1])], random.integers(4), axis=0)
    return _exposed(frame, spot, conditions, random), found


def _printed(picture, conditions, random):
    card = np.asarray(picture.convert("L").convert("RGB") if conditions.grey else picture)
    height = min(len(card), round(conditions.length * 1.3))
    width = round(height * CARD_MM[0] / CARD_MM[1])
    card = cv2.resize(card, (width, height), interpolation=cv2.INTER_AREA)[..., ::-1]
    per_mm = height / CARD_MM[1]
    ink = (1 - (card / np.float32(255)) ** conditions.ink) * min(1, conditions.ink)
    ink[..., random.integers(3)] *= 1 - conditions.dry
    ink[(np.arange(height) / per_mm + random.uniform(0, 4)) % 4 < 0.6] *= 1 - conditions.bands
    slide = np.column_stack([np.eye(2), random.uniform(-1, 1, 2) * conditions.askew * per_mm])
    return np.uint8(255 - 235 * cv2.warpAffine(ink, slide, (width, height)))


def _outline(conditions, random):
    """Turned on the table and seen from 300 mm away."""
    turn = cv2.getRotationMatrix2D((0, 0), random.uniform(0, 360), 1)[:, :2]
    x, y = turn @ (np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * CARD_MM / 2).T
    tilt = np.radians(conditions.tilt)
    seen = np.column_stack([x, y * np.cos(tilt)]) / (1 + y * np.sin(tilt) / 300)[:, None]
    return seen * conditions.length / CARD_MM[1]


def _exposed(frame, spot, conditions, random):
    side = len(frame)
    light = frame * np.float32(conditions.exposure - random.uniform(0, conditions.cast, 3))
    x, y = np.float32((np.mgrid[:side, :side][::-1] - spot[:, None, None]) / conditions.length)
    light *= (1 - conditions.shadow * np.clip(0.5 + 6 * x, 0, 1))[..., None]
    light += (255 - light) * (conditions.glare * np.exp(-(x * x + y * y) / 0.04))[..., None]
    light = cv2.blur(cv2.GaussianBlur(light, (0, 0), conditions.blur), (conditions.smear + 1, 1))
    light += conditions.noise * random.standard_normal(light.shape, np.float32)
    frame = np.uint8(light.clip(0, 255))
    if not conditions.jpeg:
        return frame
    packed = cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, conditions.jpeg])[1]
    return cv2.imdecode(packed, cv2.IMREAD_COLOR)
