"""A game of Llama Drama in progress."""

from typing import Self

from referee.rules.drama import cards
from referee.rules.moves import Card, Player
from referee.rules.places import DECK, Place
from referee.rules.position import Position


def face_up(player: Player) -> Place:
    return f"{player} face-up cards"


def face_down(player: Player) -> Place:
    return f"{player} face-down cards"


def places_of(player: Player) -> tuple[Place, Place, Place]:
    """In the order that they are played from."""
    return player, face_up(player), face_down(player)


class State(Position, frozen=True, kw_only=True):
    def title(self, card: Card) -> str:
        return cards.title(card)

    def source(self, player: Player) -> Place | None:
        """Where this player's next card comes from; None once they have no cards."""
        return next((place for place in places_of(player) if self.size(place)), None)

    def refilled(self, player: Player) -> Self:
        count = min(cards.HAND - self.size(player), self.size(DECK))
        return self.but(cards=self.cards.drawn_unseen(player, count)) if count > 0 else self
