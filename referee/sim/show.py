"""The demo: bots play at a rendered table, which the referee sees through its camera and pins."""

import threading
import time
from contextlib import suppress
from functools import partial
from itertools import count
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from random import Random

import numpy as np

from referee.devices.frames import FRAME_HEIGHT, FRAME_WIDTH, Frame
from referee.devices.pins import SimulatedPins
from referee.rules.games import game_named
from referee.rules.moves import AgreedDraw, Player, Strikes
from referee.sim.dealing import deal
from referee.sim.habits import Habits
from referee.sim.players_llamasters import LlamastersPlayers
from referee.sim.scene import Scene
from referee.sim.tables import FRAME_SECONDS, IDLE_FRAMES, moments, seat_players
from referee.table.box import Box

SHOWMANLIKE = Habits(pause=(1.0, 2.0), fouls=0.3)
INTERVAL_SECONDS = 12.0


class FedCamera:
    """In the vision process. It asks for each frame, so a slow machine only slows the play."""

    live, stills = True, False

    def __init__(self, feed: Connection) -> None:
        self._feed = feed

    def read(self) -> Frame | None:
        try:
            self._feed.send(None)
            at, pixels = self._feed.recv(), self._feed.recv_bytes()
        except (EOFError, OSError):
            return None
        return Frame(np.frombuffer(pixels, np.uint8).reshape(FRAME_HEIGHT, FRAME_WIDTH, 3), at)

    def close(self) -> None:
        pass  # the pipe may yet serve this process's successor


class Show:
    """Keeps the table's clock, which runs at `speed` or as fast as the machine allows."""

    def __init__(
        self, game: str, players: int, seed: int, speed: float, coded: bool, games: int | None
    ) -> None:
        self.pins = SimulatedPins()
        self._game, self._players, self._seed = game_named(game), players, seed
        self._speed, self._coded, self._games = speed, coded, games
        deal(game, [f"seat-{seat}" for seat in range(players)], seed)  # refuses a wrong number
        self._feed, theirs = Pipe()
        self.open_camera = partial(FedCamera, theirs)
        self._now, self._due = 0.0, 0.0
        self._slaps: list[int] = []

    def clock(self) -> float:
        return self._now

    def slap(self, button: int, _hold: bool) -> None:
        self._slaps.append(button)

    def start(self, box: Box) -> None:
        threading.Thread(target=self._run, args=(box,), name="show", daemon=True).start()

    def _run(self, box: Box) -> None:
        try:
            scene = Scene(self._game.deck, Random(self._seed), self._coded)
            with suppress(EOFError, OSError):
                for number in count() if self._games is None else range(self._games):
                    self._play(box, scene, self._seed + number)
        finally:
            box.stop()

    def _play(self, box: Box, scene: Scene, seed: int) -> None:
        players = seat_players(
            self._game.name, self._players, seed, scene, SHOWMANLIKE, self._coded, self._now
        )
        players.foulers = players.dealt.setup.players[-1:]
        if isinstance(players, LlamastersPlayers):
            players.visitor = lambda: _seated(box.visitor_seat)
            players.called_race = lambda: _called_race(box)
        for now in moments(players, self.pins):
            self._film(box, scene, now)
        if not players.dealt.winners:
            box.tell(AgreedDraw())
        end = self._now + INTERVAL_SECONDS
        while self._now < end:
            self._film(box, scene, self._now + FRAME_SECONDS * IDLE_FRAMES)

    def _film(self, box: Box, scene: Scene, now: float) -> None:
        pixels = scene.frame(now)
        self._feed.recv()
        self._due = max(self._due + (now - self._now) / self._speed, time.monotonic())
        time.sleep(max(self._due - time.monotonic(), 0))
        self._now = now
        while self._slaps:
            self.pins.tap(self._slaps.pop(), now, seconds=0.01)
        self._feed.send(now)
        self._feed.send_bytes(pixels.reshape(-1).data)
        box.wake()


def _seated(seat: int | None) -> Player | None:
    return None if seat is None else f"seat-{seat + 1}"


def _called_race(box: Box) -> Strikes:
    race = box.referee.playing().presses.race
    return Strikes(race.times if race else ())
