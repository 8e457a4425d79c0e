"""A read-only or full disk and a jumping clock, met by the real commands."""

import json
import os
import resource
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from urllib.error import HTTPError

import pytest

from tests.running import REFEREE, referee, serving

DECK = Path(__file__).parent / "vision/format-1.deck"
# Root may write anywhere, until it gives up that right.
WITHOUT_OVERRIDE = "setpriv", "--inh-caps=-dac_override", "--bounding-set=-dac_override"
ORDINARY = (*WITHOUT_OVERRIDE, *REFEREE) if os.geteuid() == 0 else REFEREE
SHIFTED_CLOCK = """
import os, time
from referee.cli import main
true_time = time.time
time.time = lambda: true_time() + os.stat(os.environ["SHIFT"]).st_mtime
main()
"""
DAY = 86400


@contextmanager
def run(*words, command=ORDINARY):
    with serving("run", "--camera", "none", *words, command=command, stderr=subprocess.PIPE) as box:
        box.become_host()
        yield box


@contextmanager
def read_only(folder):
    modes = {path: path.stat().st_mode for path in (folder, *folder.rglob("*"))}
    for path, mode in modes.items():
        path.chmod(mode & ~0o222)
    try:
        yield
    finally:
        for path in (folder, *folder.rglob("*")):
            path.chmod(modes[path])


@contextmanager
def turned_read_only(folder, process):
    """Permissions do not bind files that are open already, but a limit on their size does."""
    limits = resource.prlimit(process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (0, limits[1]))
    with read_only(folder):
        yield
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, limits)


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path: path.read_bytes() for path in files if not path.name.endswith("-shm")}


def draw(box, seat):
    return box.do("entermove", line=f"seat-{seat} draws")


def another_game(box):
    box.do("steer", action="lobby")
    return box.do("steer", action="start")


def stored_games():
    listed = referee("games", "--json", command=ORDINARY).stdout
    return [json.loads(line) for line in listed.splitlines()]


def moves_of(number):
    return [line for line in referee("games", number).stdout.splitlines() if "draws" in line]


@pytest.mark.parametrize("stop", ["terminate", "kill"])
def test_a_game_resumes_from_a_read_only_disk_and_play_goes_on(home, stop):
    with run("--players", 2) as box:
        draw(box, 1)
        getattr(box.process, stop)()
    before = contents(home)
    with read_only(home), run() as box:
        assert box.view()["turn"] == "seat-2"
        assert "not being saved" in box.view()["troubles"][0]
        assert draw(box, 2)["turn"] == "seat-1"
        assert another_game(box)["phase"] == "playing"
        assert "already running" in referee("run", "--camera", "none", command=ORDINARY).stderr
        assert len(stored_games()) == 1
        assert contents(home) == before
        assert f"Cannot write to {home}" in box.process.stderr.readline()
    assert box.process.returncode == 0


def test_a_game_resumes_after_a_power_cut_on_a_full_disk():
    with run("--players", 2) as box:
        draw(box, 1)
        box.process.kill()
    with run(command=("prlimit", "--fsize=0", *REFEREE)) as box:
        view = draw(box, 2)
    assert view["turn"] == "seat-1" and "not being saved" in view["troubles"][0]


def test_a_disk_that_turns_read_only_stops_no_game_and_loses_none(home):
    with run("--players", 2) as box:
        draw(box, 1)
        with turned_read_only(home, box.process):
            before = contents(home)
            assert draw(box, 2)["call"]["cue"] == "trouble"
            box.do("sound", volume=0.25, quiet=False, voice=True)
            another_game(box)
            assert "not being saved" in draw(box, 1)["troubles"][0]
            assert contents(home) == before
        assert draw(box, 2)["troubles"] == []
        box.process.kill()
    assert moves_of(1) == ["seat-1 draws", "seat-2 draws"]
    with run() as box:
        view = draw(box, 1)
    assert sum("draws" in line["say"] for line in view["account"]) == 3
    assert view["host"]["volume"] == 0.25


@pytest.mark.parametrize(
    "words",
    [
        ("teach", "fixture", DECK.parent),
        ("teach", "fixture", "--camera", "0"),
        ("decks", "import", DECK, "another"),
        ("decks", "remove", "fixture"),
    ],
)
def test_decks_on_a_read_only_disk_are_left_whole_and_the_cure_is_given(home, words):
    referee("decks", "import", DECK)
    before = contents(home)
    with read_only(home):
        done = referee(*words, command=ORDINARY)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
    assert f"Nothing can be saved in {home}" in done.stderr and "REFEREE_HOME" in done.stderr
    assert contents(home) == before


def test_the_hosts_page_is_told_why_a_deck_cannot_change(home):
    referee("decks", "import", DECK)
    with run() as box, read_only(home), pytest.raises(HTTPError) as refusal:
        box.get("/api/decks/fixture", b"{}")
    assert "Nothing can be saved" in json.load(refusal.value)["error"]


def test_a_clock_jump_is_told_and_changes_neither_play_nor_the_order_of_games(
    tmp_path, monkeypatch
):
    (shift := tmp_path / "shift").touch()
    monkeypatch.setenv("SHIFT", str(shift))
    os.utime(shift, (0, 0))
    with run("--players", 2, command=(sys.executable, "-c", SHIFTED_CLOCK)) as box:
        for days, told in (400, "forward 400 days"), (-3, "back 403 days"):
            draw(box, 1)
            os.utime(shift, (0, days * DAY))
            view = draw(box, 2)
            assert told in view["call"]["say"]
            assert (view["turn"], view["you"]["host"], view["troubles"]) == ("seat-1", True, [])
            another_game(box)
    games = stored_games()
    assert [game["number"] for game in games] == [3, 2, 1]
    assert games[0]["started"] < games[2]["started"] < games[1]["started"]
