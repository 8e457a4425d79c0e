"""People playing Llamasters."""

from collections.abc import Callable, Iterator, Sequence

from referee.rules import moves
from referee.rules.llamasters import cards
from referee.rules.llamasters.cards import BUDDHA, KING, NO_PROBLLAMA, PRIORITY, SLOTH, SMASH_IT
from referee.rules.moves import UNSEEN, Card, Move, Play, Player, Strikes
from referee.rules.places import DECK, LIFTED, PILE
from referee.sim.dealing import Happening, Moved, Shuffled
from referee.sim.players import Players
from referee.table.race import LOCKOUT_SECONDS, RACE_SECONDS

MOST_FANNED = 4
PURGES = ("discard-a-character", "force-them-to-discard-guards")
STEALS = ("draw-1-from-all", "draw-2-from-all")


class LlamastersPlayers(Players):
    # A visitor slaps for one seat, so only the referee knows how their races went.
    visitor: Callable[[], Player | None] = staticmethod(lambda: None)
    called_race: Callable[[], Strikes]

    _race = Strikes(())
    _magic: Card | None = None  # whose effect is under way
    _last: Move | None = None

    def foul(self) -> Play | None:
        """Only those that nothing else could explain: a collectible may be a payment, and any
        card may be one more discard."""
        foul, top = super().foul(), self.dealt.cards(PILE)[-1:]
        if foul is None or not isinstance(self._last, moves.Draw):
            return None
        on_pile = foul.cards == (BUDDHA,) and top not in ([], [BUDDHA])
        return foul if on_pile or foul.cards == (NO_PROBLLAMA,) else None

    def act(self, move: Move) -> Iterator[None]:
        dealt, top = self.dealt, self.dealt.cards(PILE)[-1:]
        if dealt.at_rest:
            self._magic = None
        rebuilding = isinstance(move, moves.Draw) and not dealt.draw_pile
        happened = dealt.apply(self._race if isinstance(move, Strikes) else move)
        match move:
            case moves.Draw(player):
                if rebuilding:
                    happened = self._rebuild(player, happened)
                self.draw(player, dealt.draw_pile, taps=not self.coded)
                if move.card == SLOTH:
                    self.lay(player, (SLOTH,), "strip")
            case Play():
                yield from self._play(move)
            case moves.Fall(player):
                self._display(player, (KING,))
                self.now = self.scene.move(self.now, "strip", "pile", self.seat(player)).clear
            case moves.Swap(player, card):
                self.take_back(player)
                self.lay(player, (card,))
            case moves.Activate():
                self._activate(move)
            case moves.Use(player, magic):
                self._display(player, (magic,))
            case moves.Take():
                self._take(move, happened, top)
            case moves.Discard():
                self._discard(move)
            case moves.Show(player, shown):
                self._display(player, shown, player)
            case moves.Squat(player) | moves.Pass(player):
                self.now += 4 * isinstance(move, moves.Squat)
                self.tap(player)
        if any(_moved(each, SLOTH, LIFTED, DECK) for each in happened):
            self.take_back(dealt.turn, "strip")
        self.follow(happened)
        self._last = move

    def _rebuild(self, player: Player, happened: list[Happening]) -> list[Happening]:
        """Returns what happened after the shuffle."""
        self.now = self.scene.pick_up(self.now, "pile", self.seat(player)).clear + 1
        drawn, *rest = happened[happened.index(Shuffled()) + 1 :]
        assert isinstance(drawn, Moved)
        self.shuffle([*self.dealt.draw_pile, drawn.piece])
        return rest

    def _play(self, play: Play) -> Iterator[None]:
        (card,) = play.cards
        if card == SMASH_IT:
            landed = self.lay(play.player, play.cards).down
            if len(self.dealt.hands) > 2:
                yield from self._run_race(play.player, landed)
            return
        landed = self.play_card(play).down
        if tapper := play.player if card in (NO_PROBLLAMA, PRIORITY) else play.target:
            self.tap(tapper, landed)

    def _run_race(self, player: Player, landed: float) -> Iterator[None]:
        visitor, times = self.visitor(), {}
        for runner in self.dealt.hands:
            if runner != visitor and self.chance(0.3 if runner == player else 0.95):
                # A visitor sees the card late, through the camera and a page.
                seconds = self.rng.uniform(0.3, 0.9) + bool(visitor) * 0.9
                if self.chance(self.habits.jumps):
                    self.press(self.seat(runner), landed - 0.25)
                    seconds += LOCKOUT_SECONDS - 0.25
                self.press(self.seat(runner), landed + seconds)
                times[runner] = seconds * 1000
        self._race = Strikes(tuple(times.items()))
        settled = not visitor and all(other in times for other in self.dealt.others(player))
        seconds = max(times.values()) / 1000 if settled else RACE_SECONDS
        self.now = max(self.now, landed + seconds + 0.8)
        if visitor:
            yield
            self._race = self.called_race()

    def _activate(self, move: moves.Activate) -> None:
        self._magic = move.magic
        for card in move.payment:
            self.lay(move.player, (card,))
        aimed = move.target if move.magic in cards.AIMED_AT_A_PLAYER else None
        self._display(move.player, (move.magic,), aimed)

    def _take(self, take: moves.Take, happened: Sequence[Happening], top: list[Card]) -> None:
        for each in happened:
            if isinstance(each, Moved) and each.dest == LIFTED:  # taken only to be discarded
                self.lay(take.player, (each.piece.card,))
        if KING in take.cards:
            self._display(take.player, (KING,), take.source if self._magic in STEALS else None)
        elif UNSEEN not in take.cards:
            if take.source == PILE and top == [take.cards[0]]:
                self.take_back(take.player)
            self._display(take.player, take.cards[:MOST_FANNED])

    def _discard(self, discard: moves.Discard) -> None:
        player, thrown = discard.player, discard.cards
        if player in self.dealt.out:
            self.lay(player, thrown[-1:])  # in one packet, of which only the top shows
        elif self._magic in PURGES:
            for first in range(0, len(thrown), MOST_FANNED):
                self.tap(player, self.lay(player, thrown[first : first + MOST_FANNED]).down)
        elif self._magic != "draw-2-from-all":
            for card in thrown:
                self.lay(player, (card,))

    def _display(self, player: Player, shown: Sequence[Card], tapper: Player | None = None) -> None:
        landed = self.lay(player, shown, "strip").down
        if tapper:
            self.tap(tapper, landed)
        self.take_back(player, "strip")


def _moved(happening: Happening, card: Card, source: str, dest: str) -> bool:
    return isinstance(happening, Moved) and (happening.piece.card, *happening[1:]) == (
        card, source, dest
    )  # fmt: skip
