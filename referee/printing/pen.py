"""A pen that records a drawing in millimetres, to be painted as pixels or written into a PDF."""

from dataclasses import dataclass, field
from functools import cache, lru_cache
from importlib.resources import files
from math import cos, radians, sin

import numpy as np
from PIL import ImageColor, ImageFont

from referee.printing.shapes import Shape

DISPLAY = "LilitaOne"
BODY = "Fredoka-Medium"

INK = "#2b1b38"
WHITE = "#ffffff"
CREAM = "#fff3d9"
GOLD = "#ffc629"
ORANGE = "#ff8a1f"
RED = "#e5303a"
PINK = "#ff8fb3"
PURPLE = "#7a3cc4"
NAVY = "#1e2260"
BLUE = "#1f74e0"
SKY = "#8fdcff"
TEAL = "#12a9a2"
GREEN = "#2aa648"
LIME = "#b4e04a"
BROWN = "#8a5632"
TAN = "#e8b678"
GREY = "#b9bccf"

OUTLINE = 0.5


@dataclass(frozen=True, eq=False)
class Mark:
    """A filled shape if `width` is 0, or else a line with round ends."""

    points: Shape
    colour: str
    width: float = 0


@dataclass(frozen=True)
class Words:
    """One line of text, centred on the origin of `place`, which is on its baseline."""

    text: str
    font: str
    size: float
    colour: str
    edge: float  # the thickness of its outline, in the colour that `rim` gives
    place: Shape  # a 3 x 3 transform


@cache
def mix(colour: str, other: str, share: float) -> str:
    pairs = zip(ImageColor.getrgb(colour), ImageColor.getrgb(other), strict=True)
    return "#" + "".join(f"{round(a + (b - a) * share):02x}" for a, b in pairs)


def rim(colour: str) -> str:
    return WHITE if colour == INK else INK


def font_file(font: str) -> str:
    return str(files("referee.printing") / "fonts" / f"{font}.ttf")


@lru_cache(64)
def typeface(font: str, pixels: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_file(font), pixels, layout_engine=ImageFont.Layout.BASIC)


def _text_width(text: str, font: str, size: float) -> float:
    return typeface(font, 200).getlength(text) * size / 200


@dataclass(frozen=True)
class Pen:
    marks: list[Mark | Words] = field(default_factory=list)
    place: Shape = field(default_factory=lambda: np.eye(3))
    scale: float = 1

    def at(self, x: float, y: float, scale: float = 1, turn: float = 0, way: int = 1) -> "Pen":
        """A pen on the same paper: moved, scaled, turned clockwise, and mirrored if `way` is -1."""
        c, s = scale * cos(radians(turn)), scale * sin(radians(turn))
        step = np.array([[c * way, -s, x], [s * way, c, y], [0, 0, 1]])
        return Pen(self.marks, self.place @ step, self.scale * scale)

    def both(self) -> tuple["Pen", "Pen"]:
        """This pen and its mirror image."""
        return self, self.at(0, 0, way=-1)

    def line(self, colour: str, width: float, *shapes: Shape) -> None:
        for shape in shapes:
            points = shape @ self.place[:2, :2].T + self.place[:2, 2]
            self.marks.append(Mark(points, colour, width * self.scale))

    def fill(self, colour: str, *shapes: Shape) -> None:
        self.line(colour, 0, *shapes)

    def loop(self, colour: str, width: float, *shapes: Shape) -> None:
        self.line(colour, width, *(np.vstack([shape, shape[0]]) for shape in shapes))

    def ink(self, colour: str, *shapes: Shape) -> None:
        """Fills the shapes inside one shared outline."""
        self.loop(INK, 2 * self._outline, *shapes)
        self.fill(colour, *shapes)

    def tube(self, colour: str, width: float, *shapes: Shape) -> None:
        """Thick lines inside one shared outline."""
        self.line(INK, width + 2 * self._outline, *shapes)
        self.line(colour, width, *shapes)

    def text(
        self,
        text: str,
        size: float,
        colour: str = WHITE,
        *,
        edge: float = 0,
        fit: float = 1000,
        font: str = DISPLAY,
        centred: bool = True,
    ) -> None:
        """Writes round the origin or on from it, shrunk to `fit` across, and never mirrored."""
        size *= min(1, fit / max(_text_width(text, font, size), 1))
        way = 1 if np.linalg.det(self.place) > 0 else -1
        along = 0 if centred else _text_width(text, font, size) / 2
        baseline = self.at(way * along, 0.35 * size, way=way)
        self.marks.append(Words(text, font, size, colour, edge, baseline.place))

    @property
    def _outline(self) -> float:
        # Outlines thin more slowly than drawings shrink, as a real pen's would.
        return float(OUTLINE * self.scale**-0.5)
