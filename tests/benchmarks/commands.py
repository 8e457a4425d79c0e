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
from tempfile import TemporaryDirectory

from tests.running import REFEREE, referee, serving
from tests.table.harness import Table

IDLE_SECONDS = 10
THE_REST = (("rules",), ("teaching", "10", "1000"), ("printing",), ("pages",))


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
        running(folder / "home")
        timed("decks", "decks")
        timed("sign", "sign", "--out", folder / "sign.pdf")
    for name, *words in () if "--short" in sys.argv else THE_REST:
        subprocess.run([sys.executable, "-m", f"tests.benchmarks.{name}", *words], check=True)


if __name__ == "__main__":
    main()
