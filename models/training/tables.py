"""Generated table tops: wood, cloth, carpet, stone, lace, prints and plain white."""

from random import Random

import cv2
import numpy as np

from models.training import materials as m
from models.training.materials import Array, Colour


def _two_tone(field: Array, dark: Colour, light: Colour) -> Array:
    grey = cv2.cvtColor(np.clip(field * 50 + 128, 0, 255).astype(np.uint8), cv2.COLOR_GRAY2BGR)
    ramp = np.linspace(dark, light, 256).astype(np.uint8)
    return cv2.LUT(grey, ramp[None])


def _brown(rng: Random) -> Colour:
    red = rng.uniform(70, 240)
    green = red * rng.uniform(0.55, 0.92)
    return (green * rng.uniform(0.35, 0.9), green, red)


def _wood(rng: Random, size: int) -> Array:
    rings = m.noise(rng, size, size, rng.uniform(25, 90), 5) * rng.uniform(2, 14)
    field = np.sin(rings) * rng.random() + m.noise(rng, size, size, rng.uniform(1, 4), 14)
    colour = _brown(rng)
    wood = _two_tone(field, m.mix(colour, m.BLACK, rng.uniform(0.15, 1)), colour)
    if rng.random() < 0.4:
        wood[:: rng.randint(40, 160)] //= 3
    return wood


def _cloth(rng: Random, size: int) -> Array:
    field = sum(
        m.noise(rng, size, size, grain) * rng.random() ** 2
        for grain in (1, rng.uniform(2, 5), rng.uniform(6, 20), rng.uniform(30, 120))
    )
    colour = rng.choice([m.any_colour(rng), _brown(rng), m.ink(rng), m.WHITE, (50, 45, 45)])
    return _two_tone(np.asarray(field), m.mix(colour, m.BLACK, rng.uniform(0.05, 1)), colour)


def _pale(rng: Random, size: int) -> Array:
    colour = m.mix(m.WHITE, m.any_colour(rng), rng.uniform(0, 0.2))
    field = m.noise(rng, size, size, rng.choice([1, 2, 4, 60]))
    return _two_tone(field, m.mix(colour, m.BLACK, rng.uniform(0.02, 0.25)), colour)


def _lace(rng: Random, size: int) -> Array:
    field = m.noise(rng, size, size, rng.uniform(4, 24))
    holes = (np.abs(field) if rng.random() < 0.6 else field) - rng.uniform(0.2, 1)
    thread = rng.choice([m.WHITE, (225, 235, 240), m.any_colour(rng)])
    return _two_tone(holes * 14, thread, rng.choice([m.BLACK, _brown(rng), m.any_colour(rng)]))


def _checks(rng: Random, size: int) -> Array:
    period = rng.uniform(1.5, 25)
    wave = np.sin(np.arange(size, dtype=np.float32) / period) - rng.choice([0, 0, 0.7, 0.95])
    wave = np.clip(wave * rng.uniform(2, 30), -1, 1)
    field = wave[:, None] + wave[None] * rng.choice([0, 1, 1]) + m.noise(rng, size, size, 2) * 0.2
    return _two_tone(field, m.any_colour(rng), rng.choice([m.WHITE, m.any_colour(rng)]))


def pattern(rng: Random, size: int) -> Array:
    """A repeating print, for a tablecloth or a card's back."""
    step = rng.randint(8, max(9, size // 5))
    tile = m.flat(step, step, rng.choice([m.ink(rng), m.any_colour(rng)]))
    for _ in range(rng.randint(1, 3)):
        shape = rng.choice([m.glyph(rng.choice(m.SYMBOLS)), rng.choice(m.emoji())])
        extent = rng.uniform(0.3, 1)
        m.stamp(tile, shape, (0.5, 0.5), (extent, extent), rng.choice([m.WHITE, m.ink(rng)]))
    return np.tile(tile, (size // step + 1, size // step + 1, 1))[:size, :size].copy()


def _photo(rng: Random, size: int) -> Array:
    return m.photo(rng, size, size)


def table(rng: Random, size: int) -> Array:
    kinds = [_wood, _cloth, _pale, _lace, _checks, pattern, _photo]
    top = rng.choices(kinds, [4, 5, 3, 1.5, 1.5, 1, 3])[0](rng, size)
    turn = cv2.getRotationMatrix2D((size / 2, size / 2), rng.uniform(0, 360), 1)
    return cv2.warpAffine(top, turn, (size, size), borderMode=cv2.BORDER_REFLECT)
