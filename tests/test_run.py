"""`referee run`, `games` and `simulate`, as a user calls them."""

import json
import socket
from random import Random

import cv2

from referee.sim.scene import Scene
from tests.running import referee, serving

FRAMES_A_SECOND = 15


def film(path, plays):
    scene, clear = Scene("llama-drama", Random(5)), 0.3
    for seat, cards in enumerate(plays):
        clear = scene.place(clear + 0.6, cards, seat=seat % 2).clear
    video = cv2.VideoWriter(
        str(path), cv2.VideoWriter.fourcc(*"MJPG"), FRAMES_A_SECOND, (1280, 720)
    )
    for frame in range(int((clear + 1.5) * FRAMES_A_SECOND)):
        video.write(scene.frame(frame / FRAMES_A_SECOND))
    video.release()


def test_a_video_is_refereed_and_its_game_resumes_and_exports(tmp_path):
    film(tmp_path / "game.avi", [["3"], ["7"], ["2"]])
    words = "--game", "llama-drama", "--players", 2, "--camera", tmp_path / "game.avi"
    with serving("run", *words) as box:
        view = box.until(lambda view: view["foul"])
    assert (view["pile"], view["foul"]["rule"]) == (["3", "7"], "D8")
    assert box.process.returncode == 0

    with serving("run", "--camera", "none") as box:
        assert box.view()["pile"] == ["3", "7"]
    with serving("run", "--camera", "none", "--players", 3) as box:
        assert (len(box.view()["seats"]), box.view()["pile"]) == (3, [])

    (tmp_path / "record.txt").write_text(referee("games", 1).stdout)
    replayed = referee("replay", tmp_path / "record.txt", "--json")
    assert json.loads(replayed.stdout.splitlines()[-1])["state"]["turn"] == "seat-1"
    assert len(referee("games", "--json").stdout.splitlines()) == 2


def test_what_stops_a_start_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        words = "--listen", "127.0.0.1", "--port", port, "--players", 2
        done = referee("run", "--camera", " None", *words)
    assert (done.returncode, f"Port {port} is in use" in done.stderr) == (2, True)
    assert referee("games").stdout == ""
    done = referee("run", "--camera", tmp_path / "missing.mp4")
    assert (done.returncode, "missing.mp4" in done.stderr) == (2, True)
    with serving("run", "--camera", "none"):
        done = referee("run", "--camera", "none", "--listen", "127.0.0.1", "--port", 0)
    assert (done.returncode, "already running" in done.stderr) == (2, True)


def test_simulate_compares_a_rendered_game_with_the_truth():
    done = referee("simulate", "llast-llama", "--games", 1, "--seed", 2, "--json")
    (tally,) = map(json.loads, done.stdout.splitlines())
    assert tally["placements"] > 10
    faults = ("wrong", "missed", "phantom", "false_fouls", "wrong_outcomes")
    assert [tally[fault] for fault in faults] == [0] * len(faults)
