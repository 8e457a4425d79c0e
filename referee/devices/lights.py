"""The seat lights."""

import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from gpiozero import Factory, OutputDevice

from referee.devices.buttons import RELEASE_SECONDS, Edge
from referee.devices.pinmap import PINS

BLINK_SECONDS = 0.25
ECHO_SECONDS = 1.0  # after which a held button's light is the game's again


class Light(StrEnum):
    OFF = auto()
    ON = auto()
    BLINK = auto()


@dataclass(slots=True)
class _Echo:
    lit: bool
    until: float
    edge: Edge  # the latest


class SeatLights:
    """One thread blinks them all in step; gpiozero's blink() would start and join one a light."""

    def __init__(self, pin_factory: Factory) -> None:
        self._lamps = [OutputDevice(pin, pin_factory=pin_factory) for pin in PINS.seat_lights]
        self._wanted = [Light.OFF] * len(self._lamps)
        self._lit = [False] * len(self._lamps)
        self._echoes: dict[int, _Echo] = {}
        self._blink_on = True
        self._changed = threading.Condition()
        self._closed = False
        self._blinker = threading.Thread(target=self._blink, name="lights", daemon=True)
        self._blinker.start()

    def show(self, lights: Sequence[Light]) -> None:
        with self._changed:
            was_blinking = Light.BLINK in self._wanted
            self._wanted = [*lights, *[Light.OFF] * (len(self._lamps) - len(lights))]
            if was_blinking != (Light.BLINK in self._wanted):
                self._blink_on = True
                self._changed.notify()
            self._write()

    def echo(self, edge: Edge) -> None:
        """A press lights a dark button and darkens a lit one, without waiting for the game."""
        with self._changed:
            seat, echo = edge.button, self._echoes.get(edge.button)
            if echo and (echo.edge.down or edge.at - echo.edge.at < RELEASE_SECONDS):
                echo.edge = edge
            else:
                self._echoes[seat] = _Echo(
                    not self._lit[seat], time.monotonic() + ECHO_SECONDS, edge
                )
            self._write_one(seat)

    def close(self) -> None:
        self._echoes.clear()
        self.show([])
        with self._changed:
            self._closed = True
            self._changed.notify()
        self._blinker.join()
        for lamp in self._lamps:
            lamp.close()

    def _write(self) -> None:
        for seat in range(len(self._lamps)):
            self._write_one(seat)

    def _write_one(self, seat: int) -> None:
        light, echo = self._wanted[seat], self._echoes.get(seat)
        lit = light == Light.ON or (light == Light.BLINK and self._blink_on)
        if echo and echo.edge.down and time.monotonic() < echo.until:
            lit = echo.lit
        if lit != self._lit[seat]:
            self._lamps[seat].value = self._lit[seat] = lit

    def _blink(self) -> None:
        with self._changed:
            while not self._closed:
                if not self._changed.wait(BLINK_SECONDS if Light.BLINK in self._wanted else None):
                    self._blink_on = not self._blink_on
                    self._write()
