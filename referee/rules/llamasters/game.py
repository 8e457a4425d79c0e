"""Llamasters, as the table and the replay see it."""

from collections import Counter

from msgspec.structs import replace

from referee.errors import BadInput
from referee.rules.game import Duty, Public, Secrets, Setup
from referee.rules.knowledge import Knowledge
from referee.rules.llamasters import agenda, cards, turns
from referee.rules.llamasters.actions import Race
from referee.rules.llamasters.cards import BUDDHA, GUARD, KING, MAGIC, SLOTH, SMASH_IT, title
from referee.rules.llamasters.drawing import FaceSloth
from referee.rules.llamasters.manners import LlamastersManners
from referee.rules.llamasters.state import State
from referee.rules.llamasters.text import RULES, SWITCHES
from referee.rules.llamasters.transfers import Steal
from referee.rules.moves import Backs, Card, PlainMove, Player
from referee.rules.places import BOX, DECK, LIFTED
from referee.rules.position import Ruling
from referee.rules.rulebook import Rulebook
from referee.rules.words import name

COMEBACK = "Strike first when someone plays Smash it!, and you are back in."


class Llamasters(Rulebook[State]):
    name = deck = "llamasters"
    title = "Llamasters"
    seats = range(2, 7)
    switches = SWITCHES
    counts = cards.COUNTS
    costs = cards.COSTS
    has_teams = True
    rules = RULES
    manners = LlamastersManners
    turn_rule, end_rule = "M7", "M21"
    marked = (BUDDHA,)
    followed = (SMASH_IT, BUDDHA, GUARD)

    def deal(self, setup: Setup) -> State:
        dealt, added = self.stacks(setup)
        known = Knowledge.of(
            {DECK: dealt, BOX: added, **dict.fromkeys(setup.players, ())}, (SLOTH,)
        )
        for player in setup.players:
            known = known.unseen(DECK, player, cards.HAND)
        return State(setup=setup, cards=known.emptied(BOX, DECK), turn=setup.players[0])

    def stacks(self, setup: Setup) -> tuple[list[Card], list[Card]]:
        """The cards that hands are dealt from, and those that join the deck afterwards."""
        counts, players = self.counts_in(setup), len(setup.players)
        dealt = Counter({c: n for c, n in counts.items() if c not in (KING, GUARD, SLOTH, *MAGIC)})
        if setup.start or setup.up:
            raise BadInput("Llamasters has no starting card or face-up cards. Remove them.")
        if counts[KING] < players or dealt.total() < cards.HAND * players:
            raise self.too_few_cards(setup)
        for magic, cost in setup.costs.items():
            if not set(cost) <= set(cards.COLLECTIBLES):
                raise BadInput(f"The cost of '{magic}' may list only laminator, gangsta and la-la.")
        added = Counter({card: min(players - 1, counts[card]) for card in (GUARD, SLOTH)})
        return list(dealt.elements()), list(added.elements())

    def play(self, state: State, move: PlainMove) -> Ruling[State]:
        return turns.play(state, move)

    def settled(self, state: State) -> State:
        return agenda.settled(state)

    def reviewed(self, state: State) -> State:
        return state.reviewed()

    def give_turn(self, state: State, player: Player) -> State:
        if any(isinstance(task, FaceSloth) for task in state.tasks):
            state = FaceSloth.survived(state)
        return state.dumped(LIFTED).but(turn=player, tasks=(), actions=())

    def without(self, state: State, player: Player) -> State:
        state = state.dumped(player)
        if state.turn == player:
            return self.give_turn(state, state.after(player))
        if any(isinstance(task, FaceSloth) and task.player == player for task in state.tasks):
            state = FaceSloth.survived(state)
        tasks = tuple(
            task
            for task in state.tasks
            if task.player != player
            and not (isinstance(task, Steal) and task.victim == player)
            and not (isinstance(task, Race) and not state.others(task.player))
        )
        return state.but(tasks=tasks, actions=())

    def lost(self, state: State, card: Card) -> State:
        return state if card == KING or card in MAGIC else super().lost(state, card)

    def hand_size(self, state: State, player: Player) -> int:
        return state.size(player) + (player not in state.out)

    def backs_read(self, state: State, move: Backs) -> State:
        magic = [(move.player, card) for card in move.cards if card in MAGIC]
        face_down = tuple(dict.fromkeys((*state.face_down, *magic)))
        return super().backs_read(state.but(face_down=face_down), move)

    def awaited(self, state: State) -> Duty:
        if state.tasks and (duty := state.tasks[0].duty(state)):
            return duty
        player = state.turn
        if player in state.excused or not state.can_draw():
            return Duty(player, "turn", 0, f"{name(player)} may play, and ends without drawing.")
        if player in state.doubled:
            return Duty(player, "turn", 2, f"{name(player)} may play, then draws two cards.")
        return Duty(player, "turn", 1, f"{name(player)} may play, then draws a card.")

    def public(self, state: State) -> Public:
        now = self.settled(state)
        told = agenda.without_cancelled(state)
        optional = [
            t.duty(told) for t in agenda.open_tasks(told) if t.transfer and not t.waits(told)
        ]
        return replace(
            super().public(now),
            danger=now.ready_to_draw().cards.danger(),
            optional=() if told.over else tuple(filter(None, optional)),
            cancellable=state.actions[-1].card if state.actions and not state.over else None,
            playable=self._playable(state, now),
            notes={player: self._notes(now, player) for player in state.setup.players},
        )

    def secrets(self, state: State) -> Secrets:
        state = self.settled(state)
        players = state.setup.players
        hidden = [owned for owned in state.face_down if owned not in state.magic]
        return replace(
            super().secrets(state.ready_to_draw()),
            face_down={p: tuple(card for owner, card in hidden if owner == p) for p in players},
            comeback=COMEBACK,
        )

    def card_title(self, card: Card) -> str:
        return title(card)

    @staticmethod
    def _playable(state: State, now: State) -> str:
        if now.over:
            return ""
        anyone = "No Probllama or Priority Llama" if state.actions else "Priority Llama"
        if now.tasks:
            return f"Anyone may play {anyone}."
        return f"{name(now.turn)} may play action cards; anyone may play {anyone}."

    @staticmethod
    def _notes(state: State, player: Player) -> tuple[str, ...]:
        playing = player not in state.out
        marks = {
            "King flipped": playing and player in state.flipped,
            "Came back: no King saves them": playing and player in state.returned,
            "Skips the next closing draw": player in state.excused,
            "Draws two to end the next turn": player in state.doubled - state.excused,
            "Has left": player in state.left,
        }
        lasting = {
            "no-more-no-probllama": True,
            "win-with-2-buddhas": True,
            "activate-the-next-faster": sum(owner == player for owner, _ in state.magic) == 1,
            cards.PROTECT: player in state.protected,
        }
        magic = [
            title(card) for owner, card in state.magic if owner == player and lasting.get(card)
        ]
        return (*(mark for mark, applies in marks.items() if applies), *magic)
