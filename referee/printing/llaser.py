"""The faces of the Llaser Llamas deck: a llama for each number, a symbol and pattern a colour."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from referee.printing import backdrops, layout, props, wardrobe
from referee.printing.layout import Sketch
from referee.printing.llama import leg, llama
from referee.printing.pen import (
    BLUE,
    CREAM,
    GOLD,
    GREY,
    INK,
    NAVY,
    ORANGE,
    PINK,
    RED,
    SKY,
    TAN,
    TEAL,
    WHITE,
    Pen,
    mix,
)
from referee.printing.shapes import Shape, arc, box, drop, heart, oval, poly, star, woolly


@dataclass(frozen=True)
class _Suit:
    colour: str
    pattern: str
    backdrop: backdrops.Backdrop
    symbol: Shape
    wool: str
    way: int  # neighbours in the rainbow face opposite ways, in case a camera confuses the hues
    numeral: str = WHITE


_SUITS = {
    "red": _Suit("#ee2b35", "#a50f22", backdrops.rays, heart(0, 0.08, 1), CREAM, 1),
    "orange": _Suit(
        "#ff7a0a", "#ffb061", backdrops.zigzags, poly("0,-.95 1.04,.85 -1.04,.85"), WHITE, -1, INK
    ),
    "yellow": _Suit(
        "#ffd000", "#fff4b0", backdrops.dots, star(0, 0.05, 1.15, 0.55), "#c98d5a", 1, INK
    ),
    "green": _Suit("#149440", "#62d16a", backdrops.checks, box(0, 0, 1.6, 1.6, 0.2), "#b07c4f", -1),
    "blue": _Suit("#135fd6", "#62b0ff", backdrops.stripes, drop(0, 0.3, 0.75), "#aab0c8", 1),
    "purple": _Suit(
        "#8a3ad6", "#4c1582", backdrops.rings, star(0, 0, 1.15, 0.75, 2), "#ffd3e4", -1
    ),
}


def _lunar(pen: Pen, wool: str) -> None:
    pen.ink("#d8f4ff", oval(0, -3.5, 16.5))
    llama(pen, wool=wool, mouth="grin")
    pen.line(WHITE, 1.2, arc(0, -3.5, 14, 185, 35))
    pen.ink(WHITE, box(0, 31, 24, 32, 7))
    pen.ink(GREY, box(0, 14, 19, 4, 2), box(0, 23, 10, 6, 1))
    pen.fill(RED, oval(-2.4, 23, 1.3), oval(2.4, 23, 1.3))
    props.planet(pen.at(23, 20, 1.1))


def _lollipop(pen: Pen, wool: str) -> None:
    wardrobe.party_hat(llama(pen, wool=wool, eyes="happy", mouth="tongue", tilt=10))
    props.lollipop(pen.at(20, 13, 1.3, 15))
    leg(pen, "6,27 11,29 15,27", wool)


def _looter(pen: Pen, wool: str) -> None:
    head = llama(pen, wool=wool, eyes="cross", mouth="teeth", droop=30)
    wardrobe.pirate_hat(head)
    wardrobe.scarf(head, NAVY)
    props.sword(pen.at(19, 20, 1.1, 50))
    leg(pen, "4,26 9,26 13,24", wool)


def _leaper(pen: Pen, wool: str) -> None:
    head = llama(pen.at(10, -4, 0.72, -12), "leap", wool, mouth="grin", blanket=TEAL)
    wardrobe.mask(head, TEAL)
    wardrobe.scarf(head, GOLD)
    props.cloud(pen.at(24, 28, 1))


def _loud(pen: Pen, wool: str) -> None:
    wardrobe.headphones(llama(pen, wool=wool, eyes="shut", mouth="grin", tilt=-10, hair=PINK), TEAL)
    props.guitar(pen.at(5, 21.5, 1.4, 70))


def _lunch(pen: Pen, wool: str) -> None:
    wardrobe.chef_hat(llama(pen, wool=wool, eyes="wink", mouth="tongue", droop=25))
    leg(pen, "3,25 9,27.4 16,27", wool)
    for y in (21, 18, 15):
        pen.ink(TAN, box(20, y, 14, 2.6, 1.3))
    pen.ink(RED, oval(20, 11.6, 1.8))
    pen.ink(WHITE, box(20, 23.6, 19, 1.6, 0.8))


def _lasso(pen: Pen, wool: str) -> None:
    head = llama(pen.at(6, -4, 0.72), "stand", wool, "sly", "smirk", droop=30, blanket=NAVY)
    wardrobe.brimmed_hat(head)
    pen.tube(TAN, 0.7, arc(24, 17, 6, 120, 359), poly("10,17 15,23 21,22.4"))


def _laser(pen: Pen, wool: str) -> None:
    head = llama(pen, wool=wool, mouth="smirk", tilt=8, hair=SKY)
    wardrobe.shades(head)
    props.laser(head, "-5,-.6 -30,16", TEAL)
    props.laser(head, "5.6,-.6 50,30", TEAL)


def _lovely(pen: Pen, wool: str) -> None:
    head = llama(pen.at(4, 0, 0.8), "rest", wool, "love", blanket=PINK, tilt=8)
    wardrobe.garland(head)
    props.balloon(pen.at(23, 16, 1.1, 15), PINK)


def _local(pen: Pen, wool: str) -> None:
    wardrobe.chullo(llama(pen, wool=wool, mouth="teeth"), TEAL)
    pen.ink(NAVY, poly("-6,15 6,15 19,28 0,36 -19,28"))
    pen.line(GOLD, 1.4, poly("-11,22 0,27 11,22"))
    pen.line(PINK, 1.4, poly("-14.5,26 0,32 14.5,26"))


def _lazy(pen: Pen, wool: str) -> None:
    llama(pen.at(6, -3, 0.75), "rest", wool, "shut", "oh", tilt=20, droop=50, blanket=NAVY)
    for x, y, size in ((-7, -3, 6), (-11, -10, 8)):
        pen.at(x, y).text("Z", size, edge=0.5)


def _larceny(pen: Pen, wool: str) -> None:
    wardrobe.mask(llama(pen, wool=wool, mouth="smirk", tilt=-8))
    props.swag(pen.at(20, 17, 1.2, -10))
    leg(pen, "4,22 10,20 15,14.5", wool)


def _time_warp(pen: Pen, wool: str) -> None:
    dizzy = llama(pen.at(13, 4, 0.85, 14), wool=wool, eyes="wide", mouth="oh", hair=GREY)
    wardrobe.spectacles(dizzy)
    props.clock(pen.at(-6, 11, 1.7, -20))


def _later(pen: Pen, wool: str) -> None:
    head = llama(pen.at(-2, -6, 0.64, way=-1), "dance", wool, "wink", "grin", blanket=NAVY)
    wardrobe.cap(head, TEAL)
    props.swap(pen.at(25, 15, 0.9), WHITE)


def _shield(pen: Pen, wool: str) -> None:
    wardrobe.helmet(llama(pen, wool=wool, eyes="cross"))
    props.shield(pen.at(16, 13, 1.7, 8), NAVY, GOLD)


_NUMBERS: list[tuple[str, Callable[[Pen, str], None], str]] = [
    ("Llunar Llama", _lunar, ""),
    ("Llolly Llama", _lollipop, ""),
    ("Llooting Llama", _looter, ""),
    ("Lleaping Llama", _leaper, ""),
    ("Lloud Llama", _loud, ""),
    ("Llunch Llama", _lunch, ""),
    ("Llasso Llama", _lasso, ""),
    ("Llaser Llama", _laser, ""),
    ("Llovely Llama", _lovely, ""),
    ("Llocal Llama", _local, ""),
    ("Llazy Llama", _lazy, "The next player misses a turn."),
    ("Llarceny Llama", _larceny, "You may trade a card with anyone, taking theirs unseen."),
    ("Time Warp", _time_warp, "Play another card on this one."),
    ("Llater Llama", _later, "Play turns round and goes the other way."),
    ("Llama Shield", _shield, "Blocks an attack, or sends Llamageddon back."),
]


def _numbered(pen: Pen, suit: _Suit, number: int) -> None:
    title, sketch, effect = _NUMBERS[number - 1]
    # The pattern lies differently for each number, to give a camera more than numerals to go by.
    turned = pen.at(0, 0, turn=97 * number).at(7, 0)
    layout.ground(turned, suit.colour, suit.backdrop, suit.pattern)
    stage = pen.at(0, 0, way=suit.way)
    sketch(stage.at(-11, 2, 0.88) if effect else stage.at(-11, 5.5, 0.92), suit.wool)
    x = 3 + 6 * suit.way if number < 10 else 5
    layout.numeral(pen.at(x, -26.6), str(number), 28 if number in (6, 9) else 31, suit.numeral, 1.2)
    stage.ink(WHITE, suit.symbol * 7 + (17, -3))
    stage.fill(suit.colour, suit.symbol * 4.4 + (17, -3))
    layout.caption(pen, title, effect, mix(suit.colour, INK, 0.55))
    layout.border(pen)

    def index(corner: Pen) -> None:
        layout.numeral(corner.at(0, -3), str(number), 9.5, INK)
        corner.ink(suit.colour, suit.symbol * 2.5 + (0, 5.4))

    layout.corner_indices(pen, index)


def _llamageddon(pen: Pen) -> None:
    layout.ground(pen, "#17101f", backdrops.rays, "#5a1020")
    pen.ink(ORANGE, woolly(oval(0, 22, 30, 12), 8))
    pen.fill(GOLD, woolly(oval(0, 25, 22, 9), 7))
    head = llama(pen.at(0, -3, 1.3), wool="#77688c", eyes="cross", mouth="grin", hair=RED)
    for side in head.both():
        props.laser(side, "4.2,-.6 26,10")
    layout.foot(
        pen,
        "Play it at once",
        "If nobody answers with a shield, you win: you are the Awesome Alpaca!",
        RED,
    )
    layout.border(pen)
    layout.heading(pen, "Llamageddon", props.bomb)


def _ultimate_shield(pen: Pen) -> None:
    layout.ground(pen, WHITE, backdrops.disc, WHITE)
    for number, suit in enumerate(_SUITS.values()):
        pen.line(suit.colour, 4.2, arc(0, 16, 42 - 4 * number, 160, 220))
    wardrobe.crown(llama(pen.at(0, -11, 0.9), eyes="star", mouth="grin"))
    golden = partial(props.shield, colour=BLUE, rim=GOLD)
    golden(pen.at(0, 11, 2.1))
    layout.foot(
        pen,
        "The last word",
        "Stops Llamageddon for good. Whoever drew it is the Llama Lloser.",
        TEAL,
    )
    layout.border(pen)
    layout.heading(pen, "Ultimate Shield", golden)


FACES: dict[str, Sketch] = {
    **{
        f"{name}-{number}": partial(_numbered, suit=suit, number=number)
        for name, suit in _SUITS.items()
        for number in range(1, len(_NUMBERS) + 1)
    },
    "llamageddon": _llamageddon,
    "ultimate-shield": _ultimate_shield,
}
