"""`referee simulate`"""

import os
from concurrent.futures import ProcessPoolExecutor
from enum import StrEnum, auto
from functools import partial
from itertools import cycle
from multiprocessing import get_context, parent_process
from threading import Thread
from typing import Annotated

import msgspec
import typer


class Backs(StrEnum):
    BOTH = auto()
    CODED = auto()
    PLAIN = auto()


def command(
    game: Annotated[str, typer.Argument(help="The game to play, such as llamasters.")],
    games: Annotated[int, typer.Option(min=1, max=100_000, help="How many games.")] = 1,
    seed: Annotated[int, typer.Option(help="Of the first game; each next adds one.")] = 0,
    backs: Annotated[Backs, typer.Option(help="`both` takes the kinds in turn.")] = Backs.BOTH,
    sloppy: Annotated[
        bool, typer.Option("--sloppy", help="Players who rush, forget taps and foul.")
    ] = False,
    jobs: Annotated[
        int | None, typer.Option(min=1, max=256, help="Games at once. Default: one a core.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON Lines.")] = False,
) -> None:
    """Play whole games through rendered frames and pins, and compare the referee with the truth."""
    from referee.rules.games import game_named
    from referee.sim.habits import SLOPPY, TIDY
    from referee.sim.trial import Tally, rendered_trial

    trial = partial(rendered_trial, game_named(game).name, SLOPPY if sloppy else TIDY)
    seeds = range(seed, seed + games)
    kinds = cycle((Backs.CODED, Backs.PLAIN) if backs == Backs.BOTH else (backs,))
    coded = [next(kinds) == Backs.CODED for _ in seeds]
    total = Tally()
    workers = min(games, jobs or os.cpu_count() or 1)
    with ProcessPoolExecutor(workers, get_context("spawn"), _end_with_parent) as pool:
        for number, kind, tally in zip(seeds, coded, pool.map(trial, seeds, coded), strict=True):
            total += tally
            heading = f"Seed {number}, {'coded' if kind else 'plain'} backs"
            typer.echo(f"{heading}: {_in_words(tally)}", err=True)
    print(msgspec.json.encode(total).decode() if as_json else f"In all: {_in_words(total)}")


def _end_with_parent() -> None:
    """The pool's workers would otherwise outlive a command that is killed."""

    def wait() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    Thread(target=wait, daemon=True).start()


def _in_words(tally: msgspec.Struct) -> str:
    counts = msgspec.structs.asdict(tally)
    return ", ".join(f"{name.replace('_', ' ')} {count}" for name, count in counts.items())
