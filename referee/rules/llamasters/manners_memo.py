"""What a Llamasters table can leave half done between one gesture and the next."""

import math
from typing import Self

from referee.rules.draw_manners import DrawMemo
from referee.rules.moves import Card, Player, Show, Take


class TableMemo(DrawMemo, frozen=True, kw_only=True):
    paid: tuple[Card, ...] = ()  # laid for a Magic Card that cannot be called yet
    payer: Player | None = None
    paid_at: float = -math.inf
    unpaid: tuple[Card, ...] = ()  # taken as paid already, though they may still be laid
    swapping: Card | None = None  # has been lifted from the pile, so a collectible is due
    shown: Show | Take | None = None  # cards that go back into a hand
    dumped_at: float | None = None  # the latest of a run of discards

    def settled(self) -> Self:
        return self.but(paid=(), payer=None, paid_at=-math.inf)

    def fallen(self) -> Self:
        return self.but(handling="", dumped_at=None)
