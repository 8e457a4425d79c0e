"""The cards of one print, each with a serial of its own."""

from collections import Counter
from collections.abc import Mapping
from random import SystemRandom
from typing import NamedTuple

from referee.backcode import SERIALS
from referee.errors import BadInput
from referee.printing import art, blanket

MOST_CARDS = 1000
_CHOICES = 12


class Copy(NamedTuple):
    card: str
    serial: int


def fresh_copies(deck: str, counts: Mapping[str, int]) -> list[Copy]:
    """In random order, so that a crooked sheet marks no one kind of card."""
    total = sum(counts.values())
    if not 0 < total <= MOST_CARDS:
        raise BadInput(f"That would be {total} cards. Print from 1 to {MOST_CARDS} at a time.")
    chance, unused, copies = SystemRandom(), list(range(SERIALS)), []
    for card in chance.sample(list(Counter(counts).elements()), total):
        serial = _plainest(deck, card, chance.sample(unused, _CHOICES))
        unused.remove(serial)
        copies.append(Copy(card, serial))
    return copies


def _plainest(deck: str, card: str, serials: list[int]) -> int:
    """Players would soon remember a Sloth with a big pale blotch on its back."""
    return min(serials, key=lambda serial: blanket.blotchiness(art.weave_of(deck, card, serial)))
