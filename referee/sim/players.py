"""People who act out a dealt game with their hands and buttons. They never consult the referee."""

import heapq
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from referee.devices.buttons import CONTROL, Edge
from referee.rules.moves import Card, Move, Play, Player
from referee.sim.dealing import Dealt, Happening, Peeked, Piece, Shuffled
from referee.sim.habits import Habits
from referee.sim.scene import Scene, Spot, Timing

CHATTER = ((0.0, True), (0.0004, False), (0.0011, True), (0.09, False))
PEEK_DEPTH = 4


class Landing(NamedTuple):
    at: float
    card: Card
    copies: int


class Players(ABC):
    def __init__(
        self, dealt: Dealt, scene: Scene, habits: Habits, coded: bool, rng: Random, now: float = 0.0
    ) -> None:
        self.dealt, self.scene, self.habits, self.coded, self.rng = dealt, scene, habits, coded, rng
        self.now = now  # when all that has been acted so far is over
        self.landings: list[Landing] = []
        self.fouls: list[tuple[float, float]] = []  # how long each illegal card lay there
        self.foulers = dealt.setup.players
        self._edges: list[tuple[float, int, bool]] = []
        self._deck_size = 0

    def play(self) -> Iterator[None]:
        """Stops after each act, so that the table can catch up with `now`."""
        self.now += 1
        self.set_out()
        for seat in (*range(len(self.dealt.setup.players)), CONTROL):
            self.now += 0.4
            self.press(seat, self.now)
        self.now += 1
        while not self.dealt.over:
            yield
            self._pause()
            if self.chance(self.habits.fouls) and (foul := self.foul()):
                self._commit(foul)
            yield from self.act(self.dealt.next_move())
        self.now += 3
        yield
        self.now = self.scene.clear(self.now).clear + 3
        yield

    @abstractmethod
    def act(self, move: Move) -> Iterator[None]:
        """Makes the move in the dealt game, and at the table."""

    def set_out(self) -> None:
        self.shuffle()

    def foul(self) -> Play | None:
        foul = self.dealt.foul()
        return foul if isinstance(foul, Play) and foul.player in self.foulers else None

    def edges_until(self, at: float) -> Iterator[Edge]:
        while self._edges and self._edges[0][0] <= at:
            when, button, down = heapq.heappop(self._edges)
            yield Edge(button, when, down)

    def chance(self, chance: float) -> bool:
        return self.rng.random() < chance

    def seat(self, player: Player) -> int:
        return self.dealt.setup.players.index(player)

    def press(self, button: int, at: float) -> None:
        for later, down in CHATTER:
            heapq.heappush(self._edges, (at + later, button, down))

    def tap(self, player: Player, after: float | None = None) -> None:
        """A moment after something happened, unless they forget."""
        at = (self.now if after is None else after) + self.rng.uniform(0.3, 0.9)
        if not self.chance(self.habits.forgets):
            self.press(self.seat(player), at)
        self.now = max(self.now, at + 0.1)

    def lay(self, player: Player, cards: Sequence[Card], spot: Spot = "pile") -> Timing:
        timing = self.scene.place(
            self.now,
            cards,
            spot,
            self.seat(player),
            linger=self.rng.uniform(1, 2) if self.chance(self.habits.lingers) else None,
            knock=self.chance(self.habits.knocks),
        )
        self.landings.append(Landing(timing.down, cards[-1], len(cards)))
        self.now = timing.clear + 0.15
        return timing

    def play_card(self, play: Play) -> Timing:
        if self.chance(self.habits.regrets):
            self.lay(play.player, play.cards)
            self.take_back(play.player)
        return self.lay(play.player, play.cards)

    def take_back(self, player: Player, spot: Spot = "pile") -> None:
        self.now += self.rng.uniform(0.5, 1.2)
        self.now = self.scene.take_back(self.now, spot, self.seat(player)).clear + 0.15

    def draw(self, player: Player, deck: Sequence[Piece], taps: bool) -> None:
        """`deck` is what the draw leaves."""
        timing = self._show(deck, self._deck_size - 1, self.seat(player))
        if taps:
            self.tap(player, timing.down - 0.4 * self.chance(0.3))

    def shuffle(self, deck: Sequence[Piece] | None = None) -> None:
        # The scene takes one card fewer for a draw, so the size given is only roughly true.
        deck = self.dealt.draw_pile if deck is None else deck
        self._show(deck, len(deck) + (len(deck) == self._deck_size - 1), 0)

    def follow(self, happenings: Sequence[Happening]) -> None:
        """Acts out what a move did to the deck, other than draw from it."""
        for happening in happenings:
            if isinstance(happening, Peeked) and len(self.dealt.draw_pile) > PEEK_DEPTH:
                self.draw(happening.player, self.dealt.draw_pile[:-PEEK_DEPTH], taps=False)
                self.now += 1.5
            if isinstance(happening, Peeked | Shuffled) and self.dealt.draw_pile:
                self.shuffle()

    def _show(self, deck: Sequence[Piece], size: int, seat: int) -> Timing:
        card, serial = deck[-1] if deck else (None, None)
        self._deck_size = size if deck else 0
        timing = self.scene.set_deck(self.now, card, serial, self._deck_size, seat)
        self.now = timing.clear + 0.15
        return timing

    def _pause(self) -> None:
        self.now += self.rng.uniform(*self.habits.pause)
        if self.chance(self.habits.distracted):
            scene, now, seat = self.scene, self.now, self.rng.randrange(len(self.dealt.hands))
            distractions = (
                lambda: scene.wave(now, seat),
                lambda: scene.nudge(now, "pile", seat, tidy=self.chance(0.5)),
                lambda: scene.lean(now),
                lambda: scene.switch_light(now),
            )
            self.now = self.rng.choice(distractions)().clear + 0.5

    def _commit(self, foul: Play) -> None:
        down = self.lay(foul.player, foul.cards).down
        self.now += 1.5
        self.take_back(foul.player)
        self.fouls.append((down, self.now))
        self.now += 0.5
