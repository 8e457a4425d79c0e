"""The SQLite file that holds every game, as an append-only list of revisions, and the settings."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from referee.errors import BadInput
from referee.rules.game import Setup
from referee.rules.gestures import Gesture
from referee.rules.moves import Move, Player
from referee.table.line import Entry

FORMAT = 1

_SCHEMA = f"""
BEGIN;
CREATE TABLE games (
    number INTEGER PRIMARY KEY,
    started TEXT NOT NULL,
    opening TEXT NOT NULL,
    winners TEXT,
    reactions TEXT NOT NULL DEFAULT '{{}}',
    set_aside INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE revisions (
    game INTEGER NOT NULL REFERENCES games,
    sequence INTEGER NOT NULL,
    revision TEXT NOT NULL,
    PRIMARY KEY (game, sequence)
) WITHOUT ROWID;
CREATE TABLE kept (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
PRAGMA user_version = {FORMAT};
COMMIT;
"""

Kept = TypeVar("Kept")
Reactions = Mapping[Player, tuple[float, ...]]  # each strike of a finished game, in milliseconds
_REACTIONS = msgspec.json.Decoder(Reactions)
_WINNERS = msgspec.json.Decoder(tuple[Player, ...])


class JournalTrouble(BadInput):
    """The journal cannot be read or written. Nothing in it has been changed."""


class Opening(Struct, frozen=True):
    """A game as it was set up."""

    setup: Setup
    deck: str
    seats: dict[Player, int]
    names: dict[Player, str]


class Revision(Struct, frozen=True, omit_defaults=True):
    """Keeps the first so many gestures and entries, and adds these after them."""

    gestures_kept: int
    entries_kept: int
    gestures: tuple[Gesture, ...] = ()
    entries: tuple[Entry, ...] = ()
    secrets: dict[int, Move] = {}  # what the backs gave away, by step


class GameSummary(Struct, frozen=True):
    number: int
    game: str
    players: tuple[Player, ...]
    names: dict[Player, str]
    winners: tuple[Player, ...]
    finished: bool
    set_aside: bool
    started: str  # ISO 8601, by a clock that may be wrong
    reactions: Reactions


class StoredGame(Struct, frozen=True):
    number: int
    opening: Opening
    gestures: list[Gesture]
    called: list[Entry]
    secrets: dict[int, Move]

    @property
    def setup(self) -> Setup:
        return self.opening.setup

    @property
    def names(self) -> dict[Player, str]:
        return self.opening.names

    @property
    def deck(self) -> str:
        return self.opening.deck

    @property
    def last_step(self) -> int:
        """An undone gesture's secret stays stored, so its step must not be given out again."""
        return max([0, *self.secrets, *(gesture.step for gesture in self.gestures)])

    @property
    def entries(self) -> list[Entry]:
        """The moves as called, with what the backs gave away woven in."""
        return weave(self.gestures, self.called, self.secrets)


def weave(gestures: list[Gesture], called: list[Entry], secrets: dict[int, Move]) -> list[Entry]:
    """Each secret follows the moves of the gesture that showed it."""
    order = {gesture.step: index for index, gesture in enumerate(gestures)}
    shown = [Entry(step, move, "") for step, move in secrets.items() if step in order]
    return sorted(called + shown, key=lambda entry: order[entry.step])


class Journal:
    """One thread writes, through the connection made here; `games` and `load` suit any thread."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "journal.sqlite3"
        folder.mkdir(parents=True, exist_ok=True)
        with self._explained():
            self._db = sqlite3.connect(self.path, check_same_thread=False)
            (version,) = self._db.execute("PRAGMA user_version").fetchone()
            if version > FORMAT:
                raise JournalTrouble(
                    f"{self.path} was written by a newer Llama Referee. Upgrade to open it."
                )
            self._db.execute("PRAGMA journal_mode = WAL")
            self._db.execute("PRAGMA synchronous = FULL")  # NORMAL loses commits in a power cut
            if version == 0:
                self._db.executescript(_SCHEMA)

    def begin(self, opening: Opening) -> int:
        started = datetime.now().astimezone().isoformat(timespec="seconds")
        with self._explained(), self._db:
            query = "INSERT INTO games (started, opening) VALUES (?, ?) RETURNING number"
            return int(self._db.execute(query, (started, _text(opening))).fetchone()[0])

    def append(
        self,
        number: int,
        revision: Revision,
        winners: tuple[Player, ...] | None,
        reactions: Reactions,
    ) -> None:
        """`winners` is None while the game goes on."""
        with self._explained(), self._db:
            self._db.execute(
                "INSERT INTO revisions SELECT :game, coalesce(max(sequence), 0) + 1, :revision "
                "FROM revisions WHERE game = :game",
                {"game": number, "revision": _text(revision)},
            )
            self._db.execute(
                "UPDATE games SET winners = :winners, reactions = :reactions "
                "WHERE number = :game AND (winners, reactions) IS NOT (:winners, :reactions)",
                {
                    "game": number,
                    "winners": None if winners is None else _text(winners),
                    "reactions": _text(reactions),
                },
            )

    def set_aside(self, number: int) -> None:
        with self._explained(), self._db:
            self._db.execute("UPDATE games SET set_aside = 1 WHERE number = ?", (number,))

    def unfinished(self) -> StoredGame | None:
        """The game that was on the table when the referee last stopped."""
        with self._explained():
            row = self._db.execute(
                "SELECT number FROM games WHERE number = (SELECT max(number) FROM games) "
                "AND winners IS NULL AND NOT set_aside"
            ).fetchone()
        return self.load(row[0]) if row else None

    def games(self, limit: int = 50, before: int | None = None) -> list[GameSummary]:
        """Newest first."""
        with self._reading() as db:
            rows = db.execute(
                "SELECT number, started, opening, winners, set_aside, reactions FROM games "
                "WHERE number < ? ORDER BY number DESC LIMIT ?",
                (2**62 if before is None else before, limit),
            )
            return [_summary(*row) for row in rows]

    def load(self, number: int) -> StoredGame:
        with self._reading() as db:
            row = db.execute("SELECT opening FROM games WHERE number = ?", (number,)).fetchone()
            if row is None:
                raise BadInput(f"There is no game {number}. `referee games` lists them.")
            game = StoredGame(number, msgspec.json.decode(row[0], type=Opening), [], [], {})
            query = "SELECT revision FROM revisions WHERE game = ? ORDER BY sequence"
            for (text,) in db.execute(query, (number,)):
                revision = msgspec.json.decode(text, type=Revision)
                game.gestures[revision.gestures_kept :] = revision.gestures
                game.called[revision.entries_kept :] = revision.entries
                game.secrets.update(revision.secrets)
            return game

    def recall(self, name: str, kind: type[Kept]) -> Kept | None:
        with self._explained():
            row = self._db.execute("SELECT value FROM kept WHERE name = ?", (name,)).fetchone()
            return msgspec.json.decode(row[0], type=kind) if row else None

    def keep(self, name: str, value: object) -> None:
        with self._explained(), self._db:
            self._db.execute("INSERT OR REPLACE INTO kept VALUES (?, ?)", (name, _text(value)))

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection]:
        with self._explained(), closing(sqlite3.connect(self.path)) as db:
            yield db

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.OperationalError as error:
            raise JournalTrouble(
                f"The journal {self.path} cannot be used: {error}. "
                "Check that its disk has room and can be written to."
            ) from error
        except (sqlite3.DatabaseError, msgspec.DecodeError) as error:
            raise JournalTrouble(
                f"The journal {self.path} is damaged: {error}. It has been left as it is. "
                "Move it elsewhere to start a new one."
            ) from error


def _text(value: object) -> str:
    return msgspec.json.encode(value).decode()


class _Named(Struct):
    game: str
    players: tuple[Player, ...]


class _Heading(Struct):
    """As much of an Opening as a list of games needs. The deck's make-up is most of the rest."""

    setup: _Named
    names: dict[Player, str]


def _summary(
    number: int, started: str, opening: str, winners: str | None, set_aside: int, reactions: str
) -> GameSummary:
    heading = msgspec.json.decode(opening, type=_Heading)
    return GameSummary(
        number,
        heading.setup.game,
        heading.setup.players,
        heading.names,
        _WINNERS.decode(winners or "[]"),
        winners is not None,
        bool(set_aside),
        started,
        _REACTIONS.decode(reactions),
    )
