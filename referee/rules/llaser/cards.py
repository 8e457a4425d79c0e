"""The Llaser Llamas deck. A set-up can change its colours, counts and the attacks' numbers."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from referee.rules.moves import UNSEEN, Card

LLAMAGEDDON, ULTIMATE = "llamageddon", "ultimate-shield"
COLOURS = ("red", "orange", "yellow", "green", "blue", "purple")
SHIELD = 15  # the highest number
HAND = 8

LLAZY, LLARCENY, TIME_WARP, LLATER = "llazy", "llarceny", "time-warp", "llater"
ATTACKS = {LLAZY: 11, LLARCENY: 12, TIME_WARP: 13, LLATER: 14}
TITLES = {
    LLAZY: "Llazy Llama",
    LLARCENY: "Llarceny Llama",
    TIME_WARP: "Time Warp",
    LLATER: "Llater Llama",
    LLAMAGEDDON: "Llamageddon",
    ULTIMATE: "Ultimate Shield",
    UNSEEN: "a card",
}


def deck_of(colours: Iterable[str]) -> dict[Card, int]:
    numbered = [f"{colour}-{number}" for colour in colours for number in range(1, SHIELD + 1)]
    return dict.fromkeys((*numbered, LLAMAGEDDON, ULTIMATE), 1)


@lru_cache(maxsize=1024)
def face(card: Card) -> tuple[str, int]:
    """Its colour and number; the number is 0 for a card that has neither."""
    colour, _, number = card.rpartition("-")
    return (colour, int(number)) if number.isdecimal() else ("", 0)


def is_shield(card: Card) -> bool:
    return face(card)[1] == SHIELD


def matches(card: Card, top: Card, wrap: bool) -> bool:
    """A numbered card goes on anything that has no number to match."""
    (colour, number), (top_colour, top_number) = face(card), face(top)
    if not number or not top_number:
        return bool(number)
    gap = abs(number - top_number)
    return colour == top_colour or gap <= 1 or (wrap and gap == SHIELD - 1)


@lru_cache(maxsize=1024)
def matching(colours: tuple[str, ...], top: Card, wrap: bool) -> tuple[Card, ...]:
    return tuple(card for card in deck_of(colours) if matches(card, top, wrap))


def attack_of(card: Card, changed: Mapping[str, int]) -> str | None:
    number = face(card)[1]
    return next((kind for kind, own in ATTACKS.items() if changed.get(kind, own) == number), None)


def title(card: Card, changed_attacks: Mapping[str, int]) -> str:
    colour, number = face(card)
    if not number:
        return TITLES.get(card, card)
    if number == SHIELD:
        return f"{colour.title()} Shield"
    attack = attack_of(card, changed_attacks)
    return f"{colour.title()} {TITLES[attack] if attack else number}"
