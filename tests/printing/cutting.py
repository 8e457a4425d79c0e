"""Renders a PDF with PDFium, cuts its sheets up and turns the cards over."""

from io import BytesIO
from itertools import product

import pypdfium2

from referee.printing.pdf import write_deck

PIXELS_PER_MM = 2
CORNERS = [(0, 0), (126, 0), (126, 176), (0, 176)]


def printed(game, **options):
    pdf = BytesIO()
    write_deck(game, pdf, **options)
    return pdf.getvalue()


def texts(pdf):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf)]


def sheets(pdf):
    """The two sides of each sheet of cards, in BGR."""
    pages = [
        page.render(PIXELS_PER_MM * 25.4 / 72).to_numpy()[..., :3].copy()
        for page, text in zip(pypdfium2.PdfDocument(pdf), texts(pdf), strict=True)
        if "Sheet " in text
    ]
    return list(zip(pages[::2], pages[1::2], strict=True))


def cut_up(pdf):
    """Each card's face and back."""
    for faces, backs in sheets(pdf):
        for column, row in product((-1, 0, 1), repeat=2):
            face = _cut(faces, column, row)
            if face[20:-20, 20:-20].min() < 255:
                yield face, _cut(backs, -column, row)


def _cut(page, column, row):
    left = round(page.shape[1] / 2 + (column - 0.5) * 126)
    top = round(page.shape[0] / 2 + (row - 0.5) * 176)
    return page[top : top + 176, left : left + 126]
