"""Which pin each part is wired to, from hardware/pins.toml."""

from importlib.resources import files

import msgspec


class PinMap(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """BCM numbers."""

    seat_buttons: tuple[int, ...]
    seat_lights: tuple[int, ...]
    control_button: int
    buzzer: int

    @property
    def buttons(self) -> tuple[int, ...]:
        """By button number: the seats, then the control button."""
        return (*self.seat_buttons, self.control_button)


PINS = msgspec.toml.decode((files("referee.hardware") / "pins.toml").read_bytes(), type=PinMap)
