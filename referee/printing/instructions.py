"""The first page of a printed deck."""

from textwrap import wrap

from referee.printing import wardrobe
from referee.printing.llama import llama
from referee.printing.pen import BODY, GOLD, INK, RED, TAN, TEAL, Pen
from referee.printing.shapes import oval, poly

SIZE_MM = (200, 265)

_STEPS = {
    "Try one sheet": (
        "Print pages 3 and 4 on the two sides of one sheet, flipping on the long edge, at actual "
        "size. Use matt card of 250 g/m² or more, so that no face shows through."
    ),
    "Hold it to the light": (
        "The two stars in the margin should meet; up to 3 mm apart is fine. If they are at "
        "opposite ends, the sheet was turned over the wrong way."
    ),
    "Print the rest": (
        "Both sides of a sheet must carry the same number, all from this one file. If you turn "
        "the sheets by hand, check each one."
    ),
    "Cut": (
        "Cut from the face side, along the marks. The cards are mixed up on purpose. They are "
        "63 × 88 mm and fit standard sleeves, which must be clear on both sides."
    ),
    "Play": (
        "Lay the mat under the camera, with the deck on the sun and the pile on the cloud. The "
        "referee knows these cards already. It reads each one from the weave on its back too, "
        "and tells only the spectators."
    ),
}


def drawing(title: str, cards: int, sheets: int) -> Pen:
    pen = Pen()
    wardrobe.chullo(llama(pen.at(-13, -112, 0.85), "stand", mouth="teeth"))
    wardrobe.party_hat(llama(pen.at(13, -112, 0.85, way=-1), "stand", TAN, "happy", blanket=TEAL))
    pen.at(0, -60).text(title, 17, GOLD, edge=1, fit=180)
    contents = f"{cards} cards on {sheets} sheets, and a mat on page 2"
    pen.at(0, -46).text(contents, 5.5, INK, font=BODY)
    for number, (name, words) in enumerate(_STEPS.items()):
        step = pen.at(-70, -28 + 25 * number)
        step.ink(RED, oval(-9, 1, 5))
        step.at(-9, 1).text(str(number + 1), 7)
        step.text(name, 6, RED, centred=False)
        for row, line in enumerate(wrap(words, 84)):
            step.at(0, 7 + 5.2 * row).text(line, 4, INK, font=BODY, centred=False)
    pen.line(INK, 0.3, poly("-50,103 -50,106 50,106 50,103"))
    pen.at(0, 111).text("At actual size this line is 100 mm long.", 3.6, INK, font=BODY)
    notice = "An unofficial deck by Llama Referee, with its own art and words."
    pen.at(0, 124).text(notice, 3.6, INK, font=BODY)
    return pen
