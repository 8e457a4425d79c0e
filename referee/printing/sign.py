"""A sheet to stand beside a box that has no screen, with QR codes that lead phones to it."""

from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import segno
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfmetrics import getFont, stringWidth
from reportlab.pdfgen.canvas import Canvas

from referee.printing.pen import BODY, INK
from referee.printing.vector import registered

WIDTH, HEIGHT = 210 * mm, 279 * mm  # fits both A4 and Letter
MARGIN = 18 * mm


class Notice(NamedTuple):
    title: str
    lines: tuple[str, ...]
    code: str  # what the QR code says


def write_sign(path: Path, notices: Sequence[Notice]) -> None:
    sheet = Canvas(str(path), pagesize=(WIDTH, HEIGHT))
    sheet.setTitle("Llama Referee")
    sheet.setFillColor(INK)
    _write(sheet, "Llama Referee", MARGIN, HEIGHT - MARGIN - 12 * mm, 44)
    top = HEIGHT - MARGIN - 26 * mm
    side = min(72 * mm, (top - MARGIN) / len(notices))
    for number, notice in enumerate(notices):
        bottom = top - (number + 1) * side
        sheet.drawImage(_qr_code(notice.code), MARGIN - 6 * mm, bottom, side, side)
        _write(sheet, notice.title, MARGIN + side, bottom + side - 18 * mm, 22)
        for row, line in enumerate(notice.lines):
            _write(sheet, line, MARGIN + side, bottom + side - (29 + 8 * row) * mm, 15)
    sheet.save()


def _write(sheet: Canvas, text: str, x: float, y: float, size: float) -> None:
    letters = getFont(registered(BODY)).face.charToGlyph  # type: ignore[attr-defined]
    if any(ord(letter) not in letters for letter in text):  # the code holds it all the same
        text = f"{text.partition(':')[0]}: in the code"
    sheet.setFont(BODY, min(size, (WIDTH - MARGIN - x) / stringWidth(text, BODY, 1)))
    sheet.drawString(x, y, text)


def _qr_code(text: str) -> ImageReader:
    picture = BytesIO()
    segno.make_qr(text, error="m").save(picture, kind="png", scale=20)
    return ImageReader(picture)
