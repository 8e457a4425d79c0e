"""The SQLite file that holds every game, as an append-only list of revisions, and the settings."""

import sqlite3
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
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
    """The journal cannot be read. Nothing in it has been changed."""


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
    """One thread writes; `games` and `load` suit any thread.

    A write never fails. What the disk refuses waits in memory, in order, for the next `save`.
    """

    def __init__(self, folder: Path) -> None:
        self.path = folder.resolve() / "journal.sqlite3"
        self.unsaved: str | None = None  # why the disk refused the last save
        self._db: sqlite3.Connection | None = None
        self._waiting: list[tuple[str, tuple[object, ...]]] = []
        self._newest = self._newest_stored()
        self.save()

    def begin(self, opening: Opening) -> int:
        with suppress(JournalTrouble):
            self._newest = max(self._newest, self._newest_stored())
        self._newest += 1
        started = datetime.fromtimestamp(time.time()).astimezone().isoformat(timespec="seconds")
        # A commit that seemed to fail may have reached the disk.
        query = "INSERT OR IGNORE INTO games (number, started, opening) VALUES (?, ?, ?)"
        self._write(query, self._newest, started, _text(opening))
        return self._newest

    def append(
        self,
        number: int,
        revision: Revision,
        winners: tuple[Player, ...] | None,
        reactions: Reactions,
    ) -> None:
        """`winners` is None while the game goes on."""
        query = (
            "INSERT INTO revisions SELECT ?1, coalesce(max(sequence), 0) + 1, ?2 "
            "FROM revisions WHERE game = ?1"
        )
        self._waiting.append((query, (number, _text(revision))))
        self._write(
            "UPDATE games SET winners = ?2, reactions = ?3 "
            "WHERE number = ?1 AND (winners, reactions) IS NOT (?2, ?3)",
            number,
            None if winners is None else _text(winners),
            _text(reactions),
        )

    def set_aside(self, number: int, aside: bool = True) -> None:
        self._write("UPDATE games SET set_aside = ? WHERE number = ?", aside, number)

    def unfinished(self) -> GameSummary | None:
        """The last game, if it did not reach its end."""
        return next((game for game in self.games(1) if not game.finished), None)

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
        with self._reading() as db:
            row = db.execute("SELECT value FROM kept WHERE name = ?", (name,)).fetchone()
            return msgspec.json.decode(row[0], type=kind) if row else None

    def keep(self, name: str, value: object) -> None:
        self._write("INSERT OR REPLACE INTO kept VALUES (?, ?)", name, _text(value))

    def check(self) -> None:
        """Reads every page, and raises JournalTrouble if one is damaged."""
        with self._reading() as db:
            (verdict,) = db.execute("PRAGMA quick_check(1)").fetchone()
            if verdict != "ok":
                raise sqlite3.DatabaseError(" ".join(verdict.split()))

    def save(self) -> None:
        """Stores all that is waiting, or none of it."""
        try:
            with self._db or self._open_to_write() as db:
                for query, values in self._waiting:
                    db.execute(query, values)
        except (sqlite3.Error, OSError) as error:
            self.unsaved = str(error)
            self._disconnect()  # a file that was opened read-only stays so
        else:
            self._waiting, self.unsaved = [], None

    def close(self) -> None:
        if self._waiting:
            self.save()
        self._disconnect()

    def _write(self, query: str, *values: object) -> None:
        self._waiting.append((query, values))
        self.save()

    def _open_to_write(self) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self._db = db = sqlite3.connect(self.path, timeout=1, check_same_thread=False)
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")  # NORMAL loses commits in a power cut
        if not _format_of(db):
            db.executescript(_SCHEMA)
        db.execute("DELETE FROM kept WHERE false")  # a read-only file says so only when written to
        return db

    def _disconnect(self) -> None:
        if self._db:
            self._db.close()
        self._db = None

    def _newest_stored(self) -> int:
        with self._reading() as db:
            return int(db.execute("SELECT coalesce(max(number), 0) FROM games").fetchone()[0])

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(_open_to_read(self.path)) as db:
                yield db
        except (sqlite3.OperationalError, OSError) as error:
            raise JournalTrouble(
                f"The journal {self.path} cannot be read: {error}. "
                "Check its disk, and that this user may read and write there."
            ) from error
        except (sqlite3.DatabaseError, msgspec.DecodeError) as error:
            raise JournalTrouble(
                f"The journal {self.path} is damaged: {error}. It has been left as it is. "
                "Move it elsewhere to start a new one."
            ) from error


def _open_to_read(path: Path) -> sqlite3.Connection:
    """Works on a full or read-only disk too. A journal that is not yet made reads as empty."""
    if path.exists():
        db = sqlite3.connect(path)
        try:
            version = _format_of(db)
        except sqlite3.OperationalError:
            db.close()  # SQLite cannot write its helper files, so it must do without
            has_log = any(log.stat().st_size for log in path.parent.glob(f"{path.name}-wal"))
            how = "mode=ro&readonly_shm=1" if has_log else "immutable=1"
            db = sqlite3.connect(f"{path.as_uri()}?{how}", uri=True)
            version = _format_of(db)
        if version == FORMAT:
            return db
        db.close()
        if version:
            raise JournalTrouble(
                f"{path} was written by a newer Llama Referee. Upgrade to open it."
            )
    db = sqlite3.connect(":memory:")
    db.executescript(_SCHEMA)
    return db


def _format_of(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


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
