"""Past games: the list of them, who is best at them, and each one step by step.

A game keeps its secrets for as long as it is on the table.
"""

import threading
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain
from statistics import median
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from referee.devices.cues import Cue
from referee.errors import BadInput
from referee.rules.game import Game
from referee.rules.games import game_named
from referee.rules.moves import Move, Overrule, Strikes
from referee.rules.record import write_record
from referee.table import display
from referee.table.calls import Call, as_typed
from referee.table.journal import GameSummary, Journal, StoredGame
from referee.table.line import Entry, Line
from referee.table.views import RaceView, Strike, View

PAGE = 30
THE_DEAL = "The cards are dealt."


class PastGame(Struct, frozen=True):
    number: int
    title: str
    started: str
    players: list[str]
    winners: list[str]
    finished: bool  # if not, it was set aside


class Page(Struct, frozen=True):
    games: list[PastGame]
    older: int | None  # `before`, for the next page


class LeagueRow(Struct, frozen=True):
    name: str
    games: int
    wins: int
    races: int
    median_ms: float | None
    best_ms: float | None


class Recap(Struct, frozen=True):
    game: str
    deck: str
    steps: list[str]


@dataclass(slots=True)
class _Tally:
    name: str
    games: int = 0
    wins: int = 0
    reactions: list[float] = field(default_factory=list)


class History:
    """Safe on any thread. Only the newest game can still change, so the rest are counted once."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._lock = threading.Lock()
        self._tallies: dict[str, _Tally] = {}
        self._counted_to = 0
        self._replayed: tuple[StoredGame, list[tuple[Entry | None, Line]]] | None = None

    def page(self, before: int | None = None) -> Page:
        games = self._journal.games(PAGE + 1, before)
        past = [_past(game) for game in games[:PAGE] if game.finished or game.set_aside]
        return Page(past, games[PAGE - 1].number if len(games) > PAGE else None)

    def standings(self) -> list[LeagueRow]:
        """By name, over finished games, most wins first."""
        with self._lock:
            latest: dict[str, _Tally] = {}
            for newest in self._journal.games(1):
                uncounted = newest.number - 1 - self._counted_to
                _count(reversed(self._journal.games(uncounted, newest.number)), self._tallies)
                self._counted_to = newest.number - 1
                _count([newest], latest)
            rows = [
                _league_row([part[key] for part in (self._tallies, latest) if key in part])
                for key in self._tallies.keys() | latest.keys()
            ]
        return sorted(rows, key=lambda row: (-row.wins, row.games, row.name))

    def recap(self, number: int) -> Recap:
        stored = self._load(number)
        calls = [as_typed(entry.say, stored.opening.names) for entry in stored.called if entry.say]
        return Recap(stored.setup.game, stored.deck, [THE_DEAL, *calls])

    def position(self, number: int, step: int) -> View:
        """The table after a step of the recap, with all that the backs had given away by then."""
        stored = self._load(number)
        game = game_named(stored.setup.game)
        steps = self._steps(game, stored)
        if step >= len(steps):
            raise BadInput(f"Game {number} has only {len(steps) - 1} steps.")
        entry, line = steps[step]
        call = Call(Cue.TICK, entry.say, entry.rule) if entry else Call(Cue.TICK, THE_DEAL)
        race = None
        if entry and isinstance(entry.move, Strikes):
            race = RaceView(open=False, strikes=Strike.ranked(entry.move.times))
        return replace(
            display.position_view(game, stored.opening, game.public(line.state)),
            call=display.call_view(game, stored.opening.names, call, step),
            race=race,
            secrets=game.secrets(line.state),
        )

    def record(self, number: int) -> str:
        stored = self._load(number)
        return write_record(stored.setup, map(_as_recorded, stored.entries))

    def _load(self, number: int) -> StoredGame:
        stored = self._journal.load(number)
        # Asked afterwards, since an undo can put a finished game back on the table.
        (summary,) = self._journal.games(1, number + 1)
        if not (summary.finished or summary.set_aside):
            raise BadInput(f"Game {number} is still on the table. Look again when it is over.")
        # A game put away may be started again on the same deal.
        return stored if summary.finished else replace(stored, secrets={})

    def _steps(self, game: Game[Any], stored: StoredGame) -> list[tuple[Entry | None, Line]]:
        """Each call, with the line as it stood just before the next."""
        with self._lock:
            if self._replayed is None or self._replayed[0] != stored:
                dealt = Line(game.start(stored.setup, spectating=True))
                steps: list[tuple[Entry | None, Line]] = [(None, dealt)]
                for entry in stored.entries:
                    called, line = steps[-1] if entry.say else steps.pop()
                    steps.append((entry if entry.say else called, line.replaying(game, [entry])))
                self._replayed = stored, steps
            return self._replayed[1]


def _past(game: GameSummary) -> PastGame:
    return PastGame(
        game.number,
        game_named(game.game).title,
        game.started,
        [game.names[player] for player in game.players],
        [game.names[player] for player in game.winners],
        game.finished,
    )


def _count(games: Iterable[GameSummary], tallies: dict[str, _Tally]) -> None:
    for game in games:
        for player, name in game.names.items() if game.finished else ():
            tally = tallies.get(key := name.casefold()) or tallies.setdefault(key, _Tally(name))
            tally.games += 1
            tally.wins += player in game.winners
            tally.reactions += game.reactions.get(player, ())


def _league_row(parts: list[_Tally]) -> LeagueRow:
    reactions = list(chain.from_iterable(part.reactions for part in parts))
    return LeagueRow(
        parts[0].name,
        sum(part.games for part in parts),
        sum(part.wins for part in parts),
        len(reactions),
        median(reactions) if reactions else None,
        min(reactions, default=None),
    )


def _as_recorded(entry: Entry) -> Move:
    if entry.basis == "overruled" and not isinstance(entry.move, Overrule):
        return Overrule(entry.move)
    return entry.move
