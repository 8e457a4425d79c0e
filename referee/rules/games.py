"""Every game that the referee knows."""

from typing import Any

from referee.errors import BadInput
from referee.rules.drama.game import LlamaDrama
from referee.rules.game import Game
from referee.rules.llamasters.game import Llamasters
from referee.rules.llaser.game import LlaserClassic, LlastLlama
from referee.rules.words import listed

GAMES: dict[str, Game[Any]] = {
    game.name: game for game in (Llamasters(), LlaserClassic(), LlastLlama(), LlamaDrama())
}


def game_named(name: str) -> Game[Any]:
    game = GAMES.get(name.strip().lower())
    if game is None:
        raise BadInput(f"There is no game called '{name}'. Choose {listed(GAMES, 'or')}.")
    return game
