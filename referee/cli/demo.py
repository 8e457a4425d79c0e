"""`referee demo`"""

import secrets
import tempfile
from pathlib import Path
from typing import Annotated

import typer


def command(
    game: Annotated[str, typer.Argument(help="The game that the bots play.")] = "llamasters",
    port: Annotated[int, typer.Option(min=0, max=65535, help="The pages' port.")] = 8000,
    seed: Annotated[int | None, typer.Option(help="Fixes the deals. Default: at random.")] = None,
    listen: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    players: Annotated[int, typer.Option(min=2, max=8, help="How many bots.")] = 4,
    speed: Annotated[float, typer.Option(min=0.1, help="1 is the pace of real play.")] = 1.0,
    plain_backs: Annotated[
        bool, typer.Option("--plain-backs", help="As a bought deck: the bots tap to draw.")
    ] = False,
    games: Annotated[int | None, typer.Option(min=1, help="Stop after this many games.")] = None,
) -> None:
    """Watch the referee at a simulated table. Its games are not stored with yours."""
    from referee.cli.serving import serve
    from referee.sim.show import Show
    from referee.table.box import Box
    from referee.table.journal import Journal

    seed = secrets.randbelow(10**6) if seed is None else seed
    show = Show(game, players, seed, speed, coded=not plain_backs, games=games)
    with tempfile.TemporaryDirectory(prefix="llama-demo-") as folder:
        box = Box(
            Journal(Path(folder)),
            show.pins.factory,
            stand_in=show.slap,
            demo=True,
            speaks=False,
            clock=show.clock,
        )
        box.set_up(game, None, None)
        print(f"{players} bots are playing with seed {seed}. Ctrl-C stops them.", flush=True)
        serve(
            box,
            show.open_camera,
            host=listen,
            port=port,
            host_link=False,
            on_ready=lambda _: show.start(box),
        )
