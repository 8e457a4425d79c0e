"""Turns the raw edges of bouncing buttons into presses, holds and releases.

lgpio's own debounce dates a press by its last edge and swallows short taps, which would misjudge
races. The kernel also reads an edge's level only after stamping it, so within a burst of chatter
a level may be wrong. A burst's first stamp and its last level can be trusted.
"""

from collections.abc import Iterable
from dataclasses import dataclass

SEATS = range(8)
CONTROL = 8

CONTACT_SECONDS = 0.002  # total contact that tells a finger from a spike on a long lead
BOUNCE_SECONDS = 0.008  # the longest gap inside one burst of chatter
RELEASE_SECONDS = 0.025  # open for this long is let go; the fastest mashing leaves more
HOLD_SECONDS = 1.5
STUCK_SECONDS = 10.0


@dataclass(frozen=True, slots=True)
class Edge:
    button: int
    at: float
    down: bool


@dataclass(frozen=True, slots=True)
class Press:
    """Dated by the first edge of its burst."""

    button: int
    at: float


@dataclass(frozen=True, slots=True)
class Hold:
    """The press has lasted HOLD_SECONDS. Reported once a press."""

    button: int
    at: float


@dataclass(frozen=True, slots=True)
class Release:
    button: int
    at: float
    after_hold: bool = False


Gesture = Press | Hold | Release


@dataclass(slots=True)
class _Switch:
    """One button, from the first edge of a burst until it is at rest again."""

    button: int
    began: float
    last_edge: float
    down: bool
    contact: float = 0.0
    pressed: bool = False
    held: bool = False
    released: bool = False

    @property
    def deadline(self) -> float | None:
        if self.released:
            return None
        if not self.down:
            return self.last_edge + RELEASE_SECONDS if self.pressed else None
        if not self.pressed:
            return self.last_edge + CONTACT_SECONDS - self.contact
        return None if self.held else self.began + HOLD_SECONDS

    def advance(self, now: float) -> list[Gesture]:
        gestures: list[Gesture] = []
        while (deadline := self.deadline) is not None and deadline <= now:
            if not self.down:
                self.released = True
                gestures.append(Release(self.button, self.last_edge, self.held))
            elif not self.pressed:
                self.pressed = True
                gestures.append(Press(self.button, self.began))
            else:
                self.held = True
                gestures.append(Hold(self.button, deadline))
        return gestures

    def ended_before(self, edge: Edge) -> bool:
        """Judged by stamps alone, so that edges delivered late still join their burst."""
        gap = RELEASE_SECONDS if self.pressed else BOUNCE_SECONDS
        return not self.down and self.last_edge + gap <= edge.at

    def bounce(self, edge: Edge) -> None:
        if self.down:
            self.contact += edge.at - self.last_edge
        self.last_edge, self.down = edge.at, edge.down


class Debouncer:
    """Has no clock of its own. Feed it every edge that has arrived, then ask what is due.

    A chattering press can be reported just after a clean one that began later, so order a race
    by `Press.at`. Buttons in `already_down` count as stuck until they are let go.
    """

    def __init__(self, already_down: Iterable[int] = ()) -> None:
        long_ago = float("-inf")
        self._switches = {
            button: _Switch(button, long_ago, 0.0, down=True, pressed=True, held=True)
            for button in already_down
        }
        self._gestures: list[Gesture] = []

    def feed(self, edge: Edge) -> None:
        switch = self._switches.get(edge.button)
        if switch:
            self._gestures += switch.advance(edge.at)
        if switch is None or switch.ended_before(edge):
            self._switches[edge.button] = _Switch(edge.button, edge.at, edge.at, edge.down)
        else:
            switch.bounce(edge)

    def due(self, now: float) -> list[Gesture]:
        """What has become certain since the last call, oldest first."""
        gestures, self._gestures = self._gestures, []
        for switch in self._switches.values():
            gestures += switch.advance(now)
        return sorted(gestures, key=lambda gesture: gesture.at)

    @property
    def deadline(self) -> float | None:
        """When `due` next needs calling, if no edge comes first."""
        times = [switch.deadline for switch in self._switches.values()]
        times += [gesture.at for gesture in self._gestures]
        return min((time for time in times if time is not None), default=None)

    def stuck(self, now: float) -> frozenset[int]:
        """Buttons that have been down for longer than anyone presses."""
        return frozenset(
            switch.button
            for switch in self._switches.values()
            if switch.down and now - switch.began >= STUCK_SECONDS
        )
