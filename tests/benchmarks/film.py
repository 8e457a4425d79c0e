"""Films simulated games beforehand, so that rendering costs a measured referee nothing."""

import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from referee.devices.pins import SimulatedPins
from referee.table.box import Box
from referee.table.journal import Journal

IDLE_FRAMES = 12  # of a still table, one frame in this many is drawn


def _record(path, game, seeds, pause, frames_a_second):
    from dataclasses import replace
    from random import Random

    import cv2

    from referee.rules.games import game_named
    from referee.sim.habits import TIDY
    from referee.sim.scene import WITHDRAW, Scene
    from referee.sim.tables import seat_players

    scene, habits = Scene(game_named(game).deck, Random(0), True), replace(TIDY, pause=pause)
    place, lying_clear, frame = scene.place, [], 0

    def noting(*arguments, **options):
        timing = place(*arguments, **options)
        lying_clear.append((timing.down, timing.clear - WITHDRAW * 0.6))  # the hand is off it
        return timing

    scene.place = noting
    with path.open("wb") as file:
        for seed in seeds:
            players = seat_players(game, 4, seed, scene, habits, True, frame / frames_a_second)
            first = len(lying_clear)
            for _ in players.play():
                while (now := frame / frames_a_second) <= players.now:
                    jpeg = None
                    if scene.busy(now) or frame % IDLE_FRAMES == 0:
                        jpeg = cv2.imencode(".jpg", scene.frame(now))[1].tobytes()
                    pickle.dump((now, jpeg, list(players.edges_until(now))), file)
                    frame += 1
            if game_named(game).manners.needs_start_card:
                del lying_clear[first]  # turned up before the game, so it is no play
    return lying_clear


@contextmanager
def filmed(game, seeds, pause=(0.7, 2.2), frames_a_second=30):
    """Gives the film's path, and when each card played landed and then lay clear."""
    with TemporaryDirectory() as folder:
        path = Path(folder) / "film"
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            cards = pool.submit(_record, path, game, seeds, pause, frames_a_second).result()
        yield path, cards


def frames(path):
    """Each frame's time, its JPEG if it differs from the last, and the edges before it."""
    with path.open("rb") as file:
        while file.peek(1):
            yield pickle.load(file)


class Projected:
    """A camera that shows the JPEGs that it is sent."""

    live, stills = True, False

    def __init__(self, feed):
        self._feed = feed

    def read(self):
        import cv2
        import numpy as np

        from referee.devices.frames import Frame

        self._feed.send(None)
        at, jpeg = self._feed.recv()
        if jpeg:
            self._pixels = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
        return Frame(self._pixels, at)

    def close(self):
        pass


def projector(folder, game, **options):
    """A box on simulated pins, the way to open its camera, and the pipe that feeds that."""
    pins, (feed, theirs) = SimulatedPins(), multiprocessing.Pipe()
    box = Box(Journal(folder), pins.factory, speaks=False, **options)
    box.set_up(game, None, None)
    return box, pins, partial(Projected, theirs), feed
