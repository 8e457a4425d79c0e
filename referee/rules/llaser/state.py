"""A game of Llaser Llamas in progress."""

from typing import Literal, Self

from msgspec import Struct

from referee.rules.llaser import cards
from referee.rules.llaser.cards import ULTIMATE
from referee.rules.moves import UNSEEN, Card, Player
from referee.rules.position import Position


class Attack(Struct, frozen=True):
    """An attack card that has yet to take full effect."""

    kind: str
    player: Player
    target: Player | None = None  # of a Llarceny, if the table was told
    taker: Player | None = None  # who has had their half of its exchange; too late to block


class State(Position, frozen=True, kw_only=True):
    llast: bool  # Llast Llama, not Classic
    # "extra" is a Time Warp's play; "answer" is the round after Llamageddon.
    phase: Literal["draw", "play", "extra", "answer"] = "play"
    attack: Attack | None = None
    drawer: Player | None = None  # of the Llamageddon being answered
    uncalled: Player | None = None  # is down to one card and has not called
    penalty: tuple[Player, ...] = ()  # who owes each draw for a forgotten call

    def title(self, card: Card) -> str:
        return cards.title(card, self.setup.attacks)

    @property
    def top(self) -> Card:
        return self.pile[-1] if self.pile else UNSEEN

    @property
    def blocker(self) -> Player | None:
        """Whose Shield would cancel an attack now."""
        return self.after(self.attack.player) if self.attack and not self.attack.taker else None

    def turn_of(self, player: Player) -> Self:
        return self.but(turn=player, phase="play" if self.llast else "draw", attack=None)

    def fits(self, card: Card, player: Player) -> bool:
        if card == ULTIMATE:
            return self.llast and self.size(player) == 1
        return cards.matches(card, self.top, self.has("wrap"))

    def playable(self, player: Player) -> tuple[Card, ...]:
        fitting = cards.matching(self.setup.colours or cards.COLOURS, self.top, self.has("wrap"))
        return (*fitting, ULTIMATE) if self.fits(ULTIMATE, player) else fitting

    def shields(self) -> list[Card]:
        return [c for c in self.cards.public.copies if c == ULTIMATE or cards.is_shield(c)]
