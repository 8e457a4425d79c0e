"""The play mat. Lengths are millimetres from its top left corner."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from referee.printing.llama import llama
from referee.printing.pen import BODY, Pen
from referee.printing.shapes import box, curve, oval, poly, star, woolly


class Place(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def centre(self) -> tuple[float, float]:
        return self.left + self.width / 2, self.top + self.height / 2


SIZE_MM = (268, 198)  # fits both A4 and Letter, sideways
DECK = Place(6, 0, 100, 108)
PILE = Place(116, 0, 146, 108)
STRIP = Place(0, 108, 268, 90)


def mat(width: int = 1072) -> Image.Image:
    from referee.printing.raster import paint  # needs OpenCV, which making a PDF does not

    return paint(mat_drawing(), SIZE_MM, (width, round(width * SIZE_MM[1] / SIZE_MM[0])))


def mat_drawing() -> Pen:
    """Middle tones show up a card's white border, and curves cannot pass for its edges."""
    whole = Pen()
    whole.fill("#62a9d6", box(0, 0, *SIZE_MM))
    pen = whole.at(-SIZE_MM[0] / 2, -SIZE_MM[1] / 2)
    pen.fill("#5b9bcb", poly("0,96 24,72 52,98 108,62 142,96 206,84 250,70 268,90 268,130 0,130"))
    pen.fill("#d9a94f", star(*DECK.centre, 50, 0.88, 20))
    pen.fill("#e0b560", oval(*DECK.centre, 40))
    pen.fill("#82bde2", woolly(oval(*PILE.centre, 64, 44), 30))
    hills = curve("0,112 40,107 100,113 170,108 230,113 268,108")
    pen.fill("#5aa56a", np.vstack([hills, poly("268,198 0,198")]))
    for x, y in poly("16,128 62,186 88,124 176,186 206,126 250,150 22,170"):
        pen.at(x, y).line("#4a935b", 0.8, poly("-2.4,-3 0,0 0,-4.4 0,0 2.4,-3"))
    llama(pen.at(254, 174, 0.42, way=-1), "stand", eyes="happy")
    for place, title, hint, colour in (
        (DECK, "DECK", "face down", "#9c6d1c"),
        (PILE, "PILE", "play your cards here, face up", "#3d7fb0"),
        (STRIP, "SHOW", "shown cards, discards and fans", "#357546"),
    ):
        label = pen.at(*place.centre)
        label.at(0, -3).text(title, 15, colour)
        label.at(0, 8).text(hint, 5.4, colour, font=BODY)
    return whole
