"""The Pi's header through gpiozero and lgpio, with lgpio's races worked round.

Importing this loads lgpio; `pins.real_pins` prepares for that.
"""

import time
from contextlib import suppress

import lgpio
from gpiozero.pins.lgpio import LGPIOFactory, LGPIOPin

PAUSE_SECONDS = 0.02
CLOSING_TRIES = 50


class _HeaderPin(LGPIOPin):  # type: ignore[misc]
    def _enable_event_detect(self) -> None:
        # Each claim wakes lgpio's listening thread, unless that is just falling asleep. If it
        # misses them all, every button stays deaf, so they are spread out.
        time.sleep(PAUSE_SECONDS)
        super()._enable_event_detect()

    def _disable_event_detect(self) -> None:
        # This claims the line afresh, which fails until the listening thread lets go of it.
        for _ in range(CLOSING_TRIES):
            with suppress(lgpio.error):
                super()._disable_event_detect()
                return
            time.sleep(PAUSE_SECONDS)


class HeaderPins(LGPIOFactory):  # type: ignore[misc]
    def __init__(self, chip: int) -> None:
        super().__init__(chip=chip)
        self.pin_class = _HeaderPin
