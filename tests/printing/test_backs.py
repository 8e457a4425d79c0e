"""Backs go from the printer's side to the camera's side, and come back as the same card."""

from pathlib import Path

import cv2
import numpy as np
import pytest

from referee.backcode import DIAMONDS, SERIALS, Back, unweave, weave
from referee.printing import art
from referee.printing.copies import fresh_copies
from referee.vision.backs import read_back
from tests.printing.snapshots import EXPECTED, HOPELESS, photograph

CARDS = [card for deck in art.DECKS for card in art.card_names(deck)]
COPIES = [
    ("llamasters", Back("sloth", 0)),
    ("llamasters", Back("buddha", SERIALS - 1, distinctive=True)),
    ("llamasters", Back("one-wont-draw", 1234)),
    ("llaser-llamas", Back("red-6", 99)),
    ("llama-drama", Back("9", 2048)),
]


def lightness(back):
    return np.float32(weave(back)) * 2 - 1


@pytest.fixture(scope="module")
def printed():
    return {back: art.back(deck, back.card, back.serial) for deck, back in COPIES}


@pytest.mark.parametrize("label", EXPECTED)
def test_backs_are_read(printed, label):
    random = np.random.default_rng(1)
    for back, picture in printed.items():
        assert read_back(*photograph(picture, EXPECTED[label], random), CARDS) == back


@pytest.mark.parametrize("label", HOPELESS)
def test_a_spoilt_view_never_changes_the_answer(printed, label):
    random = np.random.default_rng(2)
    for back, picture in [*printed.items()] * 10:
        assert read_back(*photograph(picture, HOPELESS[label], random), CARDS) in (back, None)


def test_faces_plain_backs_and_other_decks_are_not_read(printed):
    random = np.random.default_rng(3)
    for deck, back in COPIES:
        others = [card for card in CARDS if card != back.card]
        for picture, cards in (
            (art.face(deck, back.card), CARDS),
            (art.back(deck, back.card, None), CARDS),
            (printed[back], others),
            (printed[back], []),
        ):
            assert read_back(*photograph(picture, EXPECTED["plain"], random), cards) is None


@pytest.mark.parametrize(
    "corners",
    [
        [(5, 5)] * 4,
        [(0, 0), (10, 10), (20, 20), (30, 30)],
        [(-900, -900), (-800, -900), (-800, -760), (-900, -760)],
        [(np.nan, 0), (63, 0), (63, 88), (0, 88)],
        [(0, 0), (63, 0), (63, 88), (0, 88)],
    ],
)
def test_corners_round_nothing_read_nothing(corners):
    assert read_back(np.zeros((100, 100, 3), np.uint8), corners, CARDS) is None


def test_a_back_printed_by_the_first_release_is_still_read():
    picture = cv2.imread(str(Path(__file__).with_name("back-of-sloth-1234.png")))
    corners = [(0, 0), (126, 0), (126, 176), (0, 176)]
    assert read_back(picture, corners, CARDS) == Back("sloth", 1234)


def test_any_four_wrong_diamonds_are_mended():
    random = np.random.default_rng(4)
    for _ in range(300):
        back = Back(random.choice(CARDS), int(random.integers(SERIALS)), random.random() < 0.5)
        seen = lightness(back)
        seen[random.choice(len(seen), 4, replace=False)] *= -1
        assert unweave(seen, CARDS) == back


def test_a_true_serial_beside_noise_is_never_a_card():
    random = np.random.default_rng(5)
    for serial in range(1000):
        assert unweave(lightness(Back(str(random.random()), serial)), CARDS) is None


def test_no_diamond_gives_a_card_away():
    light = np.mean([weave(Back("sloth", serial)) for serial in range(SERIALS)], axis=0)
    assert light.shape == (len(DIAMONDS),)
    assert np.abs(light - 0.5).max() < 0.04


def test_printed_weaves_have_fewer_blotches_than_chance_would_give():
    patches = np.linalg.norm(DIAMONDS[:, None] - DIAMONDS, axis=2) < 11

    def blotched(serials):
        shades = np.array([lightness(Back("sloth", serial)) for serial in serials])
        return (np.abs(shades @ patches).max(axis=1) >= 11).mean()

    assert blotched(range(500)) > 0.4
    assert blotched(copy.serial for copy in fresh_copies("llamasters", {"sloth": 200})) < 0.02


@pytest.mark.parametrize("serial", [-1, SERIALS])
def test_a_serial_out_of_range_is_refused(serial):
    with pytest.raises(ValueError, match="serial"):
        weave(Back("sloth", serial))
