"""The quick run. `python -m tests.benchmarks.conformance` is the long one."""

import pytest

from referee.rules.games import GAMES
from referee.sim.dealing import Moved, deal
from tests.rules.conformance import MODES, SEATS, Calibration, Check, could_be, tables


@pytest.mark.parametrize("mode", MODES)
def test_every_table_of_every_mode(mode: str) -> None:
    fouls = 0
    for seed, table in enumerate(tables(mode)):
        check = Check(table, seed)
        check.play(audits=0.15)
        check.replay()
        fouls += check.fouls
    assert fouls > len(tables(mode))


@pytest.mark.parametrize("mode", MODES)
def test_spectators_are_never_sure_and_wrong_and_their_odds_are_near_the_truth(mode: str) -> None:
    odds = Calibration()
    for seed, table in enumerate(tables(mode)[:14]):
        check = Check(table, seed, odds)
        check.play(audits=0.15)
        check.replay()
    common = [row for row in odds.rows() if row[1] > 500]
    assert common
    assert all(abs(forecast - happened) < 0.06 for _, _, forecast, happened in common)


def test_the_suite_notices_a_referee_that_rules_out_the_true_deal() -> None:
    dealt = deal("llaser-classic", SEATS[:3], seed=1)
    ledger = GAMES["llaser-classic"].start(dealt.setup).cards.public
    assert could_be(ledger, dealt)
    assert not could_be(ledger.lacking("ann", dealt.cards("ann")[:1]), dealt)


@pytest.mark.parametrize("game", GAMES)
def test_a_dealt_game_reports_every_card_that_moves(game: str) -> None:
    dealt = deal(game, SEATS[:4], seed=3)
    where = {piece: place for place, pieces in dealt.places.items() for piece in pieces}
    while not dealt.over:
        dealt.next_move()  # asking changes nothing
        for happening in dealt.apply(dealt.next_move()):
            if isinstance(happening, Moved):
                assert where[happening.piece] == happening.source
                where[happening.piece] = happening.dest
        assert all(where[piece] == place for place, held in dealt.places.items() for piece in held)
