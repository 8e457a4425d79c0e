"""The smallest user of the real pins: it prints each press.

A press of the control button sounds the buzzer.
"""

import queue
import sys
import time
from contextlib import suppress

from referee.devices.board import on_a_pi
from referee.devices.buttons import CONTROL, Debouncer, Press
from referee.devices.cues import Cue
from referee.devices.panel import Panel
from referee.devices.pins import PinTrouble, real_pins


def main():
    assert on_a_pi()
    edges = queue.SimpleQueue()
    panel = Panel(real_pins(), edges.put)
    debouncer = Debouncer(panel.buttons_down())
    print("ready", *sorted(debouncer.stuck(time.monotonic())), flush=True)
    while True:
        deadline = debouncer.deadline
        wait = None if deadline is None else max(0, deadline - time.monotonic())
        with suppress(queue.Empty):
            debouncer.feed(edges.get(timeout=wait))
            while True:
                debouncer.feed(edges.get_nowait())
        for gesture in debouncer.due(time.monotonic()):
            if isinstance(gesture, Press):
                print(gesture.button, repr(gesture.at), flush=True)
                if gesture.button == CONTROL:
                    panel.sound(Cue.RACE)


if __name__ == "__main__":
    try:
        main()
    except PinTrouble as trouble:
        print(trouble, flush=True)
        sys.exit(2)
