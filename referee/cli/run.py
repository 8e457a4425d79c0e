"""`referee run`"""

from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from referee.home import data_folder


def command(
    port: Annotated[int, typer.Option(min=0, max=65535, help="The pages' port.")] = 8000,
    camera: Annotated[
        str | None,
        typer.Option(
            metavar="pi|INDEX|VIDEO|none",
            help="The Pi's camera, a webcam's number, a video file, or none.",
        ),
    ] = None,
    listen: Annotated[str, typer.Option(help="The address to listen on.")] = "0.0.0.0",
    game: Annotated[str | None, typer.Option(help="The game to play. Default: the last.")] = None,
    deck: Annotated[str | None, typer.Option(help="A taught deck to play it with.")] = None,
    players: Annotated[
        int | None, typer.Option(min=2, max=8, help="Start at once, with seats 1 to this number.")
    ] = None,
) -> None:
    """Referee a real table.

    An unfinished game is resumed, unless --game, --deck or --players ask for another. It then
    stays in `referee games`.
    """
    from referee.cli.serving import serve
    from referee.devices import keys
    from referee.devices.cameras import default_source, open_camera
    from referee.devices.pins import SimulatedPins, on_a_pi, real_pins
    from referee.table.box import Box
    from referee.table.journal import Journal
    from referee.table.lock import sole_referee

    source = camera or default_source()
    film = source not in ("pi", "none") and not source.isdecimal()
    if film:
        open_camera(source).close()  # a wrong path is bad input, not a camera that may come back
        source = str(Path(source).resolve())
    with ExitStack() as parts:
        parts.enter_context(sole_referee(data_folder()))
        journal = Journal(data_folder())
        if on_a_pi():
            box = Box(journal, real_pins())
        else:
            pins = SimulatedPins()
            box = Box(journal, pins.factory, stand_in=partial(keys.press, pins))
            if parts.enter_context(closing(keys.Keys(pins))).listening:
                print(keys.KEY_HELP)
        if game or deck or players:
            box.set_up(game, deck, players, may_resume=not film)
        eye = None if source == "none" else partial(open_camera, source, paced=True)
        serve(box, eye, host=listen, port=port, host_link=not on_a_pi(), waits_for_game=film)
