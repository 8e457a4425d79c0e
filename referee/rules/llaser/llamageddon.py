"""Llamageddon, and the round in which the others answer it."""

from referee.rules.llaser.cards import LLAMAGEDDON, ULTIMATE, is_shield
from referee.rules.llaser.state import State
from referee.rules.moves import Draw, Pass, Play, Player
from referee.rules.places import DECK, PILE
from referee.rules.position import Foul, Ruling
from referee.rules.words import name


def drawn(state: State, player: Player) -> Ruling[State]:
    state = state.drew(PILE, LLAMAGEDDON, "L15")
    state = state.but(turn=state.after(player), phase="answer", drawer=player, penalty=())
    return Ruling(state, "L15", f"{name(player)} draws Llamageddon!")


def answer(state: State, drawer: Player, move: Play | Draw | Pass) -> Ruling[State]:
    player = move.player
    if player == drawer:
        raise Foul("L15", f"Llamageddon ended {name(player)}'s turn, and the others answer it")
    if player != state.turn:
        raise Foul("L16", f"{name(state.turn)} answers Llamageddon next, not {name(player)}")
    if isinstance(move, Pass):
        return _passed(state, drawer, player)
    if isinstance(move, Draw):
        raise Foul("L16", "Nobody draws while answering Llamageddon")
    card = move.cards[0]
    if card != ULTIMATE and not is_shield(card):
        raise Foul("L16", "Only a shield answers Llamageddon")
    state = state.moved(player, PILE, move.cards, "L16")
    say = f"{name(player)} stops Llamageddon with {state.title(card)}"
    if state.llast and not state.size(player):
        return Ruling(state, "L22", say)
    if card == ULTIMATE:
        state = state.won_by(state.others(drawer))
        return Ruling(state, "L18", f"{say}: {name(drawer)} is the Llama Lloser")
    return Ruling(called_off(state).turn_of(state.after(drawer)), "L17", f"{say}: shuffle it back")


def called_off(state: State) -> State:
    """With Llamageddon back in the draw pile, if it was being answered."""
    if state.drawer and LLAMAGEDDON in state.pile:
        state = state.shuffled().moved(PILE, DECK, (LLAMAGEDDON,), "L17")
    return state.but(drawer=None)


def unanswered(state: State, drawer: Player) -> State:
    """After the player whose answer was due gave none."""
    following = state.after(state.turn)
    return state.won_by((drawer,)) if following == drawer else state.but(turn=following)


def _passed(state: State, drawer: Player, player: Player) -> Ruling[State]:
    if state.llast:
        if state.holds(player, shields := state.shields()):
            say = f"{name(player)} is known to hold a shield and must play it"
            state.protest("L23", say, counted=True)
        state = state.on_honour(player, shields)
    state = unanswered(state, drawer)
    if state.over:
        return Ruling(state, "L19", f"Nobody answers: {name(drawer)} is the Awesome Alpaca")
    return Ruling(state, "L16", f"{name(player)} passes")
