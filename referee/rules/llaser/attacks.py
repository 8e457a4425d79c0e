"""The Alpaca Attacks. Each waits until the next move shows that no Shield is coming."""

from referee.rules.llaser.cards import LLAMAGEDDON, LLARCENY, LLATER, LLAZY, TIME_WARP, TITLES
from referee.rules.llaser.state import Attack, State
from referee.rules.moves import UNSEEN, Play, Player, Take
from referee.rules.places import LIFTED, PILE
from referee.rules.position import Foul, Ruling
from referee.rules.words import name

RULES = {LLAZY: "L9", LLARCENY: "L10", TIME_WARP: "L11", LLATER: "L12"}


def launched(state: State, kind: str, move: Play) -> Ruling[State]:
    player, target = move.player, move.target if kind == LLARCENY else None
    if target and target not in state.others(player):
        raise Foul("L10", f"{TITLES[kind]} exchanges a card with another player")
    state = state.but(attack=Attack(kind, player, target))
    outcome = {
        LLAZY: f"{name(state.after(player))} misses a turn",
        LLARCENY: f"they may exchange a card with {name(target) if target else 'anyone'}",
        TIME_WARP: "they play again",
        LLATER: "play turns round",
    }[kind]
    return Ruling(state, RULES[kind], f"{name(player)} plays {state.title(state.top)}: {outcome}")


def blocked(state: State, attack: Attack, move: Play) -> Ruling[State]:
    player = move.player
    state = state.moved(player, PILE, move.cards, "L13")
    state = state.turn_of(state.after(player) if state.has("shield_uses_turn") else player)
    say = f"{name(player)} blocks {TITLES[attack.kind]} with {state.title(state.top)}"
    return Ruling(state, "L13", say)


def settled(state: State) -> State:
    attack = state.attack
    if attack is None or state.over:
        return state
    player = attack.player
    if attack.kind == TIME_WARP:
        return state.but(turn=player, phase="extra", attack=None)
    if attack.kind == LLAZY:
        return state.turn_of(state.after(state.after(player)))
    if attack.kind == LLATER:
        state = state.but(clockwise=not state.clockwise)
    elif attack.taker and attack.target:
        giver = attack.target if attack.taker == player else player
        return _exchanged(state, player, Take(giver, (UNSEEN,), attack.taker))
    elif state.size(player) and (partners := _partners(state, attack)):
        state = state.but(cards=state.cards.mingled(player, partners))
    return state.turn_of(state.after(player))


def take(state: State, move: Take) -> Ruling[State]:
    """One half of a Llarceny's exchange. The other half is implied unless it is told next."""
    attack = state.attack
    if attack is None or attack.kind != LLARCENY or move.player == attack.taker:
        raise Foul("L10", f"Nothing lets {name(move.player)} take a card now")
    partner = move.source if move.player == attack.player else move.player
    allowed = [attack.target] if attack.taker else _partners(state, attack)
    if attack.player not in (move.player, move.source) or partner not in allowed:
        whom = name(attack.target) if attack.target else "another player's hand"
        raise Foul("L10", f"{name(attack.player)} may exchange a card only with {whom}")
    if len(move.cards) > 1:
        raise Foul("L10", "Llarceny Llama exchanges just one card")
    if LLAMAGEDDON in move.cards:
        raise Foul("L15", "Nobody ever holds Llamageddon")
    say = f"{name(move.player)} takes {state.title(move.cards[0])} from {name(move.source)}"
    if attack.taker:
        return Ruling(_exchanged(state, attack.player, move), "L10", say)
    if not state.size(attack.player):
        raise Foul("L10", f"{name(attack.player)} has no card to give in exchange", counted=True)
    state = state.moved(move.source, LIFTED, move.cards, "L10")
    attack = Attack(LLARCENY, attack.player, partner, taker=move.player)
    return Ruling(state.but(attack=attack), "L10", say)


def _partners(state: State, attack: Attack) -> list[Player]:
    named = [attack.target] if attack.target else state.others(attack.player)
    return [player for player in named if state.size(player)]


def _exchanged(state: State, attacker: Player, second_half: Take) -> State:
    state = state.moved(second_half.source, second_half.player, second_half.cards, "L10")
    state = state.but(cards=state.cards.emptied(LIFTED, second_half.source))
    return state.turn_of(state.after(attacker))
