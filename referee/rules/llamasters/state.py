"""A game of Llamasters in progress, and the queue of effects that it has yet to finish."""

from typing import ClassVar, Self

from msgspec import Struct

from referee.rules.game import Duty
from referee.rules.llamasters.cards import BUDDHA, BUDDHAS_TO_WIN, title
from referee.rules.moves import Card, PlainMove, Player
from referee.rules.places import DECK
from referee.rules.position import Foul, Position, Ruling


class Action(Struct, frozen=True):
    """An action card that No Probllama can still answer."""

    number: int
    card: Card
    player: Player
    answers: tuple[Player, ...] = ()  # who played each No Probllama
    returning: Player | None = None  # whom its race brought back

    @property
    def cancelled(self) -> bool:
        return len(self.answers) % 2 == 1


class Task(Struct, frozen=True, kw_only=True):
    """One step of an effect. Nothing happens until a move meets it, or moves past it."""

    player: Player
    rule: str
    action: int = 0  # the number of the Action that it comes from

    # Neighbouring transfers of cards belong to one effect, and may be told in any order.
    transfer: ClassVar[bool] = False

    def meet(self, state: "State", move: PlainMove) -> "Ruling[State] | None":
        """The outcome if the move does this task. `state` no longer lists the task."""
        return None

    def waits(self, state: "State") -> bool:
        """Whether the game cannot go on until a move meets this."""
        return False

    def lapse(self, state: "State") -> "State":
        """What happened if the game went on without a word of it."""
        return state

    def duty(self, state: "State") -> Duty | None:
        return None

    def foul(self, state: "State") -> Foul:
        """The call for moving on while this waits."""
        duty = self.duty(state)
        assert duty
        return Foul(self.rule, f"Not yet: {duty.say}")


class State(Position, frozen=True, kw_only=True):
    """Everyone in holds exactly one King, so Kings are left out of `cards`."""

    tasks: tuple[Task, ...] = ()
    actions: tuple[Action, ...] = ()
    played: int = 0  # how many action cards so far
    latest: Card | None = None  # the last card played or activated
    begun: bool = False
    flipped: frozenset[Player] = frozenset()
    returned: frozenset[Player] = frozenset()  # came back, so no King saves them
    magic: tuple[tuple[Player, Card], ...] = ()  # activated, in order
    protected: tuple[Player, ...] = ()  # hold an unspent Protect King/Queen once
    excused: frozenset[Player] = frozenset()  # from their next closing draw
    doubled: frozenset[Player] = frozenset()
    face_down: tuple[tuple[Player, Card], ...] = ()  # secret: Magic Cards told by their backs

    def title(self, card: Card) -> str:
        return title(card)

    def first(self, *tasks: Task) -> Self:
        return self.but(tasks=(*tasks, *self.tasks))

    def team(self, player: Player) -> tuple[Player, ...]:
        for team in self.setup.teams:
            if player in team:
                return team
        return (player,)

    def can_draw(self) -> bool:
        return bool(self.size(DECK) or self.pile)

    def ready_to_draw(self) -> Self:
        return self if self.size(DECK) else self.pile_taken(DECK)

    def turn_ended(self) -> Self:
        done = {self.turn}
        return self.but(
            turn=self.after(self.turn), excused=self.excused - done, doubled=self.doubled - done
        )

    def reviewed(self) -> Self:
        """With any win that everyone can see. An effect is completed first."""
        if self.over or (self.tasks and self.tasks[0].transfer):
            return self
        ledger = self.cards.public
        buddhas = ledger.bits((BUDDHA,))
        remaining = [player for player in self.setup.players if player not in self.out]
        if set(team := self.team(remaining[0])).issuperset(remaining):
            return self.won_by(team)
        for player in remaining:
            if (ledger.at[player] & buddhas).bit_count() < (1 if self.setup.teams else 2):
                continue
            team = self.team(player)
            two_win = (player, "win-with-2-buddhas") in self.magic
            if two_win and self.holds(player, (BUDDHA,)) >= 2:
                return self.won_by(team)
            # The one deal at hand rules out nearly every win, without a search.
            in_that_deal = sum((ledger.at[member] & buddhas).bit_count() for member in team)
            if (
                in_that_deal >= BUDDHAS_TO_WIN
                and ledger.least_among(team, BUDDHA) >= BUDDHAS_TO_WIN
            ):
                return self.won_by(team)
        return self
