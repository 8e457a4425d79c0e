"""Learns a deck from one picture a card."""

from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np

from referee.errors import BadInput
from referee.vision.decks import PICTURE_LENGTH, TaughtDeck, clean_name, clean_names
from referee.vision.finder import Finder
from referee.vision.geometry import Image, as_quad, box, rectify, resize, sides
from referee.vision.scanner import Scanner


def cut_card(picture: Image) -> Image:
    """The card alone, square on and long side upright, from a photo, a tight crop or a scan."""
    found = Finder().find(picture)
    quad = as_quad(found[0].corners if found else box((picture.shape[1], picture.shape[0])))
    width, length = sides(quad)
    return rectify(picture, quad, (round(PICTURE_LENGTH * width / length), PICTURE_LENGTH))


def teach(
    name: str,
    crops: Mapping[str, Image],
    progress: Callable[[str], None] | None = None,
    *,
    onto: TaughtDeck | None = None,
) -> TaughtDeck:
    """A deck of these cut-out cards, not yet saved. `progress` hears each card's name.

    With `onto`, they join that deck's cards and replace those of the same name.
    """
    pictures = dict(onto.pictures) if onto else {}
    for card, crop in zip(clean_names(crops), crops.values(), strict=True):
        upright = np.rot90(crop) if crop.shape[1] > crop.shape[0] else crop
        width = max(1, round(PICTURE_LENGTH * upright.shape[1] / upright.shape[0]))
        pictures[card] = resize(upright, (width, PICTURE_LENGTH))
        if progress:
            progress(card)
    if not clean_names(pictures):
        raise BadInput("There are no cards to learn. Give one picture a card.")
    return replace(onto or TaughtDeck("", {}), name=clean_name(name), pictures=pictures)


def confusable(deck: TaughtDeck) -> list[tuple[str, str]]:
    """Pairs of cards so alike, as taught, that the scanner would have to ask."""
    scanner = Scanner(deck)
    pairs = set()
    for card, picture in deck.pictures.items():
        outline = tuple(map(tuple, box((picture.shape[1], picture.shape[0])).tolist()))
        reading = scanner.read(picture, outline)
        if not reading.sure:
            pairs |= {(min(card, o), max(card, o)) for o in reading.likeliest[:2] if o != card}
    return sorted(pairs)


def misshapen(deck: TaughtDeck) -> list[str]:
    """Cards of another shape than the rest, which were probably cut out wrongly."""
    usual = deck.aspect
    shapes = {card: each.shape[1] / each.shape[0] for card, each in deck.pictures.items()}
    return [card for card, shape in shapes.items() if abs(shape / usual - 1) > 0.2]
