"""Llama Drama, as the table and the replay see it."""

from collections import Counter

from msgspec.structs import replace

from referee.errors import BadInput
from referee.rules import moves
from referee.rules.drama import cards, turns
from referee.rules.drama.cards import TABLE_CARDS, title
from referee.rules.drama.manners import DramaManners
from referee.rules.drama.state import State, face_down, face_up, places_of
from referee.rules.drama.text import RULES, SWITCHES
from referee.rules.game import Duty, Public, Setup
from referee.rules.knowledge import Knowledge
from referee.rules.moves import UNSEEN, Card, PlainMove, Player
from referee.rules.places import DECK, GONE
from referee.rules.position import Foul, Ruling
from referee.rules.rulebook import Rulebook
from referee.rules.words import listed, name


class LlamaDrama(Rulebook[State]):
    name = deck = "llama-drama"
    title = "Llama Drama"
    seats = range(2, 9)
    switches = SWITCHES
    counts = cards.COUNTS
    rules = RULES
    manners = DramaManners
    turn_rule, end_rule, draw_rule = "D4", "D17", "D18"

    def deal(self, setup: Setup) -> State:
        decks = 1 if len(setup.players) <= cards.MOST_PLAYERS_A_DECK else 2
        stock = Counter({card: count * decks for card, count in self.counts_in(setup).items()})
        self._check_deck(setup, stock)
        places = [place for player in setup.players for place in places_of(player)]
        known = Knowledge.of({DECK: stock.elements(), **dict.fromkeys(places, ())})
        state = State(setup=setup, cards=known, turn=setup.players[0])
        for player, shown in setup.up.items():
            state = state.moved(DECK, face_up(player), [c for c in shown if c != UNSEEN], "D2")
        known = state.cards
        for place in places:
            size = cards.HAND if place in setup.players else TABLE_CARDS
            if missing := size - state.size(place):
                known = known.unseen(DECK, place, missing)
        return state.but(cards=known)

    def play(self, state: State, move: PlainMove) -> Ruling[State]:
        self.still_on(state)
        match move:
            case moves.Play():
                return turns.play(state, move)
            case moves.PickUp():
                return turns.pick_up(state, move)
            case moves.Draw() if move.player != state.turn:
                raise Foul("D6", "Hands refill to five after each turn, and nobody draws otherwise")
            case moves.Draw() | moves.Pass():
                raise Foul("D5", f"{name(move.player)} must play or pick up, not draw or pass")
        raise self.no_such_move()

    def reviewed(self, state: State) -> State:
        done = [p for p in state.setup.players if p not in state.out and not state.source(p)]
        return state.won_by(done[:1]) if done else super().reviewed(state)

    def without(self, state: State, player: Player) -> State:
        known = state.cards.emptied(face_up(player), GONE).emptied(face_down(player), GONE)
        return super().without(state.but(cards=known), player)

    def awaited(self, state: State) -> Duty:
        player = state.turn
        how = {face_up(player): "plays a face-up card", face_down(player): "turns over a card"}
        otherwise = ", or picks up the pile" if state.pile else ""
        say = f"{name(player)} {how.get(state.source(player) or player, 'plays')}{otherwise}."
        return Duty(player, "turn", say=say)

    def public(self, state: State) -> Public:
        return replace(
            super().public(state),
            playable="" if state.over else self._playable(state),
            notes={player: self._notes(state, player) for player in state.setup.players},
        )

    def card_title(self, card: Card) -> str:
        return title(card)

    def _check_deck(self, setup: Setup, stock: Counter[Card]) -> None:
        if setup.start:
            raise BadInput("Llama Drama's pile starts empty. Remove the starting card.")
        if stock.total() < (cards.HAND + 2 * TABLE_CARDS) * len(setup.players):
            raise self.too_few_cards(setup)
        for player, shown in setup.up.items():
            if player not in setup.players or len(shown) > TABLE_CARDS:
                raise BadInput(f"Each player has three face-up cards. Check those of '{player}'.")
        named = Counter(card for shown in setup.up.values() for card in shown if card != UNSEEN)
        for card in named - stock:
            raise BadInput(f"More '{card}' cards are face up than the deck has. Check them.")

    @staticmethod
    def _playable(state: State) -> str:
        playable = cards.playable_on(state.pile)
        if playable == cards.CARDS:
            return "Any card."
        numbers = [card for card in playable if card in cards.NUMBERS]
        span = [f"{numbers[0]} to {numbers[-1]}"] if len(numbers) > 1 else numbers
        specials = [card.title() for card in playable if card in cards.SPECIALS]
        return f"{listed([*span, *specials], 'or')}."

    @staticmethod
    def _notes(state: State, player: Player) -> tuple[str, ...]:
        if player in state.left:
            return ("Has left",)
        up, down = state.size(face_up(player)), state.size(face_down(player))
        known = state.cards.public.known(face_up(player))
        faces = f": {', '.join(card.title() for card in known)}" if known else ""
        notes = {f"{up} face up{faces}": up, f"{down} face down": down}
        return tuple(note for note, count in notes.items() if count)
