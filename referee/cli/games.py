"""`referee games`"""

from contextlib import closing
from typing import Annotated

import msgspec
import typer

from referee.home import data_folder
from referee.table.journal import GameSummary, Journal

MOST = 10**9


def command(
    number: Annotated[
        int | None, typer.Argument(min=1, max=MOST, help="The game to print as a record.")
    ] = None,
    last: Annotated[int, typer.Option(min=1, max=MOST, help="How many games to list.")] = 20,
    as_json: Annotated[bool, typer.Option("--json", help="List the games as JSON Lines.")] = False,
) -> None:
    """List the stored games, or print one as a record that `referee replay` reads."""
    with closing(Journal(data_folder())) as journal:
        if number is not None:
            from referee.table.history import History

            print(History(journal).record(number), end="")
            return
        games = journal.games(last)
    for game in games:
        print(msgspec.json.encode(game).decode() if as_json else _line(game))
    if not games:
        typer.echo("No game has been played yet. `referee run` referees one.", err=True)


def _line(game: GameSummary) -> str:
    winners = " and ".join(game.names[player] for player in game.winners)
    unfinished = "put away" if game.set_aside else "unfinished"
    result = (f"won by {winners}" if winners else "drawn") if game.finished else unfinished
    return f"{game.number:>5}  {game.started[:16].replace('T', ' ')}  {game.game:<14}  {result}"
