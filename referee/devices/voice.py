"""Speaks short calls with espeak-ng."""

import os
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
SOUND_CARDS = Path("/proc/asound")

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


def _usb_speaker() -> dict[str, str]:
    """A Pi's first sound card is its HDMI or jack, even with a USB speaker plugged in."""
    for usb_id in sorted(SOUND_CARDS.glob("card*/usbid")):
        if any(usb_id.parent.glob("pcm*p")):  # a webcam's microphone cannot play
            return {"ALSA_CARD": usb_id.parent.name.removeprefix("card")}
    return {}


def _speak(call: tuple[str, float], cut_short: threading.Event) -> None:
    if not can_speak():  # asked each time, since a speaker may be plugged in mid-game
        return
    text, volume = call
    amplitude = str(round(150 * volume))
    speech = subprocess.Popen(
        ["espeak-ng", "-v", "en", "-s", "165", "-a", amplitude, "--", _NOT_WORDS.sub(" ", text)],
        env=_usb_speaker() | os.environ,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    deadline = time.monotonic() + LONGEST_CALL_SECONDS
    while speech.poll() is None:
        if cut_short.wait(0.05) or time.monotonic() > deadline:
            speech.kill()
            speech.wait()
