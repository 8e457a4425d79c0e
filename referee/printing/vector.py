"""Writes a drawing into a PDF as paths and text, which print sharply and take little room."""

from functools import cache, lru_cache
from typing import Final

import numpy as np
from PIL import ImageColor
from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from referee.printing.pen import Mark, Pen, Words, font_file, rim

# Points are written as whole numbers of this many to the millimetre.
_STEPS = 40
_ROUND = 1
_FILL: Final = 0
_STROKE: Final = 1


@cache
def registered(font: str) -> str:
    registerFont(TTFont(font, font_file(font)))
    return font


def trace(canvas: Canvas, pen: Pen, size_mm: tuple[float, float]) -> None:
    """Draws the part that is `size_mm` large, centred on the canvas's origin."""
    canvas.saveState()
    canvas.scale(mm / _STEPS, -mm / _STEPS)
    width, height = (side * _STEPS for side in size_mm)
    canvas.addLiteral(f"{-width / 2:g} {-height / 2:g} {width:g} {height:g} re W n")
    canvas.setLineCap(_ROUND)
    canvas.setLineJoin(_ROUND)
    for mark in pen.marks:
        if isinstance(mark, Mark):
            canvas.addLiteral(_path(mark))
        else:
            _write(canvas, mark)
    canvas.restoreState()


@lru_cache(4096)  # backs share nearly all their marks
def _path(mark: Mark) -> str:
    # One format call for the whole outline is several times quicker than ReportLab's path objects.
    steps = np.rint(mark.points * _STEPS).astype(int).ravel().tolist()
    outline = ("%d %d m" + " %d %d l" * (len(mark.points) - 1)) % tuple(steps)
    colour = " ".join(f"{part / 255:.3f}" for part in ImageColor.getrgb(mark.colour))
    if mark.width:
        return f"{colour} RG {mark.width * _STEPS:.1f} w {outline} S"
    return f"{colour} rg {outline} f"


def _write(canvas: Canvas, words: Words) -> None:
    (a, c, x), (b, d, y) = words.place[:2] * _STEPS
    canvas.saveState()
    canvas.transform(a, b, -c, -d, x, y)
    canvas.setFont(registered(words.font), words.size)
    canvas.setFillColor(words.colour)
    if words.edge:
        canvas.saveState()
        canvas.setStrokeColor(rim(words.colour))
        canvas.setLineWidth(2 * words.edge)
        canvas.drawCentredString(0, 0, words.text, mode=_STROKE)
        canvas.restoreState()
    canvas.drawCentredString(0, 0, words.text, mode=_FILL)
    canvas.restoreState()
