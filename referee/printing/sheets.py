"""Nine cards to a sheet, centred on the page so that each back falls behind its face."""

from dataclasses import dataclass
from itertools import product

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from referee.backcode import CARD_MM
from referee.printing import art
from referee.printing.copies import Copy
from referee.printing.pen import BODY, INK, Pen
from referee.printing.shapes import star
from referee.printing.vector import trace

_WIDTH, _HEIGHT = (side * mm for side in CARD_MM)
_SLOTS = [(column * _WIDTH, row * _HEIGHT) for row in (1, 0, -1) for column in (-1, 0, 1)]
# Off the cards even on a sheet printed 3 mm askew, yet inside a printer's reach on A4.
_LABEL_MM = 1.5 * CARD_MM[0] + 4.8


@dataclass(frozen=True)
class Sheet:
    """Draws round the canvas's origin."""

    deck: str
    copies: list[Copy]
    number: int
    of: int

    def draw_faces(self, canvas: Canvas) -> None:
        for copy, slot in zip(self.copies, _SLOTS, strict=False):
            form = _face_form(canvas, self.deck, copy.card)
            canvas.saveState()
            canvas.translate(*slot)
            canvas.doForm(form)
            canvas.restoreState()
        _cut_marks(canvas)
        self._label(canvas, -1, "faces. Cut from this side.")

    def draw_backs(self, canvas: Canvas) -> None:
        for copy, (x, y) in zip(self.copies, _SLOTS, strict=False):
            canvas.saveState()
            canvas.translate(-x, y)  # the sheet turns over on its long edge
            trace(canvas, art.back_drawing(self.deck, copy.card, copy.serial), CARD_MM)
            canvas.restoreState()
        self._label(canvas, 1, "backs. The other side must have the same number and its star here.")

    def _label(self, canvas: Canvas, side: int, words: str) -> None:
        """A sheet turned over wrongly looks fine, but has every code behind the wrong face."""
        pen = Pen()
        pen.fill(INK, star(side * _LABEL_MM, -120, 1.4))
        text = f"Sheet {self.number} of {self.of}, {words}"
        pen.at(side * _LABEL_MM, -116, turn=90).text(text, 2.6, INK, font=BODY, centred=False)
        trace(canvas, pen, (2 * _LABEL_MM + 4, 3 * CARD_MM[1]))


def impose(deck: str, copies: list[Copy]) -> list[Sheet]:
    starts = range(0, len(copies), len(_SLOTS))
    return [
        Sheet(deck, copies[start : start + len(_SLOTS)], number, len(starts))
        for number, start in enumerate(starts, 1)
    ]


def _face_form(canvas: Canvas, deck: str, card: str) -> str:
    """The name under which the face is stored, once for all its copies."""
    form = card.encode().hex()
    if not canvas.hasForm(form):
        reach = int(_HEIGHT)
        canvas.beginForm(form, -reach, -reach, reach, reach)
        width, height = (side - 2 for side in CARD_MM)
        trace(canvas, art.face_drawing(deck, card), (width, height))
        # Viewers leave a hairline of colour along a clipped edge, so white goes over it.
        canvas.setStrokeGray(1)
        canvas.setLineWidth(1.6 * mm)
        canvas.rect(-width * mm / 2, -height * mm / 2, width * mm, height * mm)
        canvas.endForm()
    return form


def _cut_marks(canvas: Canvas) -> None:
    """Long marks in the margins, and small crosses that outlast the first cuts."""
    canvas.setLineWidth(0.15 * mm)
    canvas.setStrokeGray(0.4)
    for column, row in product((-1.5, -0.5, 0.5, 1.5), repeat=2):
        x, y = column * _WIDTH, row * _HEIGHT
        left, right, down, up = (
            (7 if outermost else 1.2) * mm
            for outermost in (column < -1, column > 1, row < -1, row > 1)
        )
        canvas.line(x - left, y, x + right, y)
        canvas.line(x, y - down, x, y + up)
