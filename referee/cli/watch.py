"""`referee watch`: name each card as it is played."""

import json
from contextlib import closing, suppress
from typing import Annotated

import typer


def command(
    deck: Annotated[str, typer.Argument(help="A taught deck, or a game for its printed deck.")],
    source: Annotated[
        str,
        typer.Argument(help="`pi`, a webcam's number, a video file or a folder of settled stills."),
    ],
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON a card.")] = False,
) -> None:
    """Follow a pile, and print a line for each card placed on it."""
    from referee.devices.cameras import open_camera
    from referee.table.decks import open_deck
    from referee.vision.sightings import Placed
    from referee.vision.watcher import Watcher

    cards = open_deck(deck)
    with closing(open_camera(source)) as camera, suppress(KeyboardInterrupt):
        watcher = Watcher(cards, stills=camera.stills)
        while (frame := camera.read()) is not None:
            for seen in watcher.see(frame.pixels, frame.at):
                if not isinstance(seen, Placed):
                    continue
                card, sure = seen.reading.card, seen.reading.sure
                line = {"frame": seen.frame, "card": card, "sure": sure, "ms": seen.ms}
                doubt = "" if sure else f" (unsure: {', '.join(seen.reading.likeliest) or card})"
                text = f"frame {seen.frame}: {card}{doubt}"
                for _ in range(seen.copies):
                    print(json.dumps(line) if as_json else text, flush=True)
