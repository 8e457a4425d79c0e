"""Power cuts, bad disks and damaged files."""

import resource
import signal
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from referee.devices.buttons import CONTROL
from referee.errors import BadInput
from referee.table import commands
from referee.table.eye_reports import EyeHealth
from referee.table.journal import Journal
from referee.table.lock import sole_referee
from tests.table.harness import STRIP
from tests.table.power_cuts import cut_power

FORMAT_1 = Path(__file__).with_name("journal-format-1.sql")
POSITION = ("turn", "out", "hands", "draw_pile", "pile", "account")


def position(table):
    view = table.view()
    return {field: view[field] for field in POSITION}


def test_a_game_resumes_with_its_moves_and_its_phones(open_table):
    table = open_table().start()
    table.pair("phone", 1)
    table.sloth(0)
    table.take_back(STRIP)
    table.lay("thief")
    table.tap(2)
    before = position(table)
    table.close()

    table = open_table(now=3.0)  # the monotonic clock starts again at each boot
    assert position(table) == before
    assert table.view("phone")["you"]["seat"] == 1
    table.draw(1)
    assert table.view()["turn"] == "seat-3"
    table.tap(CONTROL)
    table.tap(CONTROL)
    assert table.moves() == ["seat-1 draws sloth", "seat-1 flips"]


def test_a_sloth_drawn_just_before_a_power_cut_can_still_be_answered(open_table):
    table = open_table().start()
    table.sloth(0)
    table.close()
    table = open_table()
    table.draw(1)
    table.wait()
    assert table.moves() == ["seat-1 draws sloth", "seat-1 flips", "seat-2 draws"]


def test_kills_at_random_moments_lose_no_announced_move(home):
    assert cut_power(home, kills=6, seed=1) > 0


def test_a_journal_of_format_1_opens_whole(home, open_table):
    with closing(sqlite3.connect(home / "journal.sqlite3")) as db:
        db.executescript(FORMAT_1.read_text(encoding="utf-8"))
    table = open_table()
    games = table.box.journal.games()
    assert [(game.game, game.winners) for game in games] == [
        ("llamasters", ()),
        ("llama-drama", ("seat-2",)),
        ("llast-llama", ("seat-2",)),
    ]
    assert table.view()["seats"][0]["name"] == "Zoë"
    assert table.view("phone")["you"]["seat"] == 1
    assert (table.view()["turn"], table.view()["out"]) == ("zoë", ["seat-3"])


@contextmanager
def full_disk():
    """No file may grow."""
    limits, handler = resource.getrlimit(resource.RLIMIT_FSIZE), signal.getsignal(signal.SIGXFSZ)
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)


def test_a_full_disk_is_announced_and_the_moves_are_stored_once_there_is_room(open_table):
    table = open_table().start()
    with full_disk():
        table.draw(0)
        troubles = table.view()["troubles"]
    assert "Moves are not being saved" in troubles[0]
    assert "trouble" in table.cues()
    table.draw(1)
    assert table.view()["troubles"] == []
    table.close()
    assert open_table().moves() == ["seat-1 draws", "seat-2 draws"]


@pytest.mark.parametrize("content", [b"not a database" * 100, b"SQLite format 3\0" + b"\1" * 5000])
def test_a_damaged_journal_is_named_and_left_alone(home, content):
    (home / "journal.sqlite3").write_bytes(content)
    with pytest.raises(BadInput, match=r"journal\.sqlite3 is damaged"):
        Journal(home)
    assert (home / "journal.sqlite3").read_bytes() == content


def test_a_journal_from_a_later_release_is_left_alone(home):
    with closing(sqlite3.connect(home / "journal.sqlite3")) as db:
        db.execute("PRAGMA user_version = 99")
    with pytest.raises(BadInput, match="newer Llama Referee"):
        Journal(home)


def test_a_second_referee_is_turned_away(home):
    with sole_referee(home), pytest.raises(BadInput, match="already running"), sole_referee(home):
        pass


def test_buttons_go_on_while_the_camera_is_away(table):
    table.start()
    table.sees(EyeHealth(False, "The camera has frozen."))
    table.draw(0)
    assert table.view()["troubles"] == ["The camera has frozen."]
    table.sees(EyeHealth(True, "The camera is working."))
    table.do(commands.EnterCard("smelly"))
    assert table.cues()[-4:] == ["trouble", "tick", "cleared", "tick"]
    assert table.view()["turn"] == "seat-3"


def test_an_undone_draws_secret_is_not_given_to_a_later_gesture(open_table):
    table = open_table()
    table.back("thief", 1)
    table.start().back("oracle", 2)
    table.tap(CONTROL)
    table.close()
    table = open_table()
    table.back("coach", 3)
    tops = [entry.move.card for entry in table.box.journal.load(1).entries]
    assert tops == ["thief", "coach"]
