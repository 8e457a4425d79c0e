"""Llamasters at the table: seats count from 0 in gestures, and from 1 in what is called."""

import pytest

from tests.table.harness import STRIP


@pytest.fixture
def game(table):
    return table.start("llamasters", 3)


@pytest.fixture
def coded(table):
    table.back("thief", 1)
    return table.start("llamasters", 3)


def test_a_tap_is_a_draw_and_moves_the_light_on(game):
    assert game.pins.lit() == {0}
    game.draw(0)
    assert game.moves() == ["seat-1 draws"]
    assert game.pins.lit() == {1}
    assert game.view()["hands"] == {"seat-1": 7, "seat-2": 6, "seat-3": 6}


def test_whoever_draws_first_starts(game):
    game.draw(2)
    assert game.view()["turn"] == "seat-1"
    assert game.view()["hands"]["seat-3"] == 7


def test_coded_backs_need_no_tap(coded):
    coded.back("oracle", 2)
    coded.back("guard", 3)
    assert coded.moves() == ["seat-1 draws", "seat-2 draws"]


@pytest.mark.parametrize("tap_first", [True, False])
def test_a_tap_from_habit_is_not_a_second_draw(coded, tap_first):
    if tap_first:
        coded.tap(0)
    coded.back("oracle", 2, after=0.5)
    if not tap_first:
        coded.tap(0)
    coded.wait()
    assert coded.moves() == ["seat-1 draws"]


def test_the_oracles_look_is_no_draw(coded):
    coded.lay("oracle")
    coded.back("guard", 5)
    assert coded.view()["turn"] == "seat-1"
    coded.back("thief", 1)
    coded.back("smelly", 2)
    assert coded.moves() == ["seat-1 plays oracle", "seat-1 draws"]


def test_the_target_taps(game):
    game.lay("thief")
    assert game.view()["prompt"] == "Thief Llama: whoever it is aimed at, tap your button."
    game.tap(2)
    assert game.moves() == ["seat-1 plays thief on seat-3"]
    assert game.view()["hands"] == {"seat-1": 6, "seat-2": 6, "seat-3": 5}


def test_a_tap_that_does_not_come_is_asked_for_aloud_once(game):
    game.lay("thief")
    game.wait(10)
    assert [call.say for call in game.calls[-2:] if call.spoken] == [game.view()["prompt"]]


def test_with_two_players_nobody_taps_for_a_target_or_a_no_probllama(table):
    table.start("llamasters", 2)
    table.lay("thief")
    table.lay("no-probllama")
    assert table.moves() == ["seat-1 plays thief on seat-2", "seat-2 plays no-probllama"]


def test_a_chain_of_no_probllamas_rewinds_and_restores_the_steal(game):
    game.lay("thief")
    game.tap(1)
    game.lay("no-probllama")
    game.tap(1)
    assert game.view()["hands"] == {"seat-1": 5, "seat-2": 5, "seat-3": 6}
    game.lay("no-probllama")
    game.tap(2)
    assert game.view()["hands"] == {"seat-1": 6, "seat-2": 4, "seat-3": 5}


def test_an_owner_may_tap_just_before_the_card_lands(game):
    game.lay("oracle")
    game.tap(2)
    game.lay("no-probllama", after=0.3)
    assert game.moves()[-1] == "seat-3 plays no-probllama"


def test_a_late_no_probllama_is_refused_until_it_is_taken_back(game):
    game.lay("oracle")
    game.draw(0)
    game.lay("no-probllama")
    assert (game.cues()[-1], game.view()["foul"]["rule"]) == ("foul", "M27")
    game.take_back()
    assert (game.cues()[-1], game.view()["foul"]) == ("cleared", None)
    assert game.view()["pile"] == ["oracle"]


def test_stacked_priorities_draw_in_the_order_of_their_taps(game):
    game.lay("priority")
    game.tap(2)
    game.lay("priority")
    game.tap(1)
    assert game.view()["prompt"].startswith("Seat 3 must draw")
    game.draw(2)
    game.draw(1)
    assert game.view()["turn"] == "seat-1"
    assert set(game.view()["hands"].values()) == {6}


def test_a_shown_sloth_belongs_to_the_draw_before_it(game):
    game.sloth(0)
    assert game.moves() == ["seat-1 draws sloth"]
    assert "Correction" not in game.said
    game.take_back(STRIP)
    assert game.moves()[-1] == "seat-1 flips"
    assert game.view()["turn"] == "seat-2"


def test_a_sloth_shown_before_its_tap_belongs_to_the_next_player(game):
    game.draw(0)
    game.lay("sloth", on=STRIP)
    game.tap(1)
    game.wait()
    assert game.moves() == ["seat-1 draws", "seat-2 draws sloth"]


def test_a_guard_answers_a_sloth_and_the_shuffle_is_no_draw(coded):
    for serial, card in enumerate(("guard", "oracle", "sloth", "oracle"), 2):
        coded.back(card, serial)
    coded.lay("sloth", on=STRIP, after=1)
    coded.lay("guard")
    coded.take_back(STRIP)
    coded.back("smelly", 9)
    assert coded.moves()[3:] == ["seat-1 draws sloth", "seat-1 plays guard"]
    assert coded.view()["turn"] == "seat-2"


def test_a_second_sloth_knocks_out_and_the_hand_thrown_in_starts_no_race(game):
    game.sloth(0)
    game.take_back(STRIP)
    game.draw(1)
    game.draw(2)
    game.sloth(0)
    game.lay("king", on=STRIP)
    assert game.cues()[-1] == "knockout"
    game.lay("smash-it")
    game.wait(5)
    assert "race" not in game.cues()
    assert (game.view()["out"], game.view()["turn"]) == (["seat-1"], "seat-2")


def test_a_stolen_king_is_shown_and_wins_the_game(table):
    table.start("llamasters", 2)
    table.lay("thief")
    table.lay("king", on=STRIP)
    table.wait()
    assert (table.cues()[-1], table.view()["winners"]) == ("win", ["seat-1"])


def test_three_buddhas_are_shown_to_win(game):
    game.draw(0)
    game.lay("buddha", 3, on=STRIP)
    game.tap(0)
    game.wait()
    assert game.view()["winners"] == ["seat-1"]


def test_a_buddhas_back_on_the_deck_means_no_danger(table):
    table.back(None)
    table.start("llamasters", 3)
    table.draw(0)
    table.back("buddha", after=0.2)
    assert table.view()["danger"] == 0
    table.draw(1)
    table.back(None, after=0.2)
    assert table.view()["seats"][1]["known"] == ["buddha"]
    assert table.view()["turn"] == "seat-3"


@pytest.mark.parametrize("lifts_first", [True, False])
def test_a_collectible_on_an_action_is_a_swap(game, lifts_first):
    game.lay("oracle")
    if lifts_first:
        game.take_back()
    game.lay("gangsta")
    game.draw(0)
    assert game.moves() == ["seat-1 plays oracle", "seat-1 swaps gangsta", "seat-1 draws"]
    assert "undo" not in game.cues()


@pytest.mark.parametrize("seen", [("gangsta", "la-la"), ("la-la",), ()])
def test_magic_is_activated_however_much_of_its_payment_shows(game, seen):
    game.lay("oracle")
    for card in seen:
        game.lay(card)
    game.lay("no-more-no-probllama", on=STRIP)
    game.take_back(STRIP)
    assert game.moves()[1:] == ["seat-1 activates no-more-no-probllama with gangsta la-la"]


def test_the_wrong_payment_is_a_foul(game):
    game.lay("laminator")
    game.lay("no-more-no-probllama", on=STRIP)
    assert game.view()["foul"]["rule"] == "M38"


def test_the_card_named_by_magic_is_told_by_the_first_discard(game):
    game.lay("laminator", 2)
    game.lay("gangsta")
    game.lay("discard-a-character", on=STRIP)
    game.lay("coach")
    game.tap(2)
    assert game.moves() == [
        "seat-1 activates discard-a-character with gangsta laminator laminator on coach",
        "seat-3 discards coach",
    ]


@pytest.mark.parametrize(("taps", "hand"), [(1, 6), (2, 8)])
def test_coach_takes_one_more_tap_for_squats_or_two_for_draws(game, taps, hand):
    game.lay("coach")
    game.tap(2)
    for _ in range(taps):
        game.tap(2, after=3)
    game.draw(0)
    assert (game.view()["hands"]["seat-3"], game.view()["turn"]) == (hand, "seat-2")


def test_the_next_tap_puts_right_a_forgotten_one(game):
    game.draw(0)
    game.draw(2)
    game.wait()
    assert game.view()["turn"] == "seat-1"
    assert [line["basis"] for line in game.view()["account"]] == ["seen", "unknown", "seen"]
    assert not game.view()["counts_sure"]


def test_one_copy_too_many_is_a_question_and_then_a_foul(game):
    for _ in range(5):
        game.lay("oracle")
    assert game.cues()[-1] == "question"
    game.wait(6)
    assert game.cues()[-1] == "foul"
    assert "already in the pile" in game.said


def test_a_foul_after_a_guess_is_not_explained_by_a_knock_out(game):
    game.lay("oracle")
    game.draw(0)
    game.draw(2)  # so the second seat's draw is a guess
    game.sloth(0)
    game.tap(0)
    game.lay("buddha", after=20)
    assert (game.view()["out"], game.cues()[-1]) == ([], "foul")
