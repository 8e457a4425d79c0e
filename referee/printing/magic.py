"""The faces of the Llamasters Magic Cards: a wizard, and a picture of the spell."""

from dataclasses import dataclass

from referee.printing import backdrops as b
from referee.printing import layout, props, wardrobe
from referee.printing.layout import Sketch
from referee.printing.llama import Eyes, Mouth, Pose, leg, llama
from referee.printing.pen import (
    BLUE,
    CREAM,
    GOLD,
    GREEN,
    GREY,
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
from referee.printing.shapes import oval, star

# Where the wizard stands (x, y, size, way) and where the spell appears (x, y).
_STAGES: dict[str, tuple[Pose, tuple[float, float, float, int], tuple[float, float]]] = {
    "left": ("bust", (-16, 2, 0.95, 1), (10, -11)),
    "right": ("bust", (16, 2, 0.95, -1), (-10, -11)),
    "dancing": ("dance", (-11, -14, 0.56, 1), (12, 7)),
    "strolling": ("stand", (10, -5, 0.6, -1), (-12, -8)),
    "seated": ("sit", (14, -10, 0.72, -1), (-12, 6)),
}
_CORAL = "#ff6a4d"
_PALE = (GOLD, LIME, PINK, SKY, ORANGE, _CORAL)
_WOOLS = (CREAM, TAN, WHITE, "#ffc2da", GREY, "#c98d5a")


@dataclass(frozen=True)
class _Spell:
    title: str
    effect: str
    subject: Sketch
    verb: Sketch | str
    colour: str
    backdrop: b.Backdrop
    stage: str
    eyes: Eyes
    mouth: Mouth

    def picture(self, pen: Pen) -> None:
        self.subject(pen.at(-0.8, -0.8, 0.9))
        if isinstance(self.verb, str):
            pen.at(3.2, 3.6).text(self.verb, 7, GOLD, edge=0.55, fit=8)
        else:
            self.verb(pen.at(3.6, 3.6, 0.55))

    def __call__(self, pen: Pen) -> None:
        layout.ground(pen, self.colour, self.backdrop, mix(self.colour, WHITE, 0.36))
        pose, (x, y, size, way), (spell_x, spell_y) = _STAGES[self.stage]
        pen.ink(GOLD, star(spell_x, spell_y, 17, 0.84, 14))
        pen.fill("#4c1582" if self.colour in _PALE else CREAM, oval(spell_x, spell_y, 13))
        wool = _WOOLS[len(self.effect) % len(_WOOLS)]
        head = llama(
            pen.at(x, y, size, way=way), pose, wool, self.eyes, self.mouth, tilt=-6, droop=25
        )
        wardrobe.wizard_hat(head, NAVY if self.colour == PURPLE else PURPLE)
        if pose != "stand":
            props.wand(head.at(17, 11, 0.8, 25))
        if pose in ("bust", "sit"):
            leg(head, "2,21 7,22 11,20.6", wool)
        self.picture(pen.at(spell_x, spell_y, 1.75))
        layout.foot(pen, "Magic", self.effect, PURPLE)
        layout.border(pen)
        layout.heading(pen, self.title, self.picture)


def _pair(pen: Pen) -> None:
    props.hand(pen, 2, RED)


def _four(pen: Pen) -> None:
    props.hand(pen.at(0, 0, 0.85), 4, GREEN)


def _character(pen: Pen) -> None:
    llama(pen.at(0, 2.4, 0.5), "head", TAN, "wide", "oh")


def _wand(pen: Pen) -> None:
    props.wand(pen.at(-2, -2, 0.9, -20))


FACES: dict[str, Sketch] = {
    "draw-2-from-all": _Spell(
        "Draw 2 from all",
        "Take two cards from every other hand, and discard them.",
        _pair,
        "2",
        RED,
        b.rays,
        "left",
        "sly",
        "grin",
    ),
    "discard-a-character": _Spell(
        "Discard a character",
        "Name any card but the King. The others discard every copy.",
        _character,
        props.cross,
        TEAL,
        b.checks,
        "right",
        "cross",
        "smirk",
    ),
    "draw-1-discarded": _Spell(
        "Draw 1 discarded",
        "Help yourself to one card from the pile, but not a Sloth.",
        props.pile,
        "1",
        LIME,
        b.dots,
        "dancing",
        "open",
        "tongue",
    ),
    "draw-1-from-all": _Spell(
        "Draw 1 from all",
        "You may take one card from every other hand.",
        props.card,
        "+1",
        ORANGE,
        b.columns,
        "strolling",
        "wink",
        "smile",
    ),
    "no-more-no-probllama": _Spell(
        "No more No Probllama",
        "From now on, No Probllama has no power over you.",
        props.stop_sign,
        props.shield,
        NAVY,
        b.rings,
        "seated",
        "shut",
        "smirk",
    ),
    "all-buddhas-from-the-deck": _Spell(
        "All Buddhas from the deck",
        "Search the deck and take every Buddha in it. Then shuffle.",
        props.deck,
        props.lotus,
        GOLD,
        b.zigzags,
        "right",
        "star",
        "grin",
    ),
    "buddhas-from-all": _Spell(
        "Buddhas from all",
        "The others hand you every Buddha that they hold.",
        props.lotus,
        props.magnet,
        BLUE,
        b.stars,
        "left",
        "love",
        "smile",
    ),
    "all-to-show-cards-for-5-sec": _Spell(
        "All to show cards for 5 sec",
        "The others show you their hands while you count to five.",
        props.eye,
        "5",
        PINK,
        b.slants,
        "seated",
        "wide",
        "oh",
    ),
    "activate-the-next-faster": _Spell(
        "Activate the next faster",
        "Your other Magic Card costs one collectible less.",
        _wand,
        "-1",
        "#14532d",
        b.stripes,
        "dancing",
        "cross",
        "grin",
    ),
    "win-with-2-buddhas": _Spell(
        "Win with 2 Buddhas",
        "From now on, two Buddhas in your hand win the game.",
        props.trophy,
        "2",
        PURPLE,
        b.rays,
        "strolling",
        "star",
        "teeth",
    ),
    "one-wont-draw": _Spell(
        "One won't draw",
        "Pick anyone, even yourself, to miss their next end-of-turn draw.",
        props.deck,
        props.forbidden,
        SKY,
        b.peaks,
        "left",
        "shut",
        "frown",
    ),
    "one-to-discard-no-probllamas": _Spell(
        "One to discard No Probllamas",
        "Pick a player. They discard all their No Probllamas.",
        props.stop_sign,
        props.arrow,
        GOLD,
        b.columns,
        "dancing",
        "sly",
        "tongue",
    ),
    "protect-king-queen-once": _Spell(
        "Protect King/Queen once",
        "Keep me. Once, at any time, stop a Sloth or unflip your King.",
        props.crown,
        props.shield,
        "#7d1238",
        b.dots,
        "right",
        "happy",
        "smile",
    ),
    "force-them-to-discard-guards": _Spell(
        "Force them to discard Guards",
        "The others discard every Guard that they hold.",
        props.shield,
        props.cross,
        "#3d3856",
        b.zigzags,
        "strolling",
        "cross",
        "teeth",
    ),
    "pick-all-discarded-buddhas": _Spell(
        "Pick all discarded Buddhas",
        "You may take every Buddha from the pile.",
        props.lotus,
        props.pile,
        GREEN,
        b.rings,
        "seated",
        "happy",
        "grin",
    ),
    "others-to-draw-2-in-next-round": _Spell(
        "Others to draw 2 in next round",
        "Each of the others ends their next turn by drawing two.",
        props.deck,
        "×2",
        "#d6249f",
        b.checks,
        "dancing",
        "wink",
        "teeth",
    ),
    "collect-guards-from-all": _Spell(
        "Collect Guards from all",
        "The others hand you every Guard that they hold.",
        props.magnet,
        props.shield,
        "#8a5632",
        b.slants,
        "left",
        "open",
        "teeth",
    ),
    "collect-and-shuffle": _Spell(
        "Collect and shuffle",
        "Shuffle the others' cards, Kings apart, and deal them back evenly.",
        props.swap,
        props.hand,
        SKY,
        b.stripes,
        "strolling",
        "wide",
        "tongue",
    ),
    "force-them-to-keep-only-4": _Spell(
        "Force them to keep only 4",
        "The others discard down to four cards, counting the King.",
        _four,
        "4",
        _CORAL,
        b.stars,
        "seated",
        "sly",
        "frown",
    ),
    "collect-discarded-guards": _Spell(
        "Collect discarded Guards",
        "You may take every Guard from the pile.",
        props.shield,
        props.pile,
        "#c9b6f2",
        b.spotlight,
        "right",
        "open",
        "grin",
    ),
}
