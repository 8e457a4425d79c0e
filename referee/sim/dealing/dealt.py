"""What every dealt game has: physical cards in places, and a script that moves them."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from itertools import count
from random import Random
from typing import NamedTuple, NoReturn, TypeAlias, TypeVar

from referee.rules.game import Setup
from referee.rules.moves import Card, Move, Player
from referee.rules.places import DECK, PILE, Place


class Piece(NamedTuple):
    card: Card
    serial: int  # no two in a game share one


class Moved(NamedTuple):
    piece: Piece
    source: Place
    dest: Place


class Shuffled(NamedTuple):
    """The draw pile was shuffled."""


class Peeked(NamedTuple):
    """A player looked at the top of the draw pile and put it back."""

    player: Player


Happening = Moved | Shuffled | Peeked
T = TypeVar("T")
# A script yields a way to choose the next move, and is sent the move that was made.
Script: TypeAlias = Generator[Callable[[], Move], Move, T]


class _Ended(Exception):
    pass


class Dealt(ABC):
    """Every place is a list of pieces, bottom first."""

    def __init__(self, setup: Setup, rng: Random) -> None:
        self.setup, self.rng = setup, rng
        self.places: dict[Place, list[Piece]] = defaultdict(list)
        self.hands = {player: self.places[player] for player in setup.players}
        self.draw_pile, self.pile = self.places[DECK], self.places[PILE]
        self.turn = setup.players[0]
        self.clockwise = True
        self.out: set[Player] = set()
        self.over = False
        self.winners: tuple[Player, ...] = ()
        self.moves_made = 0
        self.at_rest = False  # no effect is under way: `turn` chooses freely
        self.optional = False  # a record may leave the next move out
        self._serials = count()
        self._happened: list[Happening] = []
        self.set_out()
        self._script = self.script()
        self._choose = next(self._script)

    def next_move(self) -> Move:
        """A legal move, chosen afresh at each call. It changes nothing until it is applied."""
        return self._choose()

    def apply(self, move: Move) -> list[Happening]:
        """Makes a move from `next_move`, or a race with other times.

        Returns all that the cards do before the next move, such as an exchange of hands.
        """
        self._happened = []
        self.at_rest = self.optional = False
        self.moves_made += 1
        try:
            self._choose = self._script.send(move)
        except _Ended:
            self.over = True
        return self._happened

    def foul(self) -> Move | None:
        """A card that the player on turn holds, and that its face alone shows to be illegal."""
        fouls = self.misplays() if self.at_rest else []
        return self.rng.choice(fouls) if fouls else None

    @abstractmethod
    def misplays(self) -> list[Move]:
        """All that `foul` may choose from, at rest."""

    @abstractmethod
    def other_fouls(self) -> list[Move]:
        """More that public facts prove illegal at rest, given who made the move."""

    @abstractmethod
    def set_out(self) -> None: ...

    @abstractmethod
    def script(self) -> Script[NoReturn]: ...

    def has(self, switch: str) -> bool:
        return switch in self.setup.house

    def chance(self, chance: float) -> bool:
        return self.rng.random() < chance

    def others(self, player: Player) -> list[Player]:
        """Those still in, starting with whoever follows this player."""
        seats, step = self.setup.players, 1 if self.clockwise else -1
        seat = seats.index(player)
        ring = [seats[(seat + step * n) % len(seats)] for n in range(1, len(seats))]
        return [other for other in ring if other not in self.out]

    def cards(self, place: Place) -> list[Card]:
        return [piece.card for piece in self.places[place]]

    def pieces(self, counts: Mapping[Card, int]) -> list[Piece]:
        """New pieces, in random order."""
        made = [Piece(card, next(self._serials)) for card, n in counts.items() for _ in range(n)]
        self.rng.shuffle(made)
        return made

    def move(self, pieces: Iterable[Piece], source: Place, dest: Place) -> None:
        for piece in list(pieces):
            self.places[source].remove(piece)
            self.places[dest].append(piece)
            self._happened.append(Moved(piece, source, dest))

    def move_cards(self, cards: Sequence[Card], source: Place, dest: Place) -> None:
        for card in cards:
            topmost = next(piece for piece in reversed(self.places[source]) if piece.card == card)
            self.move((topmost,), source, dest)

    def draw(self, dest: Place, count: int = 1) -> None:
        self.move(self.draw_pile[: -count - 1 : -1], DECK, dest)

    def shuffle(self) -> None:
        self.rng.shuffle(self.draw_pile)
        self.note(Shuffled())

    def note(self, happening: Happening) -> None:
        self._happened.append(happening)

    def end(self, winners: Iterable[Player]) -> NoReturn:
        won = set(winners)
        self.winners = tuple(player for player in self.setup.players if player in won)
        raise _Ended


def forced(move: Move) -> Script[Move]:
    """A move that leaves no choice."""
    return (yield lambda: move)
