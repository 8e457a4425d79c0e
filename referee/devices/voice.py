"""Speaks short calls with espeak-ng."""

import re
import shutil
import subprocess
import sys
import threading
import time
from pathlib import Path

from referee.devices.announcer import Announcer

PATIENCE_SECONDS = 3.0
LONGEST_CALL_SECONDS = 12.0
LONGEST_CALL_CHARACTERS = 300
SOUND_DEVICES = Path("/dev/snd")

# espeak-ng reads [[...]] as phonemes, and a control character as the start of a command.
_NOT_WORDS = re.compile(r"[\[\]\x00-\x1f]")


def can_speak() -> bool:
    has_sound = sys.platform != "linux" or any(SOUND_DEVICES.glob("pcm*p"))
    return has_sound and shutil.which("espeak-ng") is not None


class Voice:
    def __init__(self) -> None:
        self._announcer = Announcer(_speak, PATIENCE_SECONDS)

    def say(self, text: str, volume: float) -> None:
        self._announcer.add((text[:LONGEST_CALL_CHARACTERS], volume))

    def hush(self) -> None:
        self._announcer.hush()

    def close(self) -> None:
        self._announcer.close()


def _speak(call: tuple[str, float], cut_short: threading.Event) -> None:
    if not can_speak():  # asked each time, since a speaker may be plugged in mid-game
        return
    text, volume = call
    amplitude = str(round(150 * volume))
    speech = subprocess.Popen(
        ["espeak-ng", "-v", "en", "-s", "165", "-a", amplitude, "--", _NOT_WORDS.sub(" ", text)],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    deadline = time.monotonic() + LONGEST_CALL_SECONDS
    while speech.poll() is None:
        if cut_short.wait(0.05) or time.monotonic() > deadline:
            speech.kill()
            speech.wait()
