"""The scanner with its real models, on rendered tables."""

from dataclasses import replace
from importlib.resources import files
from random import Random

import cv2
import numpy as np
import pytest

from referee.sim.scene import Scene
from referee.vision.finder import find_cards
from referee.vision.geometry import as_corners, box, outline
from referee.vision.scanner import Scanner
from tests.vision.piles import LENGTH, PILE, PRINTED, number_face, placements, taught


@pytest.fixture(scope="module")
def scanner():
    return Scanner(taught("llama-drama"))


def sure(readings):
    return sorted(each.card for each in readings if each.sure)


def table(*cards, size=(1280, 720), colour=(70, 110, 150)):
    """Pictures laid at these outlines, first at the bottom."""
    frame = np.full((size[1], size[0], 3), colour, np.uint8)
    for picture, quad in cards:
        cv2.fillConvexPoly(frame, (quad + 1).astype(np.int32), (120, 120, 120), cv2.LINE_AA)
        matrix = cv2.getPerspectiveTransform(box(picture.shape[1::-1]), quad)
        cv2.warpPerspective(picture, matrix, size, frame, borderMode=cv2.BORDER_TRANSPARENT)
    return frame


def at(x, y, length=200, degrees=0):
    return outline(np.array([x, y]), length * 0.715, length, degrees)


@pytest.mark.parametrize("name", PRINTED)
def test_a_printed_deck_is_read_on_a_deep_pile_without_teaching(name):
    scanner = Scanner(taught(name))
    for card, frame in placements(name, list(scanner.deck.cards), 15):
        assert sure(scanner.scan(frame, PILE, LENGTH)) == [card]


@pytest.mark.parametrize("length", [100, 160, 300, 480, 600])
@pytest.mark.parametrize("degrees", [8, 200])
def test_any_size_and_either_way_up_gives_corners_from_the_taught_top_left(
    scanner, length, degrees
):
    quad = at(600, 360, length, degrees)
    (reading,) = scanner.scan(table((scanner.deck.pictures["ghost"], quad)))
    assert (reading.card, reading.sure) == ("ghost", True)
    assert np.abs(reading.corners - quad).max() < 0.02 * length


def test_every_uncovered_card_is_read_and_no_covered_one(scanner):
    places = {"1": at(200, 200), "2": at(600, 380, degrees=-15), "3": at(670, 400, degrees=20)}
    places |= {"back": at(1000, 200, degrees=90), "9": at(1000, 520, degrees=45)}
    frame = table(*((scanner.deck.pictures[card], quad) for card, quad in places.items()))
    assert sure(scanner.scan(frame)) == ["1", "3", "9", "back"]
    assert sure(scanner.scan(frame, (50, 50, 300, 300))) == ["1"]
    assert len(find_cards(frame)) == 4


def test_a_white_bordered_card_is_read_on_a_white_table(scanner):
    frame = table((scanner.deck.pictures["5"], at(500, 300, degrees=30)), colour=(250, 250, 250))
    assert sure(scanner.scan(frame)) == ["5"]


def test_a_sleeve_does_not_hide_the_card(scanner):
    sleeved = cv2.copyMakeBorder(scanner.deck.pictures["7"], 8, 8, 8, 8, cv2.BORDER_CONSTANT)
    assert sure(scanner.scan(table((sleeved, at(500, 300, 210, 70))))) == ["7"]


def test_glare_and_a_hard_shadow_do_not_change_the_answer(scanner):
    frame = table((scanner.deck.pictures["6"], at(500, 300)))
    glare = cv2.blur(cv2.circle(np.zeros_like(frame), (530, 350), 30, (120,) * 3, -1), (41, 41))
    frame = cv2.add(frame, glare)
    frame[:280] //= 2
    assert sure(scanner.scan(frame)) == ["6"]


def test_a_picture_of_nothing_but_the_card_is_read(scanner):
    assert sure(scanner.scan(scanner.deck.pictures["baby"])) == ["baby"]


def test_rough_corners_are_enough_to_read(scanner):
    frame = table((scanner.deck.pictures["8"], at(500, 300)))
    reading = scanner.read(frame, as_corners(at(507, 294, 208, 184)))
    assert (reading.card, reading.sure) == ("8", True)


def test_a_coded_back_is_a_sure_back(scanner):
    scene = Scene("llama-drama", Random(1), coded_backs=True)
    assert sure(scanner.scan(scene.frame(scene.set_deck(0, "5", 3, 30).clear + 1))) == ["back"]


def test_an_untaught_card_of_the_same_deck_is_never_sure():
    deck = taught("llaser-llamas")
    withheld = ["red-6", "orange-9", "yellow-11", "blue-1"]
    kept = {card: picture for card, picture in deck.pictures.items() if card not in withheld}
    scanner = Scanner(replace(deck, pictures=kept))
    for _, frame in placements(deck.name, withheld, 10):
        assert sure(scanner.scan(frame, PILE, LENGTH)) == []


def test_an_untaught_card_that_differs_in_a_small_numeral_is_seldom_sure():
    deck = taught("small-numbers")
    withheld = list(deck.cards[::4])
    kept = {card: picture for card, picture in deck.pictures.items() if card not in withheld}
    scanner = Scanner(replace(deck, pictures=kept))
    frames = placements(deck.name, withheld, 50)
    assert sum(bool(sure(scanner.scan(frame, PILE, LENGTH))) for _, frame in frames) <= 3


def test_a_card_of_another_deck_is_seen_but_not_sure(scanner):
    (reading,) = scanner.scan(table((number_face("red-7", True), at(500, 300))))
    assert not reading.sure


@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (40, 30), (720, 1280)])
def test_blank_and_noisy_pictures_of_any_shape_hold_no_sure_card(scanner, shape):
    noise = np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8)
    for picture in (noise, noise * 0, noise * 0 + 255):
        assert sure(scanner.scan(picture)) == []


def test_the_bare_mat_holds_no_card(scanner):
    assert scanner.scan(Scene("llama-drama", Random(4)).frame(0)) == []


def test_the_models_total_under_ten_megabytes():
    models = [each for each in files("referee.models").iterdir() if each.name.endswith(".tflite")]
    assert len(models) == 3
    assert sum(len(each.read_bytes()) for each in models) < 10_000_000
