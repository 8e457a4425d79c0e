"""What the pages may look up or edit away from the game in play: games and decks.

The picture libraries are imported only when a taught deck is opened.
"""

import io
import tempfile
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct

from referee.errors import BadInput
from referee.rules.game import Game, Setup
from referee.rules.games import GAMES, game_named
from referee.rules.moves import Card
from referee.table.decks import deck_names, open_deck
from referee.table.make_up import made_up

Copies = dict[Card, Annotated[int, Meta(ge=0, le=99)]]
Costs = dict[Card, Annotated[tuple[Card, ...], Meta(min_length=1, max_length=6)]]


class GameCard(Struct, frozen=True, kw_only=True):
    name: str
    title: str
    deck: str
    fewest: int
    most: int
    switches: dict[str, str]
    has_teams: bool
    has_races: bool
    knocks_out: bool
    colours: tuple[str, ...]  # a bought deck may have others
    titles: dict[Card, str]


class DeckName(Struct, frozen=True):
    name: str
    printed: bool


class MakeUp(Struct, frozen=True, forbid_unknown_fields=True):
    copies: Copies = {}
    costs: Costs = {}


class DeckCard(MakeUp, frozen=True, kw_only=True):
    name: str
    game: str | None  # the game whose card names it was taught under
    taught: tuple[Card, ...]
    coins: tuple[Card, ...]  # the cards that costs are paid in


def games() -> list[GameCard]:
    return [game_card(name) for name in GAMES]


def game_card(name: str, deck: str = "") -> GameCard:
    game = game_named(name)
    titles = {card: game.card_title(card) for card in game.counts}
    if game.colours and deck and deck != game.deck:
        from referee.vision.decks import deck_folder

        with suppress(BadInput, OSError):  # a past game's deck may have been forgotten
            titles = _own_titles(game.name, deck, deck_folder(deck).stat().st_mtime_ns)
    return GameCard(
        name=game.name,
        title=game.title,
        deck=game.deck,
        fewest=game.seats[0],
        most=game.seats[-1],
        switches=dict(game.switches),
        has_teams=game.has_teams,
        has_races=game.manners.race_card is not None,
        knocks_out=game.manners.knocks_out,
        colours=game.colours,
        titles=titles,
    )


@lru_cache(maxsize=4)
def _own_titles(game: str, deck: str, _saved_at: int) -> dict[Card, str]:
    """Just colour and number, since a bought deck's attacks need not be where ours are."""
    cards = made_up(Setup(game, ()), deck, game_named(game)).counts
    return {card: card.replace("-", " ").title() for card in cards}


def decks() -> list[DeckName]:
    printed = {game.deck for game in GAMES.values()}
    return [DeckName(name, name in printed) for name in deck_names()]


def deck_card(name: str) -> DeckCard:
    """A taught deck's counts and costs, with the game's own wherever nobody has given any."""
    from referee.vision.decks import load_deck

    deck = load_deck(name)
    game = _game_of(deck.cards)
    copies, costs = {card: deck.copies.get(card, 1) for card in deck.cards}, {}
    if game:
        setup = made_up(Setup(game.name, ()), deck.name, game)
        copies, costs = setup.counts, setup.costs
    usual_costs = game.costs.values() if game else ()
    return DeckCard(
        name=deck.name,
        game=game.name if game else None,
        copies=copies,
        costs=costs,
        taught=tuple(card for card in copies if card in deck.pictures),
        coins=tuple(dict.fromkeys(coin for cost in usual_costs for coin in cost)),
    )


def edit_deck(name: str, edits: MakeUp) -> None:
    from referee.vision.decks import load_deck, save_deck

    deck, now = load_deck(name), deck_card(name)
    for card in (*edits.copies, *edits.costs):
        if card not in now.taught:
            raise BadInput(f"The deck {deck.name} has no card {card!r}. Teach it first.")
    for card, cost in edits.costs.items():
        if card not in now.costs:
            raise BadInput(f"The card {card!r} has no cost.")
        if not set(cost) <= set(now.coins):
            raise BadInput(f"The cost of {card} may list only {', '.join(now.coins)}.")
    copies_now, costs_now = {**deck.copies, **edits.copies}, {**deck.costs, **edits.costs}
    save_deck(replace(deck, copies=copies_now, costs=costs_now))


def remove_deck(name: str) -> None:
    from referee.vision import decks

    decks.remove_deck(name)


def export_deck(name: str) -> bytes:
    from referee.vision import decks

    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "deck.zip"
        decks.export_deck(open_deck(name), path)
        return path.read_bytes()


def import_deck(packed: bytes) -> str:
    """Returns the deck's name."""
    from referee.vision import decks

    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "deck.zip"
        path.write_bytes(packed)
        try:
            return decks.import_deck(path).name
        except BadInput as error:
            raise BadInput(str(error).replace(str(path), "That file")) from error


def printable(game_name: str, paper: str, decks: int) -> bytes:
    from referee.printing.pdf import write_deck  # slow to import, and seldom wanted

    document = io.BytesIO()
    write_deck(game_name, document, paper=paper, decks=decks)
    return document.getvalue()


def _game_of(cards: tuple[Card, ...]) -> Game[Any] | None:
    game = max(GAMES.values(), key=lambda game: len(game.counts.keys() & cards))
    return game if game.counts.keys() & cards else None
