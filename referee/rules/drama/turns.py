"""Playing a set, and picking up the pile."""

from referee.rules.drama import cards
from referee.rules.drama.cards import BIG, CARDS, CLEARING_RUN, GHOST, MAGIC, SHY, title
from referee.rules.drama.state import State, face_down, face_up
from referee.rules.moves import UNSEEN, Card, PickUp, Play, Player
from referee.rules.places import DECK, GONE, LIFTED, PILE, Place
from referee.rules.position import Foul, Ruling
from referee.rules.words import count_of, name


def play(state: State, move: Play) -> Ruling[State]:
    player, card, count = move.player, move.cards[0], len(move.cards)
    state.check_turn(player, "D3")
    source = state.source(player) or player
    if move.cards.count(card) < count:
        state.protest("D11" if GHOST in move.cards else "D4", "A set must be all the same card")
    _check_stage(state, player, source, count)
    if card not in cards.playable_on(state.pile):
        rule, say = _too_low(state, card)
        state.protest(rule, f"{say}, so it fails: pick up" if source == face_down(player) else say)
    reaching = source == player and state.holds(face_up(player), (card,))
    rule = "D13" if source != player or reaching else "D4"
    state = state.moved(source, PILE, move.cards, rule).refilled(player)

    say = f"{name(player)} plays {count_of(count, title(card)) if count > 1 else _one(card)}"
    if state.source(player) is None:
        return Ruling(state.won_by((player,)), "D17", f"{say} and is out of cards")
    run = state.has("four_clears") and state.pile[-CLEARING_RUN:] == (card,) * CLEARING_RUN
    if card == MAGIC or run:
        say += ", clears the pile and goes again"
        return Ruling(state.pile_taken(GONE), "D9" if card == MAGIC else "D19", say)
    rule = "D10" if card == GHOST else "D4" if source == player else "D13"
    return Ruling(state.but(turn=state.after(player)), rule, say)


def pick_up(state: State, move: PickUp) -> Ruling[State]:
    player, card = move.player, move.card
    state.check_turn(player, "D3")
    if not state.pile:
        raise Foul("D5", "There is no pile to pick up")
    source, playable = state.source(player) or player, cards.playable_on(state.pile)
    rule, say = "D5", f"{name(player)} picks up {count_of(len(state.pile), 'card')}"
    if source == player:
        if card:
            state.protest("D13", f"{name(player)} still has cards in hand", counted=True)
        if not state.has("free_pickup"):
            state = _stuck(state, player, source, rule)
    elif card or not (state.has("free_pickup") and state.cards.public.most(source, playable)):
        state = _failed(state, player, source, card or UNSEEN)
        rule, say = "D15", f"{say}, and {_one(card) if card else 'a card'} from the table"
    state = state.pile_taken(player).refilled(player)
    return Ruling(state.but(turn=state.after(player)), rule, say)


def _check_stage(state: State, player: Player, source: Place, count: int) -> None:
    size = state.size(source)
    if source == face_down(player) and count > 1:
        state.protest("D14", "Face-down cards are played one at a time", counted=True)
    elif count > size and not state.size(DECK):
        stage = "in hand" if source == player else "face up"
        say = f"{name(player)} has only {count_of(size, 'card')} {stage}, and cannot add others"
        state.protest("D14", say, counted=True)


def _too_low(state: State, card: Card) -> tuple[str, str]:
    beaten = cards.card_to_beat(state.pile) or UNSEEN
    say = f"{_one(card).capitalize() if card in cards.NUMBERS else title(card)} cannot go on"
    if state.pile[-1] != GHOST:
        return "D8", f"{say} {_one(beaten)}"
    plain = state.pile[-2] == beaten and beaten not in (SHY, BIG)
    return "D10" if plain else "D11", f"{say} a Ghost that copies {_one(beaten)}"


def _failed(state: State, player: Player, source: Place, card: Card) -> State:
    """After a table card that could not be played went into its owner's hand."""
    playable = cards.playable_on(state.pile)
    if source == face_up(player):
        state = _stuck(state, player, source, "D16")
    if card in playable:
        rule = "D16" if source == face_up(player) else "D15"
        state.protest(rule, f"{name(player)} can play {_one(card)}, so it does not fail")
    state = state.moved(source, LIFTED, (card,), "D15")
    if card == UNSEEN:
        state = _stuck(state, player, LIFTED, "D15")
    return state.but(cards=state.cards.emptied(LIFTED, player))


def _stuck(state: State, player: Player, source: Place, rule: str) -> State:
    playable = cards.playable_on(state.pile)
    if playable == CARDS:
        state.protest(rule, f"Any card can be played now, so {name(player)} may not pick up")
    elif state.holds(source, playable):
        say = f"{name(player)} is known to have a card that can be played, so may not pick up"
        state.protest(rule, say, counted=True)
    return state.on_honour(source, playable)


def _one(card: Card) -> str:
    if card not in cards.NUMBERS:
        return title(card)
    return f"{'an' if card == '8' else 'a'} {card}"
