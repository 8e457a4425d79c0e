"""`referee scan`: read the cards in still pictures."""

import json
import time
from pathlib import Path
from typing import Annotated

import typer


def command(
    deck: Annotated[str, typer.Argument(help="A taught deck, or a game for its printed deck.")],
    pictures: Annotated[list[str], typer.Argument(help="Photos of cards on a table.")],
    as_json: Annotated[
        bool, typer.Option("--json", help="Print a line of JSON a picture.")
    ] = False,
) -> None:
    """Read every card that no other card covers."""
    from referee.pictures import load_picture
    from referee.table.decks import open_deck
    from referee.vision.scanner import Scanner

    scanner = Scanner(open_deck(deck))
    for file in pictures:
        image = load_picture(Path(file))
        start = time.perf_counter()
        readings = scanner.scan(image)
        ms = round((time.perf_counter() - start) * 1000, 1)
        if as_json:
            cards = [
                {
                    "card": each.card,
                    "sure": each.sure,
                    "likeliest": each.likeliest,
                    "corners": [[round(x), round(y)] for x, y in each.corners],
                }
                for each in readings
            ]
            print(json.dumps({"file": file, "cards": cards, "ms": ms}), flush=True)
        else:
            names = [each.card if each.sure else f"{each.card} (unsure)" for each in readings]
            print(f"{file}: {', '.join(names) or 'no card'}", flush=True)
