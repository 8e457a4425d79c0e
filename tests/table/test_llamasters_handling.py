"""Llamasters gestures that have a second, wrong reading. Seats count from 0."""

import pytest

from referee.table import commands
from tests.table.harness import STRIP


@pytest.fixture
def game(table):
    return table.start("llamasters", 3)


def steal_the_third_king(game):
    game.lay("thief")
    game.tap(2)
    game.lay("king", on=STRIP)
    game.take_back(STRIP)


@pytest.mark.parametrize("lifts_first", [True, False])
def test_the_top_of_a_hand_thrown_in_can_be_swapped_for(game, lifts_first):
    steal_the_third_king(game)
    game.lay("switcher")
    if lifts_first:
        game.take_back()
    game.lay("gangsta", after=3)
    game.draw(0)
    assert game.moves()[-2:] == ["seat-1 swaps gangsta for switcher", "seat-1 draws"]
    assert game.view()["seats"][0]["known"] == ["switcher"]


def test_a_card_swapped_for_was_played_even_if_its_tap_was_forgotten(game):
    game.lay("switcher")
    game.tap(1)
    game.lay("no-probllama")
    game.take_back(after=3)
    game.lay("gangsta")
    game.draw(0)
    assert "no-probllama" in game.view()["seats"][0]["known"]


def test_magic_may_name_a_collectible(game):
    game.lay("laminator", 2)
    game.lay("gangsta")
    game.lay("discard-a-character", on=STRIP)
    game.lay("la-la", 2)
    game.tap(2)
    assert game.moves() == [
        "seat-1 activates discard-a-character with gangsta laminator laminator on la-la",
        "seat-3 discards la-la la-la",
    ]


def test_a_buddhas_back_that_the_oracle_uncovers_is_not_the_next_card_drawn(table):
    table.back(None)
    table.start("llamasters", 3)
    table.lay("oracle")
    table.back("buddha")
    table.back(None)
    table.draw(0)
    assert table.moves() == ["seat-1 plays oracle", "seat-1 draws"]
    assert table.view()["seats"][0]["known"] == []


def test_a_buddha_that_was_known_is_among_those_shown_as_collected(table):
    table.back(None)
    table.start("llamasters", 4)
    table.draw(0)
    table.draw(1)
    table.back("buddha", after=0.2)
    table.draw(2)
    table.back(None, after=0.2)
    for card in ("laminator", "gangsta", "la-la"):
        table.lay(card)
    table.lay("buddhas-from-all", on=STRIP)
    table.take_back(STRIP)
    table.lay("buddha", 2, on=STRIP)
    table.take_back(STRIP)
    table.wait()
    assert table.view()["winners"] == []
    assert table.view()["seats"][3]["known"] == ["buddha", "buddha"]


@pytest.mark.parametrize("put_back_unseen", [True, False])
def test_play_goes_on_after_a_card_is_lifted_and_no_swap_follows(table, put_back_unseen):
    table.start("llamasters", 6)
    for seat in range(4):
        table.lay("no-probllama" if seat else "oracle", after=4)
    table.draw(0)
    table.lay("priority", after=4)
    table.take_back()
    if not put_back_unseen:
        table.lay("priority")
        table.tap(4)
        table.draw(4)
    table.draw(1)
    table.lay("smelly")
    assert table.moves()[-2:] == ["seat-2 draws", "seat-3 plays smelly"]


def test_a_guard_that_is_collected_and_then_played_is_not_collected_twice(game):
    game.sloth(0)
    game.tap(0)
    game.take_back(STRIP)
    game.draw(1)
    game.draw(2)
    game.tell("seat-1 plays thief on seat-3")
    game.tell("seat-1 takes king from seat-3")
    game.tell("settled")
    for card in ("laminator", "la-la", "la-la"):
        game.lay(card)
    game.lay("collect-discarded-guards", on=STRIP)
    game.take_back(STRIP)
    game.lay("guard", on=STRIP)
    game.take_back(STRIP)
    game.lay("guard")
    assert game.moves()[-2:] == ["seat-1 takes guard from pile", "seat-1 plays guard"]


def test_a_lone_slap_from_someone_out_shows_that_smash_it_was_no_discard(game):
    steal_the_third_king(game)
    for card in ("laminator", "laminator", "gangsta"):
        game.lay(card, after=3)
    game.lay("discard-a-character", on=STRIP)
    game.take_back(STRIP)
    game.lay("smash-it")
    game.slap(s2=400)
    game.wait(4)
    game.draw(1)
    assert game.view()["out"] == []


@pytest.mark.parametrize("extra", [0, 1, 2])
def test_a_hand_cut_down_to_four_may_have_been_larger_than_counted(table, extra):
    table.start("llamasters", 2).do(commands.CorrectCount(1, 6))
    table.lay("laminator")
    table.lay("la-la")
    table.lay("force-them-to-keep-only-4", on=STRIP)
    for card in ("coach", "smelly", "no-probllama", "buddha")[: 2 + extra]:
        table.lay(card, after=0.9)
    table.draw(0)
    assert "foul" not in table.cues()
    assert (table.view()["hands"]["seat-2"], table.moves()[-1]) == (4, "seat-1 draws")
