"""The pin map, the drawings, the units and the sign."""

import shutil
import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np
import pypdfium2
import pytest
from referee.hardware import drawings

from referee.devices.picamera import MOUNT_METRES
from referee.devices.pinmap import PINS, read_pin_map
from referee.errors import BadInput

SYSTEMD = Path(__file__).parents[2] / "systemd"


def test_outputs_are_low_at_boot_and_the_system_keeps_its_own_pins():
    outputs = [*PINS.seat_lights, PINS.buzzer]
    assert all(9 <= pin <= 27 for pin in outputs)
    assert not {0, 1, 2, 3, 14, 15} & {*PINS.used}


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("buzzer = 18", "buzzer = 4", "GPIO 4 is used twice"),
        ("buzzer = 18", "buzzer = 40", "<= 27"),
        (", 26]", "]", "seat_buttons"),
    ],
)
def test_an_edited_pin_map_is_checked(old, new, complaint):
    text = (drawings.FOLDER / "pins.toml").read_text()
    assert read_pin_map(text.replace("\n", "\r\n").encode("utf-8-sig")) == PINS
    with pytest.raises(BadInput, match=complaint):
        read_pin_map(text.replace(old, new).encode())


def test_the_drawings_and_tables_match_the_pin_map_and_the_mat():
    for name, text in drawings.generated_files().items():
        stored = (drawings.FOLDER / name).read_text(encoding="utf-8")
        assert stored == text, "run `python -m referee.hardware.drawings`"


@pytest.mark.parametrize("lens", drawings.LENSES[:2])
def test_the_mount_shows_the_whole_mat_with_enough_pixels(lens):
    lowest, highest = lens.heights_mm()
    assert lowest < MOUNT_METRES * 1000 < highest


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed")
def test_systemd_accepts_the_units():
    units = sorted(SYSTEMD.glob("llama-referee*"))
    verify = ["systemd-analyze", "verify", "--recursive-errors=no", *units]
    checked = subprocess.run(verify, capture_output=True, text=True)
    assert (len(units), checked.returncode) == (3, 0), checked.stderr


def sign(*options):
    command = [sys.executable, "-m", "referee", "sign", *map(str, options)]
    return subprocess.run(command, capture_output=True, text=True)


def test_the_signs_codes_scan(tmp_path):
    wifi = ["--wifi", "Café; 2", "--wifi-password", "a:b\\c", "--wifi-address", "10.42.0.1"]
    made = sign("--out", tmp_path / "sign.pdf", "--name", " Llama", *wifi)
    assert "http://llama.local/" in made.stdout
    page = np.asarray(pypdfium2.PdfDocument(tmp_path / "sign.pdf")[0].render(2).to_pil())
    assert set(cv2.QRCodeDetectorAruco().detectAndDecodeMulti(page)[1]) == {
        "http://llama.local/",
        r"WIFI:T:WPA;S:Café\; 2;P:a\:b\\c;;",
        "http://10.42.0.1/",
    }


def test_a_laptops_sign_leads_to_the_port_of_referee_run_and_shows_no_broken_letter(tmp_path):
    made = sign("--out", tmp_path / "sign.pdf", "--wifi", "家", "--wifi-password", "crème")
    text = pypdfium2.PdfDocument(tmp_path / "sign.pdf")[0].get_textpage().get_text_bounded()
    assert ".local:8000/" in made.stdout
    assert "Network: in the code" in text and "Password: crème" in text


def test_the_sign_refuses_a_name_that_is_no_host(tmp_path):
    refused = sign("--out", tmp_path / "sign.pdf", "--name", "my box/")
    assert refused.returncode == 2 and "not a host name" in refused.stderr
