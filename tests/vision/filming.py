"""Shows a rendered table to a watcher."""

import time
from collections.abc import Callable
from functools import cache
from pathlib import Path

import cv2

from referee.sim.scene import Scene
from referee.table.decks import open_deck
from referee.vision.decks import TaughtDeck
from referee.vision.geometry import Image
from referee.vision.sightings import Sighting
from referee.vision.watcher import Watcher

printed_deck = cache(open_deck)


def record(scene: Scene, path: Path, seconds: float, rate: int = 15) -> Path:
    video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), rate, (1280, 720))
    for frame in range(round(seconds * rate)):
        video.write(scene.frame(frame / rate))
    video.release()
    return path


class Film:
    """Skips most of the frames in which nothing moves."""

    def __init__(
        self,
        scene: Scene,
        deck: str | TaughtDeck,
        rate: int = 15,
        stills: bool = False,
        start: float = 0,
    ) -> None:
        self.scene, self._rate, self._stills = scene, rate, stills
        self.watcher = Watcher(printed_deck(deck) if isinstance(deck, str) else deck, stills)
        self.sightings: list[Sighting] = []
        self.times: list[float] = []
        self.costs: list[float] = []  # of each frame, in ms of this thread's CPU time
        self.lens: Callable[[Image, float], Image] = lambda pixels, _: pixels
        self._next = int(start * rate) + 1
        self.show(start)

    def show(self, t: float) -> list[Sighting]:
        pixels = self.lens(self.scene.frame(t), t)
        began = time.thread_time()
        seen = self.watcher.see(pixels, t)
        self.costs.append((time.thread_time() - began) * 1000)
        self.times.append(t)
        self.sightings += seen
        return seen

    def run(self, until: float) -> list[Sighting]:
        """What is reported from now until then."""
        if self._stills:
            return self.show(until - 0.01)
        known = len(self.sightings)
        while (t := self._next / self._rate) < until:
            if self.scene.busy(t) or t - self.times[-1] > 0.5:
                self.show(t)
            self._next += 1
        return self.sightings[known:]
