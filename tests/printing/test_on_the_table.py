"""Cards cut from a fresh PDF are known at once to a box that has never seen that print."""

import cv2
import numpy as np
import pytest

from referee.printing import art, mat
from referee.table.decks import open_deck
from referee.vision.backs import read_back
from referee.vision.sightings import BackShown, Placed
from referee.vision.watcher import Watcher
from tests.printing.cutting import CORNERS, PIXELS_PER_MM, cut_up, printed


def lay(table, card, place, degrees):
    move = cv2.getRotationMatrix2D(np.mean(CORNERS, axis=0), degrees, 1)
    move[:, 2] += np.multiply(place.centre, PIXELS_PER_MM) - np.mean(CORNERS, axis=0)
    cv2.warpAffine(card, move, table.shape[1::-1], table, borderMode=cv2.BORDER_TRANSPARENT)


@pytest.mark.parametrize(
    ("game", "cards"),
    [("llamasters", ("sloth", "buddha", "thief", "king")), ("llama-drama", ("6", "9", "ghost"))],
)
def test_the_watcher_names_each_back_and_then_its_face(tmp_path, monkeypatch, game, cards):
    monkeypatch.setenv("REFEREE_HOME", str(tmp_path))
    watcher = Watcher(open_deck(game), stills=True)
    table = np.asarray(mat.mat(mat.SIZE_MM[0] * PIXELS_PER_MM))[..., ::-1].copy()
    watcher.see(table.copy(), 0)
    for turn, (face, back) in enumerate(cut_up(printed(game, spares=dict.fromkeys(cards, 1))), 1):
        card = read_back(back, CORNERS, art.card_names(game)).card
        lay(table, back, mat.DECK, 180 * turn + 2)
        (shown,) = watcher.see(table.copy(), 2 * turn)
        assert isinstance(shown, BackShown)
        assert (shown.card, shown.distinctive) == (card, card == "buddha")
        lay(table, face, mat.PILE, 80 * turn)
        (placed,) = watcher.see(table.copy(), 2 * turn + 1)
        assert isinstance(placed, Placed)
        assert (placed.reading.card, placed.reading.sure) == (card, True)


def test_a_magic_cards_back_is_named_beside_the_deck_and_does_not_become_it():
    watcher = Watcher(open_deck("llamasters"), stills=True)
    table = np.asarray(mat.mat(mat.SIZE_MM[0] * PIXELS_PER_MM))[..., ::-1].copy()
    watcher.see(table.copy(), 0)
    sheet = cut_up(printed("llamasters", spares={"thief": 1, "one-wont-draw": 1}))
    backs = {read_back(back, CORNERS, art.card_names("llamasters")).card: back for _, back in sheet}
    lay(table, backs["thief"], mat.DECK, 2)
    watcher.see(table.copy(), 1)
    bare = table.copy()
    lay(table, backs["one-wont-draw"], mat.STRIP, 90)
    assert [shown.card for shown in watcher.see(table, 2)] == ["one-wont-draw"]
    assert watcher.see(bare, 3) == []
