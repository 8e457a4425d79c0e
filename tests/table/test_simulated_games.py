"""Whole games acted out by simulated people, before a scanner that never errs."""

import pytest

from referee.rules.games import GAMES
from referee.sim.habits import SLOPPY, TIDY
from referee.sim.trial import Tally
from tests.table.perfect_sight import perfect_trial


@pytest.mark.parametrize("coded", [True, False], ids=["coded", "plain"])
@pytest.mark.parametrize("game", GAMES)
def test_tidy_players_are_never_questioned_or_buzzed(game, coded):
    tally = sum((perfect_trial(game, seed, TIDY, coded) for seed in range(4)), Tally())
    assert tally == Tally(games=4, placements=tally.placements)
    assert tally.placements > 40


@pytest.mark.parametrize("coded", [True, False], ids=["coded", "plain"])
@pytest.mark.parametrize("game", GAMES)
def test_sloppy_players_finish_and_have_their_fouls_called(game, coded):
    tally = sum((perfect_trial(game, seed, SLOPPY, coded) for seed in range(4)), Tally())
    assert (tally.stuck, tally.missed_fouls) == (0, 0)
    assert tally.wrong_outcomes <= 1
