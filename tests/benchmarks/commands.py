"""Every command as users call it, on small and large inputs, and then every page.

    python -m tests.benchmarks.commands [--short]

Times are by the wall clock and include Python's start. `--short` stops before the benchmarks of
replaying, teaching, scanning, printing and the pages.
"""

import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import cv2

from referee.devices.cameras import open_camera
from referee.sim.scene import Scene
from tests.running import REFEREE, referee, serving
from tests.table.harness import Table

IDLE_SECONDS = 10
FILM_SECONDS, FRAMES_A_SECOND = 30, 30
THE_REST = (("rules",), ("teaching", "10", "1000", "lesson"), ("printing",), ("pages",))


def report(what, seconds):
    print(f"{what:<52}{seconds:8.2f} s", flush=True)


def timed(what, *words, command=REFEREE):
    began = time.perf_counter()
    done = referee(*words, command=command)
    assert done.returncode == 0, done.stderr
    report(what, time.perf_counter() - began)


def ready(what, *words):
    began = time.perf_counter()
    with serving("run", "--camera", "none", *words) as box:
        box.view()
        report(what, time.perf_counter() - began)


def running(home):
    ready("run, first start")
    table = Table(home).start("llamasters", 3)
    for turn in range(300):
        if turn % 10 == 0:
            table.draw(turn % 3)
        else:
            table.lay("oracle")
            table.take_back()
    table.close()
    ready("run, resuming a game of 570 gestures")
    with closing(sqlite3.connect(home / "journal.sqlite3")) as db, db:
        copies = "WITH RECURSIVE n(i) AS (SELECT 2 UNION SELECT i + 1 FROM n WHERE i < 10000) "
        db.execute(
            copies + "INSERT INTO games (number, started, opening) "
            "SELECT i, started, opening FROM n, games WHERE number = 1"
        )
        db.execute("INSERT INTO revisions SELECT 10000, sequence, revision FROM revisions")
    ready("run, with 10,000 games stored")
    timed("games, of 10,000", "games")
    with serving("run", "--camera", "none") as box:
        report_share("run, idle", idle_share(box.process.pid))


def cpu_seconds(pid):
    """Of a process and all that it has started."""
    process = Path(f"/proc/{pid}")
    own = sum(map(int, (process / "stat").read_text().split()[13:15])) / os.sysconf("SC_CLK_TCK")
    children = " ".join(each.read_text() for each in process.glob("task/*/children"))
    return own + sum(map(cpu_seconds, children.split()))


def idle_share(pid):
    time.sleep(2)
    before = cpu_seconds(pid)
    time.sleep(IDLE_SECONDS)
    return (cpu_seconds(pid) - before) / IDLE_SECONDS


def report_share(what, share):
    print(f"{what:<52}{share:8.1%} of a core", flush=True)


def still_film(path):
    """A deck and a pile that nobody touches, with a sensor's noise."""
    scene = Scene("llaser-llamas", Random(1))
    scene.set_deck(0, "red-1", None, 40)
    start = scene.place(1, ["blue-7"]).clear + 1
    codec = cv2.VideoWriter.fourcc(*"MJPG")
    video = cv2.VideoWriter(str(path), codec, FRAMES_A_SECOND, (1280, 720))
    second = [scene.frame(start + frame / FRAMES_A_SECOND) for frame in range(FRAMES_A_SECOND)]
    for frame in second * FILM_SECONDS:
        video.write(frame)
    video.release()


def camera_share(film):
    """What it costs just to be given the frames."""
    with closing(open_camera(str(film), paced=True)) as camera:
        ends, before = camera.read().at + IDLE_SECONDS, time.process_time()
        while camera.read().at < ends:
            pass
    return (time.process_time() - before) / IDLE_SECONDS


def running_with_a_camera(film):
    """The largest deck. The first start paints it."""
    still_film(film)
    for start in "first start", "later start":
        began = time.perf_counter()
        with serving("run", "--camera", film, "--game", "llast-llama", "--players", 2) as box:
            box.become_host()
            report(f"run with a camera, {start}: page answers", time.perf_counter() - began)
            box.until(lambda view: view["host"]["camera"] and view["host"]["camera"]["working"])
            report(f"run with a camera, {start}: watching", time.perf_counter() - began)
            report("  CPU time by then, all processes", cpu_seconds(box.process.pid))
            if start == "later start":
                whole = idle_share(box.process.pid)
    own = camera_share(film)
    report_share("run with a camera, idle", whole)
    report_share("  of which decoding the video", own)
    report_share("  and the rest", whole - own)


def main():
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        os.environ["REFEREE_HOME"] = str(folder / "home")
        timed("python -c pass (the floor)", "-c", "pass", command=[sys.executable])
        timed("--help", "--help")
        running(folder / "home")
        running_with_a_camera(folder / "still.avi")
        timed("decks", "decks")
        timed("sign", "sign", "--out", folder / "sign.pdf")
    for name, *words in () if "--short" in sys.argv else THE_REST:
        subprocess.run([sys.executable, "-m", f"tests.benchmarks.{name}", *words], check=True)


if __name__ == "__main__":
    main()
