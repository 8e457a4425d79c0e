"""Decks are printed, rendered by PDFium, cut up and turned over."""

import subprocess
import sys
from collections import Counter
from io import BytesIO
from itertools import product

import cv2
import numpy as np
import pypdfium2
import pytest

from referee.errors import BadInput
from referee.printing import art
from referee.printing.pdf import write_deck
from referee.rules.games import GAMES
from referee.vision.backs import read_back

PIXELS_PER_MM = 2
CORNERS = [(0, 0), (126, 0), (126, 176), (0, 176)]


def cut(page, column, row):
    left = round(page.shape[1] / 2 + (column - 0.5) * 126)
    top = round(page.shape[0] / 2 + (row - 0.5) * 176)
    return page[top : top + 176, left : left + 126]


def cut_up(pdf):
    """Each card's face and back, in BGR."""
    pages = [
        page.render(PIXELS_PER_MM * 25.4 / 72).to_numpy()[..., :3].copy()
        for page in list(pypdfium2.PdfDocument(pdf))[2:]
    ]
    for faces, backs in zip(pages[::2], pages[1::2], strict=True):
        for column, row in product((-1, 0, 1), repeat=2):
            face = cut(faces, column, row)
            if face[20:-20, 20:-20].min() < 255:
                yield face, cut(backs, -column, row)


def printed(game, **options):
    pdf = BytesIO()
    write_deck(game, pdf, **options)
    return pdf.getvalue()


def small(picture):
    return np.float32(cv2.resize(np.asarray(picture), (18, 25), interpolation=cv2.INTER_AREA))


def referee(*arguments):
    command = [sys.executable, "-m", "referee", "print", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.mark.parametrize(("game", "paper"), [("llamasters", "a4"), ("llast-llama", "letter")])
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
    cards = list(cut_up(printed("llamasters", counts={"buddha": 3, "sloth": 4}, shift=shift)))
    rim = np.ones((176, 126), bool)
    rim[2:-2, 2:-2] = False
    assert len({tuple(colour) for _, back in cards for colour in back[rim]}) == 1
    backs = [read_back(back, CORNERS, ["buddha", "sloth"]) for _, back in cards]
    assert Counter(back.card for back in backs) == {"buddha": 3, "sloth": 4}


def test_shift_moves_backs_right_and_down():
    ((_, back),) = cut_up(printed("llama-drama", counts={"1": 1}, shift=(2, -3)))
    rows, columns = np.nonzero(back.min(axis=2) < 100)
    assert (columns.min(), rows.min()) == pytest.approx((14, 4), abs=1)


def test_each_print_has_new_codes():
    def serials():
        cards = cut_up(printed("llama-drama", counts={"big": 4}))
        return {read_back(back, CORNERS, ["big"]).serial for _, back in cards}

    assert serials() != serials()


def test_a_changed_cost_is_printed():
    card = "win-with-2-buddhas"
    pdf = printed("llamasters", counts={card: 1}, costs={card: ("gangsta",)})
    assert pypdfium2.PdfDocument(pdf)[3].get_textpage().get_text_range().split() == ["G", "G"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"paper": "a3"}, "a3"),
        ({"counts": {"joker": 1}}, "joker"),
        ({"counts": {"king": 0}}, "from 1 to"),
        ({"counts": {"king": 2, "sloth": -1}}, "below 0"),
        ({"counts": {"king": 10**9}}, "from 1 to"),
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
    referee("llamasters", "--out", out, "--only", "King", "--only", "sloth", "--only", "king")
    cards = [read_back(back, CORNERS, ["king", "sloth"]).card for _, back in cut_up(out)]
    assert sorted(cards) == ["king", "king", "sloth"]


@pytest.mark.parametrize(
    ("game", "out", "cause"),
    [("poker", "deck.pdf", "poker"), ("llamasters", "no/deck.pdf", "folder that exists")],
)
def test_the_command_names_what_is_wrong(tmp_path, game, out, cause):
    done = referee(game, "--out", tmp_path / out)
    assert done.returncode == 2
    assert cause in done.stderr
    assert "Traceback" not in done.stderr
