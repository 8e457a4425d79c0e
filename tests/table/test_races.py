"""Smash it! races: seats count from 0 in gestures, and from 1 in what is called."""

import pytest

from referee.table import commands


@pytest.fixture
def game(table):
    return table.start("llamasters", 4)


def order(table):
    return [
        (strike["player"], round(strike["ms"], 1)) for strike in table.view()["race"]["strikes"]
    ]


def test_first_and_last_are_named_with_their_margins(game):
    game.lay("smash-it")
    assert game.cues()[-1] == "race"
    game.slap(s1=412.3, s2=300.0, s3=300.1)
    assert order(game) == [("seat-3", 300.0), ("seat-4", 300.1), ("seat-2", 412.3)]
    assert game.said.endswith("Seat 3 won by 0.1 ms, and Seat 2 lost by 112 ms.")
    assert game.view()["prompt"].startswith("Seat 2 must draw two cards.")


def test_the_cards_own_player_is_never_last(game):
    game.lay("smash-it")
    game.slap(s1=300, s2=400, s3=500, s0=520)
    assert "Seat 4 is last" in game.said
    assert game.said.endswith("Seat 4 lost by 100 ms.")


def test_slaps_that_beat_the_scanner_count_from_the_landing(game):
    game.wait()
    game.slap(s0=150, s1=200, s2=250, s3=300)
    game.lay("smash-it", after=0, seen_late=0.6)
    game.wait(0.5)
    assert order(game) == [("seat-1", 150), ("seat-2", 200), ("seat-3", 250), ("seat-4", 300)]
    assert game.view()["hands"] == {"seat-1": 5, "seat-2": 6, "seat-3": 6, "seat-4": 6}


def test_a_false_start_is_locked_out_for_a_second(game):
    game.tap(1)
    game.lay("smash-it", after=0.1)
    assert game.cues()[-1] == "false_start"
    game.slap(s1=200, s2=500, s3=600)
    game.tap(1, after=0.1)
    game.wait(0.5)
    assert [player for player, _ in order(game)] == ["seat-3", "seat-4", "seat-2"]


def test_mashing_counts_once_and_draws_nothing(game):
    game.lay("smash-it")
    game.slap(s1=300, s2=310, s3=320)
    for _ in range(4):
        game.tap(3, after=0.1)
    assert game.view()["hands"]["seat-4"] == 6


def test_the_next_abstainer_draws_after_three_seconds(game):
    game.lay("smash-it")
    game.slap(s1=300)
    assert game.view()["race"]["open"]
    game.wait(3)
    assert game.view()["race"]["abstained"] == ["seat-3", "seat-4"]
    assert game.view()["prompt"].startswith("Seat 3 must draw")


def test_a_button_held_down_from_before_does_not_strike(game):
    game.pins.edge(1, game.now, down=True)
    game.wait(12)
    assert game.view()["troubles"] == ["Seat 2's button is stuck."]
    game.lay("smash-it")
    game.slap(s2=300, s3=400)
    game.wait(3)
    assert game.view()["race"]["abstained"] == ["seat-2"]


def test_an_exact_tie_goes_clockwise_from_the_cards_player(game):
    game.lay("smash-it")
    game.slap(s3=300, s2=300, s1=300)
    assert "Seat 2 is first; Seat 4 is last" in game.said


def test_two_players_do_not_race(table):
    table.start("llamasters", 2)
    table.lay("smash-it")
    assert "race" not in table.cues()
    assert table.view()["prompt"].startswith("Seat 2 must draw two cards.")


@pytest.mark.parametrize("cancelled", [False, True])
def test_a_knocked_out_player_who_strikes_first_is_back_unless_it_is_cancelled(game, cancelled):
    game.knock_out(3)
    game.do(commands.MyTurn(0))
    game.lay("smash-it")
    game.slap(s3=200, s1=300, s2=400)
    assert game.cues()[-1] == "comeback"
    if cancelled:
        game.lay("no-probllama")
        game.tap(1)
    assert game.view()["out"] == ["seat-4"] * cancelled


def test_no_probllama_is_too_late_once_the_penalty_is_drawn(game):
    game.lay("smash-it")
    game.slap(s1=300, s2=400, s3=500)
    game.draw(3)
    game.lay("no-probllama")
    assert game.view()["foul"]["rule"] == "M36"


def test_with_no_camera_a_burst_of_slaps_is_a_race(open_table):
    table = open_table(camera=False).start("llamasters", 3)
    table.wait()
    table.slap(s2=100, s1=130)
    table.wait(0.5)
    assert "Seat 3 is first; Seat 2 is last" in table.said
