"""What the games share: checking a set-up, corrections, overruling and the common views."""

from abc import abstractmethod
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from referee.errors import BadInput
from referee.rules import moves
from referee.rules.game import Duty, Game, Public, Secrets, Setup, Verdict
from referee.rules.moves import UNSEEN, Card, Move, PlainMove, Player, cards_in, players_in
from referee.rules.places import DECK, GONE, MISLAID, PILE, UNREAD
from referee.rules.position import Foul, P, Ruling
from referee.rules.words import count_of, listed, name, player_word, sentence

MOST_CARDS = 500


class Rule(NamedTuple):
    book: str = ""
    ruling: str = ""


class Rulebook(Game[P]):
    """A game whose state is a Position. It says what its own moves do; the rest is here."""

    rules: Mapping[str, Rule]
    turn_rule: str  # cited for a move that has no place in this game, and for counting
    end_rule: str  # cited for a move after the end
    draw_rule = ""  # cited for an agreed draw
    marked: tuple[Card, ...] = ()  # their backs differ from the rest
    followed: tuple[Card, ...] = ()  # spectators are told who holds these

    @abstractmethod
    def deal(self, setup: Setup) -> P:
        """The first position, from a set-up that has passed the common checks."""

    @abstractmethod
    def play(self, state: P, move: PlainMove) -> Ruling[P]:
        """Applies one of the game's own moves, or raises Foul."""

    @abstractmethod
    def awaited(self, state: P) -> Duty:
        """What a settled position waits for."""

    def give_turn(self, state: P, player: Player) -> P:
        """A settled position, changed to the start of this player's turn."""
        return state.but(turn=player)

    def settled(self, state: P) -> P:
        """With the effects that nobody cancelled applied."""
        return state

    def reviewed(self, state: P) -> P:
        """After a correction, with any win that it brought about."""
        remaining = [player for player in state.setup.players if player not in state.out]
        return state.won_by(remaining) if len(remaining) == 1 else state

    def without(self, state: P, player: Player) -> P:
        """After a player, already marked as out, took their leave."""
        state = state.but(cards=state.cards.emptied(player, GONE))
        return self.give_turn(state, state.after(player)) if state.turn == player else state

    def hand_size(self, state: P, player: Player) -> int:
        return state.size(player)

    def backs_read(self, state: P, move: moves.Backs) -> P:
        return state.but(
            cards=state.cards.secretly(lambda it: it.glimpsed(move.player, move.cards))
        )

    def start(self, setup: Setup, spectating: bool = False) -> P:
        self._check_players(setup)
        self._check_settings(setup)
        state = self.deal(self.differences(setup))
        if not spectating:
            return state
        from referee.rules.insight import Insight  # numpy would double a replay's start-up

        return state.but(cards=replace(state.cards, insight=Insight.of(state.cards.public)))

    def judge(self, state: P, move: Move) -> Verdict[P]:
        if isinstance(move, moves.Overrule):
            after = self.overrule(state, move.insisted)
            return Verdict(after, True, "", "The table overrules the referee." + self._end(after))
        try:
            after, rule, say = self._applied(state, move)
        except Foul as foul:
            return Verdict(state, False, foul.rule, sentence(foul.say), foul.counted)
        return Verdict(after, True, rule, say and sentence(say) + self._end(after))

    def overrule(self, state: P, move: Move) -> P:
        if isinstance(move, moves.Overrule):
            move = move.insisted
        verdict = self.judge(state, move)
        if verdict.legal or self._stranger(state, move):
            return verdict.state
        # First doubt the counting, then whose turn it is; failing those, only move the cards.
        with suppress(Foul):
            return self._applied(state.but(insisting=True), move).state.but(insisting=False)
        settled, player = self.settled(state), getattr(move, "player", None)
        if settled.over or player is None or player in state.left:
            return state
        still_out = tuple(other for other in settled.out if other != player)
        settled = settled.but(out=still_out, insisting=True)
        with suppress(Foul):
            return self._applied(self.give_turn(settled, player), move).state.but(insisting=False)
        with suppress(Foul):
            return self.reviewed(self._cards_moved(settled, move)).but(insisting=False)
        return state

    def duty(self, state: P) -> Duty | None:
        state = self.settled(state)
        return None if state.over else self.awaited(state)

    def secrets(self, state: P) -> Secrets:
        cards = self.settled(state).cards
        assert cards.insight, "only a game started with spectating=True has secrets"
        return cards.insight.secrets(state.setup.players, self.followed, cards.shown)

    def public(self, state: P) -> Public:
        state = self.settled(state)
        players = state.setup.players
        return Public(
            turn=None if state.over else state.turn,
            out=tuple(player for player in players if player in state.out),
            winners=state.winners,
            over=state.over,
            draw_pile=state.size(DECK),
            hands={player: self.hand_size(state, player) for player in players},
            danger=state.cards.danger(),
            pile=state.pile,
            clockwise=state.clockwise,
            duty=self.duty(state),
            known={player: state.cards.public.known(player) for player in players},
        )

    def rule_text(self, rule: str) -> tuple[str, bool]:
        book, ruling = self.rules.get(rule, Rule())
        return (f"{book} Our ruling: {ruling}" if book and ruling else book or ruling), bool(book)

    def still_on(self, state: P) -> P:
        if state.over:
            raise Foul(self.end_rule, "The game is over")
        return state

    def no_such_move(self) -> Foul:
        return Foul(self.turn_rule, f"There is no such move in {self.title}")

    def too_few_cards(self, setup: Setup) -> BadInput:
        players = len(setup.players)
        return BadInput(f"This deck has too few cards for {players} players. Check its counts.")

    def _applied(self, state: P, move: PlainMove) -> Ruling[P]:
        stranger = self._stranger(state, move)
        if isinstance(move, moves.TopCard | moves.Backs):
            return Ruling(state if stranger else self._noted(state, move), "", "")
        if stranger:
            raise Foul(self.turn_rule, stranger)
        match move:
            case moves.Settle():
                return Ruling(self.settled(state), "", "")
            case moves.AgreedDraw():
                state = self.still_on(self.settled(state)).won_by(())
                return Ruling(state, self.draw_rule, "The players agree to stop")
            case moves.SetTurn() | moves.SetCount() | moves.DropPlayer() | moves.LoseCard():
                after, say = self._corrected(self.still_on(self.settled(state)), move)
                return Ruling(self.reviewed(after), "", say)
        return self.play(state, move)

    def _noted(self, state: P, move: moves.TopCard | moves.Backs) -> P:
        if isinstance(move, moves.Backs):
            return self.backs_read(state, move) if state.cards.insight else state
        in_game = state.cards.public.copies
        if move.public:
            state = state.but(
                cards=state.cards.with_top(move.card if move.card in in_game else None)
            )
        if move.card == UNSEEN:
            top = tuple(card for card in in_game if card not in self.marked)
        else:
            top = (move.card,) if move.card in in_game else ()
        return state.but(cards=state.cards.secretly(lambda it: it.with_top(top)))

    def _corrected(
        self, state: P, move: moves.SetTurn | moves.SetCount | moves.DropPlayer | moves.LoseCard
    ) -> tuple[P, str]:
        match move:
            case moves.SetTurn(player):
                if player in state.out:
                    raise Foul(self.turn_rule, f"{name(player)} is out")
                return self.give_turn(state, player), f"It is {name(player)}'s turn"
            case moves.SetCount(place, count):
                where = "The deck" if place == DECK else name(place)
                return self._recounted(state, move), f"{where} has {count_of(count, 'card')}"
            case moves.DropPlayer(player):
                if player in state.left:
                    raise Foul(self.turn_rule, f"{name(player)} has left already")
                out = state.out if player in state.out else (*state.out, player)
                state = state.but(out=out, left=(*state.left, player))
                return self.without(state, player), f"{name(player)} leaves the game"
            case moves.LoseCard(card):
                return self.lost(state, card), f"One {state.title(card)} is missing from the game"

    def lost(self, state: P, card: Card) -> P:
        ledger = state.cards.public
        hands = [place for place in ledger.at if place.split()[0] in state.setup.players]
        for place in (MISLAID, DECK, *hands, UNREAD, PILE):
            if ledger.could_hold(place, card):
                return state.moved(PILE if place == UNREAD else place, GONE, (card,), "")
        raise Foul(self.turn_rule, f"There is no {state.title(card)} among the cards in play")

    def _recounted(self, state: P, move: moves.SetCount) -> P:
        place, size = move.place, move.count
        if place in state.out:
            raise Foul(self.turn_rule, f"{name(place)} is out")
        if place != DECK:
            size -= self.hand_size(state, place) - state.size(place)
        fixed = state.size(place) - state.cards.public.movable(place)
        if not fixed <= size <= MOST_CARDS:
            least = fixed + move.count - size
            raise Foul(self.turn_rule, f"That count must be from {least} to {MOST_CARDS}")
        return state.but(cards=state.cards.recounted(place, size))

    def _cards_moved(self, state: P, move: PlainMove) -> P:
        """The cards go where the move says, with no effect."""
        ordinary = state.cards.public.copies.keys() - state.cards.shown | {UNSEEN}
        cards = [card for card in cards_in(move) if card in ordinary]
        match move:
            case moves.Play() | moves.Discard() | moves.Swap() | moves.Activate():
                return state.moved(move.player, PILE, cards, "")
            case moves.Draw():
                return state.moved(DECK, move.player, cards, "")
            case moves.Take() if move.source not in (move.player, *state.out):
                return state.moved(move.source, move.player, cards, "")
        raise self.no_such_move()

    def _stranger(self, state: P, move: PlainMove) -> str:
        """Why the move makes no sense at this table, if it does not."""
        for player in players_in(move):
            if player not in state.setup.players:
                return f"{name(player)} is not in this game"
        cards = cards_in(move)
        for card in cards:
            if card not in self.counts and card not in state.cards.public.copies and card != UNSEEN:
                return f"{self.title} has no card called {card}"
        if not cards and isinstance(move, moves.Play | moves.Discard | moves.Take):
            return "That move needs a card"
        if UNSEEN in cards and isinstance(move, moves.Play | moves.LoseCard):
            return "That card must be named"
        return ""

    def _end(self, state: P) -> str:
        state = self.settled(state)
        if not state.over:
            return ""
        if not state.winners:
            return " The game is a draw."
        return f" {listed(map(name, state.winners))} win{'s' * (len(state.winners) == 1)}!"

    def _check_players(self, setup: Setup) -> None:
        players = setup.players
        self.check_player_count(len(players))
        for player in players:
            if players.count(player) > 1:
                raise BadInput(f"Two players are called '{player}'. Give each their own name.")
            if player_word(player) != player:
                raise BadInput(
                    f"'{player}' cannot be a player's name. Use one word without #, @ or +, "
                    "and not 'deck', 'pile' or a verb of the record, such as 'plays'."
                )
        if setup.teams and not self.has_teams:
            raise BadInput(f"{self.title} is not played in teams. Remove them.")
        members = sorted(player for team in setup.teams for player in team)
        if setup.teams and (members != sorted(players) or sum(map(bool, setup.teams)) < 2):
            raise BadInput("There must be two or more teams, with every player in exactly one.")

    def _check_settings(self, setup: Setup) -> None:
        if setup.colours and not self.colours:
            raise BadInput(f"{self.title} has no colours to change. Remove them.")
        cards = self.counts_in(replace(setup, counts={})).keys() | self.counts.keys()
        for switch in setup.house:
            if switch not in self.switches:
                known = listed(self.switches)
                raise BadInput(f"{self.title} has no house rule '{switch}'. It has {known}.")
        for card, count in setup.counts.items():
            if card not in cards:
                raise BadInput(f"{self.title} has no card '{card}', so it cannot have a count.")
            if count < 0:
                raise BadInput(f"The count of '{card}' is {count}; it must be 0 or more.")
        if sum(self.counts_in(setup).values()) > MOST_CARDS:
            raise BadInput(f"The counts add up to over {MOST_CARDS} cards. Lower them.")
        for kind, given, own in (
            ("Magic Card", setup.costs, self.costs),
            ("attack", setup.attacks, self.attacks),
        ):
            for unknown in sorted(given.keys() - own.keys()):
                raise BadInput(f"{self.title} has no {kind} '{unknown}'. Remove that setting.")
