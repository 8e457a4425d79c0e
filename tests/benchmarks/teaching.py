"""Times `referee teach` and `referee scan` as users call them, on small and large inputs.

usage: python -m tests.benchmarks.teaching [CARDS...] [lesson]     (default: 10 100 lesson)

`lesson` teaches 92 cards and a back at a rendered camera, in virtual time.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

import cv2

from referee.rules.games import GAMES
from referee.sim.scene import Scene
from referee.table.decks import open_deck
from referee.table.lesson import Lesson
from referee.vision.geometry import as_corners, box
from referee.vision.scanner import Scanner
from tests.vision.piles import COLOURS, photos

FINDING_SECONDS = 1.5  # from the prompt until a hand sets out with the card, from a sorted deck
PATIENCE_SECONDS = 3.0  # after which a card that was not taken is laid again
PILE_CARDS = 10  # then the pile is cleared away
FRAME_SECONDS = 1 / 15


def timed(label, *words):
    command = [Path(sys.executable).with_name("referee"), *words]
    began = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as run:
        said = run.stdout.read().splitlines()
        _, status, usage = os.wait4(run.pid, 0)
    seconds = usage.ru_utime + usage.ru_stime
    outcome = "FAILED" if status else said[0].split(": ")[-1]
    times = f"{time.perf_counter() - began:6.2f} s, {seconds:6.2f} s CPU"
    megabytes = usage.ru_maxrss // 1000  # never less than this process's own
    print(f"{label:24} {times}, at most {megabytes:3} MB  {outcome}", flush=True)


def from_folders(home, sizes):
    for size in sizes:
        (folder := home / str(size)).mkdir()
        cards = [f"{COLOURS[n % 6]}-{n // 6 + 1}" for n in range(size)]
        for card, photo in photos("big-numbers", cards):
            cv2.imwrite(str(folder / f"{card}.jpg"), photo)
        timed(f"teach {size} cards", "teach", folder.name, folder)
        timed(f"scan with {size} cards", "scan", folder.name, folder / "red-1.jpg")
    ((_, photo),) = photos("big-numbers", ["red-1"], seed=1)
    for label, size in (("a thumbnail", (160, 120)), ("48 megapixels", (8000, 6000))):
        cv2.imwrite(str(home / "shot.jpg"), cv2.resize(photo[50:365], size))
        timed(f"scan {label}", "scan", str(sizes[0]), home / "shot.jpg")


class Teacher:
    """Waits for each prompt. A frame that takes the lesson longer costs that much more time."""

    def __init__(self, game):
        self.scene, self.now, self.cpu = Scene(game.deck, Random(7)), 0.0, 0.0
        self.lesson = Lesson("bought", list(game.counts))
        self.laid = self.repeats = 0

    def wait(self, until, asked):
        """Or less, once that card has been taken."""
        while self.now < until and self.lesson.progress.card == asked:
            pixels, began = self.scene.frame(self.now), time.thread_time()
            self.lesson.see(pixels, self.now, lambda: None)
            self.cpu += (took := time.thread_time() - began)
            moving = self.scene.busy(self.now) or self.scene.busy(self.now + 0.3)
            self.now += max(took, FRAME_SECONDS if moving else 0.3)

    def show(self, card):
        ready = self.now + FINDING_SECONDS
        if card == "back":
            clear = self.scene.set_deck(ready, "red-1", None, 1).clear
        else:
            if self.laid and self.laid % PILE_CARDS == 0:
                ready = self.scene.pick_up(self.now + 0.5).clear + FINDING_SECONDS
            clear, self.laid = self.scene.place(ready, [card]).clear, self.laid + 1
        self.wait(clear + PATIENCE_SECONDS, card)
        if self.lesson.progress.card == card:
            self.repeats += 1
            self.wait(self.scene.pick_up(self.now).clear, card)

    def teach(self):
        while not (progress := self.lesson.progress).finished and self.now < 900:
            self.show(progress.card) if progress.card else self.wait(self.now + 0.1, None)
        return progress.say


def at_the_camera():
    game = GAMES["llast-llama"]
    teacher = Teacher(game)
    print(teacher.teach())
    judge, right = Scanner(open_deck(game.deck)), 0
    for card, picture in open_deck("bought").pictures.items():
        right += judge.read(picture, as_corners(box(picture.shape[1::-1]))).card == card
    print(
        f"lesson of {len(game.counts)} cards and a back: {teacher.now:.0f} s at the table, "
        f"{teacher.cpu:.0f} s CPU, {teacher.repeats} laid again, {right} taught as the right card"
    )


def main(words):
    with tempfile.TemporaryDirectory() as home:
        os.environ["REFEREE_HOME"] = home
        if sizes := [int(word) for word in words if word != "lesson"]:
            from_folders(Path(home), sizes)
        if "lesson" in words:
            at_the_camera()


if __name__ == "__main__":
    main(sys.argv[1:] or ["10", "100", "lesson"])
