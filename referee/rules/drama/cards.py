"""The Llama Drama deck, and what goes on what. A set-up can change the counts."""

from collections.abc import Sequence

from referee.rules.moves import UNSEEN, Card

NUMBERS = tuple("123456789")
BABY, SHY, BIG, MAGIC, GHOST = SPECIALS = ("baby", "shy", "big", "magic", "ghost")
CARDS = (*NUMBERS, *SPECIALS)
COUNTS = dict.fromkeys(CARDS, 4)

HAND = 5
TABLE_CARDS = 3  # face up, and as many face down
MOST_PLAYERS_A_DECK = 4
CLEARING_RUN = 4

_FOLLOWS = {
    **{number: CARDS[index:] for index, number in enumerate(NUMBERS)},
    SHY: (*NUMBERS[:4], BABY, SHY, MAGIC, GHOST),
    BIG: (BABY, BIG, MAGIC, GHOST),
}


def card_to_beat(pile: Sequence[Card]) -> Card | None:
    return next((card for card in reversed(pile) if card != GHOST), None)


def playable_on(pile: Sequence[Card]) -> tuple[Card, ...]:
    return _FOLLOWS.get(card_to_beat(pile) or BABY, CARDS)


def title(card: Card) -> str:
    if card in SPECIALS:
        return f"{card.title()} Llama"
    return "a card" if card == UNSEEN else card
