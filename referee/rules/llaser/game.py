"""Llaser Llamas, as the table and the replay see it."""

import re
from collections import Counter

from msgspec.structs import replace

from referee.errors import BadInput
from referee.rules import moves
from referee.rules.game import Duty, Public, Setup
from referee.rules.knowledge import Knowledge
from referee.rules.llaser import attacks, cards, llamageddon, turns
from referee.rules.llaser.cards import LLAMAGEDDON, SHIELD, ULTIMATE
from referee.rules.llaser.manners import LlaserManners
from referee.rules.llaser.state import State
from referee.rules.llaser.text import RULES, SWITCHES
from referee.rules.moves import UNSEEN, Card, PlainMove, Player
from referee.rules.places import BOX, DECK, GONE, PILE
from referee.rules.position import Foul, Ruling
from referee.rules.rulebook import Rulebook
from referee.rules.words import count_of, listed, name


class LlaserClassic(Rulebook[State]):
    name = "llaser-classic"
    title = "Llaser Llamas Classic"
    deck = "llaser-llamas"
    seats = range(2, 9)
    switches = SWITCHES
    counts = cards.deck_of(cards.COLOURS)
    attacks = cards.ATTACKS
    colours = cards.COLOURS
    rules = RULES
    manners = LlaserManners
    turn_rule, end_rule = "L4", "L19"
    llast = False

    def counts_in(self, setup: Setup) -> dict[Card, int]:
        deck = cards.deck_of(setup.colours or self.colours)
        return {card: setup.counts.get(card, count) for card, count in deck.items()}

    def deal(self, setup: Setup) -> State:
        dealt = Counter(self.counts_in(setup))
        added = Counter({card: dealt.pop(card) for card in (LLAMAGEDDON, ULTIMATE)})
        self._check_deck(setup, dealt)
        places = {DECK: dealt.elements(), BOX: added.elements()}
        known = Knowledge.of({**places, **dict.fromkeys(setup.players, ())}, (LLAMAGEDDON,))
        state = State(setup=setup, cards=known, turn=setup.players[0], llast=self.llast)
        state = state.moved(DECK, PILE, (setup.start or UNSEEN,), "L1")
        known = state.cards
        for player in setup.players:
            known = known.unseen(DECK, player, cards.HAND)
        return state.but(cards=known.emptied(BOX, DECK)).turn_of(state.turn)

    def play(self, state: State, move: PlainMove) -> Ruling[State]:
        if state.over:
            raise Foul(self._ended_by(state), "The game is over")
        match move:
            case moves.Play() | moves.Draw() | moves.Pass():
                return turns.take_turn(state, move)
            case moves.Call() if move.player not in state.out:
                return turns.call(state, move)
            case moves.Take():
                return attacks.take(state, move)
        raise self.no_such_move()

    def settled(self, state: State) -> State:
        return attacks.settled(state)

    def give_turn(self, state: State, player: Player) -> State:
        return llamageddon.called_off(state).turn_of(player).but(penalty=())

    def reviewed(self, state: State) -> State:
        emptied = [p for p in state.setup.players if p not in state.out and not state.size(p)]
        return state.won_by(emptied[:1]) if self.llast and emptied else super().reviewed(state)

    def without(self, state: State, player: Player) -> State:
        penalty = tuple(debtor for debtor in state.penalty if debtor != player)
        state = state.but(cards=state.cards.emptied(player, GONE), penalty=penalty)
        state = state.but(uncalled=None) if state.uncalled == player else state
        if state.drawer and state.drawer != player:
            return llamageddon.unanswered(state, state.drawer) if state.turn == player else state
        if player in (state.drawer, state.turn):
            return self.give_turn(state, state.after(player))
        return state

    def awaited(self, state: State) -> Duty:
        player, who = state.turn, name(state.turn)
        if state.penalty and state.size(DECK):
            debtor = state.penalty[0]
            count = state.penalty.count(debtor)
            say = f"{name(debtor)} must draw {count_of(count, 'card')} for the forgotten call."
            return Duty(debtor, "draw", count, say)
        if state.phase == "answer":
            return Duty(player, "answer", say=f"{who} answers Llamageddon: a shield, or pass.")
        if state.phase == "extra":
            return Duty(player, "extra", say=f"{who} plays another card, or passes if none fits.")
        if state.phase == "draw" and state.size(DECK):
            return Duty(player, "draw", say=f"{who} draws a card, then plays one.")
        return Duty(player, "turn", say=f"{who} plays a card, drawing until one fits.")

    def public(self, state: State) -> Public:
        now = self.settled(state)
        return replace(
            super().public(now),
            cancellable=state.top if state.blocker and not state.over else None,
            playable="" if now.over else self._playable(now),
            notes={player: self._notes(now, player) for player in state.setup.players},
        )

    def card_title(self, card: Card) -> str:
        return cards.title(card, {})

    def _check_deck(self, setup: Setup, numbered: Counter[Card]) -> None:
        numbers = set({**self.attacks, **setup.attacks}.values())
        if len(numbers) < len(self.attacks) or not numbers <= set(range(1, SHIELD)):
            raise BadInput(f"Give each attack a number of its own, from 1 to {SHIELD - 1}.")
        if not all(re.fullmatch(r"[\w-]+", c) and c == c.lower() for c in setup.colours):
            raise BadInput("Give each colour a name of one lower-case word, such as light-blue.")
        if numbered.total() <= cards.HAND * len(setup.players):
            raise self.too_few_cards(setup)
        if setup.start and not numbered[setup.start]:
            raise BadInput(
                f"'{setup.start}' cannot start the pile (L2). Shuffle it back and turn up another."
            )
        if setup.up:
            raise BadInput(f"{self.title} has no face-up table cards. Remove them.")

    def _ended_by(self, state: State) -> str:
        if self.llast and any(not state.size(winner) for winner in state.winners):
            return "L22"
        return "L18" if state.top == ULTIMATE else self.end_rule

    @staticmethod
    def _playable(state: State) -> str:
        colour, number = cards.face(state.top)
        if state.drawer:
            return "A Shield or the Ultimate Shield."
        if not number:
            return "Any numbered card."
        wrap, every = state.has("wrap"), range(1, SHIELD + 1)
        near = [str(n) for n in every if cards.matches(f"-{n}", state.top, wrap)]
        return f"Any {colour} card, or any {listed(near, 'or')}."

    @staticmethod
    def _notes(state: State, player: Player) -> tuple[str, ...]:
        marks = {
            "Has left": player in state.left,
            "Drew Llamageddon": player == state.drawer,
            "Has yet to call": player == state.uncalled,
            "Llast Llama": state.llast and state.size(player) == 1 and player != state.uncalled,
        }
        return tuple(mark for mark, applies in marks.items() if applies)


class LlastLlama(LlaserClassic):
    name = "llast-llama"
    title = "Llast Llama"
    llast = True
