from random import Random

import cv2
import numpy as np
import pytest

from referee.sim.scene import Scene
from referee.vision.view_check import ViewCheck, problems_in
from referee.vision.watcher import Watcher
from tests.vision.filming import printed_deck


@pytest.fixture(scope="module")
def frame():
    scene = Scene("llama-drama", Random(1))
    scene.place(0, ["baby"])
    return scene.frame(3)


@pytest.mark.parametrize(
    ("spoil", "zoom", "problems"),
    [
        (lambda pixels: pixels, 1, set()),
        (lambda pixels: pixels // 5, 1, {"dark"}),
        (lambda pixels: cv2.convertScaleAbs(pixels, beta=130), 1, {"glare"}),
        (lambda pixels: cv2.GaussianBlur(pixels, (0, 0), 5), 1, {"blur"}),
        (lambda pixels: cv2.resize(pixels, None, fx=0.4, fy=0.4), 0.4, {"small"}),
    ],
)
def test_each_fault_of_the_view_is_named(frame, spoil, zoom, problems):
    (placed,) = Watcher(printed_deck("llama-drama")).see(frame, 0)
    card = np.array(placed.reading.corners, np.float32) * zoom
    assert problems_in(spoil(frame), [card]) == problems


def test_only_a_lasting_problem_is_raised_and_it_clears(frame):
    check = ViewCheck()
    light = "LLLLdLddddLLLL"
    said = [check.see(frame if lit == "L" else frame // 5, t, []) for t, lit in enumerate(light)]
    assert [t for t, problems in enumerate(said) if problems == ("dark",)] == [9, 10, 11, 12]
