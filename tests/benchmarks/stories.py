"""How well the table loop follows whole games when the scanner never errs.

    python -m tests.benchmarks.stories [tidy|sloppy] [GAMES] [SEED]

The players are those of `referee simulate`. With nothing rendered, games are many times quicker.
"""

import sys

from referee.rules.games import GAMES
from referee.sim.habits import SLOPPY, TIDY
from referee.sim.trial import Tally
from tests.table.perfect_sight import perfect_trial


def main(players="sloppy", games="25", seed="0"):
    habits = {"tidy": TIDY, "sloppy": SLOPPY}[players]
    seeds = range(int(seed), int(seed) + int(games))
    for game in GAMES:
        trials = (perfect_trial(game, n, habits, coded) for n in seeds for coded in (True, False))
        print(game, sum(trials, Tally()), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
