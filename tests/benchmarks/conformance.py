"""The long conformance run, and the calibration of spectators' odds.

python -m tests.benchmarks.conformance --games 100000
python -m tests.benchmarks.conformance --games 2000 --odds
"""

import argparse
import sys
import time

from referee.rules.record import write_record
from tests.rules.conformance import MODES, Calibration, Check, tables

AUDITS = 0.15  # of the positions at rest; the last position is always compared
REPLAYS = 0.05  # of the games; every record is read back to the same set-up and moves


def run(mode: str, seeds: range, odds: Calibration | None) -> int:
    """Returns the number of violations."""
    choices, started = tables(mode), time.process_time()
    moves = fouls = draws = violations = 0
    for seed in seeds:
        check = Check(choices[seed % len(choices)], seed, odds)
        try:
            check.play(AUDITS)
            check.reread()
            if check.rng.random() < REPLAYS:
                check.replay()
        except AssertionError as violation:
            violations += 1
            print(f"# {mode}, seed {seed}: {violation!r}", file=sys.stderr)
            print(write_record(check.setup, check.told), file=sys.stderr)
        moves, fouls = moves + len(check.told), fouls + check.fouls
        draws += check.dealt.over and not check.dealt.winners
    print(
        f"{mode:17} {len(seeds):7,} games {moves:10,} moves {fouls:8,} fouls caught "
        f"{draws:3} drawn {violations} violations {time.process_time() - started:5.0f} s of CPU",
        flush=True,
    )
    return violations


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("modes", nargs="*", default=MODES, help=", ".join(MODES))
    parser.add_argument("--games", type=int, default=200, help="for each mode")
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    parser.add_argument("--odds", action="store_true", help="also score spectators' odds")
    asked = parser.parse_args()
    odds = Calibration() if asked.odds else None
    seeds = range(asked.seed, asked.seed + asked.games)
    violations = sum(run(mode, seeds, odds) for mode in asked.modes)
    for tenth, count, forecast, happened in odds.rows() if odds else ():
        print(
            f"{tenth}0-{tenth + 1}0%: {count:10,} forecasts, of {forecast:.1%} on average; "
            f"{happened:.1%} came true ({100 * (happened - forecast):+.1f} points)"
        )
    sys.exit(1 if violations else 0)


if __name__ == "__main__":
    main()
