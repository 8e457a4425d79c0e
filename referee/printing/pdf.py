"""A printable deck: instructions, the mat, then sheets of faces with their backs overleaf."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from io import BytesIO
from itertools import product
from pathlib import Path
from random import SystemRandom
from typing import BinaryIO

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from referee.backcode import CARD_MM, SERIALS
from referee.errors import BadInput
from referee.printing import art, blanket, instructions, mat
from referee.printing.vector import trace
from referee.rules.games import game_named

PAPERS = {"a4": A4, "letter": LETTER}
MOST_CARDS = 1000
MOST_SHIFT_MM = 10

_WIDTH, _HEIGHT = (side * mm for side in CARD_MM)
_SLOTS = [(column * _WIDTH, row * _HEIGHT) for row in (1, 0, -1) for column in (-1, 0, 1)]
_BLEED = 5 * mm


def write_deck(
    game_name: str,
    out: Path | BinaryIO,
    counts: Mapping[str, int] | None = None,
    costs: Mapping[str, Sequence[str]] | None = None,
    paper: str = "a4",
    shift: tuple[float, float] = (0, 0),
    progress: Callable[[int, int], None] = lambda done, sheets: None,
) -> int:
    """Writes the cards in `counts`, or else one whole deck, and returns how many there are.

    `costs` replaces Magic Cards' costs. `shift` moves every back right and down, in millimetres.
    """
    game = game_named(game_name)
    if paper not in PAPERS:
        raise BadInput(f"There is no paper called {paper!r}. Choose from {', '.join(PAPERS)}.")
    if not all(abs(way) <= MOST_SHIFT_MM for way in shift):
        raise BadInput(f"Backs can be shifted by at most {MOST_SHIFT_MM} mm each way.")
    copies = _copies(counts or game.counts)
    sheets = [copies[start : start + len(_SLOTS)] for start in range(0, len(copies), len(_SLOTS))]

    document = BytesIO()
    canvas = Canvas(document, PAPERS[paper])
    canvas.setTitle(f"{game.title}: an unofficial deck")
    canvas.setAuthor("Llama Referee")
    canvas.setViewerPreference("PrintScaling", "None")
    canvas.setViewerPreference("Duplex", "DuplexFlipLongEdge")
    middle = (PAPERS[paper][0] / 2, PAPERS[paper][1] / 2)

    canvas.translate(*middle)
    trace(canvas, instructions.drawing(game.title, len(copies), len(sheets)), instructions.SIZE_MM)
    canvas.showPage()
    canvas.translate(*middle)
    canvas.rotate(90)
    trace(canvas, mat.mat_drawing(), mat.SIZE_MM)
    canvas.showPage()
    for done, sheet in enumerate(sheets, 1):
        canvas.translate(*middle)
        _faces(canvas, game.deck, sheet)
        canvas.translate(middle[0] + shift[0] * mm, middle[1] - shift[1] * mm)
        _backs(canvas, game.deck, sheet, costs or {})
        progress(done, len(sheets))
    canvas.save()
    # Nothing is written until the whole deck is drawn.
    (out.write_bytes if isinstance(out, Path) else out.write)(document.getvalue())
    return len(copies)


def _copies(counts: Mapping[str, int]) -> list[tuple[str, int]]:
    """Each card with its own serial, shuffled so that a crooked sheet marks no one kind of card."""
    if min(counts.values()) < 0 or not 0 < sum(counts.values()) <= MOST_CARDS:
        raise BadInput(f"Print from 1 to {MOST_CARDS} cards, with no count below 0.")
    chance = SystemRandom()
    cards = list(Counter(counts).elements())
    chance.shuffle(cards)
    return list(zip(cards, chance.sample(range(SERIALS), len(cards)), strict=True))


def _faces(canvas: Canvas, deck: str, sheet: list[tuple[str, int]]) -> None:
    for (card, _), slot in zip(sheet, _SLOTS, strict=False):
        form = card.encode().hex()
        if not canvas.hasForm(form):
            canvas.beginForm(form, -_WIDTH / 2, -_HEIGHT / 2, _WIDTH / 2, _HEIGHT / 2)
            width, height = (side - 2 for side in CARD_MM)
            trace(canvas, art.face_drawing(deck, card), (width, height))
            # Viewers leave a hairline of colour along a clipped edge, so white goes over it.
            canvas.setStrokeGray(1)
            canvas.setLineWidth(1.6 * mm)
            canvas.rect(-width * mm / 2, -height * mm / 2, width * mm, height * mm)
            canvas.endForm()
        canvas.saveState()
        canvas.translate(*slot)
        canvas.doForm(form)
        canvas.restoreState()
    _cut_marks(canvas)
    canvas.showPage()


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


def _backs(
    canvas: Canvas, deck: str, sheet: list[tuple[str, int]], costs: Mapping[str, Sequence[str]]
) -> None:
    slots = [(-x, y) for x, y in _SLOTS[: len(sheet)]]  # the sheet turns over on its long edge
    canvas.setFillColor(blanket.MARGIN)
    width, height = _WIDTH + 2 * _BLEED, _HEIGHT + 2 * _BLEED
    for x, y in slots:
        canvas.rect(x - width / 2, y - height / 2, width, height, stroke=0, fill=1)
    for (card, serial), slot in zip(sheet, slots, strict=True):
        canvas.saveState()
        canvas.translate(*slot)
        trace(canvas, art.back_drawing(deck, card, serial, costs.get(card)), CARD_MM)
        canvas.restoreState()
    canvas.showPage()
