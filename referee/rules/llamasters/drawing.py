"""Draws, Sloths and the end of a turn."""

from referee.rules.game import Duty
from referee.rules.llamasters import tells
from referee.rules.llamasters.cards import GUARD, PROTECT, SLOTH, title
from referee.rules.llamasters.state import State, Task
from referee.rules.llamasters.transfers import knocked_out
from referee.rules.moves import (
    UNSEEN,
    Card,
    Discard,
    Draw,
    Fall,
    Flip,
    PlainMove,
    Play,
    Player,
    Use,
)
from referee.rules.places import DECK, LIFTED, PILE
from referee.rules.position import Ruling
from referee.rules.words import count_of, name


def drawn(state: State, player: Player, card: Card, rule: str) -> Ruling[State]:
    state = state.ready_to_draw()
    if card != SLOTH:
        state = state.drew(player, card, "M14" if card == UNSEEN else rule)
        return Ruling(state, rule, f"{name(player)} draws {title(card)}")
    state = state.drew(LIFTED, SLOTH, "M3").first(FaceSloth(player=player, rule="M14"))
    return Ruling(state, "M14", f"{name(player)} draws a Killer Sloth!")


def closing_draw(state: State, move: Draw) -> Ruling[State]:
    player = move.player
    if player in state.excused:
        state.protest("M50", f"{name(player)} may not draw this turn, and ends it with a pass")
    if not state.can_draw():
        state.protest("M11", f"There is nothing to draw, so {name(player)} passes", counted=True)
    state = state.hinting(player, tells.ENDS_A_TURN)
    if player in state.doubled:
        rest = Owed(player=player, rule="M55"), EndTurn(player=player, rule="M7")
        return drawn(state.first(*rest), player, move.card, "M55")
    if move.card == SLOTH:
        return drawn(state.first(EndTurn(player=player, rule="M7")), player, SLOTH, "M7")
    return drawn(state.turn_ended(), player, move.card, "M7")


def spend_protection(state: State, player: Player) -> State:
    if player not in state.protected:
        state.protest("M52", f"{name(player)} has no {title(PROTECT)} to use")
        return state
    index = state.protected.index(player)
    return state.but(protected=state.protected[:index] + state.protected[index + 1 :])


class EndTurn(Task, frozen=True, kw_only=True):
    def lapse(self, state: State) -> State:
        return state.turn_ended()


class Owed(Task, frozen=True, kw_only=True):
    """Draws that do not end a turn."""

    count: int = 1

    def meet(self, state: State, move: PlainMove) -> Ruling[State] | None:
        if not isinstance(move, Draw) or move.player != self.player or not state.can_draw():
            return None
        if self.count > 1:
            state = state.first(Owed(player=self.player, rule=self.rule, count=self.count - 1))
        return drawn(state, self.player, move.card, self.rule)

    def waits(self, state: State) -> bool:
        return state.can_draw()

    def duty(self, state: State) -> Duty | None:
        say = f"{name(self.player)} must draw {count_of(self.count, 'card')}."
        return Duty(self.player, "draw", self.count, say) if state.can_draw() else None


class FaceSloth(Task, frozen=True, kw_only=True):
    def meet(self, state: State, move: PlainMove) -> Ruling[State] | None:
        player, who = self.player, name(self.player)
        match move:
            case Play(self.player, cards) | Discard(self.player, cards) if cards == (GUARD,):
                state = state.moved(player, PILE, cards, "M14").but(latest=GUARD)
                return Ruling(self.survived(state), "M14", f"A Llama Guard saves {who}")
            case Use(self.player, magic) if magic == PROTECT:
                state = spend_protection(state, player)
                return Ruling(self.survived(state), "M52", f"Magic saves {who} from the Sloth")
            case Flip(self.player):
                state = self._unguarded(state)
                if player in state.returned:
                    state.protest("M20", f"{who} has come back once, so no King can save them")
                if player in state.flipped:
                    state.protest("M15", f"{who}'s King is flipped already and cannot save them")
                state = state.but(flipped=state.flipped | {player})
                return Ruling(self.survived(state), "M14", f"{who} flips their King and survives")
            case Fall(self.player):
                state = self._unguarded(state)
                if player not in state.flipped and player not in state.returned:
                    state.protest("M14", f"{who}'s King is unflipped, so they flip it and stay in")
                state = knocked_out(state.moved(LIFTED, PILE, (SLOTH,), "M15"), player)
                return Ruling(state, "M15", f"The Sloth knocks {who} out")
        return None

    def waits(self, state: State) -> bool:
        return True

    def duty(self, state: State) -> Duty | None:
        return Duty(self.player, "answer", say=f"{name(self.player)} must answer the Killer Sloth.")

    @staticmethod
    def survived(state: State) -> State:
        return state.shuffled().moved(LIFTED, DECK, (SLOTH,), "M14")

    def _unguarded(self, state: State) -> State:
        if state.holds(self.player, (GUARD,)):
            say = f"{name(self.player)} is known to hold a Llama Guard and must play it"
            state.protest("M14", say, counted=True)
        return state.on_honour(self.player, (GUARD,))
