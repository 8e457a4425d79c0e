"""The back of a card: a woven blanket whose diamonds carry the code."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from referee import backcode
from referee.printing import props
from referee.printing.llamasters import token
from referee.printing.pen import GOLD, WHITE, Pen
from referee.printing.shapes import box, poly

_DIAMOND = poly("0,-1 1,0 0,1 -1,0")
_LLAMA = poly(
    "-2.6,4 -2.6,.9 -3.3,.9 -3.3,-.3 -2.4,-.3 -2.4,.2 .8,.2 .8,-4.6 1.4,-4.6 1.4,-3.4 3.2,-3.4 "
    "3.2,-2.3 2.2,-2.3 2.2,4 1.4,4 1.4,2.5 -1.8,2.5 -1.8,4"
)
_RINGS = np.abs(backcode.LATTICE).sum(axis=1) // 2
_PATCHES = np.linalg.norm(backcode.DIAMONDS[:, None] - backcode.DIAMONDS, axis=2) < 11


@dataclass(frozen=True)
class Yarns:
    """Lights and darks are each about equally bright, so the code survives a grey print."""

    cloth: str
    corner: str
    darks: tuple[str, ...]
    lights: tuple[str, ...] = ("#ffd75e", "#fff1d6", "#ffc4b0", "#a8ecdc")


INDIGO = Yarns("#232461", "#232461", ("#a3153c", "#33308f", "#0b5560"))
CRIMSON = Yarns("#6e0f28", "#6e0f28", ("#a3153c", "#3b2470", "#8a2a12"))
FOREST = Yarns("#0b3f44", "#0b3f44", ("#0b5560", "#33308f", "#7a1a6e"))
VIOLET = Yarns("#4c1582", "#2a0a4d", ("#5c1fa0", "#7a1a6e"), ("#ead9ff", "#ffd3ec"))
GOLDEN = Yarns(GOLD, "#7a2408", ("#a83208",), ("#ffe27a", "#fff6d0"))


def drawing(yarns: Yarns, light: NDArray[np.bool_] | None, cost: tuple[str, ...] = ()) -> Pen:
    """With no code in `light`, the diamonds form plain rings."""
    pen = Pen(list(_cloth(yarns, cost).marks))
    for number, is_light in enumerate((_RINGS % 2 == 0 if light is None else light).tolist()):
        pen.marks.extend(_diamond(yarns, number, is_light).marks)
    return pen


def blotchiness(light: NDArray[np.bool_]) -> int:
    """The most that one shade outnumbers the other in any patch the size of a thumb."""
    return int(np.abs(_PATCHES @ np.where(light, 1, -1)).max())


@cache
def _diamond(yarns: Yarns, number: int, is_light: bool) -> Pen:
    pen = Pen()
    bright, dark = (yarn[_RINGS[number] % len(yarn)] for yarn in (yarns.lights, yarns.darks))
    shape, centre = _DIAMOND * backcode.HALF_DIAMOND, backcode.DIAMONDS[number]
    pen.fill(bright if is_light else dark, shape * 0.92 + centre)
    pen.fill(dark if is_light else bright, shape * 0.17 + centre)
    return pen


@cache
def _cloth(yarns: Yarns, cost: tuple[str, ...]) -> Pen:
    """The margin is bare paper, so no crooked sheet or printer's edge leaves a telltale seam."""
    pen = Pen()
    half_width, half_height = backcode.HALF_BLANKET
    pen.fill(yarns.cloth, box(0, 0, 2 * half_width, 2 * half_height))
    for x, y in backcode.ANCHORS:
        pen.fill(yarns.corner, box(x, y, 2 * backcode.ANCHOR_SQUARE, 2 * backcode.ANCHOR_SQUARE))
        pen.fill(WHITE, _DIAMOND * backcode.ANCHOR_DIAMOND + (x, y))
    for turn in (0, 180):
        half = pen.at(0, 0, turn=turn)
        stitches = np.array([(24.8 + 0.8 * (step % 2), 1.625 * step) for step in range(-17, 18)])
        half.line(yarns.corner if yarns is GOLDEN else GOLD, 0.4, stitches)
        _band(half.at(0, -34.5), yarns, cost)
    return pen


def _band(pen: Pen, yarns: Yarns, cost: tuple[str, ...]) -> None:
    if cost:
        step = min(10, 33 / len(cost))
        for number, card in enumerate(cost):
            place = pen.at(step * (number - (len(cost) - 1) / 2), 0.2, step / 17)
            place.fill(WHITE, box(0, 0, 14.6, 14.6, 7.3))
            token(place, card)
    elif yarns is GOLDEN:
        for x in (-11, 0, 11):
            props.lotus(pen.at(x, 0.4, 0.6))
    else:
        for side in pen.both():
            side.at(-12.6, 0.6, 0.85).fill(yarns.lights[0], _LLAMA)
            side.at(-4.6, 0.6, 0.85).fill(yarns.lights[1], _LLAMA)
