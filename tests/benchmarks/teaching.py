"""Times `referee teach` and `referee scan` as users call them, on small and large inputs.

usage: python -m tests.benchmarks.teaching [CARDS...]     (default: 10 100)
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import cv2

from tests.vision.piles import COLOURS, photos


def timed(label, home, *words):
    command = [Path(sys.executable).with_name("referee"), *words]
    environment = os.environ | {"REFEREE_HOME": str(home)}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as run:
        said = run.stdout.read().splitlines()
        _, status, usage = os.wait4(run.pid, 0)
    seconds = usage.ru_utime + usage.ru_stime
    outcome = "FAILED" if status else said[0].split(": ")[-1]
    print(f"{label:24} {seconds:6.2f} s CPU {outcome}", flush=True)


def main(sizes):
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch)
        for size in sizes:
            (folder := home / str(size)).mkdir()
            cards = [f"{COLOURS[n % 6]}-{n // 6 + 1}" for n in range(size)]
            for card, photo in photos("big-numbers", cards):
                cv2.imwrite(str(folder / f"{card}.jpg"), photo)
            timed(f"teach {size} cards", home, "teach", folder.name, folder)
            timed(f"scan with {size} cards", home, "scan", folder.name, folder / "red-1.jpg")
        ((_, photo),) = photos("big-numbers", ["red-1"], seed=1)
        for label, size in (("a thumbnail", (160, 120)), ("48 megapixels", (8000, 6000))):
            cv2.imwrite(str(home / "shot.jpg"), cv2.resize(photo[50:365], size))
            timed(f"scan {label}", home, "scan", str(sizes[0]), home / "shot.jpg")


if __name__ == "__main__":
    main([int(word) for word in sys.argv[1:]] or [10, 100])
