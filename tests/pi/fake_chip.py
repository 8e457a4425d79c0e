"""A Pi's GPIO chip for real gpiozero and real lgpio in another process, worked from this one."""

import ctypes
import fcntl
import mmap
import os
import struct
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

from referee.devices.pinmap import PINS

LINE_COUNT = 28
REPORTS_BOTH_EDGES = 0b11 << 4
PULLED_UP = 1 << 8
RISING, FALLING = 1, 2
GAP_NS = 100_000  # between the first edges of a race
PI_5 = 0xD04170
PI_5_CHIPS = {10: "gpio-brcmstb@107d508500", 14: "pinctrl-rp1"}


class Line(ctypes.Structure):
    _fields_ = (
        ("flags", ctypes.c_uint64),
        ("level", ctypes.c_uint64),
        ("changes", ctypes.c_uint64),
        ("first_change_ns", ctypes.c_uint64),
        ("refusals", ctypes.c_uint64),
        ("consumer", ctypes.c_char * 32),
    )


@dataclass(frozen=True, order=True)
class Contact:
    """A button's contacts closing or opening, and the level that the kernel then read."""

    at_ns: int
    button: int
    down: bool
    read_as_down: bool


class FakeChip:
    def __init__(self, folder: Path, chips=PI_5_CHIPS):
        self.folder = folder
        folder.mkdir(parents=True, exist_ok=True)
        source = Path(__file__).with_suffix(".c")
        subprocess.run(["cc", "-shared", "-fPIC", "-o", folder / "chip.so", source], check=True)
        (folder / "model").write_bytes(b"Raspberry Pi 5 Model B Rev 1.0\0")
        (folder / "linux,revision").write_bytes(PI_5.to_bytes(4, "big"))
        for number, label in chips.items():
            (folder / f"gpiochip{number}").write_text(label)
        (folder / "lines").write_bytes(bytes(ctypes.sizeof(Line) * LINE_COUNT))
        with (folder / "lines").open("r+b") as file:
            self.lines = (Line * LINE_COUNT).from_buffer(mmap.mmap(file.fileno(), 0))
        self._pipes = []
        for pin in range(LINE_COUNT):
            os.mkfifo(folder / f"line{pin}")
            self._pipes.append(os.open(folder / f"line{pin}", os.O_RDWR | os.O_NONBLOCK))
        for pin in PINS.buttons:
            self.lines[pin].level = 1

    def environment(self, folder=None):
        """Variables that make a process see the chip; `folder` is where that process finds it."""
        folder = folder or self.folder
        return {"LD_PRELOAD": f"{folder}/chip.so", "FAKE_PI": str(folder)}

    def occupy(self, pin, consumer):
        """Claims a pin as a kernel driver would."""
        fcntl.flock(self._pipes[pin], fcntl.LOCK_EX)
        self.lines[pin].consumer = consumer.encode()

    def listening(self):
        wanted = REPORTS_BOTH_EDGES | PULLED_UP
        return all(self.lines[pin].flags & wanted == wanted for pin in PINS.buttons)

    def light(self, seat) -> Line:
        return self.lines[PINS.seat_lights[seat]]

    def lit(self):
        return {seat for seat in range(len(PINS.seat_lights)) if self.light(seat).level}

    @property
    def buzzer(self) -> Line:
        return self.lines[PINS.buzzer]

    def play(self, contacts):
        """Delivers each edge at its time or, on a busy machine, later. Its stamp is exact.

        Returns when each button's first edge was delivered.
        """
        delivered_ns = {}
        for contact in sorted(contacts):
            if (early_ns := contact.at_ns - time.monotonic_ns()) > 0:
                time.sleep(early_ns / 1e9)
            delivered_ns.setdefault(contact.button, time.monotonic_ns())
            pin = PINS.buttons[contact.button]
            self.lines[pin].level = not contact.down
            if self.lines[pin].flags & REPORTS_BOTH_EDGES:
                kind = FALLING if contact.read_as_down else RISING
                os.write(self._pipes[pin], struct.pack("QII32x", contact.at_ns, kind, pin))
        return delivered_ns

    def set(self, button, down):
        self.play([Contact(time.monotonic_ns(), button, down, down)])

    def tap(self, button, seconds=0.06):
        self.set(button, down=True)
        time.sleep(seconds)
        self.set(button, down=False)
        time.sleep(0.04)

    def close(self):
        for pipe in self._pipes:
            os.close(pipe)


def chatter(dice, button, at_ns, down):
    """One bouncing change: up to 9 edges in up to 4.8 ms. Only the last is surely read right."""
    contacts = []
    bounces = 2 * dice.randrange(5)
    for number in range(bounces + 1):
        level = down == (number % 2 == 0)
        misread = number < bounces and dice.random() < 0.25
        contacts.append(Contact(at_ns, button, level, level != misread))
        at_ns += dice.randrange(10_000, 600_000)
    return contacts


def race(dice, seats, at_ns):
    """Bouncing slaps by `seats` in that order, 0.1 ms apart, each 12 to 20 ms long."""
    contacts = []
    for place, seat in enumerate(seats):
        first_edge = at_ns + place * GAP_NS
        contacts += chatter(dice, seat, first_edge, down=True)
        let_go = first_edge + dice.randrange(12_000_000, 20_000_000)
        contacts += chatter(dice, seat, let_go, down=False)
    return contacts
