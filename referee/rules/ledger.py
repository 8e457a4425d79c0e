"""What counting proves about where the cards are.

Each physical card is one bit. `may` holds, for each place, the cards that could be there, and `at`
is one whole deal that fits. Any other deal that fits differs from it by trades in a ring, so every
question is a short search among the places.
"""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct

from referee.rules.moves import Card
from referee.rules.places import BOX, PILE, Place

Layout = dict[Place, int]


class Ledger(Struct, frozen=True):
    copies: dict[Card, int]
    shown: int  # cards that never move unseen, as a Sloth must be shown
    may: Layout
    at: Layout

    @staticmethod
    def of(places: Mapping[Place, Iterable[Card]], shown: Iterable[Card]) -> "Ledger":
        """A ledger in which every card's place is known. Bits follow the order given."""
        copies: dict[Card, int] = {}
        at, bit = {}, 1
        for place, cards in places.items():
            first = bit
            for card in cards:
                copies[card] = copies.get(card, 0) | bit
                bit <<= 1
            at[place] = bit - first
        return Ledger(copies, sum(copies.get(card, 0) for card in shown), at, at)

    def bits(self, cards: Iterable[Card]) -> int:
        found = 0
        for card in cards:
            found |= self.copies.get(card, 0)
        return found

    def size(self, place: Place) -> int:
        return self.at[place].bit_count()

    def movable(self, place: Place) -> int:
        """How many cards could leave this place unseen."""
        return (self.at[place] & ~self.shown).bit_count()

    def could_hold(self, place: Place, card: Card) -> bool:
        return bool(self.may[place] & self.copies.get(card, 0))

    def possible(self, place: Place) -> list[Card]:
        may = self.may[place]
        return [card for card, bits in self.copies.items() if bits & may]

    def least(self, place: Place, cards: Iterable[Card]) -> int:
        """The fewest of these cards that the place can hold."""
        bits = self.bits(cards)
        return (self._evicted(place, bits)[place] & bits).bit_count()

    def most(self, place: Place, cards: Iterable[Card]) -> int:
        bits = self.bits(cards)
        return (self._evicted(place, ~bits)[place] & bits).bit_count()

    def exactly(self, place: Place, cards: Sequence[Card]) -> int | None:
        """How many of these the place holds, if counting leaves no doubt."""
        bits, at, may = self.bits(cards), self.at, self.may
        for leaving in (bits, ~bits):
            if at[place] & leaving and _trade(
                dict(at), may, place, at[place] & leaving, may[place] & ~leaving
            ):
                return None
        return (at[place] & bits).bit_count()

    def least_among(self, places: Iterable[Place], card: Card) -> int:
        """The fewest copies that these places hold between them."""
        may, at = dict(self.may), dict(self.at)
        first, *rest = places
        for place in rest:
            may[first] |= may.pop(place)
            at[first] |= at.pop(place)
        return Ledger(self.copies, self.shown, may, at).least(first, (card,))

    def known(self, place: Place) -> tuple[Card, ...]:
        here = self.at[place]
        present = [card for card, bits in self.copies.items() if bits & here]
        return tuple(card for card in present for _ in range(self.least(place, (card,))))

    def pinned(self, place: Place) -> tuple[Card, ...]:
        """Those of the known cards that need no search, having nowhere else to be."""
        here = self.may[place] & ~self._elsewhere(place)
        present = [(card, bits & here) for card, bits in self.copies.items() if bits & here]
        return tuple(card for card, bits in present for _ in range(bits.bit_count()))

    def seen(self, source: Place, dest: Place, card: Card) -> "Ledger | None":
        """After this card moved in plain sight, or None if it cannot have been there."""
        candidates = self.may[source] & self.copies.get(card, 0)
        if not candidates:
            return None
        # Copies are alike, so give up the one with the fewest other places to be.
        narrowest = candidates
        for bits in self.may.values():
            narrowest = narrowest & ~bits or narrowest
        narrowest = narrowest & self.at[source] or narrowest
        copy = narrowest & -narrowest
        others = candidates ^ copy
        at = dict(self.at)
        may = {p: bits ^ copy | others if bits & copy else bits for p, bits in self.may.items()}
        if not at[source] & copy:
            _trade(at, may, source, at[source], copy)
        at[source] ^= copy
        at[dest] |= copy
        may[dest] |= copy
        return self._tightened(may, at)

    def unseen(self, source: Place, dest: Place, count: int) -> "Ledger":
        """After `count` cards, no more than `movable`, moved face down."""
        candidates = self.may[source] & ~self.shown
        certain = candidates & ~self._elsewhere(source)
        if certain.bit_count() > count:  # of three known Guards, two stay known when one card goes
            for bits in self.copies.values():
                if (alike := bits & certain).bit_count() > count:
                    candidates ^= alike ^ _lowest(alike, count)
        moved = _lowest(self.at[source] & candidates, count)
        at = {**self.at, source: self.at[source] ^ moved, dest: self.at[dest] | moved}
        return self._tightened({**self.may, dest: self.may[dest] | candidates}, at)

    def emptied(self, source: Place, dest: Place) -> "Ledger":
        may = {**self.may, source: 0, dest: self.may[dest] | self.may[source]}
        return self._tightened(may, {**self.at, source: 0, dest: self.at[dest] | self.at[source]})

    def switched(self, one: Place, other: Place) -> "Ledger":
        may = {**self.may, one: self.may[other], other: self.may[one]}
        at = {**self.at, one: self.at[other], other: self.at[one]}
        return Ledger(self.copies, self.shown, may, at)

    def mingled(self, place: Place, others: Iterable[Place]) -> "Ledger":
        """After `place` perhaps exchanged cards with one of the others."""
        may = dict(self.may)
        for other in others:
            may[other] |= self.may[place]
            may[place] |= self.may[other]
        return self._tightened(may, self.at)

    def lacking(self, place: Place, cards: Iterable[Card]) -> "Ledger | None":
        """Given that the place holds none of these, or None if it must."""
        bits = self.bits(cards)
        if not self.may[place] & bits:
            return self
        at = self._evicted(place, bits)
        if at[place] & bits:
            return None
        return self._tightened({**self.may, place: self.may[place] & ~bits}, at)

    def holding(self, place: Place, cards: Iterable[Card]) -> "tuple[Ledger, list[Card]]":
        """Given that the place holds these, and which of them it can."""
        ledger, found = self, []
        # Each waits in the box, so that two alike are taken for two copies.
        for card in cards:
            if moved := ledger.seen(place, BOX, card):
                ledger = moved
                found.append(card)
        for card in found:
            ledger = ledger.seen(BOX, place, card) or ledger
        return ledger, found

    def homes(self, card: Card) -> list[Place]:
        """Where a copy could be, other than face up in the pile."""
        return [place for place in self.at if place != PILE and self.could_hold(place, card)]

    def insisting(self, place: Place, card: Card) -> "Ledger":
        """With a copy from one of its homes put in the place, for one of the place's own cards."""
        if self.could_hold(place, card) or not (homes := self.homes(card)):
            return self
        home = max(homes, key=lambda home: self.may[home].bit_count())
        fetched = self.seen(home, PILE, card)
        assert fetched
        # Prefer to give up a card that was never certain to be here.
        doubtful = fetched.may[place] & fetched._elsewhere(place) & ~self.shown
        kept = Ledger(self.copies, ~doubtful, fetched.may, fetched.at)
        traded = (kept if kept.movable(place) else fetched).unseen(place, home, 1)
        placed = Ledger(self.copies, self.shown, traded.may, traded.at).seen(PILE, place, card)
        assert placed
        return placed

    def with_new(self, card: Card, shown: bool) -> "Ledger":
        """With one more copy, in the box."""
        bit = 1 << sum(bits.bit_count() for bits in self.at.values())
        return Ledger(
            {**self.copies, card: self.copies.get(card, 0) | bit},
            self.shown | (bit if shown else 0),
            {**self.may, BOX: self.may[BOX] | bit},
            {**self.at, BOX: self.at[BOX] | bit},
        )

    def _elsewhere(self, place: Place) -> int:
        found = 0
        for other, bits in self.may.items():
            if other != place:
                found |= bits
        return found

    def _evicted(self, place: Place, bits: int) -> Layout:
        """A deal that fits, with as few of these cards in the place as can be."""
        at, wanted = dict(self.at), self.may[place] & ~bits
        while wanted and at[place] & bits and _trade(at, self.may, place, at[place] & bits, wanted):
            pass
        return at

    def _tightened(self, may: Layout, at: Layout) -> "Ledger":
        """Without the possibilities that no whole deal has room for."""
        tight = dict(at)
        unsure = [place for place, bits in at.items() if bits and may[place] != bits]
        while unsure:
            # Places that can trade in a ring share their cards, and no others.
            onward = _reach(unsure, at, may)
            ring = _reach(onward, may, at)
            cards = sum([at[place] for place in ring])
            for place in ring:
                tight[place] = may[place] & cards
            if len(ring) == len(unsure):
                break
            unsure = [place for place in unsure if place not in ring]
        return Ledger(self.copies, self.shown, tight, at)


def _lowest(bits: int, count: int) -> int:
    rest = bits
    for _ in range(count):
        rest &= rest - 1
    return bits ^ rest


def _reach(places: list[Place], gives: Layout, takes: Layout) -> list[Place]:
    """Those of the places that the first can pass a card to, hand to hand. It comes first."""
    reached, waiting, offered = places[:1], places[1:], gives[places[0]]
    while waiting:
        missed = []
        for place in waiting:
            if takes[place] & offered:
                reached.append(place)
                offered |= gives[place]
            else:
                missed.append(place)
        if len(missed) == len(waiting):
            break
        waiting = missed
    return reached


def _trade(at: Layout, may: Layout, place: Place, leaving: int, wanted: int) -> bool:
    """Changes `at` by a ring of trades that swaps one leaving card for a wanted one, if any can."""
    came_from: dict[Place, tuple[Place, int]] = {place: (place, 0)}
    queue = [(place, leaving)]
    for giver, offered in queue:
        for taker, allowed in may.items():
            if not offered & allowed or taker in came_from:
                continue
            came_from[taker] = giver, offered & allowed
            if found := at[taker] & wanted:
                found &= -found
                at[taker] ^= found
                at[place] |= found
                while taker != place:
                    previous, cards = came_from[taker]
                    card = cards & -cards
                    at[previous] ^= card
                    at[taker] |= card
                    taker = previous
                return True
            queue.append((taker, at[taker]))
    return False
