"""Taking seats, starting, pausing and playing again, with buttons alone."""

import pytest

from referee.devices.buttons import CONTROL
from referee.errors import BadInput
from referee.table import commands
from referee.table.history import History


def seats(table):
    return [seat["seat"] for seat in table.view()["seats"]]


def finish(table):
    table.lay("thief")
    table.lay("king")
    table.wait(5)


def test_the_first_to_take_a_seat_starts_and_play_goes_clockwise(table):
    for button in (5, 0, 2):
        table.tap(button)
    assert table.pins.lit() == {0, 2, 5}
    table.tap(CONTROL)
    assert (table.view()["phase"], seats(table)) == ("playing", [5, 0, 2])
    assert table.said == "Llamasters. Seat 6 starts."


def test_too_few_players_are_told_so(table):
    table.tap(0)
    table.tap(CONTROL)
    assert table.said == "Llamasters is for 2 to 6 players, and 1 is seated."


def test_holding_a_seats_button_gives_it_up(table):
    for button in (0, 1, 2):
        table.tap(button)
    table.hold(1)
    assert seats(table) == [0, 2]


def test_holding_the_control_button_picks_the_next_game(table):
    table.hold(CONTROL)
    assert table.view()["game"] == "llaser-classic"


def test_a_rematch_is_one_press(table):
    finish(table.start("llamasters", 2))
    table.tap(CONTROL)
    assert (table.view()["phase"], table.view()["account"]) == ("playing", [])


def test_nothing_counts_during_a_pause(table):
    table.start().hold(CONTROL)
    table.lay("thief")
    table.draw(0)
    table.tap(CONTROL)
    assert (table.view()["phase"], table.moves()) == ("playing", [])


def test_a_paused_game_is_put_away_only_by_two_long_presses_together(table):
    table.start().hold(CONTROL)
    for _ in range(2):
        table.hold(CONTROL, after=20)
        assert table.view()["phase"] == "paused"
    assert table.said == "Tap to go on, or hold again to put this game away."
    table.hold(CONTROL)
    assert table.view()["phase"] == "lobby"


def test_a_pause_lasts_through_the_night_and_no_longer(open_table):
    table = open_table()
    table.start().hold(CONTROL)
    table.close()
    table = open_table()
    table.lay("thief")
    assert (table.view()["phase"], table.moves()) == ("paused", [])
    table.tap(CONTROL)
    table.close()
    assert open_table().view()["phase"] == "playing"


def test_a_game_put_away_is_taken_up_whole_even_after_other_choices_and_a_restart(open_table):
    table = open_table()
    table.start().draw(0)
    table.do(commands.Steer("lobby"))
    table.do(commands.Choose(game="llama-drama", seats=(4, 5)))
    table.close()
    table = open_table()
    table.do(commands.Steer("take-up"))
    assert (table.view()["phase"], seats(table)) == ("paused", [0, 1, 2])
    table.tap(CONTROL)
    table.draw(1)
    table.close()
    assert open_table().moves() == ["seat-1 draws", "seat-2 draws"]


def test_only_the_last_game_is_taken_up_and_only_if_unfinished(table):
    table.start().do(commands.Steer("lobby"))
    finish(table.start("llamasters", 2))
    table.do(commands.Steer("lobby"))
    with pytest.raises(BadInput, match="Only the last game"):
        table.do(commands.Steer("take-up"))


def test_names_and_choices_are_kept_for_the_next_evening(open_table):
    table = open_table()
    table.do(commands.Rename(0, "  Zoë  Ann "))
    table.do(commands.Choose(game="llama-drama", seats=(0, 1), house=("four_clears",)))
    table.close()
    view = open_table().view()
    assert (view["game"], view["house"]) == ("llama-drama", ["four_clears"])
    assert view["seats"][0]["name"] == "Zoë Ann"


def test_a_magic_cards_back_and_a_tap_tell_spectators_whose_it_is(table):
    table.start()
    table.back("one-wont-draw", 7, heap=9)
    table.tap(1)
    table.pair("phone", 2)
    assert table.moves() == []
    table.knock_out(2)
    assert table.view("phone")["secrets"]["face_down"]["seat-2"] == ["one-wont-draw"]
    assert table.view()["secrets"] is None


def test_changing_seats_by_button_ends_the_teams(table):
    table.do(commands.Choose(seats=(0, 1, 2, 3), teams=((0, 1), (2, 3))))
    table.hold(2)
    table.hold(3)
    table.tap(CONTROL)
    assert table.view()["phase"] == "playing"


def test_a_slip_in_the_options_leaves_the_unfinished_game_on(table):
    table.start().draw(0)
    with pytest.raises(BadInput, match="2 to 6 players"):
        table.box.set_up(None, None, 8, may_resume=True)
    table.box.set_up("Llamasters", None, 3, may_resume=True)
    assert table.moves() == ["seat-1 draws"]


def test_a_game_put_away_keeps_its_secrets_since_its_deal_may_be_played_again(table):
    table.back("sloth", 1)
    table.start().do(commands.Steer("lobby"))
    assert "sloth" not in History(table.box.journal).record(1)


def test_seats_are_taken_and_given_up_before_a_rematch(table):
    finish(table.start("llamasters", 2))
    table.tap(4)
    table.hold(0)
    table.tap(CONTROL)
    assert (table.view()["phase"], seats(table)) == ("playing", [1, 4])


def test_a_rematch_that_too_few_are_left_for_goes_back_to_taking_seats(table):
    table.start("llamasters", 2).do(commands.DropSeat(1))
    table.tap(CONTROL, after=5)
    assert (table.view()["phase"], seats(table)) == ("lobby", [0])


def test_one_player_too_many_is_told_how_to_leave(table):
    table.do(commands.Choose(seats=tuple(range(7))))
    assert table.view()["prompt"].startswith("Only 6 can play")


def test_teams_last_until_the_seats_change_and_show_only_in_a_game_with_teams(table):
    def teams_after(**choice):
        table.do(commands.Choose(**choice))
        return [seat["team"] for seat in table.view()["seats"]]

    assert teams_after(seats=(0, 1), teams=((0,), (1,))) == [0, 1]
    assert teams_after(game="llama-drama") == [None, None]
    assert teams_after(game="llamasters", seats=(1, 0)) == [1, 0]
    assert teams_after(seats=(0, 1, 2)) == [None] * 3


def test_a_hold_begun_before_a_phone_asked_neither_pairs_it_nor_gives_up_the_seat(table):
    table.tap(0)
    table.wait(3)
    table.do(commands.Claim(0), "phone")
    table.pins.tap(0, table.now - 1, 2.0)
    table.wait(2)
    assert (seats(table), table.view("phone")["you"]["seat"]) == ([0], None)
    assert "hold seat 1's button again" in table.view("phone")["you"]["say"]
    table.hold(0)
    assert table.view("phone")["you"]["seat"] == 0


def test_taking_another_seats_name_changes_places_with_it(table):
    table.do(commands.Choose(seats=(0, 1, 2)))
    for seat, name in ((0, "Ana"), (1, "Ben"), (0, "Ben"), (2, "ANA")):
        table.do(commands.Rename(seat, name))
    assert [seat["name"] for seat in table.view()["seats"]] == ["Ben", "Seat 2", "ANA"]


def test_names_are_written_as_they_were_typed(table):
    for seat, name in enumerate(("McKay", "Mary-Ann")):
        table.do(commands.Rename(seat, name))
    finish(table.start("llamasters", 2))
    view, recap = table.view(), History(table.box.journal).recap(1)
    assert view["account"][0]["say"] == recap.steps[1] == "McKay plays Thief Llama on Mary-Ann."
    assert view["call"]["say"].endswith("McKay wins!")
