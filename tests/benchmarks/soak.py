"""Hours of play, sped up, through the vision process, the journal, the server and a few phones.

    python -m tests.benchmarks.soak [HOURS]

It repeats a film of three games at an easy pace, and prints the memory of all processes together.
"""

import os
import sys
import threading
from contextlib import closing, suppress
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from referee.server.serve import Server
from referee.table.eye import Eye
from tests.benchmarks.film import filmed, frames, projector

PHONES = 4


def megabytes():
    """Resident in this process and its children. Shared pages count once for each."""
    tasks = Path(f"/proc/{os.getpid()}/task").glob("*/children")
    pids = [os.getpid(), *(pid for task in tasks for pid in task.read_text().split())]
    pages = sum(int(Path(f"/proc/{pid}/statm").read_text().split()[1]) for pid in pids)
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def follow(port):
    with suppress(OSError):
        for _ in build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{port}/api/events"):
            pass


def main(hours="8"):
    now, reported = 0.0, 0
    with filmed("llamasters", range(3), pause=(4, 10), frames_a_second=15) as (path, _):
        box, pins, camera, feed = projector(path.parent, "llamasters", clock=lambda: now)
        with (
            closing(box),
            closing(Eye(camera, box.deliver)) as eye,
            closing(Server(box, "127.0.0.1", 0, False)) as server,
        ):
            box.attach(eye)
            server.start()
            for _ in range(PHONES):
                threading.Thread(target=follow, args=(server.port,), daemon=True).start()
            box.step()
            while now < float(hours) * 3600:
                began = now + 1
                for at, jpeg, edges in frames(path):
                    now = began + at
                    for edge in edges:
                        pins.edge(edge.button, began + edge.at, edge.down)
                    if jpeg:
                        feed.recv()
                        feed.send((now, jpeg))
                    box.catch_up()
                    if now // 3600 > reported:
                        reported, games = now // 3600, box.journal.games(1)[0].number
                        print(
                            f"hour {reported:.0f}: {games} games, {megabytes():.0f} MB", flush=True
                        )


if __name__ == "__main__":
    main(*sys.argv[1:])
