"""Opens whichever camera the user named."""

import sys
from pathlib import Path

from referee.devices.board import on_a_pi
from referee.devices.frames import Camera, CameraTrouble, Frame
from referee.devices.picamera import PiCamera
from referee.devices.recordings import PacedVideo, Stills, Video
from referee.devices.webcam import Webcam

__all__ = ["Camera", "CameraTrouble", "Frame", "default_source", "open_camera"]


def open_camera(source: str, paced: bool = False) -> Camera:
    """`source` is "pi", a webcam's number, a video file or a folder of stills.

    A paced video plays in real time like a camera. Otherwise no frame of a file is dropped.
    """
    word = source.strip().lower()
    if word == "pi":
        return PiCamera()
    if word.isdecimal() and len(word) <= 2:
        return Webcam(int(word))
    path = Path(source).expanduser()
    if source and path.is_dir():
        return Stills(path)
    if path.is_file():
        return PacedVideo(path) if paced else Video(path)
    raise CameraTrouble(
        f"There is no camera, video or folder called '{source}'. "
        "Give `pi`, a webcam's number such as 0, or a path."
    )


def default_source() -> str:
    """A Pi is expected to have its camera, so that a loose ribbon is reported, not passed over."""
    if on_a_pi():
        return "pi"
    return "0" if sys.platform != "linux" or Path("/dev/video0").exists() else "none"
