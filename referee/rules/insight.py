"""What spectators know beyond the public count: backs read, claims made, and what is likely."""

from collections.abc import Iterable, Mapping, Sequence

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
    top: tuple[Card, ...] = ()  # what the deck's top card may be, if its back told anything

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
        ledger, hunch, top = self.ledger, self.hunch, self.top
        told = len(top) == 1 and ledger.bits(top) & ~ledger.shown
        if told and (moved := ledger.seen(DECK, dest, top[0])):
            ledger, hunch = moved, hunch.seen(DECK, dest, top[0])
        else:
            barred = self._not_on_top()
            ledger, hunch = ledger.unseen(DECK, dest, 1), self._told().unseen(DECK, dest, 1, barred)
        first = Insight(ledger, hunch)
        return first.unseen(DECK, dest, count - 1) if count > 1 else first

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

    def with_top(self, top: tuple[Card, ...]) -> "Insight":
        return Insight(self.ledger, self.hunch, top)

    def shuffled(self) -> "Insight":
        """The top card is now only known to be somewhere in the deck."""
        if len(self.top) == 1:
            return self.glimpsed(DECK, self.top).with_top(())
        return Insight(self.ledger, self._told())

    def on_honour(self, place: Place, lacks: Sequence[Card]) -> "Insight":
        """After a claim to hold none of these. It informs the odds and never convicts."""
        ledger = self.ledger.lacking(place, lacks)
        if ledger is None:
            return self
        return Insight(ledger, self.hunch.weighted(place, dict.fromkeys(lacks, 0)), self.top)

    def weighted(self, place: Place, factors: Mapping[Card, float]) -> "Insight":
        return Insight(self.ledger, self.hunch.weighted(place, factors), self.top)

    def glimpsed(self, place: Place, cards: Sequence[Card]) -> "Insight":
        """After backs told that these are in the place. Impossible ones are ignored."""
        (ledger, found), hunch = self.ledger.holding(place, cards), self.hunch
        for source, dest in ((place, BOX), (BOX, place)):
            for card in found:
                hunch = hunch.seen(source, dest, card)
        return Insight(ledger, hunch, self.top)

    def secrets(
        self, players: Sequence[Player], followed: Iterable[Card], threats: Sequence[Card]
    ) -> Secrets:
        """Exact where counting allows, and otherwise marked as not."""
        shuffled = self.shuffled()
        ledger, hunch = shuffled.ledger, shuffled.hunch.within(shuffled.ledger)

        def holding(player: Player, card: Card) -> Chance:
            possible = ledger.could_hold(player, card)
            if not possible or ledger.least(player, (card,)):
                return Chance(float(possible), True)
            return _estimate(hunch.holding(player, card))

        in_deck = ledger.possible(DECK)
        on_top = [card for card in in_deck if card in self.top] or in_deck
        next_draw = _next_draw(ledger, hunch, on_top)
        dangers = [next_draw[card] for card in threats if card in next_draw]
        return Secrets(
            top=on_top[0] if len(on_top) == 1 else None,
            next_draw=next_draw,
            danger=dangers[0] if dangers else Chance(0.0, True),
            known={player: ledger.known(player) for player in players},
            holders={card: {p: holding(p, card) for p in players} for card in followed},
        )

    def _not_on_top(self) -> list[Card]:
        several = len(self.top) > 1
        return [card for card in self.ledger.copies if card not in self.top] if several else []

    def _told(self) -> Hunch:
        """A card that is not on top has one place fewer to be in the deck."""
        barred, size = self._not_on_top(), self.ledger.size(DECK)
        if not barred or not size:
            return self.hunch
        return self.hunch.weighted(DECK, dict.fromkeys(barred, 1 - 1 / size))


def _next_draw(ledger: Ledger, hunch: Hunch, cards: Sequence[Card]) -> dict[Card, Chance]:
    """Given that the top card is one of these."""
    if len(cards) == 1:
        return {cards[0]: Chance(1.0, True)}
    expected = {card: hunch.expected(DECK, card) for card in cards}
    total, counted = sum(expected.values()), ledger.exactly(DECK, cards)

    def chance(card: Card) -> Chance:
        copies = counted and ledger.exactly(DECK, (card,))
        if counted and copies:
            return Chance(copies / counted, True)
        return _estimate(expected[card] / total)

    return {card: chance(card) for card in cards}


def _estimate(chance: float) -> Chance:
    return Chance(min(max(chance, DOUBT), 1 - DOUBT), False)
