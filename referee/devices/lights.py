"""The seat lights."""

import threading
from collections.abc import Sequence
from enum import StrEnum, auto

from gpiozero import Factory, OutputDevice

from referee.devices.pinmap import PINS

BLINK_SECONDS = 0.25


class Light(StrEnum):
    OFF = auto()
    ON = auto()
    BLINK = auto()


class SeatLights:
    """One thread blinks them all in step; gpiozero's blink() would start and join one a light."""

    def __init__(self, pin_factory: Factory) -> None:
        self._lamps = [OutputDevice(pin, pin_factory=pin_factory) for pin in PINS.seat_lights]
        self._wanted = [Light.OFF] * len(self._lamps)
        self._lit = [False] * len(self._lamps)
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

    def close(self) -> None:
        self.show([])
        with self._changed:
            self._closed = True
            self._changed.notify()
        self._blinker.join()
        for lamp in self._lamps:
            lamp.close()

    def _write(self) -> None:
        for seat, light in enumerate(self._wanted):
            lit = light == Light.ON or (light == Light.BLINK and self._blink_on)
            if lit != self._lit[seat]:
                self._lamps[seat].value = self._lit[seat] = lit

    def _blink(self) -> None:
        with self._changed:
            while not self._closed:
                if not self._changed.wait(BLINK_SECONDS if Light.BLINK in self._wanted else None):
                    self._blink_on = not self._blink_on
                    self._write()
