"""The watcher's mistakes, delay and cost in random play at rendered tables.

Times are CPU time on one thread. The baseline scans every frame, which is what it takes to follow
a table with the scanner alone.
"""

import argparse
import time
from collections import Counter

import cv2
import numpy as np

from referee.vision.scanner import Scanner
from referee.vision.sightings import Placed
from tests.vision.filming import printed_deck
from tests.vision.soak import Soak


def keep_thumbnails(film):
    thumbnails = [None]

    def lens(pixels, _):
        thumbnails.append(pixels[::10, ::10].copy())
        return pixels

    film.lens = lens
    return thumbnails


def frames_of_delay(placed, thumbnails):
    """For how many frames before the answer nothing but a shadow lay on the card."""
    corners = np.rint(np.array(placed.reading.corners) / 10).astype(np.int32)
    card = cv2.fillConvexPoly(np.zeros((72, 128), np.uint8), corners, 1) > 0
    for delay, earlier in enumerate(thumbnails[placed.frame - 1 : 0 : -1]):
        ratios = (earlier[card] + 20.0) / (thumbnails[placed.frame][card] + 20.0)
        if np.mean((ratios.min(axis=1) < 0.65) | (ratios.max(axis=1) > 1.15)) > 0.01:
            return delay
    return placed.frame


def main(seeds, gestures, rate, stills):
    cv2.setNumThreads(1)
    counts, answers, delays, costs, idle = Counter(), [], [], [], []
    for seed in seeds:
        soak = Soak(seed, rate, stills)
        thumbnails = keep_thumbnails(soak.film)
        soak.play(gestures)
        film = soak.film
        for slip in soak.slips():
            print(f"seed {seed} at {slip.at:.2f} s, {slip.gesture}: {slip.expected} -> {slip.seen}")
            counts["slips"] += 1
        placements = sum(each.event[0] == "placed" for each in soak.expected)
        counts.update(events=len(soak.expected), placements=placements)
        for placed in film.sightings:
            if isinstance(placed, Placed) and placed.moved_from is None:
                counts["unsure"] += not placed.reading.sure
                answers.append(film.costs[placed.frame])
                delays.append(frames_of_delay(placed, thumbnails))
        costs += film.costs
        for _ in range(0 if stills else 90):
            film.show(film.times[-1] + 1 / rate)
            idle.append(film.costs[-1])
    print(", ".join(f"{count} {what}" for what, count in counts.items()))
    print(f"{'':34} {'median':>7} {'mean':>7} {'99%':>7}")
    for label, values in {
        "frames from lying clear to answer": delays,
        "ms, the frame that answers": answers,
        "ms, a frame with nothing new": idle,
        "ms, any frame in play": costs,
        "ms, baseline: scan every frame": scan_times(soak),
    }.items():
        if values:
            median, worst = np.percentile(values, (50, 99))
            print(f"{label:34} {median:7.1f} {np.mean(values):7.1f} {worst:7.1f}")


def scan_times(soak):
    scanner, times = Scanner(printed_deck(soak.deck)), []
    start = soak.film.times[-1] + 1
    soak.scene.place(start, [scanner.deck.cards[0]])
    for frame in range(20):
        pixels, began = soak.scene.frame(start + frame / 15), time.thread_time()
        scanner.scan(pixels)
        times.append(1000 * (time.thread_time() - began))
    return times


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="of the first table")
    parser.add_argument("--tables", type=int, default=3)
    parser.add_argument("--gestures", type=int, default=50, help="at each table")
    parser.add_argument("--rate", type=int, default=30, help="frames a second")
    parser.add_argument("--stills", action="store_true", help="one picture after each gesture")
    given = parser.parse_args()
    main(range(given.seed, given.seed + given.tables), given.gestures, given.rate, given.stills)
