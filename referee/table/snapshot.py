"""The table at one moment, and each phone's view of it. This is where secrets stop."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import msgspec
from msgspec.structs import replace

from referee.rules.game import Game, Secrets, Setup
from referee.rules.moves import UNSEEN, TopCard
from referee.table.calls import shared_start
from referee.table.journal import weave
from referee.table.line import Entry, Line
from referee.table.pairing import Phone
from referee.table.sitting import Sitting
from referee.table.views import HostView, View, You

_STRANGER = You()


class Spectating:
    """The game as spectators know it. It is played through apart from the referee's own state,
    so that no call can depend on a secret, and on the phones' threads, so that none waits for it.
    """

    def __init__(self, game: Game[Any], setup: Setup) -> None:
        self._game = game
        self._lock = threading.Lock()
        self._entries: list[Entry] = []
        self._lines = [Line(game.start(setup, spectating=True))]

    def as_of(self, sitting: Sitting) -> Callable[[], Secrets]:
        gestures, called, backs = sitting.stood_on
        plain = [Entry(0, TopCard(UNSEEN), "")] if sitting.plain_top else []
        return lambda: self._secrets(weave(gestures, called, backs) + plain)

    def _secrets(self, entries: list[Entry]) -> Secrets:
        with self._lock:
            kept = shared_start(self._entries, entries)
            del self._lines[kept + 1 :]
            for entry in entries[kept:]:
                self._lines.append(self._lines[-1].replaying(self._game, [entry]))
            self._entries = entries
            return self._game.secrets(self._lines[-1].state)


@dataclass(frozen=True)
class Snapshot:
    public: View
    host: HostView
    phones: dict[Phone, You]
    spectators: frozenset[Phone]
    secrets: Callable[[], Secrets] | None = field(compare=False)
    gestures: int  # a back that changed may change nothing but secrets
    _encoded: dict[tuple[You, bool], bytes] = field(default_factory=dict, compare=False)

    def you(self, phone: Phone | None) -> You:
        return self.phones.get(phone, _STRANGER) if phone else _STRANGER

    def view(self, phone: Phone | None) -> bytes:
        audience = you, spectating = self.you(phone), phone in self.spectators
        if audience not in self._encoded:
            view = replace(
                self.public,
                you=you,
                host=self.host if you.host else None,
                secrets=self.secrets() if spectating and self.secrets else None,
            )
            self._encoded[audience] = msgspec.json.encode(view)
        return self._encoded[audience]
