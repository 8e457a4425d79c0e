"""How soon 100 phones hear of a move, and whether they slow the ruling on it.

    python -m tests.benchmarks.phones [PHONES] [GAMES]

The phones are sockets in another process, on loopback. One is a knocked-out player's, and one
more never reads. Both times run from the sighting's delivery to the box. The baseline is the usual
Flask recipe, a generator and a waitress thread for each stream, on the same box and views.
"""

import multiprocessing
import os
import re
import selectors
import socket
import sys
import tempfile
import threading
import time
from contextlib import closing
from itertools import count
from pathlib import Path
from statistics import median, quantiles

from flask import Flask, Response, request
from waitress.server import create_server

from referee.server.phones import Cookies
from referee.table import commands
from referee.vision.sightings import BackShown
from tests.server.serving import Site
from tests.table.harness import DECK

DRAWN = ("thief", "oracle", "gangsta", "la-la", "laminator", "no-probllama", "smelly") * 4
REST = 0.08  # seconds between moves


def listen(port, cookies, pipe):
    """Sends back each call's number with the time at which each phone had the whole of it."""
    selector, reads = selectors.DefaultSelector(), []
    sockets = [socket.socket() for _ in cookies]
    sockets[-1].setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
    for phone, cookie in zip(sockets, cookies, strict=True):
        phone.connect(("127.0.0.1", port))
        phone.sendall(f"GET /api/events HTTP/1.1\r\nHost: box\r\nCookie: {cookie}\r\n\r\n".encode())
        phone.recv(1)
    for source in (*sockets[:-1], pipe):
        selector.register(source, selectors.EVENT_READ)
    pipe.send("ready")
    while not pipe.poll():
        for key, _ in selector.select():
            if key.fileobj is not pipe:
                reads.append((key.fd, key.fileobj.recv(1 << 16), time.monotonic()))
    unread, heard = {}, {}
    for phone, data, at in reads:
        *views, unread[phone] = (unread.get(phone, b"") + data).split(b"\n\n")
        for number in re.findall(rb'"call":\{"number":(\d+)', b"".join(views)):
            heard.setdefault(int(number), {}).setdefault(phone, at)
    pipe.send(heard)


def thread_a_stream(box, phones):
    app, cookies = Flask(__name__), Cookies()

    @app.get("/api/events")
    def events():
        def views(phone, version=-1):
            while not box.closed:
                if version != (version := box.wait(version, 4)):
                    yield b"data: %b\n\n" % box.view(phone)

        phone = cookies.phone_in(request.headers["Cookie"])
        return Response(views(phone), mimetype="text/event-stream")

    server = create_server(
        app, host="127.0.0.1", port=0, threads=phones + 28, connection_limit=400,
        asyncore_use_poll=True,
    )  # fmt: skip
    threading.Thread(target=server.run, daemon=True).start()
    return int(server.effective_port)


def play(table, games):
    """Yields each draw's call number, when it was sighted, and when it was sounded."""
    sounded, sound, serials = [], table.box.panel.sound, count()
    table.box.panel.sound = lambda cue: (sounded.append(time.monotonic()), sound(cue))
    for _ in range(games):
        table.do(commands.Steer("lobby"))
        table.start(players=6).knock_out(1)
        table.back("coach", next(serials))
        for card in DRAWN:
            table.wait()
            time.sleep(REST)
            sounded.clear()
            sighted = time.monotonic()
            table.sees(BackShown(card, next(serials), frame=0, at=table.now, heap=DECK))
            time.sleep(REST)
            yield table.view()["call"]["number"], sighted, sounded[0]


def measure(name, phones, games, baseline=False):
    with tempfile.TemporaryDirectory() as folder:
        os.environ["REFEREE_HOME"] = folder
        with closing(Site(Path(folder))) as site:
            site.table.start(players=6)
            cookies = [site.paired(1).cookie] * bool(phones) + [""] * max(phones, 1)
            port = thread_a_stream(site.table.box, phones) if baseline else site.port
            spawn = multiprocessing.get_context("spawn")
            pipe, theirs = spawn.Pipe()
            listener = spawn.Process(target=listen, args=(port, cookies, theirs), daemon=True)
            listener.start()
            pipe.recv()
            began = time.process_time()
            moves = list(play(site.table, games))
            cpu = (time.process_time() - began) / len(moves) * 1000
            pipe.send("stop")
            heard = pipe.recv()
    rulings = [(sounded - sighted) * 1000 for _, sighted, sounded in moves]
    updates = [(at - sighted) * 1000 for n, sighted, _ in moves for at in heard.get(n, {}).values()]
    row = f"{name:<34}{median(rulings):8.2f}{p99(rulings):8.2f}{cpu:8.1f}"
    if phones:
        missed = phones * len(moves) - len(updates)
        row += f"{median(updates):8.1f}{p99(updates):8.1f}{missed:8}"
    print(row, flush=True)


def p99(values):
    return quantiles(values, n=100, method="inclusive")[98]


def main(phones=100, games=3):
    print(f"{'milliseconds':<34}{'ruling':>16}{'CPU a':>8}{'update':>16}")
    print(
        " " * 34 + "".join(f"{h:>8}" for h in ("median", "p99", "move", "median", "p99", "missed"))
    )
    measure("no phones", 0, games)
    measure(f"{phones} phones and a stalled one", phones, games)
    measure("the same, a thread a stream", phones, games, baseline=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
