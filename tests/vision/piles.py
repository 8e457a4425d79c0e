"""Rendered placements on deep piles, from decks and tables that the models never trained on."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from itertools import product
from random import Random

import cv2
import numpy as np

from referee.sim.scene import Scene
from referee.table.decks import open_deck
from referee.vision.cutting import agreed, cut_card
from referee.vision.decks import TaughtDeck
from referee.vision.geometry import Image, Region, box
from referee.vision.teaching import teach
from referee.vision.traces import face_of, likeness

PRINTED = ("llamasters", "llaser-llamas", "llama-drama")
BOUGHT = ("big-numbers", "small-numbers")  # taught from one rendered photo a card
PILE: Region = (560, 60, 420, 420)  # where the pile lands, with the margin that the watcher allows
LENGTH = 200  # of a card in the frame, within a tenth
_INKS = {
    "red": (40, 35, 205),
    "orange": (25, 125, 240),
    "yellow": (30, 200, 235),
    "green": (70, 150, 40),
    "blue": (185, 100, 25),
    "purple": (150, 50, 115),
}
COLOURS = tuple(_INKS)
_WHITE = (245, 245, 245)


def _write(card: Image, text: str, x: int, y: int, size: float, ink: tuple[int, ...]) -> None:
    font, pen = cv2.FONT_HERSHEY_DUPLEX, round(2.6 * size)
    (width, height), _ = cv2.getTextSize(text, font, size, pen)
    left, base = x - width // 2, y + height // 2
    cv2.putText(card, text, (left, base), font, size, ink, pen, cv2.LINE_AA)
    if text in ("6", "9"):
        cv2.line(card, (left + pen, base + 2 * pen), (left + width - pen, base + 2 * pen), ink, pen)


@cache
def number_face(name: str, big: bool) -> Image:
    """A card such as red-7. Without the big numeral, only its corners give the number."""
    colour, number = name.split("-")
    card = np.full((480, 344, 3), _WHITE, np.uint8)
    cv2.rectangle(card, (18, 18), (325, 461), _INKS[colour], -1)
    for _ in range(2):
        _write(card, number, 72, 62, 2, _WHITE)
        card = cv2.rotate(card, cv2.ROTATE_180)
    cv2.circle(card, (172, 240), 120, _WHITE, -1, cv2.LINE_AA)
    if big:
        _write(card, number, 172, 235, 4.6, _INKS[colour])
    else:
        cv2.drawMarker(card, (172, 240), _INKS[colour], cv2.MARKER_STAR, 150, 14, cv2.LINE_AA)
    return cv2.resize(card, (172, 240), interpolation=cv2.INTER_AREA)


@cache
def framed_face(name: str) -> Image:
    """A plain card whose thin printed frame looks much like a smaller card."""
    colour, number = name.split("-")
    card = np.full((480, 344, 3), _WHITE, np.uint8)
    cv2.rectangle(card, (62, 70), (281, 409), _INKS[colour], 3)
    for _ in range(2):
        _write(card, number, 32, 34, 1.7, _INKS[colour])
        cv2.circle(card, (172, 160), 40, _INKS[colour], -1, cv2.LINE_AA)
        card = cv2.rotate(card, cv2.ROTATE_180)
    return cv2.resize(card, (172, 240), interpolation=cv2.INTER_AREA)


@cache
def plain_face(name: str) -> Image:
    """Nothing near its edges, so that a fan shows only rims."""
    card = np.full((240, 172, 3), _WHITE, np.uint8)
    colour, number = name.split("-")
    _write(card, number, 86, 120, 3, _INKS[colour])
    return card


def resemblance(crop: Image, face: Image) -> float:
    """Near 1 only if the crop is the whole face and no more, either way up."""
    whole = (face_of(each, box(each.shape[1::-1])) for each in (crop, face))
    return likeness(*(each / np.linalg.norm(each) for each in whole), either_way_up=True)


def _faces(deck: str) -> Callable[[str], Image] | None:
    return (lambda card: number_face(card, deck == "big-numbers")) if deck in BOUGHT else None


def _scene(deck: str, rng: Random) -> Scene:
    return Scene(deck if deck in PRINTED else PRINTED[0], rng, faces=_faces(deck))


def photos(deck: str, cards: list[str], seed: int = 0) -> Iterator[tuple[str, Image]]:
    """Each card alone on one table, as someone teaching the deck would show it."""
    scene, now = _scene(deck, Random(f"teach {seed}")), 0.0
    x, y, width, height = PILE
    for card in cards:
        now = scene.place(now, [card]).clear + 0.5
        yield card, scene.frame(now)[y : y + height, x : x + width]
        now = scene.pick_up(now).clear


def cut_out(pictures: Mapping[str, Image]) -> dict[str, Image]:
    return agreed({card: cut_card(picture) for card, picture in pictures.items()})


@cache
def taught(deck: str) -> TaughtDeck:
    if deck in PRINTED:
        return open_deck(deck)
    cards = [f"{colour}-{number}" for colour, number in product(COLOURS, range(1, 16))]
    return teach(deck, cut_out(dict(photos(deck, cards))))


def placements(
    deck: str, cards: list[str], count: int, seed: int = 0
) -> Iterator[tuple[str, Image]]:
    """The top card and the 1280x720 frame. Each pile grows to 25 cards, on a new table."""
    rng = Random(f"{deck} {seed}")
    for index in range(count):
        if index % 25 == 0:
            scene, now = _scene(deck, rng), 0.0
        if rng.random() < 0.15:
            scene.switch_light(now)
        card = rng.choice(cards)
        now = scene.place(now, [card]).clear + 1
        if rng.random() < 0.1:
            scene.lean(now, 0.2)
            now += rng.uniform(0.2, 0.6)
        yield card, scene.frame(now)
