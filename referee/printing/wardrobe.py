"""What llamas wear. Each piece is drawn with the pen that `llama` returns."""

from referee.printing import props
from referee.printing.pen import (
    BROWN,
    GOLD,
    GREY,
    INK,
    PINK,
    PURPLE,
    RED,
    SKY,
    TEAL,
    WHITE,
    Pen,
    mix,
)
from referee.printing.shapes import arc, blob, box, curve, oval, poly, star, woolly


def crown(head: Pen) -> None:
    props.crown(head.at(0, -11.5, 0.95))


def shades(head: Pen, lens: str = INK) -> None:
    for side in head.at(0.3, -1).both():
        side.line(INK, 1, poly("0,-1.2 8.6,-1.6"))
        side.ink(lens, blob("1.2,-1.8 4.4,-2.2 7.6,-1.8 6.8,1.8 2.4,1.9"))
    head.line(WHITE, 0.5, poly("-5.4,-.4 -3.8,-2.2"), poly("3.4,-.4 5,-2.2"))


def spectacles(head: Pen) -> None:
    head.loop(INK, 0.7, oval(-3.9, -1, 3.2), oval(4.5, -1, 3.2))
    head.line(INK, 0.7, poly("-.7,-1.4 1.3,-1.4"))


def mask(head: Pen, colour: str = INK) -> None:
    head.ink(
        colour, blob("0,-3.2 5,-4.4 9,-2.6 7.6,1.4 4,1.9 .3,.3 -3.6,1.9 -7.4,1.4 -9,-2.6 -5,-4.4")
    )
    head.fill(WHITE, oval(-3.9, -1.1, 2.1, 1.6), oval(4.5, -1.1, 2.1, 1.6))
    head.fill(INK, oval(-3, -1, 1), oval(5.4, -1, 1))


def visor(head: Pen, colour: str = RED) -> None:
    head.ink(GREY, box(0.3, -1.4, 18, 5, 2.4))
    head.ink(colour, box(0.3, -1.4, 14, 1.8, 0.9))


def helmet(head: Pen) -> None:
    head.ink(RED, woolly(oval(0, -16, 2.4, 4), 3))
    head.ink(GREY, arc(0, -4.6, 8.2, 180, 180))
    head.ink(GOLD, box(0, -9, 1.8, 8, 0.8), box(0, -5, 17.4, 1.9, 0.9))
    head.line(WHITE, 0.8, arc(0, -4.6, 6.3, 205, 35))


def cap(head: Pen, colour: str = RED) -> None:
    head.ink(colour, arc(0, -5.4, 7, 180, 180), oval(0, -12.4, 0.9))
    head.ink(mix(colour, INK, 0.25), blob("-7,-5.4 2,-6.8 12,-6.4 12,-4.4 2,-4.4"))
    head.fill(WHITE, star(0, -9.2, 2))


def brimmed_hat(head: Pen, colour: str = BROWN, height: float = 7, band: str = RED) -> None:
    head.ink(colour, box(0, -7 - height / 2, 11, height, 1.8))
    head.fill(band, box(0, -8.6, 11, 2))
    head.ink(colour, blob("0,-7.4 8,-7.6 12,-8.8 10,-5.6 0,-5 -10,-5.6 -12,-8.8 -8,-7.6"))


def wizard_hat(head: Pen, colour: str = PURPLE) -> None:
    head.ink(colour, curve("-6,-7 -3.6,-14 0,-20 6,-21.5 3.6,-17.5 4.6,-12 6,-7"))
    head.ink(colour, oval(0, -6.6, 10.4, 1.9))
    head.fill(GOLD, star(0.2, -12, 2.5), oval(1, -17, 0.7))


def party_hat(head: Pen, colour: str = TEAL) -> None:
    head.ink(colour, poly("-4.4,-8 0,-19 4.4,-8"))
    head.fill(WHITE, oval(-1.4, -10, 0.9), oval(1.6, -11, 0.9), oval(-0.2, -14, 0.9))
    head.ink(GOLD, woolly(oval(0, -19.5, 1.5), 2))


def chullo(head: Pen, colour: str = RED) -> None:
    for side in head.both():
        side.tube(GOLD, 0.6, poly("8.8,2 9.4,9"))
        side.ink(colour, blob("6.6,-6 9.6,-4 9,3 7.2,-1"), oval(9.4, 9.6, 1.3))
    head.ink(colour, arc(0, -4.4, 8.2, 180, 180))
    head.line(WHITE, 0.8, poly("-6,-6 -4,-8 -2,-6 0,-8 2,-6 4,-8 6,-6"))
    head.ink(GOLD, woolly(oval(0, -13.6, 1.8), 2.2))


def chef_hat(head: Pen) -> None:
    head.ink(WHITE, woolly(oval(0, -15, 6.4, 3.4), 5.5), box(0, -9.5, 10, 7))
    head.line(GREY, 0.5, poly("-5,-8.6 5,-8.6"), poly("-2,-10 -2.4,-13"), poly("2,-10 2.4,-13"))


def pirate_hat(head: Pen) -> None:
    head.line(INK, 0.7, poly("-8,-4 8.6,1"))
    head.fill(INK, oval(4.5, -0.9, 2.7))
    head.ink("#3d3856", curve("-12,-5.4 -8,-9 -5,-14 0,-15.4 5,-14 8,-9 12,-5.4"))
    head.tube(WHITE, 0.9, poly("-2.4,-12 2.4,-8"), poly("2.4,-12 -2.4,-8"))


def horns(head: Pen) -> None:
    for side in head.both():
        side.ink(WHITE, curve("6,-5.4 12,-7 14.4,-14 11,-10.4 6,-9.4"))
    head.ink(GREY, arc(0, -5, 7.4, 180, 180))
    head.ink(BROWN, box(0, -5.4, 15.6, 2, 1))


def turban(head: Pen) -> None:
    head.ink(TEAL, oval(0, -9, 8.4, 4.8))
    head.line(INK, 0.4, curve("-7.6,-11 -3,-9 0,-6"), curve("7.6,-11 3,-9 0,-6"))
    head.ink(PINK, blob("0,-9 -1.6,-14 1,-20 2.2,-14"))
    head.ink(GOLD, oval(0, -8, 1.9, 2.3))


def headphones(head: Pen, colour: str = RED) -> None:
    head.tube(colour, 1.2, arc(0, -1.5, 9.8, 180, 180))
    head.ink(colour, box(-9.4, 0, 3.8, 7.4, 1.8), box(9.4, 0, 3.8, 7.4, 1.8))


def garland(head: Pen) -> None:
    for x, y, colour in ((-6, -6.4, PINK), (6, -6.4, PINK), (-2.2, -8, WHITE), (2.2, -8, SKY)):
        props.flower(head.at(x, y, 0.42), colour)


def bow_tie(head: Pen, colour: str = RED) -> None:
    head.ink(colour, poly("-5,11 5,16 5,11 -5,16"))
    head.ink(colour, oval(0, 13.5, 1.2))


def scarf(head: Pen, colour: str = RED) -> None:
    head.ink(colour, curve("-4,12 -11,9 -19,11 -17,13 -19,15.5 -11,13.4 -4,15"))
    head.ink(colour, box(0, 13.4, 14, 3.8, 1.8))


def ruff(head: Pen) -> None:
    head.ink(WHITE, woolly(oval(0, 13.4, 9, 1.8), 2.6))
    head.line(GREY, 0.4, *(poly(f"{x},12.4 {x * 1.2},14.6") for x in range(-6, 7, 2)))


def necklace(head: Pen, colour: str = GOLD) -> None:
    for x, y in arc(0, 13, 6.8, 5, 170)[1::3]:
        head.ink(colour, oval(x, y, 1.1))
