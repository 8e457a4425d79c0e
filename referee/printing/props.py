"""Things that llamas hold and cards show, each about 12 across and centred on the origin."""

from referee.printing.pen import (
    BLUE,
    BROWN,
    CREAM,
    GOLD,
    GREEN,
    GREY,
    INK,
    NAVY,
    ORANGE,
    PINK,
    PURPLE,
    RED,
    SKY,
    WHITE,
    Pen,
    mix,
)
from referee.printing.shapes import (
    arc,
    blob,
    box,
    curve,
    drop,
    heart,
    mirror,
    oval,
    poly,
    ring,
    star,
    woolly,
)


def sparkles(pen: Pen, places: str, colour: str = WHITE) -> None:
    for number, (x, y) in enumerate(poly(places)):
        pen.fill(colour, star(x, y, (2.8, 1.8, 2.3)[number % 3], 0.32, 4))


def cloud(pen: Pen, colour: str = WHITE) -> None:
    pen.ink(colour, woolly(oval(0, 0, 6, 3), 4.4))


def crown(pen: Pen) -> None:
    pen.ink(GOLD, poly("-5,4 -6.5,-3 -3,0 0,-5 3,0 6.5,-3 5,4"))
    pen.ink(WHITE, oval(-6.5, -3.4, 0.8), oval(0, -5.2, 0.8), oval(6.5, -3.4, 0.8))
    pen.ink(RED, star(0, 1.2, 1.5, 0.7, 2))
    pen.fill(BLUE, oval(-3.3, 2.2, 0.8), oval(3.3, 2.2, 0.8))


def shield(pen: Pen, colour: str = RED, rim: str = GREY) -> None:
    outline = curve("5.5,-5 5.3,1 3.2,4.8 0,7")
    halves = (outline, mirror(outline), poly("0,-6.6 5.5,-5 0,7 -5.5,-5"))
    pen.ink(rim, *halves)
    pen.at(0, 0, 0.8).fill(colour, *halves)
    pen.fill(WHITE, star(0, -0.3, 3.3))


def lotus(pen: Pen) -> None:
    for turn in (-75, 75, -38, 38, 0):
        petal = curve("0,0 -2.5,-4 0,-8.5")
        pen.at(0, 4, turn=turn).ink(mix(WHITE, PINK, 0.45 + abs(turn) / 140), petal, mirror(petal))


def claws(pen: Pen) -> None:
    for x in (-3.6, 0, 3.6):
        pen.at(x, 0).ink(CREAM, curve("-.6,-5 1.4,-1 1.2,3 -1,6 -.7,1 -2,-4.4"))


def forbidden(pen: Pen) -> None:
    pen.tube(RED, 1.5, arc(0, 0, 5.5, 0, 359), poly("-3.8,-3.8 3.8,3.8"))


def cross(pen: Pen) -> None:
    pen.tube(RED, 2.4, poly("-4,-4 4,4"), poly("4,-4 -4,4"))


def stop_sign(pen: Pen) -> None:
    pen.ink(WHITE, ring(8, 6.6, 22.5))
    pen.fill(RED, ring(8, 5.8, 22.5))
    pen.text("NO", 6)


def swag(pen: Pen) -> None:
    pen.ink(
        "#c9975b", blob("0,-3.5 4.6,-.5 5.4,4.4 0,6.4 -5.4,4.4 -4.6,-.5"), poly("0,-1 -3,-6 3,-6")
    )
    pen.tube(RED, 0.7, poly("-2,-3.3 2,-3.3"))
    pen.at(0, 2).text("?", 6.5, INK)


def crystal_ball(pen: Pen) -> None:
    pen.ink(GOLD, poly("-3,3 3,3 4.6,6.6 -4.6,6.6"))
    pen.ink(SKY, oval(0, -0.8, 5.3))
    pen.line(WHITE, 0.7, arc(0, -0.8, 4.1, 195, 55))
    pen.at(0, -0.7).text("4", 7.5, PURPLE)


def bolt(pen: Pen) -> None:
    pen.ink(GOLD, poly("-.5,-6.5 4,-6.5 1.4,-1.6 4.4,-1.6 -2.6,7 -.8,.8 -4,.8"))


def whiff(pen: Pen, colour: str = GREEN) -> None:
    for x in (-3.8, 0, 3.8):
        pen.at(x, 0).tube(colour, 1.1, curve("0,5 -1,2.5 .8,-1.5 -.3,-5"))


def splash(pen: Pen) -> None:
    pen.ink(SKY, drop(0, 2, 4))
    pen.line(WHITE, 0.8, arc(0, 2, 2.6, 100, 70))


def arrow(pen: Pen, colour: str = GOLD) -> None:
    """Points right."""
    pen.ink(colour, poly("-6,-1.7 1,-1.7 1,-4.4 6.4,0 1,4.4 1,1.7 -6,1.7"))


def swap(pen: Pen, colour: str = GOLD) -> None:
    for turn in (0, 180):
        half = pen.at(0, 0, turn=turn)
        half.tube(colour, 1.7, arc(0, 0, 4.6, 200, 110))
        half.at(3.3, -3.2, turn=45).ink(colour, poly("-.6,-2.4 2.8,0 -.6,2.4"))


def burst(pen: Pen) -> None:
    pen.ink(GOLD, star(0, 0, 7, 0.62, 10))
    pen.text("!", 8, RED)


def dumbbell(pen: Pen) -> None:
    pen.tube(GREY, 1.2, poly("-6,0 6,0"))
    pen.ink(NAVY, box(-4, 0, 2.6, 7, 1), box(4, 0, 2.6, 7, 1))


def key(pen: Pen) -> None:
    pen.tube(
        GOLD, 1.4, arc(-3.6, 0, 2.2, 0, 359), poly("-1.4,0 5.5,0 5.5,2.4"), poly("2.8,0 2.8,2")
    )


def note(pen: Pen, colour: str = PURPLE) -> None:
    stems = poly("-2.4,3.5 -2.4,-4.5 4.6,-6 4.6,2 3.6,2 3.6,-3.2 -1.4,-2.1 -1.4,3.5")
    pen.ink(colour, oval(-3.6, 3.6, 2.2, 1.8), oval(2.4, 2.2, 2.2, 1.8), stems)


def card(pen: Pen, colour: str = BLUE) -> None:
    pen.ink(WHITE, box(0, 0, 7.4, 10.4, 1))
    pen.fill(colour, box(0, 0, 5.8, 8.8, 0.5))
    pen.fill(WHITE, star(0, 0, 2.6, 0.7, 2))


def hand(pen: Pen, count: int = 3, colour: str = BLUE) -> None:
    for place in range(count):
        card(pen.at(0, 9, turn=20 * place - 10 * (count - 1)).at(0, -9), colour)


def deck(pen: Pen) -> None:
    for y in (4, 1.8, -0.4):
        pen.at(0, y).ink(WHITE, poly("-7,0 0,-3.6 7,0 0,3.6"))
    pen.ink(NAVY, poly("-7,-2.4 0,-6 7,-2.4 0,1.2"))
    pen.fill(GOLD, poly("-3,-2.4 0,-4 3,-2.4 0,-.8"))


def pile(pen: Pen) -> None:
    for x, turn, colour in ((-3, -65, GREEN), (3, 50, ORANGE), (0, -12, RED)):
        card(pen.at(x, 0, 0.85, turn), colour)


def eye(pen: Pen) -> None:
    lid = curve("-7,0 -3.5,-3.2 0,-4 3.5,-3.2 7,0")
    pen.ink(WHITE, lid, -lid)
    pen.ink(BLUE, oval(0, 0, 3))
    pen.fill(INK, oval(0, 0, 1.6))
    pen.fill(WHITE, oval(1, -1, 0.7))


def clock(pen: Pen) -> None:
    pen.ink(GOLD, oval(0, 0, 6))
    pen.ink(WHITE, oval(0, 0, 4.7))
    pen.fill(INK, *(oval(x, y, 0.3) for x, y in ring(12, 3.9)))
    pen.line(INK, 0.7, poly("0,-3 0,0 2,1.2"))


def trophy(pen: Pen) -> None:
    pen.tube(GOLD, 0.8, arc(-4, -2.5, 2.2, 70, 220), arc(4, -2.5, 2.2, -110, 220))
    pen.ink(GOLD, curve("-4.4,-6 -3.6,-.5 0,2 3.6,-.5 4.4,-6"), box(0, 3, 1.6, 4))
    pen.ink(BROWN, box(0, 5.4, 7, 2, 0.5))
    pen.fill(WHITE, star(0, -2.5, 2.2))


def magnet(pen: Pen) -> None:
    pen.tube(RED, 2.8, curve("-3.8,3 -3.8,-1.5 0,-4.8 3.8,-1.5 3.8,3"))
    pen.ink(WHITE, box(-3.8, 4, 2.9, 2.8), box(3.8, 4, 2.9, 2.8))


def bomb(pen: Pen) -> None:
    pen.tube(CREAM, 0.6, curve("2,-3 4,-5.5 6,-5"))
    pen.ink("#3d3856", oval(0, 1, 5))
    pen.line(WHITE, 0.7, arc(0, 1, 3.6, 190, 60))
    pen.ink(GOLD, star(6, -5.4, 2.4, 0.5, 7))


def moon(pen: Pen) -> None:
    pen.ink(GOLD, blob("1,-6 1,-6 -1.4,-2 0,2 5,3.4 5,3.4 0,6 -5,3 -5.4,-2.6"))


def planet(pen: Pen) -> None:
    pen.ink(PINK, oval(0, 0, 4.2))
    pen.tube(GOLD, 0.9, curve("-4.4,-.6 -7,1.4 -4,2.2 4,.2 7,-1.8 4.2,-2"))


def flower(pen: Pen, colour: str = WHITE) -> None:
    pen.ink(colour, *(oval(x, y, 2.3) for x, y in ring(6, 3.6)))
    pen.ink(GOLD, oval(0, 0, 2.1))


def lollipop(pen: Pen) -> None:
    pen.tube(WHITE, 0.9, poly("0,0 0,14"))
    pen.ink(WHITE, oval(0, 0, 5.4))
    pen.line(RED, 1.1, curve("0,0 1.4,-.6 .4,-2 -2,-1 -1.4,2.2 2.4,2.4 3.6,-1.6 0,-4.2 -4.2,-1.6"))


def balloon(pen: Pen, colour: str = RED) -> None:
    pen.line(INK, 0.4, curve("0,5 1,10 -1,15 0,20"))
    pen.ink(colour, heart(0, 0, 5.6))
    pen.line(WHITE, 0.7, arc(-2.2, -1.6, 2, 180, 80))


def wand(pen: Pen) -> None:
    pen.tube(BROWN, 0.9, poly("0,0 0,12"))
    pen.ink(GOLD, star(0, 0, 4.8))


def sword(pen: Pen) -> None:
    pen.ink("#eef2fb", poly("-1.2,3 -1.2,-11 0,-13.5 1.2,-11 1.2,3"))
    pen.tube(GOLD, 1.2, poly("-3,3 3,3"), poly("0,3 0,7"))


def guitar(pen: Pen) -> None:
    pen.tube(BROWN, 1.3, poly("0,0 0,-13"))
    pen.ink(ORANGE, oval(0, 3, 4.4), oval(0, -2, 3.2), box(0, -13.5, 2.4, 3, 0.6))
    pen.fill(INK, oval(0, 0, 1.5), box(0, 4, 3.4, 0.9))


def laser(pen: Pen, path: str, colour: str = RED) -> None:
    beam = poly(path)
    pen.tube(colour, 2, beam)
    pen.line(WHITE, 0.8, beam)
    pen.fill(WHITE, star(beam[0, 0], beam[0, 1], 2.2, 0.4, 4))
