"""`referee decks`: list, share and remove taught decks."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from referee.errors import BadInput
from referee.home import data_folder


class Action(StrEnum):
    LIST = "list"
    EXPORT = "export"
    IMPORT = "import"
    REMOVE = "remove"


def command(
    action: Annotated[
        Action, typer.Argument(case_sensitive=False, help="What to do.")
    ] = Action.LIST,
    words: Annotated[
        list[str] | None, typer.Argument(metavar="DECK FILE", help="As shown above.")
    ] = None,
) -> None:
    """List, export, import or remove taught decks.

    - `referee decks` lists them.
    - `referee decks export DECK FILE` writes one as a file to share.
    - `referee decks import FILE [DECK]` stores such a file, under a new name if you give one.
    - `referee decks remove DECK` deletes one.
    """
    from referee.table.decks import deck_names, open_deck

    if (action, words or []) == (Action.LIST, []):
        _list()
        return
    from referee.vision import decks

    match action, words or []:
        case Action.EXPORT, [name, file]:
            if Path(file).exists():
                raise BadInput(f"{file} already exists. Name a new file.")
            decks.export_deck(open_deck(name), Path(file))
            print(f"Wrote {file}.")
        case Action.IMPORT, [file, *renamed] if len(renamed) < 2:
            deck = decks.import_deck(Path(file), *renamed)
            print(f"Imported the deck {deck.name}, with {len(deck.cards)} cards.")
        case Action.REMOVE, [name]:
            if name in deck_names() and not decks.has_deck(name):
                raise BadInput(f"{name} is a printed deck, and always there. Name a taught one.")
            decks.remove_deck(name)
            print(f"Removed the deck {name}.")
        case _:
            raise BadInput("Use list, export DECK FILE, import FILE [DECK], or remove DECK.")


def _list() -> None:
    from referee.table.decks import deck_names, open_deck, taught_names

    taught = taught_names()
    for name in deck_names():
        if name not in taught:
            print(f"{name}: printed, needs no teaching")
            continue
        try:
            cards = len(open_deck(name).cards)
            print(f"{name}: {cards} cards, in {data_folder() / 'decks' / name}")
        except BadInput as error:
            print(f"{name}: {error}")
