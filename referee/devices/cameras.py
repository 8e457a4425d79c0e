"""Opens whichever camera the user named."""

import re
import sys
from pathlib import Path

from referee.devices.board import on_a_pi
from referee.devices.frames import Camera, CameraTrouble, Frame

__all__ = ["Camera", "CameraTrouble", "Frame", "chosen_source", "is_recording", "open_camera"]

_WEBCAM = re.compile("[0-9]{1,2}")
_NO_FILE = re.compile(f"pi|none|{_WEBCAM.pattern}")


def open_camera(source: str, paced: bool = False) -> Camera:
    """`source` is "pi", a webcam's number, a video file or a folder of stills.

    A paced video plays in real time like a camera. Otherwise no frame of a file is dropped.
    """
    # Imported here, so that the table's own process can name a camera without OpenCV.
    from referee.devices.picamera import PiCamera
    from referee.devices.recordings import PacedVideo, Stills, Video
    from referee.devices.webcam import Webcam

    source = chosen_source(source) if source else source
    if source == "pi":
        return PiCamera()
    if _WEBCAM.fullmatch(source):
        return Webcam(int(source))
    path = Path(source).expanduser()
    if source and path.is_dir():
        return Stills(path)
    if path.is_file():
        return PacedVideo(path) if paced else Video(path)
    raise CameraTrouble(
        f"There is no camera, video or folder called '{source}'. "
        "Give `pi`, a webcam's number such as 0, or a path."
    )


def is_recording(source: str) -> bool:
    return not _NO_FILE.fullmatch(source)


def chosen_source(typed: str | None) -> str:
    """A Pi is expected to have its camera, so that a loose ribbon is reported, not passed over."""
    if typed:
        word = typed.strip().lower()
        return typed if is_recording(word) else word
    if on_a_pi():
        return "pi"
    return "0" if sys.platform != "linux" or Path("/dev/video0").exists() else "none"
