"""Whole games with no camera: the host enters cards and picks offers, and players tap."""

import pytest

from referee.rules import moves
from referee.rules.games import GAMES
from referee.rules.record import write_move
from referee.sim.dealing import deal
from referee.table import commands
from tests.table.harness import HOST

PLAYERS = ("seat-1", "seat-2", "seat-3")
OFFERED = moves.Draw | moves.Pass | moves.Flip | moves.Fall | moves.Squat


def offers(table):
    return {offer["line"]: offer["say"] for offer in table.view(HOST)["host"]["offers"]}


def enter(table, move):
    table.wait(0 if isinstance(move, moves.Strikes) else 2)
    match move:
        case moves.Play(player, cards, target):
            interrupts = cards[0] in ("no-probllama", "priority")
            waited_for = table.box.referee.sitting.standing.public.duty.player
            tapper = target or (player if interrupts or player != waited_for else None)
            table.do(commands.EnterCard(cards[0], len(cards), tapper and PLAYERS.index(tapper)))
            if table.box.referee.sitting.standing.awaited:
                table.tap(PLAYERS.index(player))
        case moves.Strikes(times):
            table.slap(**{f"s{PLAYERS.index(player)}": ms for player, ms in times})
            table.wait(3)
        case moves.Call(player):
            table.tap(PLAYERS.index(player))
        case _:
            if isinstance(move, OFFERED) or move == moves.PickUp(table.view()["turn"]):
                assert write_move(move) in offers(table)
            table.tell(write_move(move))


@pytest.fixture
def table(open_table):
    return open_table(camera=False)


@pytest.mark.parametrize("seed", [1, 5])
@pytest.mark.parametrize("game", GAMES)
def test_a_game_entered_by_hand_ends_with_its_true_winner(table, game, seed):
    dealt = deal(game, PLAYERS, seed)
    table.start(game)
    if dealt.setup.start:
        table.do(commands.EnterCard(dealt.setup.start))
    while not dealt.over:
        enter(table, move := dealt.next_move())
        dealt.apply(move)
    table.do(commands.ClearPile())
    table.wait()
    assert (table.view()["phase"], table.view()["winners"]) == ("over", list(dealt.winners))
    assert "foul" not in table.cues()
