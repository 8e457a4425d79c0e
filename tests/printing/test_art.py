from itertools import combinations

import numpy as np
import pytest
from PIL import Image

from referee.errors import BadInput
from referee.printing import art, mat
from referee.printing.pen import Words
from referee.rules.games import GAMES


def words(drawing):
    return [mark.text for mark in drawing.marks if isinstance(mark, Words)]


def thumbnail(picture):
    """The grey picture inside the border, with its brightness and contrast taken out."""
    grey = np.asarray(picture.convert("L").resize((25, 35), Image.Resampling.BOX), float)
    inside = grey[2:-2, 2:-2] - grey[2:-2, 2:-2].mean()
    return inside / np.linalg.norm(inside)


@pytest.mark.parametrize("deck", art.DECKS)
def test_faces_have_white_borders_and_differ_even_small_and_grey(deck):
    faces = {card: art.face(deck, card, height=176) for card in art.card_names(deck)}
    for card, face in faces.items():
        assert (face.mode, face.size) == ("RGB", (126, 176))
        rim = np.ones((176, 126), bool)
        rim[3:-3, 3:-3] = False
        assert np.asarray(face)[rim].min() == 255, card
    small = {card: thumbnail(face) for card, face in faces.items()}
    for one, other in combinations(small, 2):
        likeness = max((small[one] * np.rot90(small[other], turns)).sum() for turns in (0, 2))
        assert likeness < 0.85, (one, other)


@pytest.mark.parametrize("game", GAMES)
def test_the_art_covers_exactly_the_cards_of_each_game(game):
    assert set(art.card_names(GAMES[game].deck)) == set(GAMES[game].counts)


def test_llaser_attacks_are_drawn_on_the_numbers_that_the_rules_give_them():
    for attack, number in GAMES["llaser-classic"].attacks.items():
        said = " ".join(words(art.face_drawing("llaser-llamas", f"red-{number}")))
        assert attack.replace("-", " ").upper() in said


def test_every_llamasters_card_has_its_title_and_an_effect():
    for card in art.card_names("llamasters"):
        said = " ".join(words(art.face_drawing("llamasters", card))).lower().split()
        title = GAMES["llamasters"].card_title(card).lower().split()
        assert set(title) <= set(said), card
        assert len(said) > len(title) + 6, card


def test_drawing_is_repeatable():
    assert art.face("llamasters", "sloth") == art.face("llamasters", "sloth")
    assert art.back("llamasters", "sloth", 7) == art.back("llamasters", "sloth", 7)


def test_plain_backs_give_nothing_away_but_buddhas_and_magic_costs():
    costs = GAMES["llamasters"].costs
    kinds = {}
    for card in art.card_names("llamasters"):
        picture = art.back("llamasters", card, None, height=88).tobytes()
        kinds.setdefault(picture, set()).add(costs.get(card, card == "buddha"))
    assert all(len(kind) == 1 for kind in kinds.values())
    assert len(kinds) == 2 + len(set(costs.values()))


def test_a_magic_back_shows_its_cost_at_both_ends():
    assert words(art.back_drawing("llamasters", "win-with-2-buddhas", 3)) == list("LAALAA")


def test_a_game_without_art_gets_name_cards(monkeypatch):
    class Snap:
        deck = "snap"
        counts = dict.fromkeys(("ace", "snap-dragon", "6"), 2)
        costs = dict.fromkeys(())
        card_title = staticmethod(str.title)

    monkeypatch.setitem(GAMES, "snap", Snap)
    assert art.card_names("snap") == ("ace", "snap-dragon", "6")
    assert "Snap-Dragon" in words(art.face_drawing("snap", "snap-dragon"))
    assert len({art.face("snap", card, 88).tobytes() for card in Snap.counts}) == 3
    assert art.back("snap", "ace", 1, 88).size == (63, 88)


@pytest.mark.parametrize(("deck", "card"), [("poker", "ace"), ("llamasters", "ace")])
def test_unknown_decks_and_cards_are_bad_input(deck, card):
    with pytest.raises(BadInput, match=r"'poker'|'ace'"):
        art.face(deck, card)


def test_the_mat_fits_both_papers_and_each_place_holds_a_card():
    width, height = mat.SIZE_MM
    assert width <= 279.4 - 10
    assert height <= 210 - 10
    assert mat.mat(536).size == (536, 396)
    for place in (mat.DECK, mat.PILE, mat.STRIP):
        assert 88 <= place.width <= width - place.left
        assert 88 <= place.height <= height - place.top
