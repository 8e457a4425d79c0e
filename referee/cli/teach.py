"""`referee teach`: learn a deck from one showing of each card."""

import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from referee.cli.terminal import progress_bars
from referee.errors import BadInput
from referee.home import check_can_save

if TYPE_CHECKING:
    from referee.vision.cutting import Cutting

MOST_THREADS = 4  # each may hold a decoded photo, and a Pi has little memory


def command(
    deck: Annotated[str, typer.Argument(help="A name for the deck, or the game that it is for.")],
    folder: Annotated[
        Path | None,
        typer.Argument(help="One picture a card, named after it. Leave out to use the camera."),
    ] = None,
    camera: Annotated[
        str | None, typer.Option(help="`pi`, a webcam's number or a video file.")
    ] = None,
    card: Annotated[
        list[str] | None, typer.Option(help="Teach only this card. May be repeated.")
    ] = None,
    game: Annotated[
        str | None, typer.Option(help="At the camera, ask for this game's cards by name.")
    ] = None,
) -> None:
    """Learn a deck. Cards already taught are kept, unless they are shown again."""
    check_can_save()
    if folder is None:
        from referee.cli.lesson import teach_at_camera

        teach_at_camera(deck, camera, card or [], game)
    elif camera or game:
        raise BadInput("--camera and --game are for teaching at the camera. Leave out the folder.")
    else:
        _teach_from_pictures(deck, folder, card or [])


def _chosen_pictures(folder: Path, only: list[str]) -> dict[str, Path]:
    from referee.pictures import pictures_in
    from referee.vision.decks import clean_name, clean_names

    paths = pictures_in(folder)
    if not paths:
        raise BadInput(f"{folder} holds no pictures. Put one there for each card, like red-7.jpg.")
    named = dict(zip(clean_names(path.stem for path in paths), paths, strict=True))
    wanted = [clean_name(card) for card in only] or list(named)
    if missing := [card for card in wanted if card not in named]:
        raise BadInput(f"{folder} holds no picture of {', '.join(missing)}. Check --card.")
    return {card: named[card] for card in wanted}


def _cut_out(path: Path) -> "Cutting":
    from referee.pictures import load_picture
    from referee.vision.cutting import cut_card

    picture = load_picture(path)
    try:
        return cut_card(picture)
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from error


def _teach_from_pictures(name: str, folder: Path, only: list[str]) -> None:
    from referee.vision import cutting, decks, teaching

    before = decks.load_deck(name) if decks.has_deck(name) else None
    paths = _chosen_pictures(folder, only)
    threads = min(MOST_THREADS, os.cpu_count() or 1)
    with progress_bars() as bars, ThreadPoolExecutor(threads) as pool:
        cut = bars.track(pool.map(_cut_out, paths.values()), len(paths), description="Cutting out")
        crops = cutting.agreed(dict(zip(paths, cut, strict=True)))
        step = bars.add_task("Lining up", total=None)
        deck = teaching.teach(name, crops, onto=before)
        decks.save_deck(deck)
        bars.update(step, description="Testing")
        alike = teaching.confusable(deck)
    print(f"Learned {len(crops)} of the {len(deck.pictures)} cards in the deck {deck.name}.")
    doubts = [f"{one} and {other} look alike." for one, other in alike]
    doubts += [f"{card} is not the shape of the others." for card in teaching.misshapen(deck)]
    if doubts:
        print(*doubts, sep="\n")
        print("Photograph those again, flat, close and evenly lit, and teach the new pictures.")
    else:
        print("Self-test passed: no two cards look alike.")
