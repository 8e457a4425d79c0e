"""The action cards: playing them, cancelling them, and the race."""

from msgspec.structs import replace

from referee.rules.game import Duty
from referee.rules.llamasters import agenda, tells
from referee.rules.llamasters.cards import (
    ACTIONS,
    NO_PROBLLAMA,
    PRIORITY,
    SLOTH,
    SMASH_IT,
    STRIKE_WINDOW_MS,
    TARGETED,
    title,
)
from referee.rules.llamasters.drawing import EndTurn, FaceSloth, Owed
from referee.rules.llamasters.state import Action, State, Task
from referee.rules.llamasters.transfers import Shed, Steal
from referee.rules.moves import Card, Draw, PlainMove, Player, Squat, Strikes
from referee.rules.places import DECK, PILE
from referee.rules.position import Foul, Ruling
from referee.rules.words import name

PENALTY = 2


def play_action(state: State, player: Player, card: Card, target: Player | None) -> Ruling[State]:
    rule, say = ACTIONS[card].rule, f"{name(player)} plays {title(card)}"
    others = state.others(player)
    if card in TARGETED:
        if target is None and len(others) > 1:
            raise Foul(rule, f"{title(card)} needs a target")
        target = target or others[0]
        if target not in others:
            raise Foul("M10", f"{title(card)} must be played on another player who is still in")
        say += f" on {name(target)}"
    number = state.played + 1
    task = replace(_effect(state, player, card, target or player), action=number)
    state = state.moved(player, PILE, (card,), "M7").hinting(player, tells.PLAYS_AN_ACTION)
    place = len(state.tasks)
    if card == PRIORITY and state.has("priority_last_first"):
        place -= sum(type(waiting) is Owed and waiting.rule == rule for waiting in state.tasks)
    state = state.but(
        tasks=(*state.tasks[:place], task, *state.tasks[place:]),
        actions=(*state.actions, Action(number, card, player)),
        played=number,
        latest=card,
    )
    return Ruling(state, rule, say)


def _effect(state: State, player: Player, card: Card, target: Player) -> Task:
    rule = ACTIONS[card].rule
    match card:
        case "thief":
            return Steal(player=player, rule=rule, victim=target)
        case "priority":
            return Owed(player=player, rule=rule)
        case "smelly":
            return EndTurn(player=player, rule=rule)
        case "spitting":
            return Shed(
                player=target, rule=rule, picker=player if state.has("spit_blind") else None
            )
        case "switcher":
            return Switch(player=player, rule=rule, other=target)
        case "coach":
            return Workout(player=target, rule=rule, count=PENALTY)
        case "smash-it" if len(state.setup.players) - len(state.left) > 2:
            return Race(player=player, rule=rule)
        case "smash-it":
            return Owed(player=state.after(player), rule=rule, count=PENALTY)
    return Task(player=player, rule=rule)  # the Oracle only looks


def cancel(state: State, player: Player) -> Ruling[State]:
    if not state.actions:
        raise _nothing_to_cancel(state)
    action = state.actions[-1]
    last = action.answers[-1] if action.answers else action.player
    for affected in (last, None if action.cancelled else action.returning):
        if affected and (affected, "no-more-no-probllama") in state.magic:
            state.protest("M44", f"No Probllama no longer affects {name(affected)}")
    action = replace(action, answers=(*action.answers, player))
    state = state.moved(player, PILE, (NO_PROBLLAMA,), "M7")
    outcome = "is cancelled" if action.cancelled else "stands after all"
    say = (
        f"{name(player)} plays No Probllama: {name(action.player)}'s {title(action.card)} {outcome}"
    )
    return Ruling(state.but(actions=(*state.actions[:-1], action)), "M26", say)


def _nothing_to_cancel(state: State) -> Foul:
    ahead = agenda.settled(state).tasks
    if (ahead and isinstance(ahead[0], FaceSloth)) or state.latest not in (*ACTIONS, None):
        return Foul("M26", "No Probllama cancels only action cards")
    if state.latest is None:
        return Foul("M27", "There is no action for No Probllama to cancel")
    rule = "M36" if state.latest == SMASH_IT else "M27"
    return Foul(rule, f"It is too late to cancel {title(state.latest)}")


class Switch(Task, frozen=True, kw_only=True):
    other: Player

    def lapse(self, state: State) -> State:
        partner = {self.player: self.other, self.other: self.player}
        return state.but(
            cards=state.cards.switched(self.player, self.other),
            flipped=frozenset(partner.get(player, player) for player in state.flipped),
        )


class Workout(Owed, frozen=True, kw_only=True):
    def meet(self, state: State, move: PlainMove) -> Ruling[State] | None:
        if move == Squat(self.player):
            return Ruling(state, self.rule, f"{name(self.player)} does the squats")
        return super().meet(state, move)

    def duty(self, state: State) -> Duty | None:
        say = f"{name(self.player)} must do five squats or draw two cards."
        return Duty(self.player, "squat", self.count, say)


class Race(Task, frozen=True, kw_only=True):
    def meet(self, state: State, move: PlainMove) -> Ruling[State] | None:
        owing = state.others(self.player)
        if isinstance(move, Draw) and len(owing) == 1:  # the opponent draws, whoever struck
            return Owed(player=owing[0], rule=self.rule, count=PENALTY).meet(state, move)
        if not isinstance(move, Strikes):
            return None
        order = self._order(state, move)
        abstainers = [player for player in owing if player not in order]
        loser = abstainers[0] if abstainers else max(owing, key=order.index)
        returning = order[0] if order and order[0] in state.out else None

        state = state.first(Owed(player=loser, rule=self.rule, count=PENALTY, action=self.action))
        say = f"{name(order[0])} is first" if order else "Nobody strikes"
        if returning:
            state = state.first(Comeback(player=returning, rule="M36", action=self.action))
            say += " and comes back"
        if len(owing) > 1 and order:
            say += f"; {name(loser)} {'did not strike' if abstainers else 'is last'} and draws two"
        else:
            say += f"; {name(loser)} draws two"
        # Strikes outrun cards, so the race can still be cancelled.
        again = Action(self.action, SMASH_IT, self.player, returning=returning)
        return Ruling(
            state.but(actions=(again, *state.actions)), "M36" if returning else "M34", say
        )

    def waits(self, state: State) -> bool:
        return True

    def duty(self, state: State) -> Duty | None:
        return Duty(self.player, "race", say="Everyone must race to strike Smash it!")

    def _order(self, state: State, move: Strikes) -> list[Player]:
        """Those who struck in time, first to last. Ties go clockwise from the card's player."""
        seats = state.setup.players
        ranked = sorted(
            (ms, (seats.index(player) - seats.index(self.player)) % len(seats), player)
            for player, ms in move.times
            if 0 <= ms <= STRIKE_WINDOW_MS and player not in state.left
        )
        return list(dict.fromkeys(player for _, _, player in ranked))


class Comeback(Task, frozen=True, kw_only=True):
    def lapse(self, state: State) -> State:
        if state.has("comeback_returns_sloth") and SLOTH in state.pile:
            state = state.shuffled().moved(PILE, DECK, (SLOTH,), self.rule)
        return state.but(
            out=tuple(player for player in state.out if player != self.player),
            flipped=state.flipped | {self.player},
            returned=state.returned | {self.player},
        )
