"""What `run` and `demo` share: a box, its eye and its pages, from start-up to Ctrl-C."""

import signal
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress

from referee.devices.board import on_a_pi
from referee.devices.cameras import Camera
from referee.server.serve import Server
from referee.table.box import Box
from referee.table.calls import Call
from referee.table.eye import Eye


def serve(
    box: Box,
    open_camera: Callable[[], Camera] | None,
    *,
    host: str,
    port: int,
    host_link: bool,
    waits_for_game: bool = False,
    set_up: Callable[[], None] | None = None,
    on_ready: Callable[[Server], None] = lambda _: None,
) -> None:
    with ExitStack() as parts:
        parts.callback(box.close)
        server = parts.enter_context(closing(Server(box, host, port, host_link)))
        if set_up:  # only now, so that a port in use puts no game away
            set_up()
        if open_camera:
            box.attach(parts.enter_context(closing(Eye(open_camera, box.deliver))), waits_for_game)
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, lambda *_: box.stop())
        if not on_a_pi():  # a box's log is on an SD card, and needs no account of the game
            box.listeners.append(_print_call)
        box.step()  # so that the first page shows the game
        server.start()
        print(f"Llama Referee is at {server.url}", flush=True)
        if server.host_url:
            print(f"To be the host, open {server.host_url}", flush=True)
        on_ready(server)
        box.run()


def _print_call(call: Call) -> None:
    rule = f" ({call.rule})" if call.rule and call.spoken else ""
    with suppress(OSError):  # a log on a full disk must not stop the game
        print(f"{call.cue.replace('_', ' '):>11}  {call.say}{rule}", file=sys.stderr, flush=True)
