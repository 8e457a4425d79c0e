"""Opens a deck by name, be it taught or one of the printed ones.

The picture libraries are imported on first use, so that the table's own process starts quickly.
"""

import io
import tempfile
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING
from zipfile import BadZipFile

from referee.errors import BadInput
from referee.home import data_folder
from referee.rules.games import GAMES

if TYPE_CHECKING:
    import PIL.Image

    from referee.vision.decks import TaughtDeck
    from referee.vision.geometry import Image


def deck_names() -> list[str]:
    """The printed decks, then the taught ones."""
    return list(dict.fromkeys([*(game.deck for game in GAMES.values()), *taught_names()]))


def open_deck(name: str) -> "TaughtDeck":
    """A taught deck, or else the printed deck of that name or of the game of that name."""
    from referee.vision import decks

    if decks.has_deck(name):
        return decks.load_deck(name)
    return _printed_deck(_printed_name(decks.clean_name(name)))


def card_picture(deck: str, card: str) -> bytes:
    """A small JPEG for the pages."""
    if deck not in taught_names():
        return _printed_picture(_printed_name(deck), card)
    pictures = _taught_pictures(deck, (data_folder() / "decks" / deck).stat().st_mtime_ns)
    if card not in pictures:
        raise BadInput(f"The {deck} deck has no card called {card!r}.")
    return pictures[card]


def taught_names() -> list[str]:
    if not (data_folder() / "decks").is_dir():
        return []
    from referee.vision import decks

    return decks.deck_names()


def _printed_name(name: str) -> str:
    for game_name, game in GAMES.items():
        if name in (game_name, game.deck):
            return game.deck
    raise BadInput(
        f"There is no deck called {name!r}. Choose from {', '.join(deck_names())}, "
        "or teach it with `referee teach`."
    )


@lru_cache(maxsize=256)
def _printed_picture(deck: str, card: str) -> bytes:
    jpeg = io.BytesIO()
    _painted(deck, card, 288).save(jpeg, "JPEG", quality=85)
    return jpeg.getvalue()


@lru_cache(maxsize=2)
def _taught_pictures(deck: str, _saved_at: int) -> dict[str, bytes]:
    from referee.pictures import encode_picture

    return {card: encode_picture(each, "JPEG") for card, each in open_deck(deck).pictures.items()}


def _printed_deck(name: str) -> "TaughtDeck":
    """Painting a deck takes seconds, so its pictures are kept. They can always be made again."""
    import numpy as np

    from referee.printing import art
    from referee.vision.decks import TaughtDeck

    cache = data_folder() / "cache" / f"{name}-art-{art.ART_VERSION}.npz"
    with suppress(OSError, ValueError, EOFError, BadZipFile), np.load(cache) as kept:
        if {*art.card_names(name), *_printed_backs(name)} == set(kept):
            return TaughtDeck(name, dict(kept), costs=_printed_costs(name))
    pictures = _paint(name)
    with suppress(OSError):  # a full or read-only disk only makes the next start slower
        cache.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache.parent) as scratch:
            np.savez_compressed(Path(scratch) / cache.name, **pictures)  # type: ignore[arg-type,unused-ignore]
            (Path(scratch) / cache.name).replace(cache)
    return TaughtDeck(name, pictures, costs=_printed_costs(name))


def _paint(name: str) -> dict[str, "Image"]:
    import numpy as np

    from referee.printing import art
    from referee.vision.decks import PICTURE_LENGTH

    return {
        card: np.asarray(_painted(name, card, PICTURE_LENGTH))[..., ::-1].copy()
        for card in (*art.card_names(name), *_printed_backs(name))
    }


def _painted(deck: str, card: str, length: int) -> "PIL.Image.Image":
    from referee.printing import art

    face = _printed_backs(deck).get(card)
    return art.back(deck, face, None, length) if face else art.face(deck, card, length)


def _printed_backs(deck: str) -> dict[str, str]:
    """Each kind of back that anyone can tell by eye, and one card that has it."""
    from referee.printing import art

    marked = art.DISTINCTIVE.get(deck, ())
    costly = list(_printed_costs(deck))
    backs = {"back": next(card for card in art.card_names(deck) if card not in (*marked, *costly))}
    backs |= {f"back-{card}": card for card in marked}
    if costly:
        backs["back-with-cost"] = costly[0]
    return backs


def _printed_costs(deck: str) -> dict[str, tuple[str, ...]]:
    games = (game for game in GAMES.values() if game.deck == deck)
    return {card: cost for game in games for card, cost in game.costs.items()}
