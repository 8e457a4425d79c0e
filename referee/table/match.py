"""One game's gestures in order of time, and what the interpreter makes of them.

Evidence arrives late, gets withdrawn and gets corrected. Each such change reads the gestures
again from that point on.
"""

from collections.abc import Collection, Sequence
from typing import Any

from msgspec.structs import replace

from referee.rules.game import Game, Public, Setup, Verdict
from referee.rules.gestures import Gesture, Laid, Lifted, Raced, Refusable, Told
from referee.table.interpreter import Interpreter, Outcome
from referee.table.line import Entry, Line
from referee.table.story import Story

RESUMED_TAILS = (12, 13, 15, 20)  # gestures


class Match:
    def __init__(
        self,
        game: Game[Any],
        setup: Setup,
        gestures: Sequence[Gesture] = (),
        called: Sequence[Entry] = (),
        last_step: int = 0,
    ) -> None:
        self.game = game
        self.cards = game.counts_in(setup).keys()
        self.manners = game.manners(game)
        self.gestures = list(gestures)
        self._interpreter = Interpreter(game, self.manners)
        self._resumed = Line(game.start(setup)).replaying(game, called)
        self._steps = last_step
        self._undone: list[list[Gesture]] = []
        self._outcomes: list[Outcome | None] = []
        self._resume(called)

    @property
    def line(self) -> Line:
        """The best story, as far as it can be called without waiting for a tap or an answer."""
        line, held = self.outcome.best.line, set()
        if awaited := self.outcome.best.awaited:
            held = {gesture.step for gesture in self.gestures[self._index(awaited.laid.step) :]}
        elif self.outcome.refusal:
            held = {self.gestures[-1].step}
        return line.back_to(lambda entry: entry.step not in held)

    def entries(self) -> list[Entry]:
        guessed = self.outcome.best.guessed
        return [
            replace(entry, basis="unknown") if entry.step in guessed else entry
            for entry in self.line.entries()
        ]

    def last_card(self) -> tuple[Refusable, Verdict[Any] | None] | None:
        """The latest card laid, pile taken or move stated, with its refusal if it was refused."""
        for index in reversed(range(len(self.gestures))):
            if isinstance(gesture := self.gestures[index], Refusable):
                outcome = self._outcomes[index]
                return gesture, outcome.refusal if outcome else None
        return None

    def gesture(self, step: int | None) -> Gesture | None:
        return next((gesture for gesture in reversed(self.gestures) if gesture.step == step), None)

    def was_refused(self, step: int) -> bool:
        outcome = self._outcomes[self._index(step)]
        return bool(outcome and outcome.refusal)

    def race_due_after(self, step: int, slapped: bool) -> Public | None:
        """The position after this gesture, if it calls for a race that has not been run.

        Once people have `slapped`, any story that calls for one will do.
        """
        index = self._index(step)
        outcome = self._outcomes[index]
        if outcome is None or any(isinstance(later, Raced) for later in self.gestures[index:]):
            return None
        for story in outcome.stories[: None if slapped else 1]:
            if (duty := self.game.duty(story.line.state)) and duty.kind == "race":
                return self.game.public(story.line.state)
        return None

    def observe(self, gesture: Gesture) -> int:
        """Returns the step that it was given."""
        self._steps += 1
        index = len(self.gestures)
        while index and self.gestures[index - 1].at > gesture.at:
            index -= 1
        self.gestures.insert(index, replace(gesture, step=self._steps))
        if not isinstance(gesture, Lifted):  # taking back the card is part of an undo
            self._undone.clear()
        self._read_from(index)
        return self._steps

    def withdraw(self, steps: Collection[int]) -> None:
        doomed = [index for index, gesture in enumerate(self.gestures) if gesture.step in steps]
        if doomed:
            self.gestures = [gesture for gesture in self.gestures if gesture.step not in steps]
            self._read_from(doomed[0])

    def amend(self, step: int, **fields: object) -> None:
        index = self._index(step)
        self.gestures[index] = replace(self.gestures[index], **fields)
        self._read_from(index)

    @property
    def can_undo(self) -> bool:
        return self._undo_point() is not None

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def undo(self) -> None:
        """Forgets the last thing that happened. A race goes with the card that started it."""
        if (index := self._undo_point()) is not None:
            self._undone.append(self.gestures[index:])
            del self.gestures[index:]
            self._read_from(index)

    def redo(self) -> None:
        if self._undone:
            gestures = self._undone.pop()
            self.gestures = [kept for kept in self.gestures if kept.at <= gestures[0].at]
            index = len(self.gestures)
            self.gestures += gestures
            self._read_from(index)

    def _resume(self, called: Sequence[Entry]) -> None:
        """A stored game stands as it was called. Its last gestures are read again, to recover
        what they left half done, but only if that leads to the same moves."""
        for tail in (*RESUMED_TAILS, 0):
            settled = max(len(self.gestures) - tail, 0)
            self._outcomes = [None] * settled
            self._read_from(settled)
            if [entry.move for entry in self.line.entries()] == [entry.move for entry in called]:
                return

    def _undo_point(self) -> int | None:
        last = self.outcome.best.line.entry
        for index in reversed(range(len(self.gestures))):
            gesture = self.gestures[index]
            moved = last is not None and gesture.step == last.step
            if isinstance(gesture, Laid | Told) or (moved and not isinstance(gesture, Raced)):
                return index
        return None

    def _index(self, step: int) -> int:
        return next(i for i in reversed(range(len(self.gestures))) if self.gestures[i].step == step)

    def _read_from(self, index: int) -> None:
        del self._outcomes[index:]
        self.outcome: Outcome = (self._outcomes[-1] if index else None) or self._as_stored(index)
        for gesture in self.gestures[index:]:
            self.outcome = self._interpreter.follow(self.outcome, gesture)
            self._outcomes.append(self.outcome)

    def _as_stored(self, index: int) -> Outcome:
        earlier = {gesture.step for gesture in self.gestures[:index]}
        line = self._resumed.back_to(lambda entry: entry.step in earlier)
        doubt = any(entry.basis in ("unknown", "overruled") for entry in line.entries())
        return Outcome((Story(line, self.manners.blank, doubt=doubt),))
