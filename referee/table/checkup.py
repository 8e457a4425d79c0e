"""What `referee doctor` finds, and its checks of the machine itself."""

import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import Literal

from msgspec import Struct

from referee.devices import network, power, voice
from referee.devices.board import on_a_pi
from referee.home import DISK_CURE, cannot_save
from referee.table.journal import Journal, JournalTrouble

AVAHI = Path("/run/avahi-daemon/socket")
LEAST_FREE_MB = 200
SLOW_SAVE_MS = 50

# "absent" is a device that this machine can do without; one that it needs is "missing".
Status = Literal["ok", "warning", "failed", "missing", "absent", "skipped"]


class Finding(Struct, frozen=True):
    check: str
    status: Status
    say: str
    cure: str = ""

    @property
    def stops_play(self) -> bool:
        return self.status in ("failed", "missing")


def check_power() -> Finding:
    low = power.under_voltage()
    if low is None:
        return Finding("power", "skipped", "This machine has no under-voltage sensor.")
    if low:
        cure = "Use the official supply, and run button lamps from a supply of their own."
        return Finding("power", "failed", "The supply sags under load.", cure)
    return Finding("power", "ok", "The supply held up while the scanner ran.")


def check_disk(folder: Path) -> Finding:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        save_ms = _save_ms(folder)
    except OSError as error:
        return Finding("disk", "failed", cannot_save(folder, error), DISK_CURE)
    free_mb = shutil.disk_usage(folder).free // 10**6
    say = f"{folder} has {free_mb:,} MB free, and a save takes {save_ms:.1f} ms."
    if free_mb < LEAST_FREE_MB:
        return Finding("disk", "warning", say, "Free some space: `sudo apt clean` often does it.")
    if save_ms > SLOW_SAVE_MS:
        return Finding("disk", "warning", say, "Each call waits for a save. Try a faster SD card.")
    return Finding("disk", "ok", say)


def _save_ms(folder: Path) -> float:
    times = []
    with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
        for _ in range(5):
            began = time.perf_counter()
            file.write(bytes(4096))
            os.fsync(file.fileno())
            times.append(time.perf_counter() - began)
    return 1000 * sorted(times)[2]


def check_journal(folder: Path) -> Iterator[Finding]:
    try:
        with closing(Journal(folder)) as journal:
            journal.check()
            newest = journal.games(1)
    except JournalTrouble as trouble:
        yield Finding("journal", "failed", "The saved games cannot be read.", str(trouble))
        return
    yield Finding("journal", "ok", "The saved games are sound.")
    now = datetime.now().astimezone()
    if newest and datetime.fromisoformat(newest[0].started) > now:
        say = f"It says {now:%Y-%m-%d %H:%M}, which is before the last game began."
        cure = "A Pi learns the time from the internet. Only the dates of games depend on it."
        yield Finding("clock", "warning", say, cure)


def check_network() -> Finding:
    addresses = " or ".join(network.addresses())
    if not addresses:
        cure = "Join a Wi-Fi network, or run `sudo systemd/install.sh --hotspot` and restart."
        return Finding("network", "warning", "With no network, phones cannot connect.", cure)
    if AVAHI.exists():
        return Finding("network", "ok", f"Phones can use {network.local_name()} or {addresses}.")
    if on_a_pi():
        say = f"Phones can use {addresses}, but not {network.local_name()}."
        return Finding("network", "warning", say, "Run `sudo systemctl enable --now avahi-daemon`.")
    return Finding("network", "ok", f"Phones can use {addresses}.")


def check_voice() -> Finding:
    if voice.can_speak():
        return Finding("voice", "ok", "There is a sound output, and espeak-ng to speak through it.")
    needs = "plug in a speaker" if shutil.which("espeak-ng") else "install espeak-ng"
    cure = f"For spoken calls, {needs}."
    return Finding("voice", "absent", "Calls will not be spoken.", cure)
