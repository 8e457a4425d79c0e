"""`referee replay`, as scripts and people call it."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

RECORD = """\
game llamasters
players north east south    # clockwise; the first starts
north draws
east plays thief on north
north plays no-probllama
east draws sloth
east flips
"""
STATE = {
    "turn": "south",
    "out": [],
    "winners": [],
    "draw_pile": 50,
    "hands": {"north": 6, "east": 5, "south": 6},
    "danger": 0.04,
}


def replay(*arguments: object, given: bytes = b"") -> tuple[int, list[str], str]:
    command = [sys.executable, "-m", "referee", "replay", *map(str, arguments)]
    done = subprocess.run(command, input=given, capture_output=True, check=False)
    return done.returncode, done.stdout.decode().splitlines(), done.stderr.decode()


def test_a_line_a_move_and_then_the_state(tmp_path: Path) -> None:
    (record := tmp_path / "game.txt").write_text(RECORD + "# caf\xe9", encoding="cp1252")
    status, lines, _ = replay(record, "--json")
    *verdicts, last = map(json.loads, lines)
    assert status == 0
    assert [(v["line"], v["legal"]) for v in verdicts] == [(n, True) for n in range(3, 8)]
    assert last == {"state": STATE}


def test_a_foul_changes_nothing_and_the_replay_goes_on() -> None:
    fouled = RECORD.replace("north draws\n", "north draws\nsouth plays oracle\n")
    status, lines, _ = replay("-", "--json", given=fouled.encode())
    say = "It is East's turn, not South's."
    assert status == 1
    assert json.loads(lines[1]) == {"line": 4, "legal": False, "rule": "M8", "say": say}
    assert json.loads(lines[-1]) == {"state": STATE}


@pytest.mark.parametrize(
    ("given", "complaint"),
    [
        ((RECORD + "south plays joker").encode(), "Line 8: Llamasters has no card called 'joker'"),
        (RECORD.encode("utf-16"), "Save the record as UTF-8"),
        (b"#" * 16_000_001, "over 16 MB"),
    ],
    ids=["card", "utf-16", "size"],
)
def test_bad_input_is_one_message_and_no_verdicts(given: bytes, complaint: str) -> None:
    status, lines, error = replay("-", "--json", given=given)
    assert (status, lines, error.count("\n")) == (2, [], 1)
    assert complaint in error


def test_a_missing_file_is_named(tmp_path: Path) -> None:
    status, _, error = replay(tmp_path / "lost.txt")
    assert status == 2
    assert "lost.txt: No such file" in error


def test_it_loads_neither_numpy_nor_the_vision_stack() -> None:
    probe = "import sys, referee.cli.replay; assert not {'numpy', 'cv2'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", probe], check=True)
