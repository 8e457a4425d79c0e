"""A Raspberry Pi camera module, through picamera2."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import cv2
import numpy as np

from referee.devices.frames import (
    FRAME_HEIGHT,
    FRAME_WIDTH,
    FRAMES_A_SECOND,
    READ_SECONDS,
    CameraTrouble,
    Frame,
)

CHECK_THE_RIBBON = "Switch the Pi off and reseat both ends of the ribbon cable."
FOCUS_SECONDS = 5.0
MOUNT_METRES = 0.4
METERING_FRAMES = 20
RELIGHT_RATIO = 1.5  # a picture this much brighter or darker than when it was metered...
RELIGHT_SECONDS = 3.0  # ...for this long is a change of light, not a passing arm
HELD_CONTROLS = ("ExposureTime", "AnalogueGain", "ColourGains")
MANUAL_FOCUS = 0  # libcamera's AfModeEnum.Manual
MANUAL_FLICKER = 1  # libcamera's AeFlickerModeEnum.Manual


class PiCamera:
    """Focuses once. Exposure and colour are held, or every passing sleeve would shift them."""

    live = True
    stills = False

    def __init__(self) -> None:
        self._camera = _first_camera()
        self._frames_to_meter = METERING_FRAMES
        self._metered_brightness = 0.0
        self._steady_at = 0.0
        try:
            with self._reporting_trouble():
                self._start()
                for _ in range(METERING_FRAMES):
                    self.read()
        except CameraTrouble:
            self.close()
            raise

    def read(self) -> Frame:
        with self._reporting_trouble():
            request = self._camera.capture_request(wait=READ_SECONDS)
            try:
                pixels, metadata = request.make_array("main"), request.get_metadata()
            finally:
                request.release()
            bgr = np.asarray(cv2.cvtColor(pixels, cv2.COLOR_RGBA2BGR))
            frame = Frame(bgr, metadata["SensorTimestamp"] / 1e9)
            self._meter(frame, metadata)
        return frame

    def close(self) -> None:
        # With a loose ribbon, closing can stick inside the kernel.
        closing = threading.Thread(target=self._camera.close, name="camera-close", daemon=True)
        closing.start()
        closing.join(READ_SECONDS)

    @contextmanager
    def _reporting_trouble(self) -> Iterator[None]:
        try:
            yield
        except TimeoutError as error:
            self._camera.cancel_all_and_flush()  # or the abandoned job blocks every later one
            raise CameraTrouble(f"The camera has stopped. {CHECK_THE_RIBBON}") from error
        except (RuntimeError, OSError) as error:
            raise CameraTrouble(f"The camera failed ({error}). {CHECK_THE_RIBBON}") from error

    def _start(self) -> None:
        camera = self._camera
        size, sensor = (FRAME_WIDTH, FRAME_HEIGHT), {}
        if mode := widest_mode(camera.sensor_modes):
            width, height = mode["size"]
            size = (FRAME_WIDTH, round(FRAME_WIDTH * height / width / 8) * 8)
            sensor = {"output_size": mode["size"], "bit_depth": mode["bit_depth"]}
        camera.configure(
            camera.create_video_configuration(
                main={"size": size, "format": "XBGR8888"},  # R, G, B, 255: the names read backwards
                sensor=sensor,
                buffer_count=4,
            )
        )
        mains_hertz = 60 if os.environ.get("REFEREE_MAINS_HZ") == "60" else 50
        self._set(AeFlickerMode=MANUAL_FLICKER, AeFlickerPeriod=500_000 // mains_hertz)
        camera.start()
        if "AfMode" in camera.camera_controls:
            self._focus()

    def _focus(self) -> None:
        focused = False
        with suppress(TimeoutError):
            focused = self._camera.autofocus_cycle(wait=FOCUS_SECONDS)
        self._camera.cancel_all_and_flush()
        found = self._camera.capture_metadata(wait=READ_SECONDS).get("LensPosition")
        # A bare table gives the lens nothing to focus on.
        self._set(AfMode=MANUAL_FOCUS, LensPosition=found if focused else 1 / MOUNT_METRES)

    def _meter(self, frame: Frame, metadata: dict[str, Any]) -> None:
        brightness = float(frame.pixels[::16, ::16].mean()) + 1
        if self._frames_to_meter:
            self._frames_to_meter -= 1
            self._metered_brightness, self._steady_at = brightness, frame.at
            if not self._frames_to_meter:
                self._hold(metadata)
        elif 1 / RELIGHT_RATIO < brightness / self._metered_brightness < RELIGHT_RATIO:
            self._steady_at = frame.at
        elif frame.at - self._steady_at > RELIGHT_SECONDS:
            self._frames_to_meter = METERING_FRAMES
            self._set(ExposureTime=0, AnalogueGain=0, ColourGains=(0, 0))  # zero is automatic

    def _hold(self, metadata: dict[str, Any]) -> None:
        held = {name: metadata[name] for name in HELD_CONTROLS if name in metadata}
        if "AnalogueGain" in held:  # in dim light, part of the gain is digital
            held["AnalogueGain"] *= metadata.get("DigitalGain", 1.0)
        self._set(**held)

    def _set(self, **controls: object) -> None:
        """picamera2 raises for a control that this camera lacks."""
        known = self._camera.camera_controls
        self._camera.set_controls({name: controls[name] for name in controls if name in known})


def widest_mode(modes: list[dict[str, Any]]) -> dict[str, Any] | None:
    """The lightest sensor mode that sees the whole scene. Left to choose, libcamera crops."""
    usable = [
        mode
        for mode in modes
        if mode.get("fps", 0) >= FRAMES_A_SECOND and mode["size"][0] >= FRAME_WIDTH
    ]

    def merit(mode: dict[str, Any]) -> tuple[int, int, int]:
        _, _, width, height = mode["crop_limits"]
        return width * height, -mode["size"][0], mode["bit_depth"]

    return max(usable, key=merit, default=None)


def _first_camera() -> Any:
    os.environ.setdefault("LIBCAMERA_LOG_LEVELS", "*:WARN")
    try:
        from picamera2 import Picamera2
    except (ImportError, ValueError) as error:  # ValueError: pip has replaced the system's numpy
        raise CameraTrouble(
            f"picamera2 cannot be loaded ({error}). On a Pi, run the installer again: it takes "
            "python3-picamera2 from apt and keeps the system's numpy."
        ) from error
    # libcamera also lists webcams, after the modules.
    if all("/usb" in camera["Id"] for camera in Picamera2.global_camera_info()):
        raise CameraTrouble(
            f"No camera module was found. {CHECK_THE_RIBBON} For a USB webcam, give --camera 0."
        )
    try:
        return Picamera2()
    except RuntimeError as error:
        raise CameraTrouble(
            f"The camera cannot be opened ({error.__cause__ or error}). If another referee has "
            "it, stop that with `sudo systemctl stop llama-referee`."
        ) from error
