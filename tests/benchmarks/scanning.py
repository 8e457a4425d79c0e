"""The scanner beside thumbnails, ORB and SIFT: naming the top card of a deep pile, on one core.

usage: python -m tests.benchmarks.scanning [COUNT] [FOLDER]
FOLDER swaps the rendered 92-card deck for real photos: teach/, test/ and truth.csv (file,cards).
"""

import csv
import resource
import sys
from pathlib import Path
from time import thread_time

import cv2
import numpy as np

from referee.pictures import load_picture, pictures_in
from referee.vision.scanner import Scanner
from referee.vision.teaching import teach
from tests.benchmarks.baselines import Keypoints, Thumbnails
from tests.vision.piles import LENGTH, PILE, cut_out, placements, taught


def measure(label, name_top_card, trials):
    times, right = [], 0
    for card, picture in trials():
        began = thread_time()
        right += name_top_card(picture) == card
        times.append(1000 * (thread_time() - began))
    median, worst = np.percentile(times, [50, 99])
    print(f"{label:34} {right / len(times):7.1%} {median:7.1f} {worst:7.1f}", flush=True)


def sure_card(readings):
    return " ".join(each.card for each in readings if each.sure)


def rendered(count):
    deck = taught("llaser-llamas")
    began = thread_time()
    scanner = Scanner(deck)
    opening = thread_time() - began
    x, y, width, height = PILE

    def frames():
        return placements(deck.name, list(deck.cards), count)

    def piles():
        return ((card, frame[y : y + height, x : x + width]) for card, frame in frames())

    measure("scanner, at the pile", lambda f: sure_card(scanner.scan(f, PILE, LENGTH)), frames)
    measure("scanner, whole frame", lambda frame: sure_card(scanner.scan(frame)), frames)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    compare(deck, piles, ", at the pile")
    print(f"Opening took {opening:.2f} s. The scanner and the renderer peaked at {peak:.0f} MB.")


def real(count, folder):
    crops = cut_out({path.stem: load_picture(path) for path in pictures_in(folder / "teach")})
    deck = teach("real", crops)
    with (folder / "truth.csv").open(newline="") as rows:
        truth = [row for row in csv.DictReader(rows) if " " not in row["cards"]][:count]

    def photos():
        return ((row["cards"], load_picture(folder / row["file"])) for row in truth)

    scanner = Scanner(deck)
    measure("scanner", lambda photo: sure_card(scanner.scan(photo)), photos)
    compare(deck, photos, "")


def compare(deck, trials, where):
    measure(f"whitened thumbnail{where}", Thumbnails(deck), trials)
    measure(f"ORB{where}", Keypoints(deck, sift=False), trials)
    measure(f"verified SIFT{where}", Keypoints(deck, sift=True), trials)


def main(count="30", folder=None):
    cv2.setNumThreads(1)
    print("The scanner is right only when sure; the others are given their best guess.")
    print(f"{'CPU time':34} {'right':>7} {'ms':>7} {'99%':>7}")
    if folder:
        real(int(count), Path(folder))
    else:
        rendered(int(count))


if __name__ == "__main__":
    main(*sys.argv[1:])
