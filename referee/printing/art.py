"""The printed decks' faces and backs, as drawings and as pictures."""

from difflib import get_close_matches
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from referee.backcode import CARD_MM, Back, weave
from referee.errors import BadInput
from referee.printing import blanket, drama, llamasters, llaser, magic
from referee.printing.name_card import name_card
from referee.printing.pen import Pen
from referee.rules.game import Game
from referee.rules.games import GAMES

# Raise it whenever a picture changes, so that whatever was learnt from the old art is learnt again.
ART_VERSION = 5
# Backs that anyone can tell by eye, coded or not.
DISTINCTIVE = {"llamasters": ("buddha",)}

_FACES = {
    "llamasters": llamasters.FACES | magic.FACES,
    "llaser-llamas": llaser.FACES,
    "llama-drama": drama.FACES,
}
DECKS = tuple(_FACES)  # those with art of their own; any other game's deck gets name cards
_YARNS = {"llaser-llamas": blanket.FOREST, "llama-drama": blanket.CRIMSON}


def card_names(deck: str) -> tuple[str, ...]:
    """Each kind of card once."""
    return tuple(_FACES.get(deck) or _game_of(deck).counts)


def face(deck: str, card: str, height: int = 440) -> Image.Image:
    return _picture(face_drawing(deck, card), height)


def back(deck: str, card: str, serial: int | None, height: int = 440) -> Image.Image:
    """`serial` is below `backcode.SERIALS`, or None for a back with no code."""
    return _picture(back_drawing(deck, card, serial), height)


def face_drawing(deck: str, card: str) -> Pen:
    _check(deck, card)
    pen = Pen()
    if deck in _FACES:
        _FACES[deck][card](pen)
    else:
        style = card_names(deck).index(card) + crc32(deck.encode())
        name_card(pen, _game_of(deck).card_title(card), style)
    return pen


def back_drawing(deck: str, card: str, serial: int | None) -> Pen:
    _check(deck, card)
    cost = _game_of(deck).costs.get(card, ())
    if card in DISTINCTIVE.get(deck, ()):
        yarns = blanket.GOLDEN
    else:
        yarns = blanket.VIOLET if cost else _YARNS.get(deck, blanket.INDIGO)
    light = None if serial is None else weave_of(deck, card, serial)
    return blanket.drawing(yarns, light, cost)


def weave_of(deck: str, card: str, serial: int) -> NDArray[np.bool_]:
    return weave(Back(card, serial, card in DISTINCTIVE.get(deck, ())))


def _game_of(deck: str) -> Game[Any]:
    games = {game.deck: game for game in GAMES.values()}
    if deck not in games:
        raise BadInput(f"There is no printed deck called {deck!r}. Choose from {', '.join(games)}.")
    return games[deck]


def _check(deck: str, card: str) -> None:
    names = card_names(deck)
    if card not in names:
        nearest = ", ".join(get_close_matches(card[:60], names, cutoff=0))
        raise BadInput(f"The {deck} deck has no card called {card[:60]!r}. Nearest: {nearest}.")


def _picture(pen: Pen, height: int) -> Image.Image:
    from referee.printing.raster import paint  # needs OpenCV, which making a PDF does not

    return paint(pen, CARD_MM, (round(height * CARD_MM[0] / CARD_MM[1]), height))
