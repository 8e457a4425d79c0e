"""What every camera gives."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from referee.errors import BadInput

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

FRAME_WIDTH, FRAME_HEIGHT = 1280, 720
FRAMES_A_SECOND = 30
READ_SECONDS = 2.0  # a camera that gives nothing for this long has hung


@dataclass(frozen=True, slots=True)
class Frame:
    pixels: "NDArray[np.uint8]"  # BGR
    at: float  # capture time on time.monotonic(), or an unpaced file's own time


class CameraTrouble(BadInput):
    """The camera is missing, busy or has stopped. The message gives the cure."""


class Camera(Protocol):
    live: bool  # frames come in real time, and a slow reader misses some
    stills: bool  # each frame is a settled picture, with nothing seen in between

    def read(self) -> Frame | None:
        """The next frame, or None at the end of a file."""

    def close(self) -> None: ...
