"""Bold two-tone patterns that fill a card, so that even a grey print differs from the next."""

from collections.abc import Callable
from itertools import product

import numpy as np

from referee.printing.pen import Pen
from referee.printing.shapes import box, oval, poly, ring, star

Backdrop = Callable[[Pen, str], None]


def rays(pen: Pen, colour: str) -> None:
    for turn in range(0, 360, 36):
        pen.at(0, 0, turn=turn).fill(colour, poly("0,0 -10,-64 10,-64"))


def rings(pen: Pen, colour: str) -> None:
    pen.loop(colour, 5, *(ring(64, radius) for radius in range(12, 60, 11)))


def stripes(pen: Pen, colour: str) -> None:
    pen.fill(colour, *(box(0, y, 120, 6) for y in range(-60, 61, 12)))


def columns(pen: Pen, colour: str) -> None:
    stripes(pen.at(0, 0, turn=90), colour)


def slants(pen: Pen, colour: str) -> None:
    stripes(pen.at(0, 0, turn=-40), colour)


def checks(pen: Pen, colour: str) -> None:
    squares = product(range(-5, 6), repeat=2)
    pen.fill(colour, *(box(11 * x, 11 * y, 11, 11) for x, y in squares if (x + y) % 2))


def dots(pen: Pen, colour: str) -> None:
    spots = product(range(-7, 8), repeat=2)
    pen.fill(colour, *(oval(8 * x, 8 * y, 3.8) for x, y in spots if (x + y) % 2))


def zigzags(pen: Pen, colour: str) -> None:
    teeth = np.array([(9 * step, 6 * (step % 2)) for step in range(-7, 8)], float)
    for y in range(-61, 61, 13):
        pen.at(0, y).line(colour, 4.4, teeth)


def stars(pen: Pen, colour: str) -> None:
    spots = product(range(-3, 4), range(-4, 5))
    pen.fill(colour, *(star(9 * x, 10 * y, 4.4) for x, y in spots if (x + y) % 2))


def peaks(pen: Pen, colour: str) -> None:
    pen.fill(colour, poly("-34,2 -21,-14 -10,0 3,-10 10,-3 21,-18 34,0 34,46 -34,46"))


def spotlight(pen: Pen, colour: str) -> None:
    pen.fill(colour, poly("-6,-46 6,-46 30,34 -30,34"))


def disc(pen: Pen, colour: str) -> None:
    pen.fill(colour, oval(0, -3, 24))
