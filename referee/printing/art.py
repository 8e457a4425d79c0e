"""Pictures of the printed decks' faces and backs."""

from collections.abc import Sequence
from functools import partial
from zlib import crc32

from PIL import Image

from referee.backcode import CARD_MM, Back, weave
from referee.errors import BadInput
from referee.printing import backdrops, blanket, drama, layout, llamasters, llaser, magic
from referee.printing.llama import llama
from referee.printing.pen import BLUE, GOLD, GREEN, ORANGE, PINK, PURPLE, RED, TEAL, WHITE, Pen, mix
from referee.printing.raster import paint

# Raise it whenever a face changes, so that whatever was learnt from the old art is learnt again.
ART_VERSION = 3


_FACES = {
    "llamasters": llamasters.FACES | magic.FACES,
    "llaser-llamas": llaser.FACES,
    "llama-drama": drama.FACES,
}
DECKS = tuple(_FACES)
# Backs that anyone can tell by eye, coded or not.
DISTINCTIVE = {"llamasters": ("buddha",)}
_YARNS = {"llaser-llamas": blanket.FOREST, "llama-drama": blanket.CRIMSON}


def card_names(deck: str) -> tuple[str, ...]:
    """Each kind of card once."""
    if deck not in DECKS:
        raise BadInput(f"There is no printed deck called {deck!r}. Choose from {', '.join(DECKS)}.")
    return tuple(_FACES[deck])


def face(deck: str, card: str, height: int = 440) -> Image.Image:
    return _picture(face_drawing(deck, card), height)


def back(deck: str, card: str, serial: int | None, height: int = 440) -> Image.Image:
    """`serial` is below `backcode.SERIALS`, or None for a back with no code."""
    return _picture(back_drawing(deck, card, serial), height)


def face_drawing(deck: str, card: str) -> Pen:
    _check(deck, card)
    pen = Pen()
    _FACES.get(deck, {}).get(card, partial(_name_card, deck=deck, card=card))(pen)
    return pen


def back_drawing(
    deck: str, card: str, serial: int | None, cost: Sequence[str] | None = None
) -> Pen:
    """`cost` replaces the game's own for a Magic Card."""
    _check(deck, card)
    costs = dict.fromkeys(magic.FACES, ())
    distinctive = card in DISTINCTIVE.get(deck, ())
    if distinctive:
        yarns = blanket.GOLDEN
    else:
        yarns = blanket.VIOLET if card in costs else _YARNS.get(deck, blanket.INDIGO)
    light = None if serial is None else weave(Back(card, serial, distinctive))
    pen = Pen()
    blanket.draw(pen, yarns, light, costs.get(card, ()) if cost is None else cost)
    return pen


def _check(deck: str, card: str) -> None:
    if card not in card_names(deck):
        raise BadInput(f"The {deck} deck has no card called {card!r}.")


def _picture(pen: Pen, height: int) -> Image.Image:
    return paint(pen, CARD_MM, (round(height * CARD_MM[0] / CARD_MM[1]), height))


def _name_card(pen: Pen, deck: str, card: str) -> None:
    """A face for a card that has no art. Its place in the deck picks its colour and pattern."""
    place = card_names(deck).index(card) + crc32(deck.encode())
    colours = (RED, TEAL, GOLD, PURPLE, GREEN, PINK, BLUE, ORANGE)
    patterns = (
        backdrops.rays, backdrops.dots, backdrops.stripes, backdrops.checks, backdrops.rings,
        backdrops.zigzags, backdrops.stars,
    )  # fmt: skip
    colour = colours[place % len(colours)]
    layout.ground(pen, colour, patterns[place % len(patterns)], mix(colour, WHITE, 0.3))
    llama(pen.at(0, 18, 1))
    title = card
    layout.numeral(pen.at(0, -14), title, 26, edge=0.8, fit=50)
    layout.border(pen)
    layout.corner_indices(
        pen, lambda corner: layout.numeral(corner, title[:3], 9, colour, edge=0.4)
    )
