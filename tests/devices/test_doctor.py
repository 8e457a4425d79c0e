"""`referee doctor`, with pictures for a camera and a person at the fake chip's buttons."""

import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from random import Random

import cv2
import pytest

from referee.devices.buttons import CONTROL
from referee.sim.scene import Scene
from referee.table import checkup
from referee.table.checkup_camera import check_camera
from referee.table.journal import Journal
from tests.devices.waiting import eventually
from tests.table.harness import Table


def statuses(findings):
    assert all(finding.cure for finding in findings if finding.stops_play)
    return {finding.check: finding.status for finding in findings}


@pytest.fixture(scope="module")
def kept_home(tmp_path_factory):
    """Shared, so that the printed deck is painted once."""
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="module")
def table():
    scene = Scene("llamasters", Random(3))
    return scene.frame(scene.place(0, ["thief"]).clear + 1)


@pytest.fixture
def complaints(tmp_path, kept_home, monkeypatch):
    monkeypatch.setenv("REFEREE_HOME", str(kept_home))

    def about(picture):
        cv2.imwrite(str(tmp_path / "table.bmp"), picture)
        return [finding for finding in check_camera(str(tmp_path)) if finding.status != "ok"]

    return about


@pytest.mark.parametrize(
    ("spoil", "amiss"),
    [
        pytest.param(lambda picture: picture, set(), id="good"),
        pytest.param(lambda picture: picture // 6, {"light", "card"}, id="dark"),
        pytest.param(
            lambda picture: cv2.convertScaleAbs(picture, alpha=1.7), {"glare"}, id="glare"
        ),
        pytest.param(lambda p: cv2.resize(p, None, fx=0.42, fy=0.42), {"height"}, id="far"),
        pytest.param(lambda _: Scene("llamasters", Random(2)).frame(0), {"card"}, id="bare mat"),
    ],
)
def test_each_fault_of_the_view_is_named(table, spoil, amiss, complaints):
    assert {finding.check for finding in complaints(spoil(table))} == amiss


def test_a_blurred_view_is_sent_to_be_focused_whether_or_not_its_card_is_found(table, complaints):
    (finding,) = complaints(cv2.GaussianBlur(table, (0, 0), 6))
    assert "focus" in finding.cure


def test_a_folder_that_cannot_be_written_fails(tmp_path):
    (tmp_path / "file").touch()
    assert statuses([checkup.check_disk(tmp_path / "file/home")]) == {"disk": "failed"}


def test_a_damaged_journal_is_named_and_left_as_it_is(tmp_path):
    with closing(Journal(tmp_path)) as journal:
        assert statuses(list(checkup.check_journal(tmp_path))) == {"journal": "ok"}
    damaged = journal.path.read_bytes()[:4096] + b"worn" * 3072
    journal.path.write_bytes(damaged)
    assert statuses(list(checkup.check_journal(tmp_path))) == {"journal": "failed"}
    assert journal.path.read_bytes() == damaged


def test_a_clock_that_is_behind_the_last_game_is_pointed_out(home):
    Table(home).start().close()
    assert "clock" not in statuses(list(checkup.check_journal(home)))
    with closing(sqlite3.connect(home / "journal.sqlite3")) as db, db:
        db.execute("UPDATE games SET started = '2999-01-01T20:00:00+01:00'")
    assert statuses(list(checkup.check_journal(home)))["clock"] == "warning"


def doctor(home, *options, variables):
    return subprocess.Popen(
        [sys.executable, "-m", "referee", "doctor", *options],
        env=os.environ | {"REFEREE_HOME": str(home)} | variables,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def test_a_laptop_is_told_what_it_lacks_and_passes(kept_home):
    with doctor(kept_home, "--camera", "none", variables={}) as checking:
        report = " ".join(checking.communicate()[0].split())
    assert checking.returncode == 0
    assert "missing camera" in report and "missing pins" in report
    assert "ok scanner" in report or "warning scanner" in report


def test_a_miswired_box_is_told_what_to_mend(chip, kept_home):
    """Seat 1 is right, 2's light is dead, 3 is wired as 5, 4 is shorted, and there is no camera."""
    chip.set(3, down=True)
    options = "--press", "--seats=4", "--wait=2", "--json"
    with doctor(kept_home, *options, variables=chip.environment()) as checking:
        for request in checking.stderr:
            if "light is on" in request and chip.lit() != {1}:
                chip.tap(0 if chip.lit() == {0} else 4)
            elif "lit or not" in request:
                chip.tap(1)
            elif "control" in request:
                chip.tap(CONTROL)
            elif "tune" in request:
                eventually(lambda: chip.buzzer.changes > 10)
                chip.tap(0)
        findings = [checkup.Finding(**json.loads(line)) for line in checking.stdout]
    assert checking.returncode == 1
    assert statuses(findings).items() >= {
        "camera": "missing",
        "seat 1": "ok",
        "seat 2 light": "failed",
        "seat 3 button": "failed",
        "seat 4 button": "failed",
        "control button": "ok",
        "buzzer": "ok",
    }.items()  # fmt: skip
