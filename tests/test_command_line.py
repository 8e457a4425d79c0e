"""What every command owes its user: a plain refusal, and no library that it does not need."""

import re
import sys
from pathlib import Path

import pytest

from tests.running import referee, serving

LISTING_IMPORTS = sys.executable, "-X", "importtime", "-m", "referee"
DECK_FILE = Path(__file__).parent / "vision/format-1.deck"
VISION_STACK = re.compile(r"\b(cv2|tflite_runtime|ai_edge_litert)$", re.MULTILINE)


@pytest.mark.parametrize(
    ("words", "cure"),
    [
        ("run --camera text.mp4", "Try an MP4 file."),
        ("teach mine --camera 57", "Check that it is plugged in"),
        ("teach mine .", "text.jpg is damaged or is not a picture. Use JPEG"),
        ("decks remove llamasters", "Name a taught one."),
        ("games 7", "`referee games` lists them."),
        ("print llama-drama --only 1 --out /dev/full", "No space left on device. Free some space."),
        ("sign --out nowhere/sign.pdf", "Name a file in a folder that exists."),
        ("sign --out sign.pdf --wifi-password secret", "Name it with --wifi."),
    ],
)
def test_bad_input_gets_one_line_with_its_cure(tmp_path, words, cure):
    for name in ("text.mp4", "text.jpg"):
        (tmp_path / name).write_text("Neither a video nor a picture.")
    done = referee(*words.split(), cwd=tmp_path)
    (line,) = done.stderr.splitlines()
    assert done.returncode == 2 and cure in line


def test_a_name_that_the_terminal_cannot_show_does_no_harm(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    done = referee("decks", "import", DECK_FILE, "Zoë")
    assert (done.returncode, done.stdout) == (0, "Imported the deck zo?, with 2 cards.\n")


@pytest.mark.parametrize(
    "words", ["--help", "games", "decks", "sign --out a.pdf", "print llama-drama --out a.pdf"]
)
def test_a_command_with_no_camera_does_without_the_vision_stack(tmp_path, words):
    done = referee(*words.split(), command=LISTING_IMPORTS, cwd=tmp_path)
    assert done.returncode == 0 and "typer" in done.stderr
    assert not VISION_STACK.search(done.stderr)


def test_taught_decks_are_managed_without_the_vision_stack(tmp_path):
    for words in (("import", DECK_FILE, "mine"), (), ("export", "mine", "a.deck")):
        done = referee("decks", *words, command=LISTING_IMPORTS, cwd=tmp_path)
        assert done.returncode == 0 and "PIL" in done.stderr
        assert not VISION_STACK.search(done.stderr)


def test_the_tables_own_process_does_without_the_vision_stack(tmp_path):
    words = "run", "--camera", "none", "--players", 2
    with (
        (tmp_path / "imports").open("w") as log,
        serving(*words, command=LISTING_IMPORTS, stderr=log) as box,
    ):
        assert box.view()["phase"] == "playing"
    imports = (tmp_path / "imports").read_text()
    assert "flask" in imports and not VISION_STACK.search(imports)
