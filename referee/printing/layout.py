"""The parts that every face shares. A card is centred on the origin."""

from collections.abc import Callable
from functools import cache
from textwrap import wrap

import numpy as np

from referee.printing.backdrops import Backdrop
from referee.printing.pen import BODY, INK, WHITE, Pen, rim
from referee.printing.shapes import arc, box, oval

Sketch = Callable[[Pen], None]

_PICTURE = (56.0, 81.0)


@cache
def _even_lines(text: str, width: int) -> list[str]:
    """As few lines as fit, with no word left alone on the last."""
    lines = wrap(text, width)
    tighter = (wrap(text, narrow, break_long_words=False) for narrow in range(1, width + 1))
    return next((even for even in tighter if len(even) == len(lines)), lines)


def ground(pen: Pen, colour: str, backdrop: Backdrop, pattern: str) -> None:
    pen.fill(colour, oval(0, 0, 64))
    backdrop(pen, pattern)


def border(pen: Pen) -> None:
    """Covers whatever strayed outside the picture with the white border."""
    width, height = _PICTURE
    pen.loop(WHITE, 8, box(0, 0, width + 8, height + 8, 7))
    pen.loop(INK, 0.6, box(0, 0, width, height, 3))


def foot(pen: Pen, label: str, effect: str, colour: str) -> None:
    """What the card does, in up to three lines under a label."""
    pen.ink(colour, box(0, 32.6, 58, 17.6))
    pen.fill(WHITE, box(0, 33, 53, 12.4, 2))
    pen.ink(colour, box(0, 24, 8 + 1.8 * len(label), 4.2, 2.1))
    pen.at(0, 24).text(label.upper(), 3.1)
    lines = _even_lines(effect, 33)
    for number, line in enumerate(lines):
        y = 32.9 + 3.7 * (number - (len(lines) - 1) / 2)
        pen.at(0, y).text(line, 3.25, INK, fit=50, font=BODY)


def heading(pen: Pen, title: str, emblem: Sketch) -> None:
    """The name, beside an emblem that shows in a fanned hand."""
    pen.ink(WHITE, oval(-22.6, -35, 6))
    emblem(pen.at(-22.6, -35, 0.72))
    lines = _even_lines(title.upper(), max(14, len(title) // 2 + 4))
    size = 7.4 if len(lines) == 1 else 5.2
    for number, line in enumerate(lines):
        y = -34.2 + 5 * (number - (len(lines) - 1) / 2)
        pen.at(5.6, y).text(line.replace(" ", "  "), size, edge=0.7, fit=40.5)


def numeral(
    pen: Pen, text: str, size: float, colour: str = WHITE, edge: float = 0, fit: float = 0
) -> None:
    """A number, underlined if it would be another one upside down."""
    pen.text(text, size, colour, edge=edge, fit=fit or size)
    if text in ("6", "9"):
        underline = box(0, 0.47 * size, 0.5 * size, 0.09 * size, 0.04 * size)
        if edge:
            pen.loop(rim(colour), 1.6 * edge, underline)
        pen.fill(colour, underline)


def corner_indices(pen: Pen, index: Sketch) -> None:
    for turn in (0, 180):
        corner = pen.at(0, 0, turn=turn).at(-24, -32.6)
        corner.fill(WHITE, box(-1.6, -2.2, 14.6, 22, 3))
        corner.line(INK, 0.6, np.vstack([(5.7, -7.9), arc(2.7, 5.8, 3, 0, 90), (-4, 8.8)]))
        index(corner)


def caption(pen: Pen, title: str, effect: str, colour: str) -> None:
    """A name and any effect along the bottom, clear of the corner index."""
    lines = _even_lines(effect, 29)
    top = 33 - 3.6 * len(lines)
    pen.ink(colour, box(0, top + 10, 60, 20))
    pen.at(-5, top + 3.7).text(title.upper(), 5, fit=42)
    for number, line in enumerate(lines):
        pen.at(-5, top + 8 + 3.5 * number).text(line, 3.2, fit=43, font=BODY)
