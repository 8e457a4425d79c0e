"""How many of each card a deck holds, and what its Magic Cards cost."""

from typing import Any

from referee.errors import BadInput
from referee.rules.game import Game
from referee.rules.moves import Card
from referee.table.decks import open_deck


def deck_make_up(
    name: str, game: Game[Any]
) -> tuple[dict[Card, int], dict[Card, tuple[Card, ...]]]:
    """Spelt out in full, so that a stored game does not change when a deck or a default does."""
    counts, costs = dict(game.counts), dict(game.costs)
    if name == game.deck:
        return counts, costs
    deck = open_deck(name)
    if not counts.keys() & deck.cards:
        raise BadInput(
            f"The deck {name} has no {game.title} cards. Teach it under that game's card names."
        )
    return (
        {card: deck.copies.get(card, count) for card, count in counts.items()},
        {card: deck.costs.get(card, cost) for card, cost in costs.items()},
    )
