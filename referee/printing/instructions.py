"""The first page of a printed deck."""

from textwrap import wrap

from referee.printing import wardrobe
from referee.printing.llama import llama
from referee.printing.pen import BODY, DISPLAY, GOLD, INK, RED, TAN, TEAL, Pen, text_width
from referee.printing.shapes import oval, poly

SIZE_MM = (200, 265)


def drawing(title: str, cards: int, sheets: int) -> Pen:
    pen = Pen()
    wardrobe.chullo(llama(pen.at(-13, -112, 0.85), "stand", mouth="teeth"))
    wardrobe.party_hat(llama(pen.at(13, -112, 0.85, way=-1), "stand", TAN, "happy", blanket=TEAL))
    pen.at(0, -60).text(title, 17, GOLD, edge=1, fit=180)
    contents = f"{_count(cards, 'card')} on {_count(sheets, 'sheet')}, and a mat overleaf"
    pen.at(0, -46).text(contents, 5.5, INK, font=BODY)
    steps = (
        ("Print", "Print every page on both sides, flipping on the long edge, at actual size "
         "(100%). Use card of 250 g/m² or more, so that no face shows through. Matt is best."),
        ("Check", "Try pages 3 and 4 first. Against the light, each blanket should sit behind a "
         "face. Up to 3 mm out is fine."),
        ("Cut", "Cut from the face side, along the marks. Cards are 63 × 88 mm and fit standard "
         "sleeves, which must be clear on both sides. They are mixed up on purpose."),
        ("Play", "Lay the mat under the camera, with the deck on the sun and the pile on the "
         "cloud. The referee knows these cards already."),
        ("Keep the secret", "Every blanket is woven differently. The referee reads the card from "
         "it, and shows it only to spectators. Print again for a fresh set of weaves."),
    )  # fmt: skip
    for number, (name, words) in enumerate(steps):
        step = pen.at(-74, -26 + 25 * number)
        step.ink(RED, oval(-8, 1, 5))
        step.at(-8, 1).text(str(number + 1), 7)
        step.at(text_width(name, DISPLAY, 6) / 2, 0).text(name, 6, RED)
        for row, line in enumerate(wrap(words, 84)):
            step.at(text_width(line, BODY, 4) / 2, 7 + 5.2 * row).text(line, 4, INK, font=BODY)
    pen.line(INK, 0.3, poly("-50,103 -50,106 50,106 50,103"))
    pen.at(0, 111).text("At actual size this line is 100 mm long.", 3.6, INK, font=BODY)
    notice = "An unofficial deck by Llama Referee, with its own art and words."
    pen.at(0, 124).text(notice, 3.6, INK, font=BODY)
    return pen


def _count(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"
