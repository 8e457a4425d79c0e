"""Llaser Llamas at the table: seats count from 0 in gestures, and from 1 in what is called."""

import pytest

from referee.table import commands
from referee.vision.sightings import ReadAgain, Reading
from tests.table.harness import PILE, STRIP


@pytest.fixture
def classic(table):
    return table.start("llaser-classic", 3, first="red-5")


@pytest.fixture
def last_cards(table):
    """Llast Llama for two, with two cards left in the first hand."""
    table.start("llast-llama", 2, first="red-5")
    table.do(commands.CorrectCount(0, 2))
    return table


def test_the_game_starts_with_the_card_turned_up(table):
    table.start("llaser-classic", 3)
    assert table.view()["prompt"] == "Turn up the first card to start the pile."
    table.lay("llamageddon")
    assert (table.cues()[-1], table.view()["phase"]) == ("trouble", "lobby")
    table.take_back()
    table.lay("blue-2")
    assert (table.view()["phase"], table.view()["pile"]) == ("playing", ["blue-2"])


def test_the_opening_draw_needs_no_tap_and_each_other_draw_takes_one(classic):
    classic.lay("red-9")
    classic.draw(1)
    classic.draw(1)
    classic.lay("blue-9")
    assert classic.view()["hands"] == {"seat-1": 8, "seat-2": 10, "seat-3": 8}


def test_a_card_that_does_not_match_is_a_foul(classic):
    classic.lay("blue-9")
    assert classic.view()["foul"]["say"] == "Blue 9 does not match Red 5 in colour or number."
    assert classic.view()["hands"]["seat-1"] == 8


def test_the_blocker_taps_or_else_the_shield_is_an_ordinary_play(classic):
    classic.lay("red-11")
    classic.lay("red-15")
    assert classic.moves()[-1] == "seat-3 plays red-15"
    classic.tap(1)
    assert classic.moves()[-1] == "seat-2 plays red-15"
    assert classic.view()["turn"] == "seat-2"


def test_a_tap_ends_a_time_warp_with_nothing_to_play(classic):
    classic.lay("red-13")
    classic.tap(0, after=2)
    assert (classic.moves()[-1], classic.view()["turn"]) == ("seat-1 passes", "seat-2")


def test_llamageddon_wins_when_everyone_taps_to_pass(classic):
    classic.lay("llamageddon")
    classic.tap(1)
    classic.tap(2)
    classic.wait()
    assert classic.view()["winners"] == ["seat-1"]


def test_clearing_the_table_stands_for_passes_that_nobody_tapped(classic):
    classic.lay("llamageddon")
    classic.sweep()
    classic.wait()
    assert classic.view()["winners"] == ["seat-1"]


def test_a_shield_sends_llamageddon_back_whoever_forgot_to_pass(classic):
    classic.lay("llamageddon", on=STRIP)
    classic.lay("blue-15")
    classic.tap(2)
    classic.take_back(STRIP)
    assert classic.moves()[1:] == ["seat-2 passes", "seat-3 plays blue-15"]
    assert classic.view()["turn"] == "seat-2"


def test_the_last_card_wins_after_its_call(last_cards):
    last_cards.lay("red-1")
    last_cards.tap(0)
    last_cards.lay("red-2")
    last_cards.lay("red-3")
    last_cards.wait()
    assert "seat-1 calls" in last_cards.moves()
    assert last_cards.view()["winners"] == ["seat-1"]


def test_a_forgotten_tap_does_not_end_the_game_a_card_early(last_cards):
    for card in ("red-1", "red-2", "red-3"):
        last_cards.lay(card)
    last_cards.wait()
    assert "win" not in last_cards.cues()
    assert "clear the pile if you are out" in last_cards.view()["prompt"]
    last_cards.sweep()
    last_cards.wait()
    assert last_cards.view()["winners"] == ["seat-1"]


def test_a_start_card_counts_once_the_scanner_is_sure_of_it(table):
    table.start("llast-llama", 2).lay("red-2", unsure=["red-7"])
    table.sees(ReadAgain(Reading("red-7", True), frame=0, at=table.now, heap=PILE))
    assert table.view()["pile"] == ["red-7"]


def test_a_needless_tap_for_the_ultimate_shield_does_not_change_who_lost(classic):
    classic.lay("red-13")
    classic.lay("red-1")
    classic.lay("llamageddon")
    classic.lay("ultimate-shield")
    classic.tap(2)
    classic.wait()
    assert classic.view()["winners"] == ["seat-1", "seat-3"]


def test_an_overruled_card_that_wins_is_said_to_end_the_game(table):
    table.back("red-2", 1)
    table.start("llast-llama", 2, first="red-1").do(commands.CorrectCount(0, 1))
    table.tell("seat-1 plays blue-9")
    table.do(commands.Steer("overrule"))
    assert (table.cues()[-1], table.said[-18:]) == ("win", " The game is over.")


@pytest.mark.parametrize("tapped", [True, False])
def test_a_call_outlasts_moves_entered_by_hand(table, tapped):
    table.start("llast-llama", 2, first="red-1")
    table.tell("correct count seat-1 2")
    table.lay("red-2")
    table.tap(0) if tapped else table.tell("seat-1 calls")
    table.tell("seat-2 draws")
    table.lay("red-3")
    table.lay("red-4")
    table.wait()
    assert table.view()["winners"] == ["seat-1"]


@pytest.mark.parametrize("plays_on", [True, False])
def test_a_tap_that_may_be_a_call_or_a_pass_wins_only_if_play_stops(table, plays_on):
    table.start("llast-llama", 3, first="red-1")
    table.tell("correct count seat-1 2")
    table.lay("red-13")
    table.tap(0)
    table.lay("red-4")
    if plays_on:
        table.lay("red-5", after=5)
    table.wait(10)
    assert table.view()["winners"] == ([] if plays_on else ["seat-1"])
    assert ("win" in table.cues()) != plays_on
