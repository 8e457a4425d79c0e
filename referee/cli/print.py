"""`referee print`: a printable deck and mat."""

import re
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from referee.cli.terminal import ONE_OF_THE_GAMES, progress_bars
from referee.home import check_file_name


def command(
    game: Annotated[str, typer.Argument(help=ONE_OF_THE_GAMES)],
    out: Annotated[Path, typer.Option(metavar="FILE.pdf", help="Where to write the PDF.")],
    paper: Annotated[str, typer.Option(help="a4 or letter.")] = "a4",
    decks: Annotated[
        int, typer.Option(min=1, help="How many decks. Llama Drama needs 2 for 5 to 8 players.")
    ] = 1,
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="CARD", help="Print just this card, for a lost one. Repeatable."),
    ] = None,
    shift: Annotated[
        tuple[float, float],
        typer.Option(
            metavar="RIGHT DOWN",
            help="Move the backs by these millimetres, if your printer sets them off centre.",
        ),
    ] = (0, 0),
) -> None:
    """Make a PDF of a deck that needs no teaching, with coded backs and a mat."""
    from referee.printing.pdf import write_deck

    check_file_name(out)
    spares = Counter(map(_card_name, only or ()))
    with progress_bars() as bar:
        task = bar.add_task("Drawing sheets")
        cards = write_deck(
            game,
            out,
            decks=decks,
            spares=spares,
            paper=paper,
            shift=shift,
            progress=lambda done, total: bar.update(task, completed=done, total=total),
        )
    typer.echo(f"Wrote {cards} card{'s' * (cards != 1)}{'' if only else ' and a mat'} to {out}.")
    typer.echo("Print it on both sides, flipping on the long edge, at actual size.")


def _card_name(typed: str) -> str:
    return "-".join(re.findall(r"\w+", re.sub("['’]", "", typed.lower())))
