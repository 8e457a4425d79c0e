"""The faces of the Llama Drama deck: a company of actors on a stage."""

from collections.abc import Callable

from referee.printing import backdrops as b
from referee.printing import layout, props, wardrobe
from referee.printing.layout import Sketch
from referee.printing.llama import leg, llama
from referee.printing.pen import (
    BLUE,
    BROWN,
    CREAM,
    GOLD,
    GREEN,
    GREY,
    INK,
    LIME,
    NAVY,
    ORANGE,
    PINK,
    PURPLE,
    RED,
    SKY,
    TAN,
    TEAL,
    WHITE,
    Pen,
    mix,
)
from referee.printing.shapes import arc, blob, box, curve, drop, heart, oval, poly, star, woolly

FACES: dict[str, Sketch] = {}


def _role(
    name: str,
    title: str,
    colour: str,
    backdrop: b.Backdrop,
    effect: str = "",
    emblem: Sketch | None = None,
) -> Callable[[Sketch], Sketch]:
    """A numbered llama, or with an effect and an emblem a special one."""

    def register(actor: Sketch) -> Sketch:
        def index(corner: Pen) -> None:
            if emblem:
                emblem(corner.at(0, -3, 0.68))
                corner.at(0, 5).text(name.upper(), 3.6, INK, fit=9)
            else:
                layout.numeral(corner.at(0, -1), name, 14, INK)

        def draw(pen: Pen) -> None:
            layout.ground(pen, colour, backdrop, mix(colour, WHITE, 0.3))
            if emblem:
                actor(pen)
            else:
                actor(pen.at(-13, 5, 1.04))
                layout.numeral(pen.at(12.5, -19.6), name, 38, edge=1.3)
            _curtain(pen)
            layout.caption(pen, title, effect, mix(colour, INK, 0.65))
            layout.border(pen)
            layout.corner_indices(pen, index)

        FACES[name] = draw
        return actor

    return register


def _curtain(pen: Pen) -> None:
    for x in range(-24, 25, 12):
        pen.ink(GOLD, oval(x, -41, 7, 4.6))
        pen.fill("#b5173a", oval(x, -41, 6.4, 3.6))


@_role("1", "The Understudy", SKY, b.spotlight)
def _understudy(pen: Pen) -> None:
    head = llama(pen, eyes="wide", mouth="frown", droop=30)
    wardrobe.spectacles(head)
    head.ink(BLUE, drop(11, -3, 1.2))
    script = pen.at(19, 16, turn=12)
    script.ink(WHITE, box(0, 0, 12, 15, 0.6))
    script.line(GREY, 0.7, *(poly(f"-4,{y} 4,{y}") for y in (-4.5, -1.5, 1.5)))
    leg(pen, "5,25 10,25 14,22")


@_role("2", "The Clown", GOLD, b.dots)
def _clown(pen: Pen) -> None:
    head = llama(pen, wool=WHITE, eyes="happy", mouth="grin", hair=ORANGE, tilt=8)
    wardrobe.ruff(pen)
    wardrobe.party_hat(head, BLUE)
    head.ink(RED, oval(0.6, 3, 2.1))
    for x, y, colour in ((19, 19, RED), (24, 7, TEAL), (33, 11, PURPLE)):
        pen.ink(colour, oval(x, y, 3.2))


@_role("3", "The Detective", GREEN, b.slants)
def _detective(pen: Pen) -> None:
    head = llama(pen, wool=TAN, eyes="sly", mouth="smirk", droop=15)
    wardrobe.cap(head, BROWN)
    wardrobe.scarf(head, GOLD)
    pen.tube(BROWN, 2, poly("17,25 23,14"))
    leg(pen, "4,25 10,26 15,24.5", TAN)
    pen.ink(GOLD, oval(25, 10, 7.4))
    pen.ink(SKY, oval(25, 10, 5.8))
    props.eye(pen.at(25, 10, 0.7))


@_role("4", "The Ballerina", PINK, b.rings)
def _ballerina(pen: Pen) -> None:
    dancer = pen.at(2, -7, 0.74, way=-1)
    wardrobe.garland(llama(dancer, "dance", WHITE, "shut", tilt=-12, blanket=PURPLE))
    dancer.ink("#e6d2ff", woolly(oval(-9, 31, 18, 2.4), 3.4))
    props.sparkles(pen, "30,4 35,11 20,3")


@_role("5", "The Villain", "#3d3856", b.zigzags)
def _villain(pen: Pen) -> None:
    pen.ink(RED, poly("-15,2 0,12 15,2 10,17 19,32 -19,32 -10,17"))
    head = llama(pen, wool=GREY, eyes="cross", mouth="teeth", droop=30)
    wardrobe.brimmed_hat(head, NAVY, 11)
    for side in head.at(0.6, 5).both():
        side.line(INK, 1.1, curve("0,0 3,.6 6.4,0 7,-2 5.6,-2"))
    props.bomb(pen.at(24, 13, 1.1))


@_role("6", "The Sweetheart", RED, b.columns)
def _sweetheart(pen: Pen) -> None:
    wardrobe.bow_tie(llama(pen, eyes="love", tilt=10), NAVY)
    for x, y, size in ((21, 16, 6.6), (33, 8, 3.6), (14, 4, 2.4)):
        pen.ink("#ffd3e4", heart(x, y, size))


@_role("7", "The Hero", BLUE, b.rays)
def _hero(pen: Pen) -> None:
    head = llama(pen, wool="#f0a868", eyes="wink", mouth="grin")
    wardrobe.helmet(head)
    props.sword(pen.at(21, 16, 1.3, 40))
    leg(pen, "6,25 11,25 15,23", "#f0a868")


@_role("8", "The Diva", ORANGE, b.checks)
def _diva(pen: Pen) -> None:
    for side in pen.both():
        side.ink(GOLD, *(oval(9.4, y, 2) for y in (0, 3.4, 6.8, 10.2, 13.6)))
    head = llama(pen, wool=WHITE, eyes="shut", mouth="oh")
    wardrobe.horns(head)
    wardrobe.necklace(head, SKY)
    props.note(pen.at(22, 18, 1, -10), NAVY)
    props.note(pen.at(32, 7, 0.7, 10), WHITE)


@_role("9", "The Superstar", PURPLE, b.stars)
def _superstar(pen: Pen) -> None:
    head = llama(pen, wool="#ffe08a", eyes="star", mouth="grin", tilt=-8, hair=PINK)
    pen.ink(PINK, woolly(oval(0, 16, 9, 2.2), 2.6))
    wardrobe.crown(head)
    props.trophy(pen.at(23, 15, 1.25, 8))


def _dummy(pen: Pen) -> None:
    pen.tube(GOLD, 1.1, arc(0, 2.6, 3, 0, 359))
    pen.ink(SKY, oval(0, -1.4, 5.6, 2.8))
    pen.ink(PINK, oval(0, -1.4, 1.8))


@_role(
    "baby", "Baby Llama", "#bdf2df", b.dots, "Goes on anything, and anything goes on it.", _dummy
)
def _baby(pen: Pen) -> None:
    llama(pen.at(0, -1, 0.66), "sit", "#fff0b8")
    head = llama(pen.at(0, -6, 1.45), "head", "#fff0b8", droop=28)
    _dummy(head.at(0.6, 7.6, 0.55))
    for x, y, letter, colour in ((-20, 20, "A", RED), (20, 20, "B", BLUE)):
        pen.ink(colour, box(x, y, 9, 9, 1))
        pen.at(x, y).text(letter, 7)


def _at_most_four(pen: Pen) -> None:
    pen.text("1-4", 11, mix(TEAL, INK, 0.4), fit=14)


@_role(
    "shy",
    "Shy Llama",
    TEAL,
    b.spotlight,
    "Not on Big. Next comes 1 to 4, or any special but Big.",
    _at_most_four,
)
def _shy(pen: Pen) -> None:
    head = llama(pen.at(-3, -4, 1.2, -24), wool="#ffd3e4", eyes="sad", droop=45)
    head.line(RED, 0.45, *(poly(f"{x},2 {x - 0.6},3.8") for x in (-6.8, -5.6, 6.6, 7.8)))
    pen.ink("#b5173a", curve("4,-46 7,-16 12,4 4,30 40,40 40,-46"))
    pen.line("#7d1238", 1, curve("14,-40 15,-14 18,5 13,28"), curve("23,-40 22,-14 23,5 22,28"))
    pen.tube(GOLD, 1.8, curve("12,4 20,7 30,6"))


@_role(
    "big",
    "Big Llama",
    LIME,
    b.peaks,
    "Not on Shy. Next comes Big, Baby, Magic or Ghost.",
    lambda pen: props.arrow(pen.at(0, 0, turn=-90), GREEN),
)
def _big(pen: Pen) -> None:
    llama(pen.at(0, -3, 2.5), wool="#9c6238", hair="#c98d5a", eyes="sly", mouth="teeth", droop=12)
    props.cloud(pen.at(-24, 18, 1.1))
    props.cloud(pen.at(24, -19, 1))


@_role(
    "magic",
    "Magic Llama",
    NAVY,
    b.rays,
    "The whole pile vanishes, and you play again.",
    lambda pen: pen.ink(GOLD, star(0, 0, 6.6)),
)
def _magic(pen: Pen) -> None:
    wardrobe.bow_tie(llama(pen.at(0, -12, 1.05), wool=WHITE, eyes="wink", mouth="grin", tilt=-8))
    pen.ink(PURPLE, box(0, 19, 24, 20, 2), box(0, 8.6, 36, 3.6, 1.8))
    pen.fill(GOLD, box(0, 14, 24, 3.4))
    props.wand(pen.at(20, -12, 1.2, 20))
    props.sparkles(pen, "-20,-10 -21,16 21,17 17,-28 -15,-1", GOLD)


def _sheet(pen: Pen) -> None:
    hem = "7,6 4.6,4.6 2.4,6.4 0,4.6 -2.4,6.4 -4.6,4.6 -7,6"
    pen.ink(WHITE, blob(f"0,-6.4 4.4,-4 5.4,1 {hem} -5.4,1 -4.4,-4"))


def _spook(pen: Pen) -> None:
    _sheet(pen)
    pen.fill(INK, oval(-1.8, -1.6, 1, 1.4), oval(1.8, -1.6, 1, 1.4))


@_role(
    "ghost",
    "Ghost Llama",
    "#151a2e",
    b.disc,
    "See-through: it counts as the card beneath it.",
    _spook,
)
def _ghost(pen: Pen) -> None:
    ghost = pen.at(0, -11, 1.1, 8)
    _sheet(ghost.at(0, 17, 2.3))
    for side in ghost.both():
        side.tube(WHITE, 4, curve("10,16 16,14 19,9"))
        side.fill(WHITE, oval(9, 16, 3.4, 4))
    llama(ghost, "head", "#f0f8ff", "wide", "oh", hair=CREAM)
    props.moon(pen.at(20, -28, 0.8))
