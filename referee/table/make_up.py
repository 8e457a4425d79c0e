"""What a deck is made of: its colours, how many of each card, and what its Magic Cards cost."""

import re
from typing import Any

from msgspec.structs import replace

from referee.errors import BadInput
from referee.rules.game import Game, Setup
from referee.table.decks import open_deck

_COLOUR_AND_NUMBER = re.compile(r"([a-z]+)-\d+")


def made_up(setup: Setup, deck_name: str, game: Game[Any]) -> Setup:
    """Spelt out in full, so that a stored game does not change when a deck or a default does."""
    if deck_name == game.deck:
        return replace(setup, counts=dict(game.counts), costs=dict(game.costs))
    deck = open_deck(deck_name)
    if game.colours:
        taught = {found[1] for card in deck.cards if (found := _COLOUR_AND_NUMBER.fullmatch(card))}
        setup = replace(setup, colours=() if taught <= set(game.colours) else tuple(sorted(taught)))
    counts = game.counts_in(setup)
    if not counts.keys() & deck.cards:
        raise BadInput(
            f"The deck {deck_name} has no {game.title} cards. Teach it under their names."
        )
    return replace(
        setup,
        counts={card: deck.copies.get(card, count) for card, count in counts.items()},
        costs={card: deck.costs.get(card, cost) for card, cost in game.costs.items()},
    )
