"""A printable deck: instructions, the mat, then sheets of faces with their backs overleaf."""

from collections.abc import Callable, Mapping
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from reportlab import rl_config
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from referee.errors import BadInput
from referee.printing import instructions, mat, sheets
from referee.printing.copies import fresh_copies
from referee.printing.vector import trace
from referee.rules.games import game_named

PAPERS = {"a4": A4, "letter": LETTER}
MOST_SHIFT_MM = 5  # any further, and a printer's margin would clip the blankets

rl_config.useA85 = 0  # spelling the pages out in ASCII would double the time


def write_deck(
    game_name: str,
    out: Path | BinaryIO,
    *,
    decks: int = 1,
    spares: Mapping[str, int] | None = None,
    paper: str = "a4",
    shift: tuple[float, float] = (0, 0),
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> int:
    """Writes whole decks with instructions and a mat, or `spares` alone. Returns how many cards.

    `shift` moves every back right and down, in millimetres.
    """
    game = game_named(game_name)
    size = PAPERS.get(paper.strip().lower())
    if size is None:
        raise BadInput(f"There is no paper called {paper!r}. Choose from {', '.join(PAPERS)}.")
    if not all(abs(way) <= MOST_SHIFT_MM for way in shift):
        raise BadInput(f"Backs can be shifted by at most {MOST_SHIFT_MM} mm each way.")
    counts = {card: count * decks for card, count in (spares or game.counts).items()}
    copies = fresh_copies(game.deck, counts)
    stack = sheets.impose(game.deck, copies)

    document = BytesIO()
    canvas = Canvas(document, size)
    canvas.setTitle(f"{game.title}: an unofficial deck")
    canvas.setAuthor("Llama Referee")
    canvas.setViewerPreference("PrintScaling", "None")
    canvas.setViewerPreference("Duplex", "DuplexFlipLongEdge")
    x, y = size[0] / 2, size[1] / 2

    if not spares:
        canvas.translate(x, y)
        first_page = instructions.drawing(game.title, len(copies), len(stack))
        trace(canvas, first_page, instructions.SIZE_MM)
        canvas.showPage()
        canvas.translate(x, y)
        canvas.rotate(90)
        trace(canvas, mat.mat_drawing(), mat.SIZE_MM)
        canvas.showPage()
    for sheet in stack:
        canvas.translate(x, y)
        sheet.draw_faces(canvas)
        canvas.showPage()
        canvas.translate(x + shift[0] * mm, y - shift[1] * mm)
        sheet.draw_backs(canvas)
        canvas.showPage()
        progress(sheet.number, len(stack))
    canvas.save()
    # Nothing is written until the whole deck is drawn.
    (out.write_bytes if isinstance(out, Path) else out.write)(document.getvalue())
    return len(copies)
