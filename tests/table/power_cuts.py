"""Kills a referee at random moments, and checks that every move it announced was stored.

`python -m tests.table.power_cuts [KILLS]` runs the long version.
"""

import itertools
import multiprocessing
import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random

from referee.devices.buttons import CONTROL
from referee.table.journal import Journal
from tests.table.harness import Table


def _play_for_ever(folder, announce):
    table = Table(folder)

    def heard(_call):
        if sitting := table.box.referee.sitting:
            announce.send((sitting.number, [entry.say for entry in sitting.standing.entries]))

    table.box.listeners.append(heard)
    if table.box.referee.sitting is None:
        table.start("llamasters", 2)
    for _ in itertools.count():
        view = table.view()
        if view["phase"] == "over":
            table.tap(CONTROL, after=5)
        elif view["draw_pile"] < 30:
            table.lay("thief")
            table.lay("king")
            table.wait(3)
        else:
            table.draw(int(view["turn"][-1]) - 1)


def cut_power(folder, kills, seed):
    """Returns how many announcements were checked."""
    rng, checked = Random(seed), 0
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([Table.__module__])
    for _ in range(kills):
        heard, announce = context.Pipe(duplex=False)
        referee = context.Process(target=_play_for_ever, args=(folder, announce))
        referee.start()
        announce.close()
        announced = {}
        if rng.random() < 0.8:  # the rest die while starting
            announced.update([heard.recv()])
        time.sleep(rng.uniform(0, 0.08))
        referee.kill()
        referee.join()
        try:
            while True:
                announced.update([heard.recv()])
        except (EOFError, OSError):
            heard.close()
        with closing(Journal(folder)) as journal:
            for number, said in announced.items():
                stored = [entry.say for entry in journal.load(number).called]
                assert stored[: len(said)] == said
                checked += len(said)
        with closing(sqlite3.connect(folder / "journal.sqlite3")) as db:
            assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    return checked


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 1000
    with tempfile.TemporaryDirectory() as scratch:
        moves = cut_power(Path(scratch), count, seed=0)
    print(f"{count} kills: no announced move lost and no damage, in {moves} checks.")
