"""How likely each card is to be in each place: an estimate, which never decides a foul."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from referee.rules.ledger import Ledger
from referee.rules.moves import Card
from referee.rules.places import BOX, Place

Floats = NDArray[np.float64]
TRACE = 1e-9  # keeps a card findable where it was thought impossible
SURE = 0.999


@dataclass(frozen=True, slots=True, eq=False)
class Hunch:
    """A row a place and a column a physical card. Columns sum to 1, and rows to about `sizes`."""

    rows: Mapping[Place, int]
    columns: Mapping[Card, list[int]]
    movable: Floats  # 0 for cards that never move unseen
    sizes: Floats
    chances: Floats

    @staticmethod
    def of(ledger: Ledger) -> "Hunch":
        """With every deal that fits the ledger about as likely as any other."""
        width = sum(map(ledger.size, ledger.at))

        def spread(bits: int) -> list[int]:
            return [column for column in range(bits.bit_length()) if bits >> column & 1]

        chances, movable = np.zeros((len(ledger.at), width)), np.ones(width)
        for row, bits in enumerate(ledger.may.values()):
            chances[row, spread(bits)] = 1
        movable[spread(ledger.shown)] = 0
        rows = {place: row for row, place in enumerate(ledger.at)}
        columns = {card: spread(bits) for card, bits in ledger.copies.items()}
        sizes = np.array([ledger.size(place) for place in rows], float)
        return Hunch(rows, columns, movable, sizes, chances / chances.sum(0))._fitted(30)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Hunch) and np.array_equal(self.chances, other.chances)

    def seen(self, source: Place, dest: Place, card: Card) -> "Hunch":
        chances, columns = self.chances.copy(), self.columns[card]
        copy = columns[0]
        if len(columns) > 1:
            block = chances[:, columns]
            here = block[self.rows[source]] + TRACE * (1 - block.max(0) + TRACE)
            best = here.argmax()
            copy = columns[best]
            # If another copy was the one that moved, that copy takes over this one's chances.
            chances[:, columns] = block + (block[:, best, None] - block) * (here / here.sum())
        chances[:, copy] = 0
        chances[self.rows[dest], copy] = 1
        return self._after(chances, source, dest, 1)._fitted(1)

    def unseen(self, source: Place, dest: Place, count: int, but: Iterable[Card] = ()) -> "Hunch":
        chances = self.chances.copy()
        moved = chances[self.rows[source]] * self.movable
        for card in but:
            moved[self.columns[card]] = 0
        moved *= min(1.0, count / (moved.sum() + TRACE))
        chances[self.rows[source]] -= moved
        chances[self.rows[dest]] += moved
        return self._after(chances, source, dest, count)

    def emptied(self, source: Place, dest: Place) -> "Hunch":
        chances, row = self.chances.copy(), self.rows[source]
        chances[self.rows[dest]] += chances[row]
        chances[row] = 0
        return self._after(chances, source, dest, self.sizes[row])

    def switched(self, one: Place, other: Place) -> "Hunch":
        rows = {**self.rows, one: self.rows[other], other: self.rows[one]}
        return Hunch(rows, self.columns, self.movable, self.sizes, self.chances)

    def mingled(self, place: Place, others: Sequence[Place]) -> "Hunch":
        """After an exchange of one card with any one of the others."""
        chances, mine = self.chances.copy(), self.rows[place]
        for theirs in (self.rows[other] for other in others):
            gain = self.chances[theirs] / self.sizes[theirs] - self.chances[mine] / self.sizes[mine]
            chances[mine] += gain / len(others)
            chances[theirs] -= gain / len(others)
        return Hunch(self.rows, self.columns, self.movable, self.sizes, chances.clip(0))

    def weighted(self, place: Place, factors: Mapping[Card, float]) -> "Hunch":
        """With the odds on each of these cards being in the place multiplied by its factor."""
        chances, scale = self.chances.copy(), [1.0] * len(self.movable)
        for card, factor in factors.items():
            for column in self.columns.get(card, ()):
                scale[column] = max(factor, TRACE)
        chances[self.rows[place]] *= scale
        chances /= chances.sum(0)
        return Hunch(self.rows, self.columns, self.movable, self.sizes, chances)._fitted(2)

    def with_new(self, card: Card, shown: bool) -> "Hunch":
        column = np.zeros(len(self.rows))
        column[self.rows[BOX]] = 1
        return Hunch(
            self.rows,
            {**self.columns, card: [*self.columns.get(card, ()), len(self.movable)]},
            np.append(self.movable, not shown),
            self.sizes + column,
            np.column_stack([self.chances, column]),
        )

    def within(self, ledger: Ledger) -> "Hunch":
        """Fitted closely, and to what the ledger proves."""
        kinds = np.zeros(len(self.movable), int)
        for kind, columns in enumerate(self.columns.values()):
            kinds[columns] = kind
        copies = [ledger.copies[card] for card in self.columns]
        allowed = np.zeros((len(self.rows), len(copies)), bool)
        for place, row in self.rows.items():
            if may := ledger.may[place]:
                allowed[row] = [bool(may & bits) for bits in copies]
        chances = (self.chances + TRACE) * allowed[:, kinds]
        chances /= chances.sum(0)
        return Hunch(self.rows, self.columns, self.movable, self.sizes, chances)._fitted(20)

    def expected(self, place: Place, card: Card) -> float:
        return float(self.chances[self.rows[place], self.columns[card]].sum())

    def holding(self, place: Place, card: Card) -> float:
        """The chance that the place holds at least one copy."""
        row = self.chances[self.rows[place]]
        room = remaining = float(row[row < SURE].sum()) + TRACE
        none = 1.0
        for chance in row[self.columns[card]].tolist():
            # Each card that is not here leaves more room for the rest.
            none *= max(0.0, 1 - chance * room / max(remaining, TRACE))
            remaining -= chance
        return 1 - none

    def _after(self, chances: Floats, source: Place, dest: Place, count: float) -> "Hunch":
        sizes = self.sizes.copy()
        sizes[self.rows[source]] -= count
        sizes[self.rows[dest]] += count
        return Hunch(self.rows, self.columns, self.movable, sizes, chances)

    def _fitted(self, rounds: int) -> "Hunch":
        """Scales rows and columns in turn towards their sums. Only for a matrix not yet shared."""
        chances = self.chances
        for _ in range(rounds):
            doubtful = (chances * (chances < SURE)).sum(1)
            scale = 1 + (self.sizes - chances.sum(1)) / (doubtful + 1e-4)
            chances *= np.maximum(scale, 1e-3)[:, None]
            chances /= chances.sum(0)
        return self
