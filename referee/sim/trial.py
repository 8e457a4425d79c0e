"""Referees one simulated game on a virtual clock, and holds the result against the truth."""

import tempfile
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from random import Random

import numpy as np
from msgspec import Struct, structs

from referee.devices.cues import Cue
from referee.devices.pins import SimulatedPins
from referee.rules.games import game_named
from referee.rules.moves import AgreedDraw
from referee.sim.habits import Habits
from referee.sim.players import Landing, Players
from referee.sim.scene import Scene
from referee.sim.tables import MOST_PLAYERS, moments, seat_players
from referee.table.box import Box
from referee.table.decks import open_deck
from referee.table.eye_reports import EyeHealth
from referee.table.journal import Journal
from referee.vision.sightings import Placed, ReadAgain, Sighting
from referee.vision.watcher import Watcher

SAME_LANDING_SECONDS = 0.5


class Tally(Struct, frozen=True):
    games: int = 0
    placements: int = 0
    wrong: int = 0
    missed: int = 0
    phantom: int = 0
    questions: int = 0
    false_fouls: int = 0
    wrong_outcomes: int = 0
    fouls: int = 0
    missed_fouls: int = 0
    stuck: int = 0  # those of the wrong outcomes in which the referee saw no end

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*map(sum, zip(structs.astuple(self), structs.astuple(other), strict=True)))


def rendered_trial(game: str, habits: Habits, seed: int, coded: bool) -> Tally:
    rng, deck = Random(seed), game_named(game).deck
    scene, watcher = Scene(deck, rng, coded), Watcher(open_deck(deck))
    players = seat_players(game, rng.randint(2, MOST_PLAYERS), seed, scene, habits, coded)
    return trial(players, lambda now: watcher.see(np.asarray(scene.frame(now), np.uint8), now))


def trial(
    players: Players,
    see: Callable[[float], Sequence[Sighting]],
    afterwards: Callable[[Box], None] = lambda _: None,
) -> Tally:
    now, pins, dealt = 0.0, SimulatedPins(), players.dealt
    seen: list[Placed] = []
    calls: list[tuple[float, Cue]] = []
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Box(Journal(Path(folder)), pins.factory, speaks=False, clock=lambda: now)) as box,
    ):
        box.listeners.append(lambda call: calls.append((now, call.cue)))
        box.set_up(dealt.setup.game, None, None)
        box.deliver(EyeHealth(True, ""))
        for now in moments(players, pins):
            for sighting in see(now):
                box.deliver(sighting)
                _note(sighting, seen)
            box.catch_up()
        sitting = box.referee.sitting
        if not dealt.winners:
            box.tell(AgreedDraw())
            box.step()
        afterwards(box)
    winners = sitting.standing.public.winners if sitting and sitting.over else None
    buzzes = [at for at, cue in calls if cue == Cue.FOUL]
    caught = Counter(foul for foul in players.fouls for at in buzzes if foul[0] <= at <= foul[1])
    return _compared(players.landings, seen) + Tally(
        games=1,
        questions=sum(cue == Cue.QUESTION for _, cue in calls),
        false_fouls=len(buzzes) - caught.total(),
        wrong_outcomes=int(winners != dealt.winners),
        fouls=len(players.fouls),
        missed_fouls=len(players.fouls) - len(caught),
        stuck=int(winners is None),
    )


def _note(sighting: Sighting, seen: list[Placed]) -> None:
    if isinstance(sighting, Placed) and sighting.moved_from is None:
        seen.append(sighting)
    elif isinstance(sighting, ReadAgain):
        for index in reversed(range(len(seen))):
            if seen[index].heap == sighting.heap:
                seen[index] = structs.replace(seen[index], reading=sighting.reading)
                break


def _compared(landings: Sequence[Landing], seen: Sequence[Placed]) -> Tally:
    """A sighting belongs to the latest card that had landed by its time."""
    found: dict[Landing, Placed] = {}
    for placed in seen:
        earlier = [each for each in landings if each.at - SAME_LANDING_SECONDS <= placed.at]
        if earlier:
            found.setdefault(earlier[-1], placed)
    wrong = sum((got.reading.card, got.copies) != truth[1:] for truth, got in found.items())
    missed, phantom = len(landings) - len(found), len(seen) - len(found)
    return Tally(placements=len(landings), wrong=wrong, missed=missed, phantom=phantom)
