"""Everything wired to the box: buttons in; lights, buzzer and voice out. No call blocks."""

import logging
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing

from gpiozero import Factory, InputDevice

from referee.devices.buttons import CONTROL, Edge
from referee.devices.buzzer import Buzzer
from referee.devices.cues import NEEDS_ATTENTION, Cue
from referee.devices.lights import Light, SeatLights
from referee.devices.pinmap import PINS
from referee.devices.voice import Voice

__all__ = ["Light", "Panel"]

QUIET_VOLUME = 0.3

log = logging.getLogger(__name__)


class _Button:
    """gpiozero's Button drops the kernel's timestamp, so this listens to the pin itself."""

    def __init__(self, button: int, pin_factory: Factory, on_edge: Callable[[Edge], None]) -> None:
        self._button = button
        self._on_edge = on_edge
        self._input = InputDevice(PINS.buttons[button], pull_up=True, pin_factory=pin_factory)
        self._input.pin.edges = "both"
        self._input.pin.when_changed = self._changed  # weakly held: the panel keeps us alive

    @property
    def down(self) -> bool:
        return bool(self._input.is_active)

    def close(self) -> None:
        self._input.pin.when_changed = None
        self._input.close()

    def _changed(self, ticks: float, level: int) -> None:
        try:
            self._on_edge(Edge(self._button, ticks, down=not level))
        except Exception:  # one thread serves every pin, and an exception would end it
            log.exception("An edge of button %d was not handled", self._button + 1)


class Panel:
    """`on_edge` runs on the pins' thread and should only queue the edge."""

    def __init__(self, pin_factory: Factory, on_edge: Callable[[Edge], None]) -> None:
        self._volume, self._quiet, self._speaks = 0.8, False, True
        self._on_edge = on_edge
        with ExitStack() as parts:
            self._lights = parts.enter_context(closing(SeatLights(pin_factory)))
            self._buttons = [
                parts.enter_context(closing(_Button(button, pin_factory, self._take)))
                for button in range(len(PINS.buttons))
            ]
            self._buzzer = parts.enter_context(closing(Buzzer(pin_factory)))
            self._voice = parts.enter_context(closing(Voice()))
            self._parts = parts.pop_all()

    def buttons_down(self) -> frozenset[int]:
        return frozenset(number for number, button in enumerate(self._buttons) if button.down)

    def show(self, lights: Sequence[Light]) -> None:
        """Sets the lights from seat 0 on; the rest go out."""
        self._lights.show(lights)

    def sound(self, cue: Cue) -> None:
        if self._volume and (cue in NEEDS_ATTENTION or not self._quiet):
            self._buzzer.sound(cue, min(self._volume, QUIET_VOLUME if self._quiet else 1.0))

    def say(self, text: str) -> None:
        if self._volume and self._speaks and not self._quiet:
            self._voice.say(text, self._volume)

    def set_sound(self, volume: float, quiet: bool, voice: bool) -> None:
        """Volume runs from 0, silent, to 1. Quiet keeps, softly, the cues that need an answer."""
        self._volume, self._quiet, self._speaks = min(max(volume, 0.0), 1.0), quiet, voice
        if not self._volume:
            self._buzzer.hush()
        if quiet or not voice or not self._volume:
            self._voice.hush()

    def close(self) -> None:
        self._parts.close()

    def _take(self, edge: Edge) -> None:
        self._on_edge(edge)
        if edge.button != CONTROL:
            self._lights.echo(edge)
