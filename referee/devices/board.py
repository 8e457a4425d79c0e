"""What machine this is."""

from pathlib import Path

MODEL = Path("/proc/device-tree/model")


def on_a_pi() -> bool:
    return MODEL.exists() and MODEL.read_bytes().startswith(b"Raspberry Pi")
