"""The Pi's real pins, and simulated ones for a laptop, the demo and tests."""

import os
import tempfile
import time
from contextlib import chdir
from pathlib import Path
from types import ModuleType

from gpiozero import Factory
from gpiozero.pins.mock import MockFactory, MockPWMPin

from referee.devices.pinmap import PINS
from referee.errors import BadInput

# The header's chip has changed its number between kernels, but never its label.
HEADER_CHIPS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
CHIP_NUMBERS = range(32)
TAP_SECONDS = 0.06


class PinTrouble(BadInput):
    """The pins cannot be used. The message gives the cure."""


def real_pins() -> Factory:
    """The header's pins through lgpio. gpiozero's default would fall back to weaker drivers."""
    lgpio = _import_lgpio()
    from referee.devices.header import HeaderPins

    # No chip is closed: that takes 0.1 s, and leaves lgpio's listening thread half asleep.
    for chip in CHIP_NUMBERS:
        try:
            handle = lgpio.gpiochip_open(chip)
        except lgpio.error:
            continue
        if lgpio.gpio_get_chip_info(handle)[3] in HEADER_CHIPS:
            _check_free(lgpio, handle)
            return HeaderPins(chip)
    if any(not os.access(chip, os.R_OK | os.W_OK) for chip in Path("/dev").glob("gpiochip*")):
        raise PinTrouble(
            "This user may not use the GPIO pins. "
            "Run `sudo usermod -aG gpio $USER`, then log in again."
        )
    raise PinTrouble(
        "No Raspberry Pi GPIO header was found. Wired buttons need a Pi 4 or 5 with "
        "Raspberry Pi OS; elsewhere the keys 1 to 8 and space stand in."
    )


def _import_lgpio() -> ModuleType:
    # Importing lgpio makes and opens a pipe in the working folder, which may be read-only.
    try:
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            import lgpio
    except ImportError as error:
        raise PinTrouble(
            f"The GPIO library cannot be loaded ({error}). Run `sudo apt install python3-lgpio`, "
            "and use a virtual environment made with --system-site-packages."
        ) from error
    module: ModuleType = lgpio
    return module


def _check_free(lgpio: ModuleType, handle: int) -> None:
    for pin in PINS.used:
        _, _, flags, _, user = lgpio.gpio_get_line_info(handle, pin)
        if flags & 1:  # the kernel's "line in use"
            cure = (
                "Another referee may be running: stop it with `sudo systemctl stop llama-referee`."
                if user == "lg"
                else "Turn off SPI and 1-Wire in `sudo raspi-config`, then restart the Pi."
            )
            raise PinTrouble(f"GPIO {pin} is in use by '{user}'. {cure}")


class _ForgetfulPin(MockPWMPin):  # type: ignore[misc]
    """A mock pin lists every state it ever had, which an evening's play would pile up."""

    def _change_state(self, value: float) -> bool:
        del self.states[:]
        return bool(super()._change_state(value))

    def inject(self, at: float, level: int) -> None:
        self._change_state(level)
        if listener := self.when_changed:
            listener(at, level)


class SimulatedPins:
    """Give `factory` to a Panel, then work its buttons and watch its lights from here."""

    def __init__(self) -> None:
        self.factory = MockFactory(pin_class=_ForgetfulPin)
        self._buttons = [self.factory.pin(pin) for pin in PINS.buttons]
        self._lights = [self.factory.pin(pin) for pin in PINS.seat_lights]
        self._buzzer = self.factory.pin(PINS.buzzer)

    def edge(self, button: int, at: float, down: bool) -> None:
        self._buttons[button].inject(at, 0 if down else 1)

    def tap(self, button: int, at: float | None = None, seconds: float = TAP_SECONDS) -> None:
        """Both edges of a press that lasts `seconds`, at once. It starts now unless told when."""
        at = time.monotonic() if at is None else at
        self.edge(button, at, down=True)
        self.edge(button, at + seconds, down=False)

    def lit(self) -> frozenset[int]:
        """The seats whose lights are on at this instant."""
        return frozenset(seat for seat, pin in enumerate(self._lights) if pin.state)

    def tone(self) -> tuple[float, float] | None:
        """The buzzer's pitch and duty at this instant, if it is sounding."""
        duty = self._buzzer.state
        return (self._buzzer.frequency, duty) if duty else None
