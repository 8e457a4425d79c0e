"""What generated decks and tables are made of: colours, glyphs, emoji, photographs and noise."""

import colorsys
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.metadata import distribution
from pathlib import Path
from random import Random
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

Array = NDArray[Any]
Colour = tuple[float, ...]

FONTS = Path("/usr/share/fonts")
SYMBOLS = "♠♣♥♦♠♣♥♦★●■▲◆✚✿❀❖☀☂☘♞♜♛⚑⚡✦✪❄☾⚔⚓⚜♻⊘⇄✖☯♫"
BLACK: Colour = (22, 20, 20)
WHITE: Colour = (250, 250, 250)
# Public-domain and CC0 photographs that ship with scikit-image.
_PHOTOS = (
    "astronaut.png", "brick.png", "camera.png", "chelsea.png", "coffee.png", "coins.png",
    "grass.png", "gravel.png", "hubble_deep_field.jpg", "ihc.png", "rocket.jpg", "text.png",
)  # fmt: skip


def ink(rng: Random, hue: float | None = None) -> Colour:
    hue = rng.random() if hue is None else hue % 1
    rgb = colorsys.hsv_to_rgb(hue, rng.uniform(0.65, 1), rng.triangular(0.42, 1, 0.9))
    return tuple(255 * level for level in reversed(rgb))


def any_colour(rng: Random) -> Colour:
    rgb = colorsys.hsv_to_rgb(rng.random(), rng.random() ** 1.5, rng.uniform(0.08, 1))
    return tuple(255 * level for level in reversed(rgb))


def inks(rng: Random, count: int) -> list[Colour]:
    """Suit colours, often neighbours such as red, orange and yellow."""
    hues = [0.99, 0.075, 0.15, 0.33, 0.52, 0.62, 0.77, 0.9]
    start, shift = rng.choice([0, 0, *range(8)]), rng.uniform(-0.012, 0.012)
    chosen = (hues * 2)[start : start + count] if rng.random() < 0.5 else rng.sample(hues, count)
    colours = [ink(rng, hue + shift) for hue in chosen]
    if rng.random() < 0.25:
        colours[-1] = BLACK
    return colours


def mix(one: Sequence[float], other: Sequence[float], share: float) -> Colour:
    return tuple(a + (b - a) * share for a, b in zip(one, other, strict=True))


def flat(height: int, width: int, colour: Colour) -> Array:
    picture = np.empty((height, width, 3), np.uint8)
    cv2.rectangle(picture, (0, 0), (width, height), colour, -1)
    return picture


@cache
def fonts() -> list[str]:
    folders = ("truetype/dejavu", "truetype/liberation", "opentype/urw-base35")
    paths = sorted(str(path) for folder in folders for path in (FONTS / folder).glob("*.?tf"))
    return [p for p in paths if not any(odd in p for odd in ("D05", "Symbols", "Math", "Light"))]


@cache
def _font(path: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(20_000)
def glyph(text: str, font: str = f"{FONTS}/truetype/dejavu/DejaVuSans.ttf") -> Array:
    face = _font(font, 80 if len(text) < 3 else 24)
    left, top, right, bottom = map(int, face.getbbox(text))
    mask = Image.new("L", (right - left + 2, bottom - top + 2))
    ImageDraw.Draw(mask).text((1 - left, 1 - top), text, 255, face)
    return np.asarray(mask)


@cache
def emoji() -> list[Array]:
    face = _font(f"{FONTS}/truetype/noto/NotoColorEmoji.ttf", 109)
    found = []
    for code in (*range(0x1F300, 0x1F4FF), *range(0x1F680, 0x1F6C5), *range(0x1F920, 0x1F9FF)):
        picture = Image.new("RGBA", (136, 128))
        ImageDraw.Draw(picture).text((0, 0), chr(code), font=face, embedded_color=True)
        if bounds := picture.getbbox():
            found.append(cv2.cvtColor(np.asarray(picture.crop(bounds)), cv2.COLOR_RGBA2BGRA))
    return found


@cache
def _photos() -> list[Array]:
    package = distribution("scikit-image")
    paths = (package.locate_file(f"skimage/data/{name}") for name in _PHOTOS)
    return [np.asarray(cv2.imread(str(path))) for path in paths]


def photo(rng: Random, height: int, width: int) -> Array:
    source = rng.choice(_photos())
    centre = (rng.uniform(0, source.shape[1]), rng.uniform(0, source.shape[0]))
    turn: Array = cv2.getRotationMatrix2D(centre, rng.uniform(0, 360), rng.uniform(0.5, 2))
    turn[:, 2] -= centre
    picture = cv2.warpAffine(source, turn, (width, height), borderMode=cv2.BORDER_REFLECT)
    tint = np.eye(3)[rng.sample(range(3), 3)] * [rng.uniform(0.7, 1.2) for _ in range(3)]
    return cv2.transform(picture, tint)


@cache
def _speckle() -> Array:
    return np.random.default_rng(0).standard_normal((1024, 1024), np.float32)


def noise(rng: Random, height: int, width: int, grain: float = 1, stretch: float = 1) -> Array:
    """Unit noise in blobs about `grain` pixels high and `stretch` times as wide."""
    rows, columns = int(height / grain) + 2, int(width / grain / stretch) + 2
    y, x = rng.randrange(1024 - rows), rng.randrange(1024 - columns)
    patch = _speckle()[y : y + rows, x : x + columns]
    if grain == stretch == 1:
        return patch[:height, :width]
    return cv2.resize(patch, (width, height), interpolation=cv2.INTER_CUBIC)


def blend(under: Array, over: Array, share: Array) -> Array:
    share = share.astype(np.float32, copy=False)
    return cv2.blendLinear(over, under, share, 1 - share)


def stamp(
    picture: Array,
    shape: Array,
    at: tuple[float, float],
    size: tuple[float, float],
    colour: Colour = BLACK,
) -> None:
    """Paints a mask in one colour, or a BGRA picture, centred at `at`; all in picture shares."""
    rows, columns = picture.shape[:2]
    width, height = max(2, round(size[0] * columns)), max(2, round(size[1] * rows))
    x, y = round(at[0] * columns - width / 2), round(at[1] * rows - height / 2)
    shape = cv2.resize(shape, (width, height), interpolation=cv2.INTER_AREA)
    shape = shape[max(0, -y) : max(0, rows - y), max(0, -x) : max(0, columns - x)]
    if shape.size:
        part = picture[max(0, y) :, max(0, x) :][: shape.shape[0], : shape.shape[1]]
        if shape.ndim == 3:
            part[:] = blend(part, np.ascontiguousarray(shape[..., :3]), shape[..., 3] / 255)
        else:
            part[:] = blend(part, flat(part.shape[0], part.shape[1], colour), shape / 255)


def write(
    picture: Array, shape: Array, at: tuple[float, float], height: float, colour: Colour = BLACK
) -> None:
    """Stamps a shape in its own proportions, narrowed if it would run off the picture."""
    width = height * shape.shape[1] / shape.shape[0] * picture.shape[0] / picture.shape[1]
    stamp(picture, shape, at, (min(width, 1.75 * min(at[0], 1 - at[0])), height), colour)


@lru_cache(500)
def rounded(height: int, width: int, radius: int) -> Array:
    mask = Image.new("L", (2 * width, 2 * height))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, 2 * width - 1, 2 * height - 1), 2 * radius, 255)
    return np.asarray(mask.reduce(2))


@cache
def _words() -> list[str]:
    rng = Random(0)
    letters = "eeettaaooiinnsshrdlcumwfgypbvk"
    return ["".join(rng.choices(letters, k=rng.randint(4, 10))).title() for _ in range(60)]


def word(rng: Random, font: str) -> Array:
    return glyph(rng.choice(_words()), font)


def sentence(rng: Random, font: str) -> Array:
    parts = [cv2.resize(word(rng, font), (rng.randint(30, 70), 12)) for _ in range(4)]
    return np.hstack([np.pad(part, ((0, 0), (3, 3))) for part in parts])
