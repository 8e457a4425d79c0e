"""What stays certain when a few cards of a partly known hand leave unseen.

The ledger then knows only that each may have gone. A remnant remembers that they cannot all have.
"""

from collections.abc import Collection

from msgspec import Struct

from referee.rules.ledger import Ledger
from referee.rules.moves import Card
from referee.rules.places import Place


class Remnant(Struct, frozen=True):
    place: Place
    cards: tuple[Card, ...]  # were all there once
    lost: int  # at most this many of them have left

    def least(self, cards: Collection[Card]) -> int:
        return sum(card in cards for card in self.cards) - self.lost

    def after_seeing(self, source: Place, card: Card, ledger: Ledger) -> "Remnant":
        """`ledger` has the move made."""
        if card not in self.cards:
            return self
        played = source == self.place
        if not played and ledger.most(self.place, (card,)) >= self.cards.count(card):
            return self  # it may have been another copy
        index = self.cards.index(card)
        rest = self.cards[:index] + self.cards[index + 1 :]
        return Remnant(self.place, rest, self.lost if played else self.lost - 1)


Remnants = tuple[Remnant, ...]


def after_losing(remnants: Remnants, place: Place, count: int, before: Ledger) -> Remnants:
    """Once this many cards may have left the place unseen."""
    fresh = Remnant(place, before.pinned(place), 0)
    return worth_keeping(
        tuple(
            Remnant(place, each.cards, each.lost + count) if each.place == place else each
            for each in (*remnants, fresh)
        )
    )


def worth_keeping(remnants: Remnants) -> Remnants:
    return tuple(each for each in remnants if 0 < each.lost < len(each.cards))
