"""Decks are printed, rendered by PDFium, cut up and turned over."""

import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import cv2
import numpy as np
import pypdfium2
import pytest

from referee.errors import BadInput
from referee.printing import art
from referee.printing.pdf import write_deck
from referee.rules.games import GAMES
from referee.vision.backs import read_back
from tests.printing.cutting import CORNERS, PIXELS_PER_MM, cut_up, printed, sheets, texts

MANUAL = (Path(__file__).parents[2] / "docs" / "printing.md").read_text(encoding="utf-8")


def small(picture):
    return np.float32(cv2.resize(np.asarray(picture), (18, 25), interpolation=cv2.INTER_AREA))


def referee(*arguments):
    command = [sys.executable, "-m", "referee", "print", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.mark.parametrize(
    ("game", "paper"), [("llamasters", "a4"), ("llast-llama", "letter"), ("llama-drama", "a4")]
)
def test_every_card_is_printed_with_its_own_code_behind_it(game, paper):
    deck = GAMES[game].deck
    names = art.card_names(deck)
    faces = {card: small(art.face(deck, card, 88))[..., ::-1] for card in names}
    backs = []
    for face, back in cut_up(printed(game, paper=paper)):
        backs.append(read_back(back, CORNERS, names))
        unlike = {card: np.abs(faces[card] - small(face)).mean() for card in names}
        assert min(unlike, key=unlike.get) == backs[-1].card
        assert unlike[backs[-1].card] < 12
    assert Counter(back.card for back in backs) == GAMES[game].counts
    assert len({back.serial for back in backs}) == len(backs)


@pytest.mark.parametrize("shift", [(3, 3), (-3, -3), (3, -3)])
def test_backs_printed_askew_are_unmarked_and_still_read(shift):
    cards = list(cut_up(printed("llamasters", spares={"buddha": 3, "sloth": 4}, shift=shift)))
    rim = np.ones((176, 126), bool)
    rim[2:-2, 2:-2] = False
    assert len({tuple(colour) for _, back in cards for colour in back[rim]}) == 1
    backs = [read_back(back, CORNERS, ["buddha", "sloth"]) for _, back in cards]
    assert Counter(back.card for back in backs) == {"buddha": 3, "sloth": 4}


def test_shift_moves_backs_right_and_down():
    ((_, back),) = cut_up(printed("llama-drama", spares={"1": 1}, shift=(2, -3)))
    rows, columns = np.nonzero(back.min(axis=2) < 100)
    assert (columns.min(), rows.min()) == pytest.approx((14, 4), abs=1)


def test_each_print_has_new_codes():
    def serials():
        cards = cut_up(printed("llama-drama", spares={"big": 4}))
        return {read_back(back, CORNERS, ["big"]).serial for _, back in cards}

    assert serials() != serials()


def test_both_sides_of_a_sheet_carry_its_number_and_their_stars_meet():
    pdf = printed("llama-drama", spares={"1": 10})
    labels = ["1 of 2, faces", "1 of 2, backs", "2 of 2, faces", "2 of 2, backs"]
    assert all(label in text for label, text in zip(labels, texts(pdf), strict=True))
    for faces, backs in sheets(pdf):
        corner = np.s_[45:62, :18]  # between a cut mark and the words
        stars = [np.argwhere(side[corner].max(axis=2) < 128) for side in (faces, backs[:, ::-1])]
        assert stars[0].mean(axis=0) == pytest.approx(stars[1].mean(axis=0), abs=1)


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_cards_stay_clear_of_a_printers_margins(paper):
    ((faces, backs),) = sheets(printed("llamasters", spares={"sloth": 9}, paper=paper))
    for side in (faces, backs):
        coloured = np.argwhere(np.ptp(side, axis=2) > 60)
        margins = [*coloured.min(axis=0), *(side.shape[:2] - coloured.max(axis=0))]
        assert min(margins) >= 10 * PIXELS_PER_MM


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"paper": "a3"}, "a3"),
        ({"spares": {"joker": 1}}, "joker"),
        ({"spares": {"king": 0}}, "from 1 to"),
        ({"spares": {"slot": 1}}, "Nearest: sloth"),
        ({"decks": 10**9}, "from 1 to"),
        ({"shift": (float("nan"), 0)}, "shifted"),
    ],
)
def test_a_refused_print_leaves_the_old_file(tmp_path, options, cause):
    out = tmp_path / "deck.pdf"
    out.write_text("old")
    with pytest.raises(BadInput, match=cause):
        write_deck("llamasters", out, **options)
    assert out.read_text() == "old"


def test_the_command_prints_two_drama_decks(tmp_path):
    out = tmp_path / "drama.pdf"
    done = referee("Llama-Drama", "--out", out, "--decks", 2, "--paper", "Letter")
    assert "112 cards" in done.stdout
    document = pypdfium2.PdfDocument(out.read_bytes())
    assert len(document) == 2 + 2 * 13
    assert document[0].get_size() == (612, 792)
    assert "112 cards on 13 sheets" in document[0].get_textpage().get_text_range()
    assert "PILE" in document[1].get_textpage().get_text_range()


def test_the_command_replaces_lost_cards(tmp_path):
    out = tmp_path / "spare.pdf"
    typed = ("King", " king", "One won’t draw", "Smash it!")
    referee("llamasters", "--out", out, *(f"--only={card}" for card in typed))
    names = art.card_names("llamasters")
    cards = [read_back(back, CORNERS, names).card for _, back in cut_up(out)]
    assert sorted(cards) == ["king", "king", "one-wont-draw", "smash-it"]
    assert len(texts(out)) == 2


@pytest.mark.parametrize(
    ("game", "out", "cause"),
    [("poker", "deck.pdf", "poker"), ("llamasters", "no/deck.pdf", "folder that exists")],
)
def test_the_command_names_what_is_wrong(tmp_path, game, out, cause):
    done = referee(game, "--out", tmp_path / out)
    assert done.returncode == 2
    assert cause in done.stderr
    assert "Traceback" not in done.stderr


def test_printing_does_without_the_vision_stack():
    code = (
        "import io, sys; from referee.printing.pdf import write_deck; "
        "write_deck('llama-drama', io.BytesIO()); sys.exit('cv2' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("line", re.findall(r"^referee print (.*)", MANUAL, re.MULTILINE))
def test_the_manuals_examples_run(tmp_path, monkeypatch, line):
    monkeypatch.chdir(tmp_path)
    assert referee(*line.split()).returncode == 0
    (pdf,) = tmp_path.glob("*.pdf")
    assert "Sheet 1 of" in "".join(texts(pdf))
