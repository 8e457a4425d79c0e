"""Plays cues on a passive buzzer."""

import threading

from gpiozero import Factory, PWMOutputDevice

from referee.devices.announcer import Announcer
from referee.devices.cues import TUNES, URGENT, Cue
from referee.devices.pinmap import PINS

PATIENCE_SECONDS = 1.5
LOUDEST_DUTY = 0.5
SOFTEST_DUTY = 0.01  # gpiozero gives lgpio whole percents
RESTING_HERTZ = 100  # lgpio's thread wakes once a cycle, even in silence


class Buzzer:
    def __init__(self, pin_factory: Factory) -> None:
        # TonalBuzzer would do, but its stop() can leave the pin high.
        self._output = PWMOutputDevice(
            PINS.buzzer, frequency=RESTING_HERTZ, pin_factory=pin_factory
        )
        self._announcer = Announcer(self._play, PATIENCE_SECONDS)

    def sound(self, cue: Cue, volume: float) -> None:
        if cue in URGENT:
            self._announcer.hush()
        # A tick that came late would seem to belong to the next card.
        if cue is not Cue.TICK or not self._announcer.busy:
            self._announcer.add((cue, volume))

    def hush(self) -> None:
        self._announcer.hush()

    def close(self) -> None:
        self._announcer.close()
        self._output.close()

    def _play(self, call: tuple[Cue, float], cut_short: threading.Event) -> None:
        cue, volume = call
        duty = max(SOFTEST_DUTY, LOUDEST_DUTY * volume**2)  # squared, as ears hear it
        try:
            for note in TUNES[cue]:
                if note.hertz:
                    self._output.frequency = note.hertz
                self._output.value = duty if note.hertz else 0
                if cut_short.wait(note.seconds):
                    break
        finally:
            self._output.value = 0
            self._output.frequency = RESTING_HERTZ
