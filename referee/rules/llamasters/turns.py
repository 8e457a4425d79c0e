"""Who may do what, and when."""

from referee.rules import moves
from referee.rules.llamasters import actions, agenda, cards, magic
from referee.rules.llamasters.cards import BUDDHA, GUARD, KING, NO_PROBLLAMA, PRIORITY, title
from referee.rules.llamasters.drawing import FaceSloth, closing_draw, spend_protection
from referee.rules.llamasters.state import State
from referee.rules.llamasters.transfers import spoken
from referee.rules.moves import UNSEEN, PlainMove, Player
from referee.rules.places import PILE
from referee.rules.position import Foul, Ruling
from referee.rules.words import name

GAME_OVER = ("M21", "The game is over")


def play(state: State, move: PlainMove) -> Ruling[State]:
    if isinstance(move, moves.Use) or (
        isinstance(move, moves.Play) and move.cards in ((NO_PROBLLAMA,), (PRIORITY,))
    ):
        # It came before a pending effect if it can have, and otherwise after.
        try:
            state, rule, say = _interrupt(state, move)
        except Foul as foul:
            try:
                state, rule, say = _interrupt(agenda.settled(state), move)
            except Foul:
                raise foul from None
    else:
        found = agenda.offer(state, move)
        if isinstance(found, State):
            _check_not_smelly(state, found, move)
        state, rule, say = _fresh(found, move) if isinstance(found, State) else found
    return Ruling(state.but(begun=True).reviewed(), rule, say)


def _interrupt(state: State, move: moves.Play | moves.Use) -> Ruling[State]:
    if state.over or (not state.actions and agenda.settled(state).over):
        raise Foul(*GAME_OVER)
    _check_in(state, move.player)
    if isinstance(move, moves.Use):
        return _protect(state, move)
    if move.cards == (NO_PROBLLAMA,):
        return actions.cancel(state, move.player)
    return actions.play_action(agenda.without_cancelled(state), move.player, PRIORITY, None)


def _protect(state: State, move: moves.Use) -> Ruling[State]:
    if move.magic != cards.PROTECT:
        raise Foul("M38", f"{title(move.magic)} cannot be kept for later")
    if state.tasks and isinstance(state.tasks[0], FaceSloth):
        found = agenda.offer(state, move)
        if not isinstance(found, State):
            return found
    state = _unflipped(spend_protection(state, move.player), move.player, "M52")
    return Ruling(state, "M52", f"{name(move.player)} unflips their King by Magic")


def _fresh(state: State, move: PlainMove) -> Ruling[State]:
    """A move that meets no task, in a settled state."""
    if state.over and not isinstance(move, moves.Show):  # a winner may show off their Buddhas
        raise Foul(*GAME_OVER)
    if isinstance(move, moves.Strikes):
        if len(state.setup.players) - len(state.left) == 2:
            raise Foul("M35", "With two players there is no race: the opponent always draws")
        raise Foul("M34", "There is no race to strike in")
    player = moves.players_in(move)[0]
    _check_in(state, player)
    if isinstance(move, moves.Show):
        return _show(state, move)
    if state.tasks:
        raise _too_soon(state, player, move)
    match move:
        case moves.Play():
            return _play_card(state, move)
        case moves.Draw():
            state.check_turn(player, "M7")
            return closing_draw(state, move)
        case moves.Swap():
            state.check_turn(player, "M13")
            return _swap(state, move)
        case moves.Activate():
            state.check_turn(player, "M38")
            return magic.activate(state, move)
        case moves.Pass():
            state.check_turn(player, "M7")
            if player not in state.excused and state.can_draw():
                state.protest("M7", f"{name(player)} must draw to end the turn")
            rule = "M50" if player in state.excused else "M11"
            return Ruling(state.turn_ended(), rule, f"{name(player)} ends the turn without drawing")
        case moves.Discard():
            raise Foul("M10", f"Nothing makes {name(player)} discard now")
        case moves.Take() if move.source != player and move.source in state.team(player):
            raise Foul("M25", "Teammates may not pass cards to each other")
        case moves.Take():
            raise Foul("M10", f"Nothing lets {name(player)} take that now")
        case moves.Flip() | moves.Fall():
            raise Foul("M14", f"{name(player)} has not drawn a Killer Sloth")
        case moves.Squat():
            raise Foul("M37", f"No Coach Llama has asked {name(player)} for squats")
    raise Foul("M7", "There is no such move in Llamasters")


def _too_soon(state: State, player: Player, move: PlainMove) -> Foul:
    """The call for a move made while an effect waits to be finished."""
    foul = state.tasks[0].foul(state)
    waiting = {task.rule for task in state.tasks if task.player == player}
    if isinstance(move, moves.Swap):
        return Foul("M13", foul.say, foul.counted)
    if isinstance(move, moves.Draw) and "M30" in waiting and state.tasks[0].player != player:
        return Foul("M30", foul.say, foul.counted)
    if isinstance(move, moves.Play) and move.cards[0] in cards.ACTIONS and not waiting:
        state.check_turn(player, "M8")
    return foul


def _play_card(state: State, move: moves.Play) -> Ruling[State]:
    player, card = move.player, move.cards[0]
    if len(move.cards) > 1:
        raise Foul("M10" if BUDDHA in move.cards else "M7", "Cards are played one at a time")
    if card in cards.ACTIONS:
        state.check_turn(player, "M8")
        return actions.play_action(state, player, card, move.target)
    if card == GUARD:
        state.check_turn(player, "M16")
        state = _unflipped(state, player, "M16").moved(player, PILE, (GUARD,), "M16")
        say = f"{name(player)} plays Llama Guard and unflips their King"
        return Ruling(state.but(latest=GUARD), "M16", say)
    if card in cards.COLLECTIBLES:
        raise Foul("M10", f"{title(card)} is only swapped for an action card or spent on Magic")
    if card in cards.MAGIC:
        raise Foul("M38", f"{title(card)} is activated with collectibles, not played")
    raise Foul("M10", f"A {title(card)} is never played")


def _swap(state: State, move: moves.Swap) -> Ruling[State]:
    if move.card not in cards.COLLECTIBLES:
        raise Foul("M13", "Only a collectible can be swapped for the top of the pile")
    if not state.pile:
        raise Foul("M13", "The pile is empty, so there is nothing to swap for")
    top = state.pile[-1]
    if move.taken and top not in (UNSEEN, move.taken):
        raise Foul("M13", f"Only the very top card can be swapped for, and that is {title(top)}")
    top = move.taken or top
    if top not in cards.ACTIONS and top != UNSEEN:
        raise Foul("M13", f"Only an action card can be swapped for, and {title(top)} is on top")
    state = state.showed(move.player, (move.card,), "M13").moved(PILE, move.player, (top,), "M13")
    state = state.moved(move.player, PILE, (move.card,), "M13").but(latest=move.card)
    return Ruling(state, "M13", f"{name(move.player)} swaps {title(move.card)} for {title(top)}")


def _show(state: State, move: moves.Show) -> Ruling[State]:
    if not state.begun and move.cards.count(BUDDHA) >= cards.BUDDHAS_TO_WIN:
        state.protest("M5", "Three Buddhas dealt to one hand mean a new deal, not a win")
    state = state.showed(move.player, [card for card in move.cards if card != KING], "M9")
    return Ruling(state, "M9", f"{name(move.player)} shows {spoken(move.cards)}")


def _unflipped(state: State, player: Player, rule: str) -> State:
    if player in state.returned:
        state.protest("M20", f"{name(player)} has come back, so their King cannot be unflipped")
    if player not in state.flipped:
        state.protest(rule, f"{name(player)} faces no Sloth and has no flipped King")
    return state.but(flipped=state.flipped - {player})


def _check_not_smelly(before: State, settled: State, move: PlainMove) -> None:
    goes_on = isinstance(move, moves.Play | moves.Draw) and move.player == before.turn
    if goes_on and settled.turn != before.turn and not settled.tasks and before.latest == "smelly":
        raise Foul("M31", f"Smelly Llama has ended {name(before.turn)}'s turn")


def _check_in(state: State, player: Player) -> None:
    if player in state.out:
        raise Foul("M19", f"{name(player)} is out")
