"""Video files and folders of stills, read as cameras."""

import time
from pathlib import Path

import cv2
import numpy as np

from referee.devices.frames import FRAMES_A_SECOND, CameraTrouble, Frame
from referee.pictures import load_picture, pictures_in


class Video:
    live = False
    stills = False

    def __init__(self, path: Path) -> None:
        # An absolute path cannot be taken for a URL.
        self._capture = cv2.VideoCapture(str(path.resolve()), cv2.CAP_FFMPEG)
        rate = self._capture.get(cv2.CAP_PROP_FPS)
        self._interval = 1 / (rate if 0 < rate <= 1000 else FRAMES_A_SECOND)
        self._at = -self._interval
        if not self._advance():
            raise CameraTrouble(f"{path} is not a video that can be read. Try an MP4 file.")
        self._ended = False

    def read(self) -> Frame | None:
        if self._ended:
            return None
        decoded, pixels = self._capture.retrieve()
        at = self._at
        self._ended = not self._advance()
        return Frame(np.asarray(pixels), at) if decoded else None

    def close(self) -> None:
        self._capture.release()

    def _advance(self) -> bool:
        if not self._capture.grab():
            return False
        # Phones vary their frame rate, so prefer the frame's own stamp; raw streams have none.
        stamp = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
        self._at = stamp if stamp > self._at else self._at + self._interval
        return True


class PacedVideo(Video):
    """Plays from the first read, and skips the frames that a slow reader has missed."""

    live = True
    _began: float | None = None

    def read(self) -> Frame | None:
        if self._began is None:
            self._began = time.monotonic() - self._at
        while (frame := super().read()) is not None:
            at = self._began + frame.at
            if self._ended or self._began + self._at > time.monotonic():
                time.sleep(max(0.0, at - time.monotonic()))
                return Frame(frame.pixels, at)
        return None


class Stills:
    """Pictures in name order, dated one second apart."""

    live = False
    stills = True

    def __init__(self, folder: Path) -> None:
        pictures = pictures_in(folder)
        if not pictures:
            raise CameraTrouble(f"There are no pictures in {folder}. Name another folder.")
        self._pictures = enumerate(pictures)

    def read(self) -> Frame | None:
        for number, path in self._pictures:
            return Frame(load_picture(path), float(number))
        return None

    def close(self) -> None:
        """Nothing stays open between pictures."""
