"""Which pin each part is wired to, from hardware/pins.toml."""

from importlib.resources import files
from typing import Annotated

import msgspec

from referee.devices.buttons import SEATS
from referee.errors import BadInput

Pin = Annotated[int, msgspec.Meta(ge=0, le=27)]
SeatPins = Annotated[tuple[Pin, ...], msgspec.Meta(min_length=len(SEATS), max_length=len(SEATS))]


class PinMap(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """BCM numbers."""

    seat_buttons: SeatPins
    seat_lights: SeatPins
    control_button: Pin
    buzzer: Pin

    def __post_init__(self) -> None:
        if twice := [pin for pin in self.used if self.used.count(pin) > 1]:
            raise ValueError(f"GPIO {twice[0]} is used twice")

    @property
    def buttons(self) -> tuple[int, ...]:
        """By button number: the seats, then the control button."""
        return (*self.seat_buttons, self.control_button)

    @property
    def used(self) -> tuple[int, ...]:
        return (*self.buttons, *self.seat_lights, self.buzzer)


def read_pin_map(content: bytes) -> PinMap:
    try:
        return msgspec.toml.decode(content.decode("utf-8-sig", "replace"), type=PinMap)
    except msgspec.DecodeError as error:
        raise BadInput(
            f"hardware/pins.toml is wrong: {error}. Give each part a GPIO number of its own."
        ) from error


PINS = read_pin_map((files("referee.hardware") / "pins.toml").read_bytes())
