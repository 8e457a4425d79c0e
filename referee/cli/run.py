"""`referee run`"""

from contextlib import ExitStack, closing
from functools import partial
from typing import Annotated

import typer

from referee.cli.terminal import ONE_OF_THE_GAMES
from referee.home import data_folder


def command(
    port: Annotated[int, typer.Option(min=0, max=65535, help="The pages' port.")] = 8000,
    camera: Annotated[
        str | None,
        typer.Option(
            metavar="pi|INDEX|VIDEO|none",
            help="Default: the Pi's camera on a Pi, and otherwise the first webcam, if any.",
        ),
    ] = None,
    listen: Annotated[str, typer.Option(help="The address to listen on.")] = "0.0.0.0",
    game: Annotated[str | None, typer.Option(help=f"{ONE_OF_THE_GAMES} Default: the last.")] = None,
    deck: Annotated[str | None, typer.Option(help="A taught deck to play it with.")] = None,
    players: Annotated[
        int | None, typer.Option(min=2, max=8, help="Start at once, with seats 1 to this number.")
    ] = None,
) -> None:
    """Referee a real table.

    An unfinished game is resumed. If --game, --deck or --players ask for another, it is put away,
    and `referee games` still lists it.
    """
    from referee.cli.serving import serve
    from referee.devices import keys
    from referee.devices.board import on_a_pi
    from referee.devices.cameras import chosen_source, is_recording, open_camera
    from referee.devices.pins import SimulatedPins, real_pins
    from referee.table.box import Box
    from referee.table.journal import Journal
    from referee.table.lock import sole_referee

    source = chosen_source(camera)
    if film := is_recording(source):
        open_camera(source).close()  # a wrong path is bad input, not a camera that may come back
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
        set_up = partial(box.set_up, game, deck, players, may_resume=not film)
        serve(
            box,
            None if source == "none" else partial(open_camera, source, paced=True),
            host=listen,
            port=port,
            host_link=not on_a_pi(),
            waits_for_game=film,
            set_up=set_up if game or deck or players else None,
        )
