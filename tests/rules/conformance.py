"""One check for every game: bots play a real deal, and the referee hears what a table shows."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from random import Random
from typing import Any, NamedTuple

from msgspec.structs import replace

from referee.rules import moves
from referee.rules.drama.state import face_up
from referee.rules.game import Chance, Secrets, Setup
from referee.rules.games import GAMES
from referee.rules.ledger import Ledger
from referee.rules.moves import UNSEEN, Card, Move
from referee.rules.places import DECK, PILE, UNREAD
from referee.rules.record import parse_record, write_record
from referee.sim.dealing import Dealt, Happening, Moved, deal

SEATS = ("ann", "bo", "cy", "di", "ed", "flo", "gus", "hal")
MODES = (*GAMES, "llamasters-teams")
MOST_MOVES = 5000


class Table(NamedTuple):
    game: str
    players: Sequence[str]
    house: Sequence[str]
    teams: Sequence[Sequence[str]]


def tables(mode: str) -> list[Table]:
    """Every number of players, with every combination of house rules."""
    game = GAMES[mode.removesuffix("-teams")]
    houses = [h for n in range(len(game.switches) + 1) for h in combinations(game.switches, n)]
    return [
        Table(game.name, players, house, (players[::2], players[1::2]) * mode.endswith("-teams"))
        for house in houses
        for players in (SEATS[:count] for count in game.seats)
    ]


@dataclass
class Calibration:
    """For each tenth of the probability range: the forecasts, their sum, and how many came true."""

    tenths: list[list[float]] = field(default_factory=lambda: [[0, 0, 0] for _ in range(10)])

    def add(self, forecast: Chance, happened: bool) -> None:
        if forecast.chance in (0, 1):
            assert forecast.exact
            assert happened == forecast.chance, "a certainty was wrong"
            return
        tenth = self.tenths[int(forecast.chance * 10)]
        tenth[0] += 1
        tenth[1] += forecast.chance
        tenth[2] += happened

    def rows(self) -> Iterator[tuple[int, int, float, float]]:
        for index, (count, forecast, happened) in enumerate(self.tenths):
            if count:
                yield index, int(count), forecast / count, happened / count


class Check:
    """Raises AssertionError at the first thing that the referee gets wrong."""

    def __init__(self, table: Table, seed: int, odds: Calibration | None = None) -> None:
        self.rng, self.odds = Random(seed), odds
        self.game = GAMES[table.game]
        self.dealt = deal(table.game, table.players, seed, table.house, table.teams)
        self.setup = self._as_told(self.dealt)
        self.state: Any = self.game.start(self.setup, spectating=odds is not None)
        self.backs = self.rng.choice(("unread", "unread", "plain", "coded")) if odds else "unread"
        self.told: list[Move] = []
        self.fouls = 0
        self._skipped = False
        self._pieces = self._count_pieces()

    def play(self, audits: float = 1.0) -> None:
        """`audits` is the share of positions at rest that are compared and tried with a foul."""
        dealt = self.dealt
        while not dealt.over:
            assert dealt.moves_made < MOST_MOVES, "the game does not end"
            if self.backs != "unread" and dealt.draw_pile and self._about_to_draw():
                top = dealt.draw_pile[-1].card
                self._tell(
                    moves.TopCard(top if self.backs == "coded" or top == "buddha" else UNSEEN)
                )
            if dealt.at_rest and self.rng.random() < audits:
                self._compare()
                self._try_a_foul()
            self._step()
        self._compare()

    def reread(self) -> None:
        setup, lines = parse_record(write_record(self.setup, self.told))
        assert setup == self.state.setup, "the record has another set-up"
        assert [move for _, move in lines] == self.told, "the record has other moves"

    def replay(self) -> None:
        setup, lines = parse_record(write_record(self.setup, self.told))
        state = self.game.start(setup, spectating=self.odds is not None)
        for _, move in lines:
            state = self.game.judge(state, move).state
        assert state == self.state, "the record replays to another state"

    def _as_told(self, dealt: Dealt) -> Setup:
        if self.game.name == "llama-drama" and self.rng.random() < 0.5:
            up = {player: tuple(dealt.cards(face_up(player))) for player in dealt.hands}
            return replace(dealt.setup, up=up)
        return replace(dealt.setup, start=None) if self.rng.random() < 0.1 else dealt.setup

    def _about_to_draw(self) -> bool:
        return self.dealt.at_rest or isinstance(self.dealt.next_move(), moves.Draw)

    def _step(self) -> None:
        move, optional, at_rest = self.dealt.next_move(), self.dealt.optional, self.dealt.at_rest
        happened = self.dealt.apply(move)
        if optional and self.rng.random() < 0.5:
            self._skipped = True
            return
        if self._skipped and (at_rest or not isinstance(move, moves.Take | moves.Discard)):
            # An interrupt cannot show by itself that the effect before it is done.
            if isinstance(move, moves.Play | moves.Use):
                self._tell(moves.Settle())
            self._skipped = False
        self._tell(self._glimpsed(move, happened) if self.rng.random() < 0.1 else move)

    def _glimpsed(self, move: Move, happened: list[Happening]) -> Move:
        """With its card named, as when the table happens to see it."""
        moved = [each for each in happened if isinstance(each, Moved)]
        if isinstance(move, moves.Draw) and move.card == UNSEEN:
            return replace(move, card=next(m for m in moved if m.source == DECK).piece.card)
        if isinstance(move, moves.Take) and move.cards == (UNSEEN,):
            return replace(move, cards=(moved[0].piece.card,))
        return move

    def _tell(self, move: Move) -> None:
        verdict = self.game.judge(self.state, move)
        self.told.append(move)
        assert verdict.legal, f"a legal move was refused: {verdict.rule} {verdict.say}"
        self.state = verdict.state

    def _compare(self) -> None:
        dealt, public = self.dealt, self.game.public(self.state)
        assert self._count_pieces() == self._pieces, "cards were not conserved"
        assert (public.over, public.winners) == (dealt.over, dealt.winners)
        assert public.turn == (None if dealt.over else dealt.turn)
        assert public.duty == self.game.duty(self.state)
        assert set(public.out) == dealt.out
        assert public.draw_pile == len(dealt.draw_pile)
        assert public.hands == {player: len(hand) for player, hand in dealt.hands.items()}
        assert len(public.pile) == len(dealt.pile)
        if dealt.draw_pile:
            threats = sum(piece.card in ("sloth", "llamageddon") for piece in dealt.draw_pile)
            assert public.danger == threats / len(dealt.draw_pile)
        cards = self.game.settled(self.state).cards
        assert could_be(cards.public, dealt), "the true deal was ruled out"
        for remnant in cards.remnants:
            missing = Counter(remnant.cards) - Counter(dealt.cards(remnant.place))
            assert missing.total() <= remnant.lost, "a remnant ruled out the true deal"
        if self.odds and not dealt.over:
            assert could_be(cards.insight.ledger, dealt), "spectators ruled out the true deal"
            self._score(self.game.secrets(self.state), self.odds)

    def _score(self, secrets: Secrets, odds: Calibration) -> None:
        dealt = self.dealt
        for card, holders in secrets.holders.items():
            for player, chance in holders.items():
                odds.add(chance, card in dealt.cards(player))
        if dealt.draw_pile:
            top = dealt.draw_pile[-1].card
            assert top in secrets.next_draw
            assert secrets.top == top or (secrets.top is None and self.backs != "coded")
            for card, chance in secrets.next_draw.items():
                odds.add(chance, card == top)

    def _try_a_foul(self) -> None:
        fouls = [*self.dealt.misplays(), *self.dealt.other_fouls(), *self._copies_too_many()]
        if self.setup.start is None and self.dealt.setup.start:
            return  # with the first card untold, less is provable
        foul = self.rng.choice(fouls)
        verdict = self.game.judge(self.state, foul)
        assert not verdict.legal, f"a foul was missed: {foul}"
        assert verdict.state is self.state
        assert self.game.rule_text(verdict.rule)[0]
        self.fouls += 1

    def _copies_too_many(self) -> list[Move]:
        pile = Counter(self.state.pile)
        spent = [card for card, count in pile.items() if count == self._pieces[card]]
        return [moves.Play(self.dealt.turn, (card,)) for card in spent[-2:]]

    def _count_pieces(self) -> Counter[Card]:
        return Counter([piece.card for place in self.dealt.places.values() for piece in place])


def could_be(ledger: Ledger, dealt: Dealt) -> bool:
    """Whether the ledger's copies of each card can be matched with where they truly are."""
    may = {**ledger.may, PILE: ledger.may[PILE] | ledger.may[UNREAD]}
    truth: Mapping[Card, list[int]] = defaultdict(list)
    for place, pieces in dealt.places.items():
        for card, _ in pieces if place in may else ():
            if card != "king":
                truth[card].append(may[place] & ledger.copies[card])
    return truth.keys() == ledger.copies.keys() and all(
        len(options) == ledger.copies[card].bit_count() and _matched(options)
        for card, options in truth.items()
    )


def _matched(options: list[int]) -> bool:
    """Whether each of these sets of bits can be given a bit of its own."""
    free = -1
    for option in sorted(options, key=int.bit_count):
        if not (left := option & free):
            break
        free ^= left & -left
    else:
        return True
    owners: dict[int, int] = {}

    def seat(index: int, tried: set[int]) -> bool:
        left = options[index]
        while left:
            bit = left & -left
            left ^= bit
            if bit not in tried:
                tried.add(bit)
                if bit not in owners or seat(owners[bit], tried):
                    owners[bit] = index
                    return True
        return False

    return all(seat(index, set()) for index in range(len(options)))
