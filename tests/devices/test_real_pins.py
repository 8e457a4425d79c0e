"""Real gpiozero and real lgpio, on a fake chip."""

import os
import random
import subprocess
import sys
import time
from pathlib import Path

import pytest

from referee.devices.buttons import CONTROL, SEATS
from referee.devices.pinmap import PINS
from tests.devices.waiting import eventually
from tests.pi.fake_chip import race
from tests.running import serving


@pytest.fixture
def start(chip):
    """Starts a program on the chip, in a folder that nobody can write to."""
    started = []

    def start():
        checkout = {"PYTHONPATH": str(Path(__file__).parents[2])}
        started.append(
            subprocess.Popen(
                [sys.executable, "-m", "tests.pi.press_reporter"],
                env=os.environ | chip.environment() | checkout,
                cwd="/proc",
                stdout=subprocess.PIPE,
                text=True,
            )
        )
        return started[-1].stdout

    yield start
    for process in started:
        process.kill()
        process.communicate()


def test_bouncing_slaps_a_tenth_of_a_millisecond_apart_keep_their_order_and_margins(chip, start):
    reports = start()
    assert reports.readline() == "ready\n"
    assert chip.listening()
    dice = random.Random(5)
    for _ in range(40):
        seats = dice.sample(SEATS, dice.randint(2, 8))
        began = time.monotonic_ns()
        chip.play(race(dice, seats, began))
        time.sleep(0.03)
        presses = sorted((reports.readline().split() for _ in seats), key=lambda p: float(p[1]))
        assert [int(seat) for seat, _ in presses] == seats
        for place, (_, at) in enumerate(presses):
            assert float(at) == pytest.approx(began / 1e9 + place * 0.0001, abs=1e-6)


def test_each_button_works_its_own_light_and_the_buzzer_ends_low(chip, start):
    start().readline()
    for seat in SEATS:
        chip.set(seat, down=True)
        eventually(lambda seat=seat: chip.lit() == {seat})
        chip.set(seat, down=False)
    chip.tap(CONTROL)
    eventually(lambda: chip.buzzer.changes > 10)

    def silent():
        changes = chip.buzzer.changes
        time.sleep(0.2)
        return chip.buzzer.changes == changes and not chip.buzzer.level

    eventually(silent)


def test_a_button_jammed_before_the_start_is_stuck(chip, start):
    chip.set(4, down=True)
    assert start().readline() == "ready 4\n"


def test_the_referee_stops_cleanly_though_lgpio_is_slow_to_free_a_line(chip):
    with serving("run", "--camera", "none", env=os.environ | chip.environment()) as box:
        chip.lines[PINS.control_button].refusals = 3
    assert (box.process.returncode, chip.lines[PINS.control_button].refusals) == (0, 0)


def test_a_second_referee_is_told_of_the_first(start):
    start().readline()
    assert "Another referee may be running" in start().readline()


def test_a_pin_that_spi_holds_is_named_with_its_cure(chip, start):
    chip.occupy(PINS.control_button, "spi0 CS1")
    assert start().readline().startswith("GPIO 7 is in use by 'spi0 CS1'. Turn off SPI")


@pytest.mark.parametrize(
    ("number", "label"), [(0, "pinctrl-bcm2711"), (0, "pinctrl-rp1"), (15, "pinctrl-rp1")]
)
def test_the_header_is_found_and_heard_though_lgpio_nods_off(chip, start, number, label):
    (chip.folder / "gpiochip14").unlink()
    (chip.folder / f"gpiochip{number}").write_text(label)
    assert start().readline() == "ready\n"
    chip.set(0, down=True)
    eventually(lambda: chip.lit() == {0})


def test_a_missing_header_is_reported_and_never_mocked(chip, start):
    (chip.folder / "gpiochip14").unlink()
    assert "No Raspberry Pi GPIO header" in start().readline()
