"""Real deals, played to the end by random legal bots who never ask the referee.

They follow the rulebooks on their own, with every card known, so that the referee's verdicts and
counts can be held against theirs.
"""

from collections.abc import Sequence
from random import Random

from referee.rules.game import Setup
from referee.rules.games import game_named
from referee.rules.moves import Player
from referee.sim.dealing.dealt import Dealt, Happening, Moved, Peeked, Piece, Shuffled
from referee.sim.dealing.drama import DealtDrama
from referee.sim.dealing.llamasters import DealtLlamasters
from referee.sim.dealing.llaser import DealtLlaser

__all__ = ["Dealt", "Happening", "Moved", "Peeked", "Piece", "Shuffled", "deal"]

DEALERS: dict[str, type[Dealt]] = {
    "llamasters": DealtLlamasters,
    "llaser-classic": DealtLlaser,
    "llast-llama": DealtLlaser,
    "llama-drama": DealtDrama,
}


def deal(
    game: str,
    players: Sequence[Player],
    seed: int,
    house: Sequence[str] = (),
    teams: Sequence[Sequence[Player]] = (),
) -> Dealt:
    """Raises BadInput for a table at which the game cannot be played."""
    rules = game_named(game)
    setup = Setup(rules.name, tuple(players), tuple(map(tuple, teams)), tuple(house))
    rules.start(setup)
    return DEALERS[rules.name](setup, Random(seed))
