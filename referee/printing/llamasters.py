"""The faces of the Llamasters deck, Magic Cards apart."""

from collections.abc import Callable
from functools import partial

from referee.printing import backdrops, layout, props, wardrobe
from referee.printing.layout import Sketch
from referee.printing.llama import leg, llama
from referee.printing.pen import (
    BLUE,
    BROWN,
    GOLD,
    GREEN,
    GREY,
    INK,
    LIME,
    NAVY,
    ORANGE,
    PURPLE,
    RED,
    SKY,
    TAN,
    TEAL,
    WHITE,
    Pen,
    mix,
)
from referee.printing.shapes import arc, blob, box, curve, drop, oval, poly, star, woolly

FACES: dict[str, Sketch] = {}

_COLLECTIBLES = {"laminator": ("L", RED), "gangsta": ("G", GREEN), "la-la": ("A", PURPLE)}
_KINDS = {"System": "#8a2b4a", "Action": BLUE, "Collectible": "#6f7389"}


def token(pen: Pen, card: str) -> None:
    """A collectible's letter, as on its own corner and on the backs that it pays for."""
    letter, colour = _COLLECTIBLES.get(card, (card[0].upper(), BLUE))
    pen.ink(colour, oval(0, 0, 6))
    pen.text(letter, 10)


def _card(
    name: str, title: str, kind: str, emblem: Sketch, effect: str
) -> Callable[[Sketch], Sketch]:
    def register(scene: Sketch) -> Sketch:
        def draw(pen: Pen) -> None:
            scene(pen)
            layout.foot(pen, kind, effect, _KINDS[kind])
            layout.border(pen)
            layout.heading(pen, title, emblem)

        FACES[name] = draw
        return scene

    return register


def _collectible(name: str, title: str) -> Callable[[Sketch], Sketch]:
    effect = "Pay for a Magic Card with it, or swap it for an action on top of the pile."
    return _card(name, title, "Collectible", partial(token, card=name), effect)


@_card(
    "king",
    "King Llama",
    "System",
    props.crown,
    "Lose me and you are out. Flip me to survive one Sloth. The last King wins.",
)
def _king(pen: Pen) -> None:
    layout.ground(pen, "#b5173a", backdrops.columns, "#d63552")
    king = pen.at(0, -5, 1.2)
    king.ink(PURPLE, blob("0,12 13,16 20,32 -20,32 -13,16"))
    head = llama(king, eyes="sly", mouth="smile")
    king.ink(WHITE, woolly(oval(0, 17, 13, 2.6), 4))
    king.fill(INK, *(drop(x, 17.6, 0.7) for x in (-9, -4.5, 0, 4.5, 9)))
    wardrobe.crown(head)
    pen.tube(GOLD, 1.4, poly("19,26 21,0"))
    pen.ink(TEAL, oval(21, -1, 3))
    pen.ink(GOLD, star(21.3, -6, 2.6))
    props.sparkles(pen, "-20,-14 -22,3 19,-20", GOLD)


@_card(
    "buddha",
    "Buddha Llama",
    "System",
    props.lotus,
    "Never played, only treasured. Hold all three and you win.",
)
def _buddha(pen: Pen) -> None:
    layout.ground(pen, GOLD, backdrops.rays, "#ffe58a")
    pen.ink(WHITE, oval(0, -12, 14))
    for x, turn in ((-15, -22), (15, 22)):
        props.lotus(pen.at(x, 16, 1.4, turn))
    sage = pen.at(0, -10, 0.85)
    head = llama(sage, "sit", TAN, "shut")
    sage.tube(ORANGE, 4, curve("6,18 0,26 -8,30"))
    for side in sage.both():
        leg(side, "8,22 15,25 20,20", TAN)
    wardrobe.necklace(head, BROWN)


@_card(
    "guard",
    "Llama Guard",
    "System",
    props.shield,
    "Discard me to stop a Sloth, or play me on your turn to unflip your King.",
)
def _guard(pen: Pen) -> None:
    layout.ground(pen, SKY, backdrops.disc, "#d8f4ff")
    pen.ink("#7d86a8", box(0, 20, 64, 24), *(box(x, 6, 8, 8) for x in (-24, -12, 12, 24)))
    pen.tube(BROWN, 1.4, poly("-19,26 -19,-14"))
    pen.ink(WHITE, poly("-19,-25 -16,-15 -19,-12 -22,-15"))
    guard = pen.at(-2, -5, 1.1)
    wardrobe.helmet(llama(guard, wool="#c98d5a", eyes="cross", mouth="frown"))
    leg(guard, "-7,23 -12,21 -14,16", "#c98d5a")
    props.shield(pen.at(14, 10, 1.9, 8), BLUE)


@_card(
    "sloth",
    "Killer Sloth",
    "System",
    props.claws,
    "Show me at once! Spend a Guard or flip your King, or you are out.",
)
def _sloth(pen: Pen) -> None:
    layout.ground(pen, "#0d2b24", backdrops.slants, "#16443a")
    fur = "#9a7550"
    pen.tube("#5c3a22", 3.6, curve("-32,-20 -10,-23 12,-22 32,-25"))
    for x, y, turn in ((-25, -14, 20), (25, -18, -25), (-24, 19, 150), (24, 18, 210)):
        pen.at(x, y, turn=turn).ink(GREEN, blob("0,-5 3.4,1 0,8 0,8 -3.4,1"))
    pen.tube(fur, 6, curve("-7,12 -17,0 -15,-20"), curve("8,14 17,11 20,3"))
    pen.ink(fur, woolly(oval(0, 17, 12, 13), 5))
    props.claws(pen.at(-14.6, -22, 0.62, 180))
    props.claws(pen.at(20.4, -3, 0.85, 185))
    head = pen.at(1, -2, 1.15, -8)
    head.ink(fur, oval(0, 0, 11.4, 10), poly("-3,-9 -2,-13 0,-10 2,-13 3,-9"))
    head.fill("#f3e0bd", blob("0,-5.4 5,-6.6 9.4,-1 7,6 0,8.2 -7,6 -9.4,-1 -5,-6.6"))
    for side in head.both():
        side.fill("#4a2f1e", blob("2.2,-2.6 5.4,-3.4 9.6,1.4 8.4,3.4 3,.8"))
        side.fill(GOLD, arc(4.7, -1.4, 1.8, -20, 185))
        side.fill(INK, oval(4.5, -0.8, 0.7))
        side.line(INK, 0.8, poly("2,-1.8 7.2,-3.8"))
        side.ink(WHITE, poly("1.8,5 3.2,4.5 2.8,6.6"))
    head.fill(INK, oval(0, 1.6, 2.1, 1.4))
    head.line(INK, 0.65, curve("-4.6,3.6 -2,4.9 2,4.9 4.6,3.6"))


@_card(
    "no-probllama",
    "No Probllama",
    "Action",
    props.stop_sign,
    "At any moment: cancel an action card, even another No Probllama.",
)
def _no_probllama(pen: Pen) -> None:
    layout.ground(pen, TEAL, backdrops.rings, "#4fd3c4")
    cool = pen.at(-12, -4, 1.1)
    wardrobe.shades(llama(cool, mouth="smirk", tilt=-8))
    pen.tube(WHITE, 1.4, poly("12,20 14,-4"))
    leg(cool, "7,24 15,23 20,17")
    props.stop_sign(pen.at(14, -10, 1.9, 8))


@_card(
    "thief",
    "Thief Llama",
    "Action",
    props.swag,
    "Take one card from any player. Take their King and they are out!",
)
def _thief(pen: Pen) -> None:
    layout.ground(pen, NAVY, backdrops.disc, "#fff0a8")
    pen.fill("#11123a", *(box(x, 24, 11, h) for x, h in ((-24, 34), (-12, 16), (12, 14), (24, 28))))
    props.card(pen.at(-9, -16, 0.8, -25), RED)
    props.swag(pen.at(-6, -5, 1.5, -10))
    head = llama(pen.at(10, -11, 0.8, 5), "leap", GREY, mouth="smirk", blanket=INK)
    wardrobe.mask(head)
    head.line(INK, 1.5, poly("-5.6,14 5.8,14"), poly("-5.6,17.4 6.2,17.4"))


@_card(
    "oracle",
    "Oracle Llama",
    "Action",
    props.crystal_ball,
    "Peek at the top four cards of the deck. Keep them in order.",
)
def _oracle(pen: Pen) -> None:
    layout.ground(pen, "#4a1c86", backdrops.stars, "#6a35b0")
    seer = pen.at(0, -8, 1.0)
    wardrobe.turban(llama(seer, wool="#e6d2ff", eyes="wide", mouth="oh", droop=35))
    for side in seer.both():
        leg(side, "9,28 17,24 15,16", "#e6d2ff")
    props.crystal_ball(pen.at(0, 13, 1.6))
    props.sparkles(pen, "-21,-4 20,-18 22,-2 -19,-19", GOLD)


@_card(
    "priority",
    "Priority Llama",
    "Action",
    props.bolt,
    "At any moment: jump the queue and draw the top card.",
)
def _priority(pen: Pen) -> None:
    layout.ground(pen, ORANGE, backdrops.stripes, "#ffb14d")
    props.bolt(pen.at(-15, -13, 1.9, 10))
    pen.line(WHITE, 1.2, poly("-27,3 -19,3"), poly("-26,19 -14,19"), poly("-8,21 4,21"))
    head = llama(pen.at(13, -11, 0.82, 8), "leap", WHITE, "cross", "tongue", blanket=BLUE)
    wardrobe.scarf(head)


@_card(
    "smelly",
    "Smelly Llama",
    "Action",
    props.whiff,
    "Nobody wants you near the deck. End your turn without drawing.",
)
def _smelly(pen: Pen) -> None:
    layout.ground(pen, "#f1f7b0", backdrops.peaks, LIME)
    for x, y, size in ((-17, -4, 1.7), (-13, -14, 1.3), (-22, 8, 0.9)):
        props.cloud(pen.at(x, y, size), "#69a82e")
    props.whiff(pen.at(-3, -21, 0.8))
    llama(pen.at(13, -12, 0.75), "stand", "#b07c4f", "happy", "teeth", tilt=12, droop=25)
    for x, y in ((-22, -21), (24, 2)):
        pen.ink(WHITE, oval(x - 1, y - 1.2, 1), oval(x + 1, y - 1.2, 1))
        pen.fill(INK, oval(x, y, 1.4, 1.1))


@_card(
    "spitting",
    "Spitting Llama",
    "Action",
    props.splash,
    "Pick a player. They discard a card of their choice, but never their King.",
)
def _spitting(pen: Pen) -> None:
    layout.ground(pen, "#ff7fae", backdrops.dots, "#ffa8c8")
    llama(pen.at(15, -4, 1.1, way=-1), eyes="cross", mouth="oh", tilt=-10, droop=20)
    pen.ink(SKY, curve("12,4 0,-3 -12,-8 -14,2 0,2 12,4.6"), woolly(oval(-15, -3, 7, 8), 6))
    pen.line(WHITE, 1, arc(-15, -3, 5, 180, 80), curve("-6,-2 0,-.4 5,1.6"))
    for x, y, turn in ((-20, -19, 160), (-7, -16, 220), (-20, 14, 20), (-7, 12, -40)):
        props.splash(pen.at(x, y, 0.55, turn + 180))


@_card(
    "switcher",
    "Card Switcher",
    "Action",
    props.swap,
    "Trade your whole hand, King and all, with any player.",
)
def _switcher(pen: Pen) -> None:
    pen.fill("#35c46a", box(-16, 0, 32, 88))
    pen.fill("#5a2fb0", box(16, 0, 32, 88))
    llama(pen.at(-16, 2, 0.85), eyes="wink", mouth="grin", tilt=8)
    llama(pen.at(16, 2, 0.85, way=-1), wool=TAN, eyes="wide", mouth="oh", tilt=8)
    props.swap(pen.at(0, -18, 1.45))
    props.hand(pen.at(0, 15, 0.85), colour=RED)


@_card(
    "smash-it",
    "Smash it!",
    "Action",
    props.burst,
    "Everyone slaps! The slowest draws two. Out of the game? Slap first to come back.",
)
def _smash_it(pen: Pen) -> None:
    layout.ground(pen, RED, backdrops.rays, "#a3122a")
    pen.ink(GOLD, star(0, 0, 30, 0.68, 12))
    pen.fill(WHITE, star(0, 0, 21, 0.68, 12))
    slapper = pen.at(-8, -6, 1.0, 8)
    llama(slapper, wool=TAN, eyes="cross", mouth="grin", hair=RED)
    pen.ink(NAVY, box(15, 21, 20, 5, 1))
    pen.ink(RED, arc(15, 18.5, 7.5, 180, 180))
    pen.line(WHITE, 0.8, arc(15, 18.5, 5.4, 290, 45))
    leg(slapper, "7,23 14,20 20,15", TAN)
    pen.line(RED, 0.9, poly("12,5 13,0"), poly("16,6 19,2"), poly("19,9 24,7"))


@_card(
    "coach",
    "Coach Llama",
    "Action",
    props.dumbbell,
    "Pick a player. They do 5 squats or draw 2 cards.",
)
def _coach(pen: Pen) -> None:
    layout.ground(pen, "#f4fbff", backdrops.checks, "#9cc8f5")
    coach = pen.at(0, -11, 0.74)
    head = llama(coach, "squat", "#f0a868", "cross", "teeth")
    wardrobe.cap(head)
    coach.line(RED, 0.8, poly("-5,13 0,22 5,13"))
    coach.ink(GOLD, oval(0, 24, 2), box(2.4, 23, 5, 1.8))
    for side in coach.both():
        leg(side, "8,21 19,19 24,8", "#f0a868")
        props.dumbbell(side.at(24.5, 4, 1.6, 12))


@_collectible("laminator", "Laminator")
def _laminator(pen: Pen) -> None:
    layout.ground(pen, WHITE, backdrops.slants, "#ffd0d0")
    robot = pen.at(-9, -4, 1.2)
    head = llama(robot, wool="#8f97b3", mouth="frown", hair="#555b78")
    wardrobe.visor(head)
    props.laser(head, "5,-1.4 34,-14")
    robot.ink("#555b78", box(0, 15, 13, 3, 1), box(0, 19, 14, 3, 1))
    robot.fill(GOLD, *(oval(x, 15, 0.7) for x in (-4, 0, 4)))
    token(pen.at(16, 6, 1.5), "laminator")
    props.key(pen.at(17, 19, 0.8))


@_collectible("gangsta", "Gangsta Llama")
def _gangsta(pen: Pen) -> None:
    layout.ground(pen, WHITE, backdrops.zigzags, "#c4eec6")
    head = llama(pen.at(10, -4, 1.2, way=-1), wool="#7a4e34", mouth="smirk", droop=30)
    wardrobe.necklace(head)
    wardrobe.shades(head)
    wardrobe.brimmed_hat(head.at(0, 0, turn=8), "#3d3856", band=WHITE)
    token(pen.at(-16, 6, 1.5), "gangsta")
    props.key(pen.at(-17, 19, 0.8))


@_collectible("la-la", "La La Llama")
def _la_la(pen: Pen) -> None:
    layout.ground(pen, WHITE, backdrops.rings, mix(PURPLE, WHITE, 0.8))
    head = llama(pen.at(12, -11, 0.74), "dance", "#ffc2da", "happy", "oh", tilt=-12, blanket=PURPLE)
    wardrobe.garland(head)
    token(pen.at(-16, -15, 1.5), "la-la")
    props.note(pen.at(-1, -19, 0.6, -10))
    props.note(pen.at(-21, 1, 0.6, 10), TEAL)
    props.key(pen.at(-20, 19, 0.8))
