"""What spectators know beyond the public count: backs read, claims made, and what is likely."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from referee.rules.game import Chance, Secrets
from referee.rules.hunch import Hunch
from referee.rules.ledger import Ledger
from referee.rules.moves import Card, Player
from referee.rules.places import BOX, DECK, Place

DOUBT = 0.001  # an estimate never claims certainty


class Insight(Struct, frozen=True):
    ledger: Ledger
    hunch: Hunch
    top: Card | None = None

    @staticmethod
    def of(public: Ledger) -> "Insight":
        return Insight(public, Hunch.of(public))

    def seen(self, source: Place, dest: Place, card: Card, public: Ledger) -> "Insight":
        """A face outranks whatever backs and claims had suggested."""
        ledger = self.ledger.insisting(source, card).seen(source, dest, card) or public
        return Insight(ledger, self.hunch.seen(source, dest, card), self.top)

    def unseen(self, source: Place, dest: Place, count: int) -> "Insight":
        ledger = self.ledger.unseen(source, dest, count)
        return Insight(ledger, self.hunch.unseen(source, dest, count), self.top)

    def drawn(self, dest: Place, count: int) -> "Insight":
        """After cards left the deck face down, the first of them perhaps told by its back."""
        insight, top = self.with_top(None), self.top
        ordinary = top and self.ledger.bits((top,)) & ~self.ledger.shown
        if top and ordinary and (ledger := self.ledger.seen(DECK, dest, top)):
            insight, count = Insight(ledger, self.hunch.seen(DECK, dest, top)), count - 1
        return insight.unseen(DECK, dest, count) if count else insight

    def emptied(self, source: Place, dest: Place) -> "Insight":
        ledger = self.ledger.emptied(source, dest)
        return Insight(ledger, self.hunch.emptied(source, dest), self.top)

    def switched(self, one: Place, other: Place) -> "Insight":
        return Insight(self.ledger.switched(one, other), self.hunch.switched(one, other), self.top)

    def mingled(self, place: Place, others: Sequence[Place]) -> "Insight":
        ledger = self.ledger.mingled(place, others)
        return Insight(ledger, self.hunch.mingled(place, others), self.top)

    def with_new(self, card: Card, shown: bool) -> "Insight":
        ledger = self.ledger.with_new(card, shown)
        return Insight(ledger, self.hunch.with_new(card, shown), self.top)

    def with_top(self, top: Card | None) -> "Insight":
        return Insight(self.ledger, self.hunch, top)

    def shuffled(self) -> "Insight":
        """The top card is now only known to be somewhere in the deck."""
        return self.glimpsed(DECK, (self.top,)).with_top(None) if self.top else self

    def on_honour(self, place: Place, lacks: Sequence[Card]) -> "Insight":
        """After a claim to hold none of these. It informs the odds and never convicts."""
        ledger = self.ledger.lacking(place, lacks)
        return Insight(ledger, self.hunch.doubting(place, lacks, 0), self.top) if ledger else self

    def doubting(self, place: Place, cards: Sequence[Card], factor: float) -> "Insight":
        return Insight(self.ledger, self.hunch.doubting(place, cards, factor), self.top)

    def glimpsed(self, place: Place, cards: Sequence[Card]) -> "Insight":
        """After backs told that these are in the place. Impossible ones are ignored."""
        ledger, hunch, found = self.ledger, self.hunch, []
        # Each waits in the box, so that two alike are taken for two copies.
        for card in cards:
            if moved := ledger.seen(place, BOX, card):
                ledger, hunch = moved, hunch.seen(place, BOX, card)
                found.append(card)
        for card in found:
            ledger, hunch = ledger.seen(BOX, place, card) or ledger, hunch.seen(BOX, place, card)
        return Insight(ledger, hunch, self.top)

    def secrets(
        self, players: Sequence[Player], followed: Iterable[Card], danger: float
    ) -> Secrets:
        """Exact where counting allows, and otherwise marked as not."""
        top = self.top if self.top and self.ledger.could_hold(DECK, self.top) else None
        fitted = self.shuffled()
        ledger, hunch = fitted.ledger, fitted.hunch.within(fitted.ledger)

        def drawing(card: Card) -> Chance:
            least = ledger.least(DECK, (card,))
            if least == ledger.most(DECK, (card,)):
                return Chance(least / ledger.size(DECK), True)
            return _estimate(hunch.expected(DECK, card) / ledger.size(DECK))

        def holding(player: Player, card: Card) -> Chance:
            possible = ledger.could_hold(player, card)
            if not possible or ledger.least(player, (card,)):
                return Chance(float(possible), True)
            return _estimate(hunch.holding(player, card))

        if top:
            next_draw = {top: Chance(1.0, True)}
            danger = float(bool(ledger.copies[top] & ledger.shown))
        else:
            next_draw = {card: drawing(card) for card in ledger.possible(DECK)}
        return Secrets(
            top=top,
            next_draw=next_draw,
            danger=Chance(danger, True),
            known={player: ledger.known(player) for player in players},
            holders={card: {p: holding(p, card) for p in players} for card in followed},
        )


def _estimate(chance: float) -> Chance:
    return Chance(min(max(chance, DOUBT), 1 - DOUBT), False)
