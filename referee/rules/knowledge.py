"""All that the referee knows of the cards, with the public part kept apart from the secret."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from referee.rules.ledger import Ledger
from referee.rules.moves import UNSEEN, Card
from referee.rules.places import BOX, DECK, MISLAID, PLACES, Place

if TYPE_CHECKING:
    from referee.rules.insight import Insight


class Knowledge(Struct, frozen=True):
    """Verdicts read only `public` and `top`. Nothing flows into them from `insight`."""

    public: Ledger
    shown: tuple[Card, ...]  # cards that never move unseen
    top: Card | None = None  # the deck's top card, if anyone can tell its back by eye
    insight: "Insight | None" = None  # only in a game followed for spectators

    @staticmethod
    def of(places: Mapping[Place, Iterable[Card]], shown: tuple[Card, ...] = ()) -> "Knowledge":
        return Knowledge(Ledger.of({**dict.fromkeys(PLACES, ()), **places}, shown), shown)

    def danger(self) -> float:
        """The public chance that the next draw is a card that must be shown."""
        if self.top:
            return float(self.top in self.shown)
        size = self.public.size(DECK)
        return (size - self.public.movable(DECK)) / size if size else 0.0

    def seen(self, source: Place, dest: Place, card: Card) -> "Knowledge | None":
        """After the card moved in plain sight, or None if everyone can tell it was not there."""
        public = self.public.seen(source, dest, card)
        if public is None:
            return None
        return self._after(public, lambda it: it.seen(source, dest, card, public))

    def unseen(self, source: Place, dest: Place, count: int = 1) -> "Knowledge":
        if count == self.public.size(source):
            return self.emptied(source, dest)
        public = self.public.unseen(source, dest, count)
        return self._after(public, lambda it: it.unseen(source, dest, count))

    def drawn_unseen(self, dest: Place, count: int = 1) -> "Knowledge":
        """After cards left the top of the deck face down."""
        public = self.public.unseen(DECK, dest, count)
        return Knowledge(public, self.shown, None, self.insight and self.insight.drawn(dest, count))

    def emptied(self, source: Place, dest: Place) -> "Knowledge":
        if not self.public.size(source):
            return self
        return self._after(self.public.emptied(source, dest), lambda it: it.emptied(source, dest))

    def switched(self, one: Place, other: Place) -> "Knowledge":
        return self._after(self.public.switched(one, other), lambda it: it.switched(one, other))

    def mingled(self, place: Place, others: Sequence[Place]) -> "Knowledge":
        return self._after(self.public.mingled(place, others), lambda it: it.mingled(place, others))

    def secretly(self, change: "Callable[[Insight], Insight]") -> "Knowledge":
        """After something that only spectators learn from."""
        return self._after(self.public, change) if self.insight else self

    def with_top(self, top: Card | None) -> "Knowledge":
        """Given what everyone can tell of a new top card."""
        insight = self.insight and self.insight.with_top((top,) if top else ())
        return Knowledge(self.public, self.shown, top, insight)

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
        return cards._after(cards.public.insisting(place, card), lambda it: it)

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
        return Knowledge(public, self.shown, self.top, self.insight and change(self.insight))
