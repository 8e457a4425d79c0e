"""The referee on real pins, for the races benchmark: `python -m tests.pi.busy_box FILM.npy`.

Its camera repeats a film of play, and the scanner reads every card, but the cards are kept from the
game. It prints the host's link, then each press and release as the table loop takes it.
"""

import sys
import time
from functools import partial
from itertools import cycle
from unittest.mock import patch

import numpy as np

from referee.cli.serving import serve
from referee.devices.buttons import Press, Release
from referee.devices.frames import FRAMES_A_SECOND, Frame
from referee.devices.pins import real_pins
from referee.home import data_folder
from referee.table.box import Box
from referee.table.controls import Controls
from referee.table.journal import Journal
from referee.vision.sightings import Sighting


class Loop:
    """On a crowded machine it slows down, since skipping could hide every card."""

    live, stills = True, False

    def __init__(self, path):
        self._film = cycle(np.load(path, mmap_mode="r"))

    def read(self):
        time.sleep(-time.monotonic() % (1 / FRAMES_A_SECOND))
        return Frame(np.array(next(self._film)), time.monotonic())

    def close(self):
        pass


class BusyBox(Box):
    def deliver(self, arrival):
        if isinstance(arrival, Sighting):
            report("sighting")
        else:
            super().deliver(arrival)


def report(line):
    sys.stdout.write(f"{line}\n")
    sys.stdout.flush()


def main(film):
    take = Controls.take

    def take_aloud(controls, action, now):
        take(controls, action, now)
        if isinstance(action, Press):
            report(f"press {action.button} {action.at!r}")
        elif isinstance(action, Release):
            report("release")

    with patch.object(Controls, "take", take_aloud):
        serve(
            BusyBox(Journal(data_folder()), real_pins()),
            partial(Loop, film),
            host="127.0.0.1",
            port=0,
            host_link=True,
            on_ready=lambda server: report(f"host {server.host_url}"),
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
