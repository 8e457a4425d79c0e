"""The demo, from rendered frames and pin edges to a page in Chromium."""

from playwright.sync_api import expect

from referee.sim.show import SHOWMANLIKE
from referee.sim.tables import seat_players
from tests.running import PATIENCE_SECONDS, referee, serving
from tests.table.perfect_sight import PerfectSight

SEED, PLAYERS = 14, 3


def acted_out(seed, players):
    """The truth: the same deal and the same people, with no referee."""
    table = seat_players("llamasters", players, seed, PerfectSight(True), SHOWMANLIKE, True)
    table.foulers = table.dealt.setup.players[-1:]
    for _ in table.play():
        pass
    return table


def test_the_demo_plays_to_the_true_winner_on_the_page(phones):
    truth = acted_out(SEED, PLAYERS)
    with serving("demo", "--seed", SEED, "--players", PLAYERS, "--speed", 100) as demo:
        page = phones.open(demo.port, "/")
        expect(page.get_by_test_id("camera")).to_be_visible()
        (winner,) = truth.dealt.winners
        expect(page.get_by_test_id("winners")).to_contain_text(
            f"Seat {winner[-1]}", timeout=PATIENCE_SECONDS * 1000
        )
        view = demo.view()
    assert view["draw_pile"] == len(truth.dealt.draw_pile)
    assert view["hands"] == {player: len(hand) for player, hand in truth.dealt.hands.items()}


def test_a_wrong_game_or_table_is_bad_input():
    for words, cause in ((["chess"], "no game called 'chess'"), (["--players", 7], "2 to 6")):
        done = referee("demo", *words)
        assert (done.returncode, cause in done.stderr) == (2, True)
