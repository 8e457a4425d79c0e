"""Switching the box off, and whether its supply is good enough."""

import os
from pathlib import Path

from referee.errors import BadInput

SENSORS = Path("/sys/class/hwmon")


def can_shut_down() -> bool:
    """Only the installed box can: a page must never switch off somebody's laptop."""
    return bool(os.environ.get("REFEREE_SHUTDOWN_FILE"))


def shut_down() -> None:
    """The service has no privileges. It leaves a file that llama-referee-off.path watches for."""
    if not can_shut_down():
        raise BadInput("Only an installed box can switch itself off. Stop this one with Ctrl-C.")
    Path(os.environ["REFEREE_SHUTDOWN_FILE"]).touch()


def under_voltage() -> bool | None:
    """Whether the supply has sagged in the last two seconds, or None if there is no sensor."""
    for name in SENSORS.glob("*/name"):
        if name.read_text().strip() == "rpi_volt":
            return name.with_name("in0_lcrit_alarm").read_text().strip() == "1"
    return None
