"""One account of a game that fits its gestures, with the taps that it is still waiting for."""

from collections.abc import Hashable
from dataclasses import dataclass, replace

from referee.rules.gestures import Gesture, Laid, Tapped
from referee.rules.manners import COINCIDENCE, FORGOTTEN, STRAY_TAP, Memo
from referee.rules.moves import Player
from referee.table.line import Line

EARLY_TAP = 0.25

EARLY_TAP_SECONDS = 1.0  # a tap may come this long before its card
PROMPT_TAP_SECONDS = 1.5  # most come this soon after it
LATE_TAP_SECONDS = 2.5  # and some this late, even if play has gone on meanwhile


@dataclass(frozen=True, slots=True)
class OwedTap:
    player: Player
    laid: Laid
    needed: bool  # False when it could only be this player

    def in_time(self, gesture: Gesture) -> bool:
        return gesture.at - self.laid.at <= LATE_TAP_SECONDS


@dataclass(frozen=True, slots=True)
class Story:
    line: Line
    memo: Memo
    cost: float = 0.0
    owed: tuple[OwedTap, ...] = ()
    spare: Tapped | None = None  # a tap with no meaning yet: its card may be on the way
    needs_card: bool = False  # the spare tap has a plain meaning unless that card comes
    guessed: frozenset[int] = frozenset()  # steps whose tap never came
    doubt: bool = False  # something was assumed, so counting proves nothing
    trailing: float = 0.0  # its gaps to the best story, added up since it last drew level

    @property
    def awaited(self) -> OwedTap | None:
        return next((tap for tap in self.owed if tap.needed), None)

    @property
    def outlook(self) -> Hashable:
        """Stories that share this expect much the same gestures next."""
        state = self.line.state
        return self.memo, self.owed, self.spare, state.turn, state.out

    def aged(self, gesture: Gesture) -> "Story | None":
        """At the gesture's time; None if it was counting on a card that has not come."""
        if self.spare and not (
            isinstance(gesture, Laid) and gesture.at - self.spare.at <= EARLY_TAP_SECONDS
        ):
            return None if self.needs_card else replace(self, spare=None)
        return self

    def sparing(self, tap: Tapped, needs_card: bool) -> "Story":
        return replace(self, cost=self.cost + STRAY_TAP, spare=tap, needs_card=needs_card)

    def owing(self, tap: OwedTap) -> "Story":
        if self.spare and self.spare.player == tap.player:
            cost = self.cost - STRAY_TAP + EARLY_TAP
            return replace(self, cost=cost, spare=None, needs_card=False)
        return replace(self, owed=(*self.owed, tap))

    def paid(self, tap: Tapped) -> "tuple[Story, OwedTap] | None":
        """With this tap taken as one that was owed. Taps owed before it are missed."""
        for index, owed in enumerate(self.owed):
            if owed.player == tap.player and (owed.needed or owed.in_time(tap)):
                story = self._missing(self.owed[:index], self.owed[index + 1 :])
                prompt = tap.at - owed.laid.at <= PROMPT_TAP_SECONDS
                cost = story.cost + (COINCIDENCE if prompt else -COINCIDENCE)
                return replace(story, cost=cost), owed
        return None

    def lapsed(self, gesture: Gesture) -> "Story":
        """Play has gone on, so the taps that are overdue will not come."""
        if not self.owed:
            return self
        waits = not isinstance(gesture, Tapped)
        owed = tuple(tap for tap in self.owed if waits and tap.in_time(gesture))
        return self._missing(tuple(tap for tap in self.owed if tap not in owed), owed)

    def _missing(self, missed: tuple[OwedTap, ...], owed: tuple[OwedTap, ...]) -> "Story":
        steps = {tap.laid.step for tap in missed if tap.needed}
        return replace(
            self,
            owed=owed,
            cost=self.cost + FORGOTTEN * len(steps),
            guessed=self.guessed | steps,
            doubt=self.doubt or bool(steps),
        )
