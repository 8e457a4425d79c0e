import json
import subprocess
import sys
from random import Random

import cv2

from referee.sim.scene import Scene
from tests.vision.filming import record


def watch(*words):
    command = [sys.executable, "-m", "referee", "watch", *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_a_video_gives_a_line_for_each_card(tmp_path):
    scene = Scene("llama-drama", Random(4))
    scene.place(0.2, ["6"], linger=0.05)
    scene.place(1.2, ["9", "9"], linger=0.05)
    done = watch("llama-drama", record(scene, tmp_path / "game.avi", 2.4), "--json")
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(line["card"], line["sure"]) for line in lines] == [("6", True), *[("9", True)] * 2]
    assert 8 < lines[0]["frame"] < 18 < lines[1]["frame"]
    assert all(line["ms"] > 0 for line in lines)


def test_stills_give_the_starting_card_and_each_new_one(tmp_path):
    scene = Scene("llama-drama", Random(5))
    for number, card in enumerate(["2", "8", None, "8"]):
        if card:
            scene.place(number * 3, [card], neat=False)
        cv2.imwrite(str(tmp_path / f"{number + 8}.jpg"), scene.frame(number * 3 + 2.5))
    assert watch("llama-drama", tmp_path).stdout == "frame 0: 2\nframe 1: 8\nframe 3: 8\n"


def test_an_unknown_deck_is_bad_input(tmp_path):
    done = watch("no-such-deck", tmp_path)
    assert done.returncode == 2
    assert "no-such-deck" in done.stderr and "Traceback" not in done.stderr
