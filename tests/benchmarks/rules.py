"""How long a verdict, a spectator's odds and a replay take, in CPU time.

python -m tests.benchmarks.rules
"""

import resource
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, islice
from random import Random
from statistics import median
from typing import Any

from referee.rules.game import Game, Setup
from referee.rules.games import GAMES
from referee.rules.ledger import Ledger
from referee.rules.moves import Card, Draw, Move, Play, Take
from referee.rules.record import write_record
from referee.sim.dealing import deal
from tests.rules.conformance import SEATS, tables

LONG_GAME = 100_000
ENDLESS = Setup("llamasters", SEATS[:2], counts={"sloth": 0})


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    """In milliseconds."""
    started = time.thread_time()
    result = work()
    return 1000 * (time.thread_time() - started), result


def judged(game: Game[Any], state: Any, moves: list[Move]) -> Iterator[tuple[float, Any]]:
    for move in moves:
        ms, verdict = timed(partial(game.judge, state, move))
        assert verdict.legal, verdict.say
        state = verdict.state
        yield ms, state


def searched(ledger: Ledger, place: str, card: Card) -> bool:
    """The baseline for counting: look for a whole deal that fits, by bipartite matching."""
    slots = [may for name, may in ledger.may.items() for _ in range(ledger.size(name))]
    slots[slots.index(ledger.may[place])] &= ledger.copies[card]
    owners: dict[int, int] = {}
    free = sum(ledger.copies.values())

    def fill(slot: int, tried: list[int]) -> bool:
        nonlocal free
        while options := slots[slot] & free or slots[slot] & ~tried[0]:
            bit = options & -options
            tried[0] |= bit
            if bit & free or fill(owners[bit], tried):
                owners[bit], free = slot, free & ~bit
                return True
        return False

    return all(fill(slot, [0]) for slot in range(len(slots)))


def bots_games(game: Game[Any]) -> None:
    verdicts, spectated, odds, counted, baseline = [], [], [], [], []
    for seed, table in enumerate(Random(0).sample(tables(game.name), 20)):
        dealt, moves = deal(game.name, table.players, seed, table.house), []
        while not dealt.over:
            moves.append(dealt.next_move())
            dealt.apply(moves[-1])
        before = game.start(dealt.setup)
        for move, (ms, state) in zip(moves, judged(game, before, moves), strict=True):
            verdicts.append(ms)
            ledger = before.cards.public
            if isinstance(move, Play) and ledger.could_hold(move.player, card := move.cards[0]):
                counted.append(timed(partial(ledger.seen, move.player, "pile", card))[0])
                baseline.append(timed(partial(searched, ledger, move.player, card))[0])
            before = state
        for index, (ms, state) in enumerate(judged(game, game.start(dealt.setup, True), moves)):
            spectated.append(ms)
            if index % 10 == 0:
                odds.append(timed(partial(game.secrets, state))[0])
    print(
        f"{game.name:15} verdict {median(verdicts):.3f} ms; "
        f"counting {median(counted):.3f} ms against {median(baseline):.3f} ms by matching; "
        f"a move for spectators {median(spectated):.3f} ms; "
        f"odds {median(odds):.1f} ms, at worst {max(odds):.1f} ms"
    )


def endless_game() -> Iterator[Move]:
    """With no Sloths the deck runs out. Then each turn is a steal, a new deck and a draw."""
    game = GAMES[ENDLESS.game]
    deck = game.public(game.start(ENDLESS)).draw_pile
    for turn in count():
        player, other = ENDLESS.players[turn % 2], ENDLESS.players[1 - turn % 2]
        if turn >= deck:
            yield from (Play(player, ("thief",), other), Take(player, ("?",), other))
        yield Draw(player)


def replay_seconds(record: str) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [sys.executable, "-m", "referee", "replay", "-", "--json"]
    subprocess.run(command, input=record.encode(), stdout=subprocess.DEVNULL, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    for game in GAMES.values():
        bots_games(game)
    game, moves = GAMES[ENDLESS.game], list(islice(endless_game(), LONG_GAME))
    times = [ms for ms, _ in judged(game, game.start(ENDLESS), moves)]
    early, late = median(times[:5000]), median(times[-5000:])
    print(f"one game of {LONG_GAME:,} moves: a verdict {early:.3f} ms early, {late:.3f} ms late")
    for length in (10, LONG_GAME):
        seconds = replay_seconds(write_record(ENDLESS, moves[:length]))
        print(f"referee replay, {length:,} moves: {seconds:.2f} s")


if __name__ == "__main__":
    main()
