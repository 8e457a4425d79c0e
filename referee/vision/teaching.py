"""Learns a deck from one picture a card."""

from collections.abc import Callable, Mapping
from dataclasses import replace

import cv2
import numpy as np

from referee.errors import BadInput
from referee.vision.decks import PICTURE_LENGTH, TaughtDeck, clean_name, clean_names
from referee.vision.geometry import (
    Image,
    as_corners,
    box,
    rectify,
    resize,
)
from referee.vision.likeness import FEATURES, GRID, VIEW, describe
from referee.vision.overlay import Overlay
from referee.vision.ranking import posed
from referee.vision.scanner import Scanner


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
        width = max(8, round(PICTURE_LENGTH * upright.shape[1] / upright.shape[0]))
        pictures[card] = resize(upright, (width, PICTURE_LENGTH))
        if progress:
            progress(card)
    if not clean_names(pictures):
        raise BadInput("There are no cards to learn. Give one picture a card.")
    _square_up(pictures, set(clean_names(crops)))
    return replace(onto or TaughtDeck("", {}), name=clean_name(name), pictures=pictures)


def _square_up(pictures: dict[str, Image], new: set[str]) -> None:
    """Frames each new card as its closest look-alike is framed, so that only the print differs."""
    names = list(pictures)
    looks = np.empty((2 * len(names), np.prod(GRID) * FEATURES), np.float32)
    for pose in range(len(looks)):
        look = describe(resize(posed(pictures[names[pose // 2]], pose), VIEW)).ravel()
        looks[pose] = look / np.linalg.norm(look)
    likeness = looks[::2] @ looks.T
    done = np.array([card not in new for card in names])
    if not done.any():  # the most typical card is the least likely to be badly cut
        done[likeness.sum(axis=1).argmax()] = True
    closest = likeness[:, done.repeat(2)].max(axis=1)
    while not done.all():
        index = int(np.where(done, -2, closest).argmax())
        pose = int(np.where(done.repeat(2), likeness[index], -2).argmax())
        picture = pictures[names[index]]
        size = (picture.shape[1], picture.shape[0])
        overlay = Overlay(posed(pictures[names[pose // 2]], pose))
        quad, agreement = overlay.fit(picture, box(size))
        if agreement > 0.7 and 0.7 < np.abs(quad - box(size)).max() < 0.07 * size[1]:
            pictures[names[index]] = rectify(picture, quad, size)
        done[index] = True
        closest = np.maximum(closest, likeness[:, 2 * index : 2 * index + 2].max(axis=1))


def confusable(deck: TaughtDeck) -> list[tuple[str, str]]:
    """Pairs of cards so alike, as taught, that the scanner would have to ask."""
    scanner = Scanner(deck)
    pairs = set()
    for card, picture in deck.pictures.items():
        seen = _as_in_play(picture)
        reading = scanner.read(seen, as_corners(box((seen.shape[1], seen.shape[0]))))
        if not reading.sure or reading.card != card:
            pairs |= {(min(card, o), max(card, o)) for o in reading.likeliest[:2] if o != card}
    return sorted(pairs)


def _as_in_play(picture: Image) -> Image:
    """Smaller and softer than it was taught, under a warm lamp."""
    small = cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return np.asarray(cv2.transform(cv2.GaussianBlur(small, (3, 3), 0.6), np.diag([0.7, 0.8, 0.9])))


def misshapen(deck: TaughtDeck) -> list[str]:
    """Cards of another shape than the rest, which were probably cut out wrongly."""
    usual = deck.aspect
    shapes = {card: each.shape[1] / each.shape[0] for card, each in deck.pictures.items()}
    return [card for card, shape in shapes.items() if abs(shape / usual - 1) > 0.2]
