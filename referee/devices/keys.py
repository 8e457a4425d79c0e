"""Terminal keys that stand in for the buttons."""

import os
import re
import select
import termios
import threading
import time
import tty
from contextlib import suppress

from referee.devices.buttons import CONTROL, HOLD_SECONDS, SEATS
from referee.devices.pins import SimulatedPins

KEY_HELP = (
    "Keys 1 to 8 are the seat buttons and space is the control button. "
    "For a long press: Q to I under the digits, or P for the control button."
)
TAPS = {str(seat + 1): seat for seat in SEATS} | {" ": CONTROL}
LONG_PRESSES = dict(zip("qwertyui", SEATS, strict=True)) | {"p": CONTROL}
BUTTONS = TAPS | LONG_PRESSES
KEY_TAP_SECONDS = 0.005

# Page Up, F5 and the like arrive as sequences with digits in them.
_ESCAPES = re.compile(r"\x1b[\[O][0-9;]*.")


class Keys:
    """Listens until closed. Without a terminal of its own, it does nothing."""

    def __init__(self, pins: SimulatedPins, terminal: int = 0) -> None:
        self._pins = pins
        self._terminal = terminal
        self._closed = threading.Event()
        self.listening = _is_ours(terminal)
        if self.listening:
            self._settings = termios.tcgetattr(terminal)
            tty.setcbreak(terminal)  # Ctrl-C still works
            self._thread = threading.Thread(target=self._listen, name="keys", daemon=True)
            self._thread.start()

    def close(self) -> None:
        if self.listening:
            self.listening = False
            self._closed.set()
            self._thread.join()
            with suppress(termios.error):  # the terminal may have gone
                termios.tcsetattr(self._terminal, termios.TCSAFLUSH, self._settings)

    def _listen(self) -> None:
        with suppress(OSError):
            while not self._closed.is_set():
                if select.select([self._terminal], [], [], 0.1)[0]:
                    typed = os.read(self._terminal, 256)
                    if not typed:
                        return
                    for key in _ESCAPES.sub("", typed.decode(errors="ignore")).lower():
                        if key in BUTTONS:
                            press(self._pins, BUTTONS[key], hold=key in LONG_PRESSES)


def press(pins: SimulatedPins, button: int, hold: bool) -> None:
    """A key reports no release, so a long press is dated as if it has just ended."""
    held_for = HOLD_SECONDS if hold else 0.0
    pins.tap(button, time.monotonic() - held_for, held_for + KEY_TAP_SECONDS)


def _is_ours(terminal: int) -> bool:
    """A background job that touched its terminal would be stopped by the shell."""
    try:
        return os.tcgetpgrp(terminal) == os.getpgrp()
    except OSError:
        return False
