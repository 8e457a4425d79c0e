"""Seats simulated people at a table, and runs its clock."""

from collections.abc import Callable, Iterator
from random import Random

from referee.devices.pins import SimulatedPins
from referee.rules.games import game_named
from referee.sim.dealing import deal
from referee.sim.habits import Habits
from referee.sim.players import Players
from referee.sim.players_drama import DramaPlayers
from referee.sim.players_llamasters import LlamastersPlayers
from referee.sim.players_llaser import LlaserPlayers
from referee.sim.scene import Scene

FRAME_SECONDS = 1 / 15  # about what a busy Pi gets through
IDLE_FRAMES = 10  # of a still table, one frame in this many is drawn
MOST_PLAYERS = 5

PLAYERS: dict[str, Callable[..., Players]] = {
    "llamasters": LlamastersPlayers,
    "llaser-llamas": LlaserPlayers,
    "llama-drama": DramaPlayers,
}


def seat_players(
    game: str, count: int, seed: int, scene: Scene, habits: Habits, coded: bool, now: float = 0.0
) -> Players:
    dealt = deal(game, [f"seat-{seat + 1}" for seat in range(count)], seed)
    return PLAYERS[game_named(game).deck](dealt, scene, habits, coded, Random(seed), now)


def moments(players: Players, pins: SimulatedPins) -> Iterator[float]:
    """The times of the frames of one game. Each comes after the pin edges that precede it."""
    now, skipped = players.now, 0
    for _ in players.play():
        while now + FRAME_SECONDS <= players.now:
            now, skipped = now + FRAME_SECONDS, skipped + 1
            for edge in players.edges_until(now):
                pins.edge(edge.button, edge.at, edge.down)
                skipped = IDLE_FRAMES
            if skipped >= IDLE_FRAMES or players.scene.busy(now):
                skipped = 0
                yield now
