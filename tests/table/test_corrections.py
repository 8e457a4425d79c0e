"""Getting back in step: seats count from 0 in gestures, and from 1 in what is called."""

import pytest

from referee.devices.buttons import CONTROL
from referee.errors import BadInput
from referee.table import commands
from referee.table.eye_reports import EyeHealth
from referee.vision.sightings import ReadAgain, Reading
from tests.table.harness import PILE


@pytest.fixture
def game(table):
    return table.start("llama-drama", 3)


def test_undo_and_redo_go_any_distance(game):
    for card in "1234":
        game.lay(card)
    before = game.view()["account"]
    for _ in range(4):
        game.tap(CONTROL)
    assert game.view()["pile"] == []
    with pytest.raises(BadInput, match="nothing to undo"):
        game.do(commands.Steer("undo"))
    for _ in range(4):
        game.do(commands.Steer("redo"))
    assert game.view()["account"] == before


def test_picking_an_undone_card_off_the_pile_undoes_nothing_more(game):
    game.lay("1")
    game.lay("2")
    game.tap(CONTROL)
    game.take_back()
    game.wait()
    assert game.moves() == ["seat-1 plays 1"]


def test_taking_a_legal_card_back_undoes_it(game):
    game.lay("1")
    game.lay("2")
    game.take_back()
    game.wait()
    assert (game.cues()[-1], game.view()["turn"]) == ("undo", "seat-2")


def test_correcting_an_old_card_keeps_what_followed(game):
    for card in "135":
        game.lay(card)
    game.do(commands.CorrectCard(game.view()["account"][1]["step"], "2"))
    assert game.view()["pile"] == ["1", "2", "5"]


def test_the_control_button_overrules_a_foul(game):
    game.lay("9")
    game.lay("2")
    game.tap(CONTROL)
    assert (game.view()["foul"], game.view()["turn"]) == (None, "seat-3")
    assert game.view()["account"][-1]["basis"] == "overruled"


@pytest.mark.parametrize("card", ["3", "9"])
def test_a_foul_left_lying_stands_if_play_goes_on_over_it(game, card):
    game.lay("8")
    game.lay("2")
    game.lay(card)
    assert (game.view()["foul"], game.view()["pile"]) == (None, ["8", "2", card])
    assert game.view()["turn"] == "seat-1"


@pytest.mark.parametrize("paused", [True, False])
def test_a_foul_is_put_right_during_a_pause_or_after_the_camera_restarts(game, paused):
    game.lay("7")
    game.lay("3")
    if paused:
        game.hold(CONTROL)
    else:
        game.sees(EyeHealth(False, "The camera has frozen."))
        game.sees(EyeHealth(True, ""))
    game.take_back()
    assert (game.view()["foul"], game.view()["pile"]) == (None, ["7"])


def test_putting_the_pile_back_after_an_undone_pick_up_is_no_play(game):
    game.lay("5")
    game.lay("7")
    game.sweep()
    game.tap(CONTROL)
    game.lay("7")
    assert game.moves() == ["seat-1 plays 5", "seat-2 plays 7"]


def test_putting_the_card_back_after_an_undone_draw_is_no_draw(table):
    table.back("thief", 1)
    table.start().back("oracle", 2)
    table.tap(CONTROL)
    table.back("thief", 1)
    assert table.moves() == []


def test_a_knocked_out_player_cannot_claim_the_turn(table):
    table.start().knock_out(1)
    table.hold(1)
    assert (table.view()["foul"], table.view()["out"]) == (None, ["seat-2"])


def test_a_player_who_left_sees_no_secrets_and_misses_the_rematch(table):
    table.start().pair("phone", 1)
    table.do(commands.DropSeat(1))
    assert table.view("phone")["secrets"] is None
    table.knock_out(2)
    table.tap(CONTROL, after=5)
    assert [seat["seat"] for seat in table.view()["seats"]] == [0, 2]


def test_holding_a_button_says_it_is_my_turn(game):
    game.hold(2)
    assert game.view()["turn"] == "seat-3"


def test_counts_are_corrected_and_players_and_cards_dropped(game):
    deck = game.view()["draw_pile"]
    game.do(commands.LostCard("ghost"))
    assert game.view()["draw_pile"] == deck - 1
    game.do(commands.CorrectCount(1, 7))
    game.do(commands.DropSeat(0))
    view = game.view()
    assert (view["hands"]["seat-2"], view["out"], view["turn"]) == (7, ["seat-1"], "seat-2")


def test_with_no_camera_cards_are_entered_on_the_page(open_table):
    table = open_table(camera=False).start("llamasters", 3)
    table.do(commands.EnterCard("thief", seat=2))
    assert table.moves() == ["seat-1 plays thief on seat-3"]


def by_button(table):
    table.tap(CONTROL)
    table.tap(CONTROL, after=0.2)
    table.wait()


def by_showing_again(table):
    table.take_back()
    table.lay("9")


def by_page(table):
    table.do(commands.Answer(table.view()["question"]["number"], "9"))


def by_second_look(table):
    table.sees(ReadAgain(Reading("9", True), frame=0, at=table.now, heap=PILE))


@pytest.mark.parametrize("answer", [by_button, by_showing_again, by_page, by_second_look])
def test_an_unsure_card_is_a_question_and_never_a_foul(game, answer):
    game.lay("8")
    game.lay("6", unsure=["9"])
    assert (game.cues()[-1], game.view()["question"]["cards"]) == ("question", ["6", "9"])
    answer(game)
    assert (game.view()["question"], game.view()["pile"]) == (None, ["8", "9"])
    assert "foul" not in game.cues()


def test_a_card_entered_just_after_a_knock_out_is_a_play(table):
    table.start("llamasters", 4).knock_out(3)
    table.do(commands.EnterCard("smash-it"))
    assert table.cues()[-1] == "race"


def test_a_page_shows_the_undo_as_well_as_who_had_a_look(table):
    table.start().pair("phone", 1)
    table.knock_out(1)
    table.tap(CONTROL)
    say = table.view()["call"]["say"]
    assert say.startswith("Undone: ")
    assert say.endswith("Seat 2: back in, having had a look at the deck.")


def test_undoing_a_race_is_called_at_once_after_an_odd_tap(table):
    table.start().draw(1)
    table.draw(0)  # so seat 3's tap was forgotten
    table.lay("smash-it")
    table.slap(s0=200, s2=300)
    assert table.said.endswith("Seat 1 won by 100 ms.")
    table.do(commands.Steer("undo"))
    assert table.cues()[-1] == "undo"
