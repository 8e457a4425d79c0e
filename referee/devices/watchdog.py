"""Tells systemd that the referee has started and is still running. Does nothing elsewhere."""

import os
import socket
from contextlib import suppress


def ready() -> None:
    _notify(b"READY=1")


def alive() -> None:
    """Call from the game loop every few seconds, so that a stuck loop gets restarted."""
    _notify(b"WATCHDOG=1")


def _notify(message: bytes) -> None:
    if address := os.environ.get("NOTIFY_SOCKET"):
        if address.startswith("@"):
            address = "\0" + address[1:]
        # A busy or restarting systemd must not hold up the game.
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd, suppress(OSError):
            systemd.setblocking(False)
            systemd.sendto(message, address)
