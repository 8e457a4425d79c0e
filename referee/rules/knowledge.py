"""All that the referee knows of the cards, with the public part kept apart from the secret."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from referee.rules.ledger import Ledger
from referee.rules.moves import UNSEEN, Card
from referee.rules.places import BOX, DECK, MISLAID, PLACES, Place
from referee.rules.remnants import Remnant, Remnants, after_losing, worth_keeping

if TYPE_CHECKING:
    from referee.rules.insight import Insight


class Knowledge(Struct, frozen=True):
    """No verdict reads `insight`, and nothing flows from it into the other fields."""

    public: Ledger
    shown: tuple[Card, ...]  # cards that never move unseen
    top: Card | None = None  # the deck's top card, if anyone can tell its back by eye
    insight: "Insight | None" = None  # only in a game followed for spectators
    remnants: Remnants = ()

    @staticmethod
    def of(places: Mapping[Place, Iterable[Card]], shown: tuple[Card, ...] = ()) -> "Knowledge":
        return Knowledge(Ledger.of({**dict.fromkeys(PLACES, ()), **places}, shown), shown)

    def danger(self) -> float:
        """The public chance that the next draw is a card that must be shown."""
        if self.top:
            return float(self.top in self.shown)
        size = self.public.size(DECK)
        return (size - self.public.movable(DECK)) / size if size else 0.0

    def least(self, place: Place, cards: Collection[Card]) -> int:
        """The fewest of these cards that the place can hold."""
        remaining = (each.least(cards) for each in self.remnants if each.place == place)
        return max((self.public.least(place, cards), *remaining))

    def seen(self, source: Place, dest: Place, card: Card) -> "Knowledge | None":
        """After the card moved in plain sight, or None if everyone can tell it was not there."""
        public = self.public.seen(source, dest, card)
        if public is None:
            return None
        after = self._after(public, lambda it: it.seen(source, dest, card, public))
        return after._reviewed(source, card) if self.remnants else after

    def unseen(self, source: Place, dest: Place, count: int = 1) -> "Knowledge":
        if count == self.public.size(source):
            return self.emptied(source, dest)
        public = self.public.unseen(source, dest, count)
        return self._losing(source, count)._after(public, lambda it: it.unseen(source, dest, count))

    def drawn_unseen(self, dest: Place, count: int = 1) -> "Knowledge":
        """After cards left the top of the deck face down."""
        public = self.public.unseen(DECK, dest, count)
        insight = self.insight and self.insight.drawn(dest, count)
        return Knowledge(public, self.shown, None, insight, self.remnants)

    def emptied(self, source: Place, dest: Place) -> "Knowledge":
        if not self.public.size(source):
            return self
        after = self._after(self.public.emptied(source, dest), lambda it: it.emptied(source, dest))
        return after._renamed({source: dest})

    def switched(self, one: Place, other: Place) -> "Knowledge":
        after = self._after(self.public.switched(one, other), lambda it: it.switched(one, other))
        return after._renamed({one: other, other: one})

    def mingled(self, place: Place, others: Sequence[Place]) -> "Knowledge":
        """After `place` perhaps exchanged one card with one of the others."""
        after = self
        for hand in (place, *others):
            after = after._losing(hand, 1)
        public = self.public.mingled(place, others)
        return after._after(public, lambda it: it.mingled(place, others))

    def secretly(self, change: "Callable[[Insight], Insight]") -> "Knowledge":
        """After something that only spectators learn from."""
        return self._after(self.public, change) if self.insight else self

    def with_top(self, top: Card | None) -> "Knowledge":
        """Given what everyone can tell of a new top card."""
        insight = self.insight and self.insight.with_top((top,) if top else ())
        return replace(self, top=top, insight=insight)

    def shuffled(self) -> "Knowledge":
        return self.secretly(lambda it: it.shuffled()).with_top(None)

    def insisting(self, place: Place, card: Card) -> "Knowledge":
        """Changed as little as will do for the card to be able to leave the place."""
        if card != UNSEEN and self.public.could_hold(place, card):
            return self
        cards = self if self.public.movable(place) else self._topped_up(place, 1)
        if card == UNSEEN:
            return cards
        if not cards.public.homes(card):
            cards = cards._with_new(card)
        return replace(cards, public=cards.public.insisting(place, card), remnants=())

    def recounted(self, place: Place, size: int) -> "Knowledge":
        """With the place's size corrected. A hand that grew is taken to have drawn."""
        missing = size - self.public.size(place)
        if missing < 0:
            return self.unseen(place, MISLAID, -missing).with_top(None)
        cards = self
        for source in (MISLAID, DECK):
            if source != place and (count := min(missing, cards.public.movable(source))):
                cards, missing = cards.unseen(source, place, count).with_top(None), missing - count
        return cards._topped_up(place, missing) if missing else cards

    def _losing(self, place: Place, count: int) -> "Knowledge":
        if place in PLACES:  # only hands have remnants
            return self
        return replace(self, remnants=after_losing(self.remnants, place, count, self.public))

    def _renamed(self, names: Mapping[Place, Place]) -> "Knowledge":
        moved = (Remnant(names.get(r.place, r.place), r.cards, r.lost) for r in self.remnants)
        return replace(self, remnants=tuple(each for each in moved if each.place not in PLACES))

    def _reviewed(self, source: Place, card: Card) -> "Knowledge":
        """Once all that left a remnant has turned up, the rest of it is certain again."""
        remnants = tuple(each.after_seeing(source, card, self.public) for each in self.remnants)
        public, insight = self.public, self.insight
        for each in remnants:
            if not each.lost:
                public = public.holding(each.place, each.cards)[0]
                insight = insight and insight.glimpsed(each.place, each.cards)
        return Knowledge(public, self.shown, self.top, insight, worth_keeping(remnants))

    def _topped_up(self, place: Place, count: int) -> "Knowledge":
        """With more cards in the place than the deck was thought to have; they may be anything."""
        cards = self
        ordinary = [card for card in self.public.copies if card not in self.shown]
        for card in ordinary:
            if not cards.public.could_hold(BOX, card):
                cards = cards._with_new(card)
        for extra in range(count - cards.public.movable(BOX)):
            cards = cards._with_new(ordinary[extra % len(ordinary)])
        return cards.unseen(BOX, place, count)

    def _with_new(self, card: Card) -> "Knowledge":
        shown = card in self.shown
        return self._after(self.public.with_new(card, shown), lambda it: it.with_new(card, shown))

    def _after(self, public: Ledger, change: "Callable[[Insight], Insight]") -> "Knowledge":
        insight = self.insight and change(self.insight)
        return Knowledge(public, self.shown, self.top, insight, self.remnants)
