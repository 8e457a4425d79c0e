"""What is taken for the card, in a photo and at the camera."""

from random import Random

import cv2
import numpy as np
import pytest

from referee.sim.scene import Scene
from referee.sim.scene_sprites import flat_sprite
from referee.vision.geometry import outline
from referee.vision.showings import Showings
from tests.vision.piles import cut_out, framed_face, number_face, resemblance

CARDS = ["red-6", "blue-2", "green-9", "purple-4", "orange-8"]
FACES = {card: number_face(card, True) for card in CARDS}


def badly_cut(pictures, faces=FACES):
    crops = cut_out(pictures)
    return [card for card in crops if resemblance(crops[card], faces[card]) < 0.85]


def laid(face, picture, middle, length, degrees, rounding=0.055):
    width = length * face.shape[1] / face.shape[0]
    flat_sprite(face, outline(np.float32(middle), width, length, degrees), rounding).draw(picture)
    return picture


def test_a_card_is_cut_from_our_mat():
    scene, now, pictures = Scene("llamasters", Random(3), faces=FACES.get), 0, {}
    for card in CARDS:
        now = scene.place(now, [card]).clear + 0.5
        pictures[card] = scene.frame(now)
        now = scene.pick_up(now).clear
    assert badly_cut(pictures) == []


@pytest.mark.parametrize("paper", [(90, 60, 50), (150, 200, 170), None])
def test_a_small_card_is_cut_from_a_sheet_of_paper_or_a_bare_table(paper):
    rng, pictures = Random(2), {}
    for card, face in FACES.items():
        table = np.full((900, 1200, 3), (70, 110, 160), np.uint8)
        if paper:
            laid(np.full((297, 210, 3), paper, np.uint8), table, (600, 450), 800, 87, rounding=0)
        middle = (rng.uniform(520, 680), rng.uniform(400, 500))
        pictures[card] = laid(face, table, middle, 240, rng.uniform(-40, 40))
    assert badly_cut(pictures) == []


@pytest.mark.parametrize(("bearers", "rounding"), [(CARDS, 0.055), (CARDS[1:2], 0)])
def test_a_picture_of_a_card_is_not_taken_for_the_card_that_bears_it(bearers, rounding):
    """Cut with scissors, a card has the square corners of a sheet."""
    faces = {card: cv2.resize(face, None, fx=2, fy=2) for card, face in FACES.items()}
    for card in bearers:
        laid(FACES["red-6"], faces[card], (200, 250), 170, 20)
    table = np.full((700, 900, 3), 60, np.uint8)
    pictures = {
        card: laid(face, table.copy(), (450, 350), 480, 4 * index, rounding)
        for index, (card, face) in enumerate(faces.items())
    }
    assert badly_cut(pictures, faces) == []


@pytest.mark.parametrize("neat", [False, True])
def test_a_lesson_takes_the_whole_of_a_framed_card_from_the_top_of_a_pile(neat):
    scene, showings, now = Scene("llamasters", Random(4), faces=framed_face), Showings(False), 0
    showings.see(scene.frame(now), now)
    for card in CARDS:
        until, shown = scene.place(now + 1.1, [card], linger=0.05, neat=neat).clear + 0.5, []
        while (now := now + (0.1 if scene.busy(now + 0.1) else 0.3)) < until:
            shown += filter(None, [showings.see(scene.frame(now), now)])
        assert [each.copies for each in shown] == [1]
        assert resemblance(shown[0].picture, framed_face(card)) > 0.8
