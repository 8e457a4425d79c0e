"""Every command as users call it, on small and large inputs, and then every page.

    python -m tests.benchmarks.commands

Each time is by the wall clock and includes Python's start. Nothing here is a test.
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

from PIL import Image, ImageDraw

from referee.rules.record import write_record
from referee.sim.dealing import deal
from tests.running import REFEREE, referee, serving
from tests.table.harness import Table

IDLE_SECONDS = 10


def report(what, seconds):
    print(f"{what:<52}{seconds:8.2f} s", flush=True)


def timed(what, *words, command=REFEREE):
    began = time.perf_counter()
    done = referee(*words, command=command)
    assert done.returncode == 0, done.stderr
    report(what, time.perf_counter() - began)


def card(rng):
    picture = Image.new("RGB", (250, 350), "white")
    pen = ImageDraw.Draw(picture)
    for _ in range(14):
        x, y, size = rng.randrange(20, 170), rng.randrange(20, 270), rng.randrange(15, 60)
        shape = rng.choice((pen.ellipse, pen.rectangle))
        shape((x, y, x + size, y + size), tuple(rng.randrange(230) for _ in "rgb"))
    return picture


def scanning(folder):
    rng = Random(0)
    for count in (10, 1000):
        (pictures := folder / f"deck-{count}").mkdir()
        for number in range(count):
            card(rng).save(pictures / f"card-{number}.jpg")
        timed(f"teach {count:,} cards", "teach", f"deck-{count}", pictures)
    for name, (width, height) in (("thumbnail", (320, 240)), ("48-megapixel photo", (8000, 6000))):
        photo = Image.new("RGB", (width, height), (70, 100, 60))
        shown = Image.open(folder / "deck-10/card-3.jpg").resize((height * 3 // 7, height * 3 // 5))
        photo.paste(shown, (width // 3, height // 5))
        photo.save(folder / "photo.jpg")
        timed(f"scan a {name}", "scan", "deck-10", folder / "photo.jpg")
    timed("scan it with 1,000 cards taught", "scan", "deck-1000", folder / "photo.jpg")
    timed("decks", "decks")


def replaying(folder):
    dealt, moves = deal("llamasters", ["north", "east", "south"], seed=0), []
    while len(moves) < 10:
        moves.append(dealt.next_move())
        dealt.apply(moves[-1])
    (folder / "short.txt").write_text(write_record(dealt.setup, moves))
    timed("replay 10 moves", "replay", folder / "short.txt")
    # A Drama game in which the pile goes round for ever.
    text = "game llama-drama\nplayers north east south\nhouse free_pickup\n"
    ring = ["north", "east", "south"]
    lap = "".join(f"{ring[n % 3]} plays 9\n{ring[(n + 1) % 3]} picks-up\n" for n in (0, 2, 4))
    (folder / "long.txt").write_text(text + lap * (100_000 // 6))
    timed("replay 100,000 moves", "replay", folder / "long.txt", "--json")


def ready(what, *words):
    began = time.perf_counter()
    with serving("run", "--camera", "none", *words) as box:
        box.view()
        report(what, time.perf_counter() - began)


def running(home):
    ready("run, first start")
    table = Table(home).start("llamasters", 3)
    for turn in range(300):
        table.draw(turn % 3) if turn % 10 == 0 else table.lay("oracle") or table.take_back()
    table.close()
    ready("run, resuming a game of 600 gestures")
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
        stat = Path(f"/proc/{box.process.pid}/stat")
        time.sleep(1)
        before = sum(map(int, stat.read_text().split()[13:15]))
        time.sleep(IDLE_SECONDS)
        ticks = sum(map(int, stat.read_text().split()[13:15])) - before
    print(f"{'run, idle':<52}{ticks / os.sysconf('SC_CLK_TCK') / IDLE_SECONDS:8.1%} of a core")


def main():
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        os.environ["REFEREE_HOME"] = str(folder / "home")
        timed("python -c pass (the floor)", "-c", "pass", command=[sys.executable])
        timed("--help", "--help")
        replaying(folder)
        running(folder / "home")
        scanning(folder)
        timed("print llamasters", "print", "llamasters", "--out", folder / "deck.pdf")
        timed("sign", "sign", "--out", folder / "sign.pdf")
        timed("simulate one game", "simulate", "llast-llama")
    subprocess.run([sys.executable, "-m", "tests.benchmarks.pages"], check=True)


if __name__ == "__main__":
    main()
