"""`referee decks`: list, share and remove taught decks."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from referee.errors import BadInput
from referee.home import data_folder, saving_in


class Action(StrEnum):
    LIST = "list"
    EXPORT = "export"
    IMPORT = "import"
    REMOVE = "remove"


def command(
    action: Annotated[Action, typer.Argument(case_sensitive=False)] = Action.LIST,
    words: Annotated[list[str] | None, typer.Argument(metavar="[DECK] [FILE]")] = None,
) -> None:
    """Manage taught decks: list, export DECK FILE, import FILE [DECK], or remove DECK."""
    from referee.table.decks import open_deck
    from referee.vision import decks

    match action, words or []:
        case Action.LIST, []:
            _list()
        case Action.EXPORT, [name, file]:
            if Path(file).exists():
                raise BadInput(f"{file} already exists. Name a new file.")
            decks.export_deck(open_deck(name), Path(file))
            print(f"Wrote {file}.")
        case Action.IMPORT, [file, *renamed] if len(renamed) < 2:
            with saving_in(data_folder()):
                deck = decks.import_deck(Path(file), *renamed)
            print(f"Imported the deck {deck.name}, with {len(deck.cards)} cards.")
        case Action.REMOVE, [name]:
            with saving_in(data_folder()):
                decks.remove_deck(name)
            print(f"Removed the deck {name}.")
        case _:
            raise BadInput("Use list, export DECK FILE, import FILE [DECK], or remove DECK.")


def _list() -> None:
    from referee.table.decks import deck_names
    from referee.vision import decks

    for name in deck_names():
        if not decks.has_deck(name):
            print(f"{name}: printed, needs no teaching")
            continue
        try:
            print(f"{name}: {len(decks.load_deck(name).cards)} cards, in {decks.deck_folder(name)}")
        except BadInput as error:
            print(f"{name}: {error}")
