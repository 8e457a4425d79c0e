"""A USB or built-in camera, through OpenCV."""

import queue
import sys
import threading
import time
from contextlib import suppress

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

OPEN_SECONDS = 10.0
BACKEND = cv2.CAP_V4L2 if sys.platform == "linux" else cv2.CAP_ANY


class Webcam:
    """OpenCV's calls have no deadline and queue old frames, so a thread keeps only the newest."""

    live = True
    stills = False

    def __init__(self, index: int) -> None:
        self._index = index
        self._newest: queue.Queue[Frame | None] = queue.Queue(maxsize=1)
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._capture, name="webcam", daemon=True)
        self._thread.start()
        if self._take(OPEN_SECONDS) is None:
            self.close()
            raise CameraTrouble(
                f"Webcam {index} gives no picture. Check that it is plugged in, that no other "
                "program is using it, and that this program may use the camera."
            )

    def read(self) -> Frame:
        if frame := self._take(READ_SECONDS):
            return frame
        raise CameraTrouble(f"Webcam {self._index} has stopped. Check its cable.")

    def close(self) -> None:
        self._closed.set()
        self._thread.join(READ_SECONDS)

    def _take(self, seconds: float) -> Frame | None:
        try:
            return self._newest.get(timeout=seconds)
        except queue.Empty:
            return None

    def _offer(self, frame: Frame | None) -> None:
        with suppress(queue.Empty):
            self._newest.get_nowait()
        self._newest.put(frame)

    def _capture(self) -> None:
        device = cv2.VideoCapture(self._index, BACKEND)
        try:
            # Uncompressed, most USB 2 cameras manage only ten frames a second at this size.
            device.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
            device.set(cv2.CAP_PROP_FRAME_WIDTH, FRAME_WIDTH)
            device.set(cv2.CAP_PROP_FRAME_HEIGHT, FRAME_HEIGHT)
            device.set(cv2.CAP_PROP_FPS, FRAMES_A_SECOND)
            while not self._closed.is_set() and device.grab():
                arrived = time.monotonic()
                # Linux stamps frames on the monotonic clock. Other systems' stamps are no use.
                stamp = device.get(cv2.CAP_PROP_POS_MSEC) / 1000
                decoded, pixels = device.retrieve()
                if decoded:
                    at = stamp if 0 <= arrived - stamp < 1 else arrived
                    self._offer(Frame(np.asarray(pixels), at))
        finally:
            device.release()
            self._offer(None)
