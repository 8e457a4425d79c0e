"""All that the referee knows of the cards, with the public part kept apart from the secret."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from referee.rules.hunch import Hunch
from referee.rules.ledger import Ledger, Place
from referee.rules.moves import UNSEEN, Card

# Hands are named after their players. A space keeps any other place from being a player's name.
DECK = "deck"
PILE = "pile"  # the cards in the pile that were seen going there
UNREAD = "unread pile"  # and those that were not
LIFTED = "in the air"
GONE = "out of play"
MISLAID = "in doubt"  # cards that a corrected count left without a place
BOX = "in the box"  # spares, and cards that corrections show to exist
PLACES = (DECK, PILE, UNREAD, LIFTED, GONE, MISLAID, BOX)


class Knowledge(Struct, frozen=True):
    """Verdicts read only `public`. Nothing flows into it from the other fields."""

    public: Ledger
    secret: Ledger  # adds what backs told, and what players claimed on their honour
    hunch: Hunch | None  # None where nobody asks for odds
    shown: tuple[Card, ...]
    top: Card | None = None
    public_top: Card | None = None

    @staticmethod
    def of(
        places: Mapping[Place, Iterable[Card]], shown: tuple[Card, ...], odds: bool = True
    ) -> "Knowledge":
        ledger = Ledger.of({**dict.fromkeys(PLACES, ()), **places}, shown)
        return Knowledge(ledger, ledger, Hunch.of(ledger) if odds else None, shown)

    def seen(self, source: Place, dest: Place, card: Card) -> "Knowledge | None":
        """After the card moved in plain sight, or None if everyone can tell it was not there."""
        public = self.public.seen(source, dest, card)
        if public is None:
            return None
        secret = public if self.secret is self.public else self._secretly(source, dest, card)
        hunch = self.hunch and self.hunch.seen(source, dest, card)
        return replace(self, public=public, secret=secret or public, hunch=hunch)

    def unseen(self, source: Place, dest: Place, count: int = 1) -> "Knowledge":
        if count == self.public.size(source):
            return self.emptied(source, dest)
        hunch = self.hunch and self.hunch.unseen(source, dest, count)
        return self._with(lambda ledger: ledger.unseen(source, dest, count), hunch)

    def drawn_unseen(self, dest: Place) -> "Knowledge":
        """After the top card moved face down; its back may have told spectators what it is."""
        top, cards = self.top, self.without_top()
        secret = self._secretly(DECK, dest, top) if top and top not in self.shown else None
        if top is None or secret is None:
            return cards.unseen(DECK, dest)
        hunch = self.hunch and self.hunch.seen(DECK, dest, top)
        return replace(cards, public=self.public.unseen(DECK, dest, 1), secret=secret, hunch=hunch)

    def emptied(self, source: Place, dest: Place) -> "Knowledge":
        if not self.public.size(source):
            return self
        hunch = self.hunch and self.hunch.emptied(source, dest)
        return self._with(lambda ledger: ledger.emptied(source, dest), hunch)

    def switched(self, one: Place, other: Place) -> "Knowledge":
        hunch = self.hunch and self.hunch.switched(one, other)
        return self._with(lambda ledger: ledger.switched(one, other), hunch)

    def mingled(self, place: Place, others: Sequence[Place]) -> "Knowledge":
        hunch = self.hunch and self.hunch.mingled(place, others)
        return self._with(lambda ledger: ledger.mingled(place, others), hunch)

    def on_honour(self, place: Place, lacks: Sequence[Card]) -> "Knowledge":
        """After a claim to hold none of these. It informs the odds and never convicts."""
        if self.hunch is None or (secret := self.secret.lacking(place, lacks)) is None:
            return self
        return replace(self, secret=secret, hunch=self.hunch.doubting(place, lacks, 0))

    def doubting(self, place: Place, cards: Sequence[Card], factor: float) -> "Knowledge":
        return replace(self, hunch=self.hunch and self.hunch.doubting(place, cards, factor))

    def glimpsed(self, place: Place, cards: Sequence[Card]) -> "Knowledge":
        """After backs told spectators that these are in the place. Impossible ones are ignored."""
        secret, hunch, found = self.secret, self.hunch, []
        # Each waits in the box, so that two alike are taken for two copies.
        for card in cards:
            if moved := secret.seen(place, BOX, card):
                secret, hunch = moved, hunch and hunch.seen(place, BOX, card)
                found.append(card)
        for card in found:
            secret = secret.seen(BOX, place, card) or secret
            hunch = hunch and hunch.seen(BOX, place, card)
        return replace(self, secret=secret, hunch=hunch)

    def with_top(self, top: Card | None, public: bool) -> "Knowledge":
        return replace(self, top=top, public_top=top if public else self.public_top)

    def without_top(self) -> "Knowledge":
        return self.with_top(None, public=True)

    def shuffled(self) -> "Knowledge":
        """The top card is now only known to be somewhere in the deck."""
        return (self.glimpsed(DECK, (self.top,)) if self.top else self).without_top()

    def insisting(self, place: Place, card: Card) -> "Knowledge":
        """Changed as little as will do for the card to be able to leave the place."""
        if card != UNSEEN and self.public.could_hold(place, card):
            return self
        cards = self if self.public.movable(place) else self._topped_up(place, 1)
        if card == UNSEEN:
            return cards
        if not any(cards.public.could_hold(p, card) for p in cards.public.at if p != PILE):
            cards = cards._with_new(card)
        return cards._with(lambda ledger: ledger.insisting(place, card, PILE), cards.hunch)

    def recounted(self, place: Place, size: int) -> "Knowledge":
        """With the place's size corrected. A hand that grew is taken to have drawn."""
        missing = size - self.public.size(place)
        if missing < 0:
            return self.unseen(place, MISLAID, -missing).without_top()
        cards = self
        for source in (MISLAID, DECK):
            if source != place and (count := min(missing, cards.public.movable(source))):
                cards, missing = cards.unseen(source, place, count).without_top(), missing - count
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
        hunch = cards.hunch and cards.hunch.unseen(BOX, place, count)
        return cards._with(lambda ledger: ledger.unseen(BOX, place, count), hunch)

    def _with_new(self, card: Card) -> "Knowledge":
        hunch = self.hunch and self.hunch.with_new(BOX, card, card in self.shown)
        return self._with(lambda ledger: ledger.with_new(BOX, card, card in self.shown), hunch)

    def _secretly(self, source: Place, dest: Place, card: Card) -> Ledger | None:
        """A face outranks whatever backs and claims had suggested."""
        return self.secret.insisting(source, card, PILE).seen(source, dest, card)

    def _with(self, change: Callable[[Ledger], Ledger], hunch: Hunch | None) -> "Knowledge":
        public = change(self.public)
        secret = public if self.secret is self.public else change(self.secret)
        return replace(self, public=public, secret=secret, hunch=hunch)
