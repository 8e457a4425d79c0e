"""Who may draw, play, pass and call, and when."""

from referee.rules.llaser import attacks, cards, llamageddon
from referee.rules.llaser.cards import LLAMAGEDDON, LLATER, LLAZY, TIME_WARP, ULTIMATE
from referee.rules.llaser.state import Attack, State
from referee.rules.moves import Call, Draw, Pass, Play, Player
from referee.rules.places import DECK, PILE
from referee.rules.position import Foul, Ruling
from referee.rules.words import count_of, name

CALL_PENALTY = 2


def take_turn(state: State, move: Play | Draw | Pass) -> Ruling[State]:
    if isinstance(move, Play):
        if len(move.cards) > 1:
            raise Foul("L4", "Cards are played one at a time")
        return _after_play(_play(state, move), move.player)
    if isinstance(move, Draw) and (debtor := _paying_for_silence(state, move.player)):
        return _penalty_draw(debtor, move)
    if state.drawer:
        return llamageddon.answer(state, state.drawer, move)
    state = _on_turn(state, move)
    return _draw(state, move) if isinstance(move, Draw) else _pass(state, move.player)


def call(state: State, move: Call) -> Ruling[State]:
    player = move.player
    if not state.llast:
        raise Foul("L21", "Nobody calls in Classic")
    if (size := attacks.settled(state).size(player)) != 1:
        say = f"{name(player)} has {count_of(size, 'card')}, and the call is for the last one"
        state.protest("L21", say, counted=True)
    if player in state.penalty:
        state.protest("L21", f"{name(player)} calls too late, and must draw")
    uncalled = None if state.uncalled == player else state.uncalled
    penalty = tuple(debtor for debtor in state.penalty if debtor != player)
    say = f"{name(player)} calls Llast Llama!"
    return Ruling(state.but(uncalled=uncalled, penalty=penalty), "L21", say)


def _play(state: State, move: Play) -> Ruling[State]:
    player, card = move.player, move.cards[0]
    if state.drawer:
        return llamageddon.answer(state, state.drawer, move)
    if state.attack and player == state.blocker and cards.is_shield(card):
        return attacks.blocked(state, state.attack, move)
    if card == LLAMAGEDDON:
        raise Foul("L15", "Llamageddon is played as it is drawn, never from a hand")
    if card == ULTIMATE and not state.fits(card, player):
        last = ", or goes out as a last card" if state.llast else ""
        raise Foul("L7", f"The Ultimate Shield only answers Llamageddon{last}", state.llast)
    state = _on_turn(state, move)
    if state.phase == "draw" and state.size(DECK):
        state.protest("L4", f"{name(player)} must draw a card before playing")
    if card != ULTIMATE and not state.fits(card, player):
        state.protest(*_mismatch(state, card))
    state = state.moved(player, PILE, move.cards, "L4")
    kind = cards.attack_of(card, state.setup.attacks)
    if kind and (state.size(player) or not state.llast):
        return attacks.launched(state, kind, move)
    say = f"{name(player)} plays {state.title(card)}"
    return Ruling(state.turn_of(state.after(player)), "L24" if card == ULTIMATE else "L4", say)


def _mismatch(state: State, card: str) -> tuple[str, str]:
    say = f"{state.title(card)} does not match {state.title(state.top)}"
    if cards.matches(card, state.top, wrap=True):
        return "L6", f"{say}: 15 and 1 are not neighbours"
    return "L11" if state.phase == "extra" else "L4", f"{say} in colour or number"


def _after_play(ruling: Ruling[State], player: Player) -> Ruling[State]:
    """Llast Llama's win, and its call: the one now due, and the one now too late."""
    state, rule, say = ruling
    if not state.llast or state.over:
        return ruling
    if not state.size(player):
        return Ruling(state.won_by((player,)), "L22", f"{say}, their last card")
    if silent := state.uncalled:
        say += f", and {name(silent)} forgot to call Llast Llama"
        if state.has("llast_penalty"):
            state = state.but(penalty=(*state.penalty, *(silent,) * CALL_PENALTY))
            say += f" and draws {count_of(CALL_PENALTY, 'card')}"
    return Ruling(state.but(uncalled=player if state.size(player) == 1 else None), rule, say)


def _paying_for_silence(state: State, player: Player) -> State | None:
    """With the penalty owed, if this player's draw is one. They may own up before the next play."""
    if player in state.penalty:
        return state
    owns_up = player == state.uncalled and state.has("llast_penalty") and not state.drawer
    if owns_up and attacks.settled(state).turn != player:
        return state.but(penalty=(*state.penalty, *(player,) * CALL_PENALTY), uncalled=None)
    return None


def _penalty_draw(state: State, move: Draw) -> Ruling[State]:
    if move.card == LLAMAGEDDON:
        return llamageddon.drawn(attacks.settled(state), move.player)
    owed = list(state.penalty)
    owed.remove(move.player)
    state = state.drew(move.player, move.card, "L21").but(penalty=tuple(owed))
    return Ruling(state, "L21", f"{name(move.player)} draws {state.title(move.card)} as a penalty")


def _on_turn(state: State, move: Play | Draw | Pass) -> State:
    """The settled state, if this player may act in it."""
    attack, blocker, player = state.attack, state.blocker, move.player
    state = attacks.settled(state)
    if state.penalty and state.size(DECK):
        say = f"{name(state.penalty[0])} must first draw for the forgotten call"
        state.protest("L21", say)
        state = state.but(penalty=())
    shield = isinstance(move, Play) and cards.is_shield(move.cards[0])
    if blocker and shield and (player != state.turn or state.phase == "draw"):
        raise Foul("L14", f"Only {name(blocker)}, who is next, may block that attack")
    if player != state.turn:
        raise _out_of_turn(state, attack, player, blocker)
    return state


def _out_of_turn(
    state: State, attack: Attack | None, player: Player, blocker: Player | None
) -> Foul:
    whose = f"it is {name(state.turn)}'s turn"
    if attack and attack.kind == TIME_WARP:
        return Foul("L11", f"After a Time Warp, {name(state.turn)} plays again or passes")
    if attack and attack.kind == LLAZY and player == blocker:
        return Foul("L9", f"Llazy Llama skips {name(player)}, so {whose}")
    if attack and attack.kind == LLATER and player == blocker:
        return Foul("L12", f"Llater Llama turned play round, so {whose}")
    return Foul("L4", f"It is {name(state.turn)}'s turn, not {name(player)}'s")


def _draw(state: State, move: Draw) -> Ruling[State]:
    player, rule = move.player, "L20" if state.llast else "L4"
    if state.phase == "extra":
        raise Foul("L11", f"{name(player)} may not draw for a Time Warp, only play or pass")
    if state.phase == "play":
        state = _stuck(state, player, "L20" if state.llast else "L5")
    state = state.but(uncalled=None) if state.uncalled == player else state
    if move.card == LLAMAGEDDON:
        return llamageddon.drawn(state, player)
    only_llamageddon = state.size(DECK) and not state.cards.public.movable(DECK)
    state = state.drew(player, move.card, "L15" if only_llamageddon else rule).but(phase="play")
    return Ruling(state, rule, f"{name(player)} draws {state.title(move.card)}")


def _pass(state: State, player: Player) -> Ruling[State]:
    rule = "L11" if state.phase == "extra" else "L20" if state.llast else "L4"
    if state.phase != "extra" and state.size(DECK):
        state.protest(rule, f"{name(player)} cannot pass, and must draw until they can play")
    state = _stuck(state, player, rule).turn_of(state.after(player))
    return Ruling(state, rule, f"{name(player)} has nothing more to play")


def _stuck(state: State, player: Player, rule: str) -> State:
    if not cards.face(state.top)[1]:  # with no number to match, nobody can tell who is stuck
        return state
    playable = state.playable(player)
    if state.holds(player, playable):
        say = f"{name(player)} is known to hold a card that matches, and must play"
        state.protest(rule, say, counted=True)
    return state.on_honour(player, playable)
