"""Strike races through real gpiozero and real lgpio, with the scanner and 100 phones running.

    python -m tests.benchmarks.races [RACES]

In each race two to eight bouncing buttons go down 0.1 ms apart. Every press is checked as the table
loop takes it. Llamasters seats six, and their order and margins are checked again on a phone.
"""

import json
import multiprocessing
import os
import selectors
import socket
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from queue import Empty, SimpleQueue
from random import Random
from urllib.parse import urlsplit
from urllib.request import HTTPCookieProcessor, Request, build_opener

import numpy as np

from referee.devices.buttons import RELEASE_SECONDS, SEATS
from referee.devices.frames import FRAMES_A_SECOND
from referee.sim.scene import Scene
from tests.pi.fake_chip import GAP_NS, FakeChip, race

CHECKOUT = Path(__file__).parents[2]
PHONES = 100
MOST_PLAYERS = 6
PATIENCE = 10  # seconds, after which a press is lost


@dataclass
class Tally:
    races: int = 0
    presses: int = 0
    lost: int = 0
    wrong_orders: int = 0
    worst_margin_error_ms: float = 0.0
    sightings: int = 0
    fewest_views: int = 0  # that any phone was sent
    to_light_ms: list[float] = field(default_factory=list)

    def judge(self, order, expected, told):
        """All of `order` struck. `told` should give the `expected` ones, with milliseconds."""
        buttons = [button for button, _ in told]
        self.lost += len(set(expected) - set(buttons))
        self.wrong_orders += buttons != expected
        errors = [ms - order.index(button) * GAP_NS / 1e6 for button, ms in told if button in order]
        spread = max(errors, default=0) - min(errors, default=0)
        self.worst_margin_error_ms = max(self.worst_margin_error_ms, spread)


def film_of_play(path):
    """A hand lays a card and takes it back, every three seconds."""
    scene = Scene("llamasters", Random(1))
    laid = scene.place(0.3, ["thief"], linger=0.05)
    seconds = scene.take_back(laid.clear + 0.6).clear + 0.3
    np.save(path, [scene.frame(t) for t in np.arange(0, seconds, 1 / FRAMES_A_SECOND)])
    return path


def phones(port, pipe):
    """Follows the game on many streams until told to stop, then sends each one's count of views."""
    with selectors.DefaultSelector() as streams:
        for number in range(PHONES):
            stream = socket.create_connection(("127.0.0.1", port))
            stream.sendall(b"GET /api/events HTTP/1.1\r\nHost: localhost\r\n\r\n")
            streams.register(stream, selectors.EVENT_READ, number)
        views = [0] * PHONES
        pipe.send("connected")
        while not pipe.poll(0.1):
            for key, _ in streams.select(0):
                views[key.data] += key.fileobj.recv(1 << 20).count(b"data: ")
    pipe.send(views)


class Table:
    """The box as its host and its buttons find it."""

    def __init__(self, box, chip, tally):
        self._chip, self._tally = chip, tally
        link = next(line for line in box.stdout if line.startswith("host ")).split()[1]
        self.port = urlsplit(link).port
        self._browser = build_opener(HTTPCookieProcessor)
        self._browser.open(link).close()
        self._presses = SimpleQueue()
        self._releases = threading.Semaphore(0)
        self.sees = threading.Event()
        threading.Thread(target=self._listen, args=[box.stdout], daemon=True).start()

    def _listen(self, lines):
        for kind, *words in map(str.split, lines):
            if kind == "press":
                self._presses.put((int(words[0]), 1000 * float(words[1])))
            elif kind == "release":
                self._releases.release()
            elif kind == "sighting":
                self._tally.sightings += 1
                self.sees.set()

    def _do(self, do, **fields):
        body = json.dumps({"do": do, **fields}).encode()
        address = f"http://127.0.0.1:{self.port}/api/do"
        request = Request(address, body, {"Content-Type": "application/json"})
        with self._browser.open(request, timeout=60) as answer:
            return json.load(answer)

    def run_race(self, dice):
        order = dice.sample(SEATS, dice.randint(2, len(SEATS)))
        seats = dice.sample(order, min(len(order), MOST_PLAYERS))
        self._do("steer", action="lobby")
        self._do("choose", seats=seats)
        self._do("steer", action="start")
        self._do("entercard", card="smash-it")
        for seat in order:
            self._chip.light(seat).first_change_ns = 0
        began = time.monotonic_ns() + 1_000_000
        delivered_ns = self._chip.play(race(dice, order, began))
        at_rest = time.monotonic() + RELEASE_SECONDS + 0.005

        tally = self._tally
        tally.races += 1
        tally.presses += len(order)
        # A release that reached the next lobby would take a seat there.
        tally.lost += sum(not self._releases.acquire(timeout=PATIENCE) for _ in order)
        tally.judge(order, order, self._presses_taken(len(order)))
        if len(seats) > 2:  # the rules hold no race between two players
            tally.judge(order, [seat for seat in order if seat in seats], self._strikes_shown())
        for seat, pressed_ns in delivered_ns.items():
            lit_ns = self._chip.light(seat).first_change_ns or float("inf")
            tally.to_light_ms.append((lit_ns - pressed_ns) / 1e6)
        time.sleep(max(0, at_rest - time.monotonic()))

    def _presses_taken(self, count):
        taken = []
        with suppress(Empty):
            while len(taken) < count or not self._presses.empty():
                taken.append(self._presses.get(timeout=PATIENCE))
        return sorted(taken, key=lambda press: press[1])

    def _strikes_shown(self):
        view = self._do("steer", action="resume")  # answered once the loop has caught up
        seats = {seat["player"]: seat["seat"] for seat in view["seats"]}
        return [(seats[strike["player"]], strike["ms"]) for strike in view["race"]["strikes"]]


@contextmanager
def busy_box(folder, chip):
    command = [sys.executable, "-m", "tests.pi.busy_box", film_of_play(folder / "film.npy")]
    variables = os.environ | chip.environment() | {"REFEREE_HOME": str(folder / "home")}
    with (
        (folder / "log").open("w") as log,
        subprocess.Popen(
            command, cwd=CHECKOUT, env=variables, stdout=subprocess.PIPE, stderr=log, text=True
        ) as box,
    ):
        try:
            yield box
        except BaseException:
            print((folder / "log").read_text()[-3000:], file=sys.stderr)
            raise
        finally:
            box.terminate()
            box.wait()


def run_races(count, folder, chip):
    tally, dice = Tally(), Random(5)
    spawn = multiprocessing.get_context("spawn")
    with busy_box(folder, chip) as box:
        table = Table(box, chip, tally)
        ours, theirs = spawn.Pipe()
        spawn.Process(target=phones, args=(table.port, theirs), daemon=True).start()
        theirs.close()
        ours.recv()
        assert table.sees.wait(180), "the scanner saw no card"
        while tally.races < count:
            table.run_race(dice)
            if tally.races % 500 == 0:
                print(
                    f"{tally.races}: {tally.wrong_orders} wrong, {tally.lost} lost", file=sys.stderr
                )
        ours.send("stop")
        tally.fewest_views = min(ours.recv())
    return tally


def main(count="200"):
    with ExitStack() as parts:
        folder = Path(parts.enter_context(tempfile.TemporaryDirectory()))
        tally = run_races(int(count), folder, parts.enter_context(closing(FakeChip(folder / "pi"))))
    median, slow, slowest = np.percentile(tally.to_light_ms, [50, 99, 100], method="higher")
    print(f"{tally.races:,} races, {tally.presses:,} presses")
    print(f"meanwhile: {tally.sightings:,} sightings, {tally.fewest_views:,}+ views to each phone")
    print(f"wrong orders: {tally.wrong_orders}, lost presses: {tally.lost}")
    print(f"worst error in a margin: {tally.worst_margin_error_ms:.4f} ms")
    print(f"press to light: median {median:.1f} ms, 99% {slow:.1f} ms, worst {slowest:.1f} ms")
    sys.exit(bool(tally.wrong_orders or tally.lost))


if __name__ == "__main__":
    main(*sys.argv[1:])
