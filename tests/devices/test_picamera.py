"""What libcamera's virtual camera lacks: sensor modes, focus, exposure and a loose ribbon.

tests/pi/install_check.py runs the real picamera2.
"""

import sys
import threading
from types import SimpleNamespace

import numpy as np
import pytest

from referee.devices import picamera
from referee.devices.cameras import CameraTrouble, open_camera


def modes(*rows):
    return [
        {"size": size, "bit_depth": bits, "fps": fps, "crop_limits": (0, 0, *seen)}
        for size, bits, fps, seen in rows
    ]


MODULE_3 = modes(
    ((1536, 864), 10, 120.13, (3072, 1728)),
    ((2304, 1296), 10, 56.03, (4608, 2592)),
    ((4608, 2592), 10, 14.35, (4608, 2592)),
)
MODULE_2 = modes(
    ((640, 480), 10, 206.65, (1280, 960)),
    ((1640, 1232), 8, 83.7, (3280, 2464)),
    ((1640, 1232), 10, 41.85, (3280, 2464)),
    ((1920, 1080), 10, 47.57, (1920, 1080)),
    ((3280, 2464), 10, 21.19, (3280, 2464)),
)


class Module:
    """Stands in for Picamera2, keeping its rules on controls, buffers and abandoned jobs."""

    def __init__(self):
        self.sensor_modes = MODULE_3
        self.camera_controls = {
            *("AfMode", "LensPosition", "ExposureTime", "AnalogueGain", "ColourGains"),
            *("AeFlickerMode", "AeFlickerPeriod"),
        }
        self.controls, self.config = {}, None
        self.rgb, self.exposure, self.frames = (200, 100, 0), 10_000, 0
        self.attached = self.answers = self.finds_focus = True
        self.lent = self.abandoned = 0

    def __call__(self):
        return self

    def global_camera_info(self):
        module = {"Id": "/base/axi/pcie@120000/rp1/i2c@80000/imx708@1a"}
        return [module] * self.attached + [{"Id": "/base/axi/pcie@120000/rp1/usb@200000-1:1.0"}]

    def create_video_configuration(self, **config):
        return config

    def configure(self, config):
        self.config = config

    def start(self):
        assert self.config

    def set_controls(self, controls):
        if unknown := set(controls) - self.camera_controls:
            raise RuntimeError(f"Control {unknown} is not advertised by libcamera")
        self.controls |= controls

    def autofocus_cycle(self, wait):
        return self.finds_focus

    def capture_metadata(self, wait):
        if not self.answers:
            self.abandoned += 1
            raise TimeoutError
        self.frames += 1
        return {
            "SensorTimestamp": self.frames * 10**9 // 30,
            "ExposureTime": self.exposure,
            "AnalogueGain": 2.0,
            "DigitalGain": 1.5,
            "ColourGains": (1.8, 1.6),
            "LensPosition": 3.1,
        }

    def capture_request(self, wait):
        metadata = self.capture_metadata(wait)
        self.lent += 1
        return SimpleNamespace(
            make_array=lambda _: np.full((32, 32, 4), (*self.rgb, 255), np.uint8),
            get_metadata=lambda: metadata,
            release=lambda: setattr(self, "lent", self.lent - 1),
        )

    def cancel_all_and_flush(self):
        self.abandoned = 0

    def close(self):
        if not self.answers:
            threading.Event().wait()


@pytest.fixture
def module(monkeypatch):
    module = Module()
    monkeypatch.setitem(sys.modules, "picamera2", SimpleNamespace(Picamera2=module))
    monkeypatch.setattr(picamera, "READ_SECONDS", 0.05)
    return module


def test_frames_are_bgr_on_the_sensors_clock_and_buffers_go_back(module):
    frame = open_camera("Pi").read()
    assert tuple(frame.pixels[0, 0]) == (0, 100, 200)
    assert frame.at == pytest.approx(module.frames / 30)
    assert module.lent == 0


@pytest.mark.parametrize(
    ("sensor_modes", "sensor", "size"),
    [(MODULE_3, (2304, 1296), (1280, 720)), (MODULE_2, (1640, 1232), (1280, 960))],
)
def test_the_whole_sensor_is_used(module, sensor_modes, sensor, size):
    module.sensor_modes = sensor_modes
    open_camera("pi")
    assert module.config["sensor"] == {"output_size": sensor, "bit_depth": 10}
    assert module.config["main"]["size"] == size


@pytest.mark.parametrize(("finds_focus", "dioptres"), [(True, 3.1), (False, 2.5)])
def test_focus_is_fixed_where_it_was_found_or_else_at_the_mat(module, finds_focus, dioptres):
    module.finds_focus = finds_focus
    open_camera("pi")
    assert (module.controls["AfMode"], module.controls["LensPosition"]) == (0, dioptres)


def test_a_camera_is_not_sent_controls_that_it_lacks(module):
    module.camera_controls = {"ExposureTime"}
    open_camera("pi")
    assert module.controls == {"ExposureTime": 10_000}


@pytest.mark.parametrize(("mains", "period"), [("50", 10_000), ("60", 8333)])
def test_flicker_follows_the_mains(module, monkeypatch, mains, period):
    monkeypatch.setenv("REFEREE_MAINS_HZ", mains)
    open_camera("pi")
    assert module.controls["AeFlickerPeriod"] == period


def test_exposure_holds_through_a_passing_arm_but_follows_the_light(module):
    camera = open_camera("pi")
    assert module.controls["AnalogueGain"] == 3.0

    def exposure_after(seconds, rgb):
        module.rgb = rgb
        for _ in range(round(30 * seconds)):
            camera.read()
        return module.controls["ExposureTime"]

    module.exposure = 30_000
    assert exposure_after(2, (40, 20, 0)) == 10_000
    assert exposure_after(5, (200, 100, 0)) == 10_000
    assert exposure_after(3.2, (40, 20, 0)) == 0
    assert exposure_after(1, (200, 100, 0)) == 30_000


def test_a_loose_ribbon_is_reported_and_closing_does_not_hang(module):
    camera = open_camera("pi")
    module.answers = False
    with pytest.raises(CameraTrouble, match="ribbon"):
        camera.read()
    assert module.abandoned == 0
    camera.close()


def test_a_missing_module_or_library_is_reported(module, monkeypatch):
    module.attached = False
    with pytest.raises(CameraTrouble, match="No camera module"):
        open_camera("pi")
    monkeypatch.setitem(sys.modules, "picamera2", None)
    with pytest.raises(CameraTrouble, match="picamera2 cannot be loaded"):
        open_camera("pi")
