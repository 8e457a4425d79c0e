"""Watches the disk and the wall clock, and tells the table when either goes wrong."""

import logging
import time
from collections.abc import Iterator

from referee.devices.cues import Cue
from referee.table.calls import Call
from referee.table.referee import Referee

RETRY_SECONDS = 5.0
JUMP_SECONDS = 120.0  # less than this hardly shows in a game's date
NOT_SAVING = "Moves are not being saved: the disk is full or read-only. You can play on."

log = logging.getLogger(__name__)


class Lookout:
    def __init__(self, referee: Referee, now: float) -> None:
        self._referee = referee
        self._retry_at = now + RETRY_SECONDS
        self._told = False
        self._offset = _clock_offset()

    def look(self, now: float) -> list[Call]:
        return [*self._disk_news(now), *self._clock_news()]

    def _disk_news(self, now: float) -> Iterator[Call]:
        journal = self._referee.journal
        if journal.unsaved and now >= self._retry_at:
            self._retry_at = now + RETRY_SECONDS
            journal.save()
        told, self._told = self._told, bool(journal.unsaved)
        if journal.unsaved and not told:
            log.warning(
                "Cannot write to %s (%s). Games and settings are kept in memory until the disk is "
                "mended, and lost if the referee stops first. `referee doctor` gives the cure.",
                journal.path,
                journal.unsaved,
            )
            yield Call(Cue.TROUBLE, NOT_SAVING)
        elif told and not journal.unsaved:
            yield Call(Cue.CLEARED, "The disk works again, and everything is saved.")

    def _clock_news(self) -> Iterator[Call]:
        """A Pi sets its clock whenever it finds a network, so this is never spoken."""
        before, self._offset = self._offset, _clock_offset()
        if abs(jump := self._offset - before) > JUMP_SECONDS:
            say = (
                f"The clock has jumped {'forward' if jump > 0 else 'back'} {_span(abs(jump))}. "
                "Play and the order of games are not affected, but a game's date may be wrong."
            )
            log.warning(say)
            if self._referee.sitting:
                yield Call(Cue.TICK, say)


def _clock_offset() -> float:
    """Unlike the monotonic clock, Linux's boot clock runs on while a laptop sleeps."""
    return time.time() - time.clock_gettime(getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC))


def _span(seconds: float) -> str:
    units = ("days", 86400), ("hours", 3600), ("minutes", 60)
    return next(f"{seconds / size:.0f} {unit}" for unit, size in units if seconds >= 2 * size)
