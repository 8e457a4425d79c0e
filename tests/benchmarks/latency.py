"""From a card lying clear to the buzzer's pin, through the vision process, loop and journal.

    python -m tests.benchmarks.latency [GAME] [GAMES]

Rendered games run in real time at 30 frames a second. A busy scanner misses frames, as at a camera.
The time includes decoding each frame from JPEG, which a real camera would not need.
"""

import bisect
import statistics
import sys
import threading
import time
from contextlib import closing

from referee.table.eye import Eye
from tests.benchmarks.film import filmed, frames, projector


def project(path, pins, feed):
    """Returns when the film began, and each moment at which the buzzer started."""
    feed.poll(120)
    began, sounds, sounding, waiting = time.monotonic(), [], False, None
    for at, jpeg, edges in frames(path):
        while time.monotonic() < began + at:
            if pins.tone() and not sounding:
                sounds.append(time.monotonic() - began)
            sounding = bool(pins.tone())
            time.sleep(0.001)
        for edge in edges:
            pins.edge(edge.button, began + edge.at, edge.down)
        waiting = jpeg or waiting
        if feed.poll():
            feed.recv()
            feed.send((began + at, waiting))
            waiting = None
    return sounds


def main(game="llast-llama", games="1"):
    with filmed(game, range(int(games))) as (path, cards):
        box, pins, camera, feed = projector(path.parent, game)
        with closing(box), closing(Eye(camera, box.deliver)) as eye:
            box.attach(eye)
            loop = threading.Thread(target=box.run)
            loop.start()
            sounds = project(path, pins, feed)
            box.stop()
            loop.join()
    delays = []
    for down, clear in cards:
        first = bisect.bisect(sounds, down)
        if first < len(sounds) and sounds[first] < clear + 1:
            delays.append((sounds[first] - clear) * 1000)
    worst = statistics.quantiles(delays, n=100, method="inclusive")[-1]
    print(
        f"{game}: {len(delays)} of {len(cards)} cards sounded within a second; "
        f"median {statistics.median(delays):.0f} ms, 99th percentile {worst:.0f} ms"
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
