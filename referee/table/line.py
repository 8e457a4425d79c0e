"""One way that a game may have gone: its moves so far, each with the state that it left."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Literal, Self

from msgspec import Struct

from referee.rules.game import Game
from referee.rules.moves import Move

Basis = Literal["seen", "inferred", "unknown", "overruled"]


class Entry(Struct, frozen=True, omit_defaults=True):
    """A move as it was called. Journals store these."""

    step: int  # the gesture that showed it
    move: Move
    say: str
    rule: str = ""
    basis: Basis = "seen"


@dataclass(frozen=True, slots=True, eq=False)
class Line:
    """Linked backwards, so that rival lines share their past."""

    state: Any
    entry: Entry | None = None
    previous: Self | None = None

    def then(self, entry: Entry, state: Any) -> "Line":
        return Line(state, entry, self)

    def replaying(self, game: Game[Any], entries: Iterable[Entry]) -> "Line":
        """Follows moves that have been called already, whatever today's rules make of them."""
        line: Line = self
        for entry in entries:
            verdict = game.judge(line.state, entry.move)
            state = verdict.state if verdict.legal else game.overrule(line.state, entry.move)
            line = line.then(entry, state)
        return line

    def entries(self) -> list[Entry]:
        entries = []
        line = self
        while line.entry and line.previous:
            entries.append(line.entry)
            line = line.previous
        return entries[::-1]

    def back_to(self, keep: Callable[[Entry], bool]) -> "Line":
        """The line as far as the last entry that is to be kept."""
        line = self
        while line.entry and line.previous and not keep(line.entry):
            line = line.previous
        return line
