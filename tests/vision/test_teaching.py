"""Teaching from pictures, through the library and through the commands."""

import json
import sys
from functools import cache

import cv2
import numpy as np
import pytest

from referee.cli import main
from referee.errors import BadInput
from referee.vision import decks
from referee.vision.cutting import cut_card
from referee.vision.scanner import Scanner
from referee.vision.teaching import confusable, misshapen, teach
from tests.vision.piles import LENGTH, PILE, cut_out, number_face, photos, placements

CARDS = ["red-6", "red-9", "orange-6", "yellow-6", "red-8", "blue-11"]


@cache
def photographed(design="big-numbers"):
    return dict(photos(design, CARDS))


@pytest.fixture
def referee(monkeypatch, capfd):
    def run(*words):
        monkeypatch.setattr(sys, "argv", ["referee", *map(str, words)])
        with pytest.raises(SystemExit) as end:
            main()
        return end.value.code, *capfd.readouterr()

    return run


@pytest.fixture
def folder(tmp_path):
    for card, photo in photographed().items():
        cv2.imwrite(str(tmp_path / f"{card}.jpg"), photo)
    return tmp_path


@pytest.mark.parametrize("design", ["big-numbers", "small-numbers"])
def test_six_and_nine_and_neighbouring_colours_are_told_apart_from_one_photo_each(design):
    deck = teach("mine", cut_out(photographed(design)))
    assert confusable(deck) == []
    assert deck.aspect == pytest.approx(172 / 240, abs=0.02)
    scanner = Scanner(deck)
    for card, frame in placements(design, CARDS, 12):
        assert [each.card for each in scanner.scan(frame, PILE, LENGTH) if each.sure] == [card]


def on_wood(card, top, bottom, left, right):
    return cv2.copyMakeBorder(
        card, top, bottom, left, right, cv2.BORDER_CONSTANT, value=(60, 90, 140)
    )


SHOWINGS = {
    "scan": lambda card: card,
    "sideways scan": lambda card: cv2.rotate(card, cv2.ROTATE_90_CLOCKWISE),
    "tight crop": lambda card: on_wood(card, 6, 9, 8, 5),
    "upside down": lambda card: on_wood(cv2.flip(card, -1), 90, 40, 150, 200),
    "cut off": lambda card: on_wood(card[6:], 0, 120, 100, 160),
}


@pytest.mark.parametrize("showing", SHOWINGS)
def test_any_showing_teaches_the_card(showing):
    cards = CARDS[:3]
    crops = cut_out({card: SHOWINGS[showing](number_face(card, True)) for card in cards})
    scanner = Scanner(teach("mine", crops))
    for card, frame in placements("big-numbers", cards, 3):
        assert [each.card for each in scanner.scan(frame, PILE, LENGTH) if each.sure] == [card]


def test_the_self_test_names_one_card_taught_under_two_names():
    ((_, again),) = photos("big-numbers", ["red-6"], seed=1)
    shown = photographed() | {"twin": again}
    deck = teach("mine", cut_out(shown))
    assert confusable(deck) == [("red-6", "twin")]


def test_a_card_of_another_shape_is_named():
    crops = {card: number_face(card, True) for card in CARDS}
    assert misshapen(teach("mine", crops | {"half": crops["red-6"][:, :90]})) == ["half"]


@pytest.mark.parametrize("shape", [(1, 1), (60, 2000), (400, 300)])
def test_a_picture_that_can_hold_no_card_is_refused(shape):
    with pytest.raises(BadInput, match="picture is"):
        cut_card(np.full((*shape, 3), 200, np.uint8))


def test_teach_then_scan(referee, folder):
    (folder / "red-6.jpg").rename(folder / "Red 6.JPG")
    (folder / "blue-11.jpg").rename(folder / "Cafe\u0301.jpeg")
    for stray in (".DS_Store", "Thumbs.db", "._red-9.jpg", "notes.txt"):
        (folder / stray).write_text("x")
    status, said, complaints = referee("teach", "My Deck", folder)
    assert (status, complaints) == (0, "")
    assert "Self-test passed" in said
    assert set(decks.load_deck("my-deck").cards) == {*CARDS[:-1], "café"}
    status, said, _ = referee(
        "scan", "my-deck", folder / "Red 6.JPG", folder / "red-9.jpg", "--json"
    )
    lines = [json.loads(line) for line in said.splitlines()]
    seen = [[(each["card"], each["sure"]) for each in line["cards"]] for line in lines]
    assert (status, seen) == (0, [[("red-6", True)], [("red-9", True)]])
    assert lines[1]["file"] == str(folder / "red-9.jpg")
    assert lines[1]["ms"] > 0


def test_one_card_is_taught_again_and_the_rest_are_untouched(referee, folder):
    cv2.imwrite(str(folder / "red-8.jpg"), photographed()["red-9"])
    assert "red-8 and red-9 look alike" in referee("teach", "mine", folder)[1]
    before = decks.load_deck("mine").pictures
    cv2.imwrite(str(folder / "red-8.jpg"), photographed()["red-8"])
    assert "Self-test passed" in referee("teach", "mine", folder, "--card", "Red 8")[1]
    after = decks.load_deck("mine").pictures
    assert [card for card in before if not np.array_equal(before[card], after[card])] == ["red-8"]


def test_a_damaged_picture_is_named_and_nothing_is_stored(referee, folder):
    (folder / "yellow-6.jpg").write_bytes(b"\xff\xd8 not really")
    status, said, complaints = referee("teach", "mine", folder)
    assert (status, said, len(complaints.splitlines())) == (2, "", 1)
    assert "yellow-6.jpg" in complaints
    assert not decks.has_deck("mine")


def test_two_files_for_one_card_are_refused(referee, folder):
    (folder / "Red 6.png").write_bytes((folder / "red-6.jpg").read_bytes())
    status, _, complaints = referee("teach", "mine", folder)
    assert status == 2
    assert "both name the card red-6" in complaints


def test_a_deck_is_exported_removed_and_imported(referee, folder):
    referee("teach", "mine", folder)
    assert referee("decks", "export", "mine", folder / "mine.deck")[0] == 0
    assert referee("decks", "remove", "mine")[0] == 0
    assert referee("scan", "mine", folder / "red-6.jpg")[0] == 2
    assert referee("decks", "import", folder / "mine.deck", "theirs")[0] == 0
    assert "theirs: 6 cards" in referee("decks")[1]
    assert referee("scan", "theirs", folder / "red-6.jpg")[1].endswith(": red-6\n")
