"""Llama Drama at the table: seats count from 0 in gestures, and from 1 in what is called."""

import pytest

from referee.table import commands
from tests.table.harness import STRIP


@pytest.fixture
def game(table):
    return table.start("llama-drama", 2)


def test_a_fan_is_one_set_and_a_twin_is_another_play(game):
    game.lay("7", 2)
    game.lay("7")
    assert game.moves() == ["seat-1 plays 7 7", "seat-2 plays 7"]


@pytest.mark.parametrize("cards", [["9"], ["3", "9"]])
def test_taking_the_pile_is_a_pick_up(game, cards):
    for card in cards:
        game.lay(card)
    game.sweep() if len(cards) > 1 else game.take_back()
    assert game.moves()[-1].endswith("picks-up")


def test_clearing_the_pile_after_magic_is_not(game):
    game.lay("9")
    game.lay("magic")
    game.sweep()
    game.lay("1")
    assert game.moves() == ["seat-1 plays 9", "seat-2 plays magic", "seat-2 plays 1"]


def test_a_lower_card_is_a_foul_from_the_hand(game):
    game.lay("9")
    game.lay("3")
    assert game.view()["foul"]["rule"] == "D8"


def test_a_lower_card_is_a_pick_up_from_the_table(game):
    game.do(commands.CorrectCount(None, 0))
    for card, copies in (("1", 4), ("2", 1)):  # the second seat's whole hand
        game.do(commands.MyTurn(1))
        game.lay(card, copies)
    game.lay("9")
    game.lay("3")
    game.sweep()
    assert game.moves()[-1] == "seat-2 picks-up 3"
    assert "foul" not in game.cues()


def test_picking_up_with_a_known_card_to_play_is_a_foul_until_the_pile_is_put_back(game):
    game.lay("3")
    game.lay("9")
    game.sweep()
    game.lay("1")
    game.lay("1")
    game.lay("2")
    game.sweep()
    assert game.view()["foul"]["rule"] == "D5"
    game.lay("2")
    assert (game.view()["foul"], game.view()["pile"]) == (None, ["1", "1", "2"])


def test_a_face_up_card_in_view_is_played_by_moving_it_to_the_pile(table):
    table.lay("7", on=STRIP)
    table.start("llama-drama", 2).lay("3")
    table.take_back(STRIP)
    table.lay("7", after=0.2, moved_from=STRIP)
    assert table.moves() == ["seat-1 plays 3", "seat-2 plays 7"]


def test_a_set_laid_on_the_strip_and_tidied_onto_the_pile_is_played_once(game):
    game.lay("3")
    game.lay("7", 2, on=STRIP)
    game.take_back(STRIP)
    game.lay("7", 2, after=0.2, moved_from=STRIP)
    assert game.moves() == ["seat-1 plays 3", "seat-2 plays 7 7"]
