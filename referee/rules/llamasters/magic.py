"""The twenty Magic Cards."""

from collections import Counter

from msgspec.structs import replace

from referee.rules.llamasters import cards
from referee.rules.llamasters.cards import BUDDHA, GUARD, KING, MAGIC, NO_PROBLLAMA, title
from referee.rules.llamasters.state import State
from referee.rules.llamasters.transfers import Collect, Purge, Salvage, Scrap, Shed, Steal, spoken
from referee.rules.moves import UNSEEN, Activate, Card, Player
from referee.rules.places import DECK, LIFTED, PILE
from referee.rules.position import Foul, Ruling
from referee.rules.words import name

MOST_KEPT = 4  # the King among them

# What each collecting card takes, and from where; None is from every other hand.
COLLECTS = {
    "all-buddhas-from-the-deck": (BUDDHA, DECK),
    "buddhas-from-all": (BUDDHA, None),
    "pick-all-discarded-buddhas": (BUDDHA, PILE),
    "collect-guards-from-all": (GUARD, None),
    "collect-discarded-guards": (GUARD, PILE),
}


def activate(state: State, move: Activate) -> Ruling[State]:
    player, magic = move.player, move.magic
    if magic not in MAGIC:
        raise Foul("M38", f"{title(magic)} is not a Magic Card")
    if sum(owner == player for owner, _ in state.magic) >= cards.MAGIC_EACH:
        state.protest("M4", f"{name(player)} has used both their Magic Cards")
    copies = state.setup.counts.get(magic, cards.COUNTS[magic])
    if sum(used == magic for _, used in state.magic) >= copies:
        say = "has been activated already" if copies else "is not in this deck"
        state.protest("M38", f"{title(magic)} {say}")
    _check_payment(state, move)
    aim = _aim(state, move)
    state = state.moved(player, PILE, move.payment, "M38")
    state = state.but(magic=(*state.magic, (player, magic)), latest=magic)
    say = f"{name(player)} activates {title(magic)}{aim}"
    return Ruling(_obeyed(state, player, magic, move.target or player), MAGIC[magic].rule, say)


def price(state: State, player: Player, magic: Card) -> tuple[tuple[Card, ...], int]:
    """The collectibles listed on the card, and how many of them this player must pay."""
    cost = state.setup.costs.get(magic, cards.COSTS[magic])
    return cost, max(len(cost) - ((player, "activate-the-next-faster") in state.magic), 0)


def _check_payment(state: State, move: Activate) -> None:
    if not set(move.payment) <= set(cards.COLLECTIBLES):
        raise Foul("M38", "Magic is paid for with collectibles only")
    cost, due = price(state, move.player, move.magic)
    if len(move.payment) != due or Counter(move.payment) - Counter(cost):
        if due < len(cost):
            state.protest("M48", f"{title(move.magic)} now costs all but one of {spoken(cost)}")
        state.protest("M38", f"{title(move.magic)} costs {spoken(cost)}")


def _aim(state: State, move: Activate) -> str:
    magic, target = move.magic, move.target
    if magic in cards.AIMED_AT_A_PLAYER:
        if target is None or target not in state.setup.players or target in state.out:
            raise Foul(MAGIC[magic].rule, f"{title(magic)} must name a player who is still in")
        return f" on {name(target)}"
    if magic in cards.AIMED_AT_A_CARD and target != UNSEEN:  # unheard, if nobody had to discard
        if target is None or target not in cards.FACES or target == KING or target in MAGIC:
            raise Foul(MAGIC[magic].rule, f"{title(magic)} must name a card other than the King")
        return f", naming {title(target)}"
    return ""


def _obeyed(state: State, player: Player, magic: Card, target: str) -> State:
    rule, others = MAGIC[magic].rule, state.others(player)
    steal = Steal(player=player, rule=rule, victim="", spare_king=state.has("magic_spares_kings"))
    if magic in COLLECTS:
        card, source = COLLECTS[magic]
        state = state.shuffled() if source == DECK else state
        sources = [source] if source else others
        return state.first(
            *(Collect(player=player, rule=rule, card=card, source=s) for s in sources)
        )
    match magic:
        case "draw-2-from-all":
            steals = (replace(steal, victim=other, count=2, keep=False) for other in others)
            return state.first(*steals, Scrap(player=player, rule=rule))
        case "draw-1-from-all":
            return state.first(*(replace(steal, victim=other) for other in others))
        case "discard-a-character" if target != UNSEEN:
            return state.first(*(Purge(player=other, rule=rule, card=target) for other in others))
        case "force-them-to-discard-guards":
            return state.first(*(Purge(player=other, rule=rule, card=GUARD) for other in others))
        case "one-to-discard-no-probllamas":
            return state.first(Purge(player=target, rule=rule, card=NO_PROBLLAMA))
        case "force-them-to-keep-only-4":
            return state.first(*(Shed(player=p, rule=rule, keep=MOST_KEPT - 1) for p in others))
        case "draw-1-discarded":
            return state.first(Salvage(player=player, rule=rule))
        case "one-wont-draw":
            return state.but(excused=state.excused | {target})
        case "others-to-draw-2-in-next-round":
            return state.but(doubled=state.doubled.union(others))
        case "protect-king-queen-once":
            return state.but(protected=(*state.protected, player))
        case "collect-and-shuffle":
            return _redealt(state, others)
    return state  # the rest only let a player look, or count by having been activated


def _redealt(state: State, players: list[Player]) -> State:
    known = state.cards
    for player in players:
        known = known.emptied(player, LIFTED)
    each, extra = divmod(known.public.size(LIFTED), len(players))
    for seat, player in enumerate(players):
        if count := each + (seat < extra):
            known = known.unseen(LIFTED, player, count)
    return state.but(cards=known)
