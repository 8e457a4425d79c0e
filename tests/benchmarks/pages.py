"""How long each page takes in Chromium, and each route behind it, with a long history.

    python -m tests.benchmarks.pages [GAMES]

The history is one played game, copied. The baseline for the standings reads every stored game.
"""

import os
import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from referee.table import commands
from tests.browser import Phones, bytes_loaded, launched
from tests.server.serving import Site

ROUTES = (
    "/api/state", "/api/games", "/api/standings", "/api/games/1", "/api/games/1/steps/30",
    "/api/games/1/record", "/cards/llamasters/sloth.jpg", "/join.svg", "/api/health",
)  # fmt: skip
# Each page, with something that it shows only once all its answers have arrived.
PAGES = {
    "/": "[data-test=secrets]",
    "/table": "[data-test=join-url]",
    "/host": "[data-test=draw-pile]",
    "/games": "[data-test=wins]",
    "/games/1": "[data-test=top-card]",
}


def fill(table, games):
    table.start(players=4).back("coach", 0)
    for serial, card in enumerate(("smash-it", "gangsta", "la-la", "laminator", "thief") * 5, 1):
        table.back(card, serial)
    for _ in range(3):
        table.lay("smash-it")
        table.slap(s0=220, s1=260, s2=300, s3=340)
    for seat in (1, 2, 3):
        table.do(commands.DropSeat(seat))
    with closing(sqlite3.connect(table.box.journal.path)) as db, db:
        db.executemany(
            "INSERT INTO games (number, started, opening, winners, reactions) "
            "SELECT ?, started, opening, winners, reactions FROM games WHERE number = 1",
            [(number,) for number in range(2, games + 1)],
        )
        db.execute(
            "INSERT INTO revisions SELECT number, sequence, revision FROM games "
            "CROSS JOIN (SELECT * FROM revisions WHERE game = 1) WHERE number > 1"
        )


def timed(work, *arguments):
    began = time.perf_counter()
    work(*arguments)
    return (time.perf_counter() - began) * 1000


def time_routes(host):
    def fetch(path):
        assert host.get(path).status == 200, path

    print(f"{'milliseconds':<32}{'first':>8}{'again':>8}")
    for path in ROUTES:
        first, *again = (timed(fetch, path) for _ in range(10))
        print(f"{path:<32}{first:8.1f}{median(again):8.1f}", flush=True)


def time_pages(port, cookie):
    print(f"{'in Chromium, nothing cached':<32}{'ms':>8}{'KB':>8}")
    with launched() as browser, closing(Phones(browser)) as phones:
        phones.open(port).close()  # the browser's own start-up is not a page's
        for path, drawn in PAGES.items():
            page = phones.open(port, path, cookie=cookie)
            page.wait_for_selector(drawn)
            ms = page.evaluate("performance.now()")
            print(f"{path:<32}{ms:8.0f}{bytes_loaded(page) / 1000:8.0f}", flush=True)
            page.close()


def main(games=10_000):
    with tempfile.TemporaryDirectory() as folder:
        os.environ["REFEREE_HOME"] = folder
        with closing(Site(Path(folder))) as site:
            table = site.table
            fill(table, games)
            table.start(players=4)
            host = site.paired(1)
            host.get(site.host_link)
            table.knock_out(1)
            print(f"{games:,} games")
            time_routes(host)
            every = timed(lambda: all(table.box.journal.load(n) for n in range(1, games + 1)))
            print(f"{'baseline: read every game':<32}{every:8.1f}\n")
            time_pages(site.port, host.cookie)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
