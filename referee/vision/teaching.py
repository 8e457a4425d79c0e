"""Learns a deck from one picture a card."""

from collections.abc import Callable, Mapping
from dataclasses import replace

import cv2
import numpy as np

from referee.errors import BadInput
from referee.vision.decks import PICTURE_LENGTH, TaughtDeck, clean_name, clean_names
from referee.vision.finder import Proposal, lengths_to_try, look_closely, propose
from referee.vision.geometry import Floats, Image, as_quad, box, rectify, resize, sides
from referee.vision.scanner import Scanner


def cut_card(picture: Image) -> Image:
    """The card alone, square on and long side upright, from a photo, a tight crop or a scan."""
    quad = _outline_of(picture)
    width, length = sides(quad)
    return rectify(picture, quad, (round(PICTURE_LENGTH * width / length), PICTURE_LENGTH))


def _outline_of(picture: Image) -> Floats:
    whole = as_quad(box((picture.shape[1], picture.shape[0])))

    def prominence(card: Proposal) -> float:
        aside = np.linalg.norm(card.quad.mean(axis=0) - whole.mean(axis=0)) / sides(whole)[1]
        return float(card.score**3 * cv2.contourArea(card.quad) ** 0.5 * (1 - aside))

    rough = sorted(propose(picture, lengths_to_try(picture)), key=prominence)[-3:]
    found = [look_closely(picture, each.quad) for each in rough]
    best = max(found, key=prominence, default=Proposal(whole, 0))
    if best.score < 0.7 or cv2.contourArea(best.quad) < 0.15 * cv2.contourArea(whole):
        best = max(best, look_closely(picture, whole), key=prominence)
    # Two looks, one upside down, cancel the model's leanings.
    looks = [
        np.roll(look_closely(picture, np.roll(best.quad, turn, 0), 1).quad, turn, 0)
        for turn in (0, 2)
    ]
    return np.mean(looks, axis=0)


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
