"""How long each deck's PDF takes, beside the same cards placed as pictures at 300 dpi."""

import resource
import subprocess
import sys
import tempfile
from io import BytesIO
from pathlib import Path
from time import process_time

import cv2
from PIL import Image

from referee.printing import art
from referee.rules.games import GAMES

WIDTH, HEIGHT = 744, 1039  # a card at 300 dpi


def as_pictures(game):
    """The usual way: paste each card on a sheet, and have Pillow write the sheets as JPEG."""
    faces = {card: art.face(game.deck, card, HEIGHT) for card in game.counts}
    cards = [card for card, count in game.counts.items() for _ in range(count)]
    pages = []
    for serial, card in enumerate(cards):
        if serial % 9 == 0:
            pages += [Image.new("RGB", (3 * WIDTH, 3 * HEIGHT), "white") for _ in "fb"]
        row, column = divmod(serial % 9, 3)
        pages[-2].paste(faces[card], (column * WIDTH, row * HEIGHT))
        back = art.back(game.deck, card, serial, HEIGHT)
        pages[-1].paste(back, ((2 - column) * WIDTH, row * HEIGHT))
    pdf = BytesIO()
    pages[0].save(pdf, "PDF", save_all=True, append_images=pages[1:], resolution=300)
    return pdf.getvalue()


def children_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main():
    cv2.setNumThreads(1)
    print(f"{'CPU time':14} {'cards':>5} {'referee print':>16} {'as pictures':>16}")
    for game in {game.deck: game for game in GAMES.values()}.values():
        with tempfile.TemporaryDirectory() as scratch:
            out, start = Path(scratch) / "deck.pdf", children_seconds()
            command = [sys.executable, "-m", "referee", "print", game.name, "--out", out]
            subprocess.run(command, check=True, capture_output=True)
            ours = children_seconds() - start, out.stat().st_size
        start = process_time()
        size = len(as_pictures(game))
        runs = ours, (process_time() - start, size)
        figures = " ".join(f"{seconds:6.1f} s {size / 1e6:4.1f} MB" for seconds, size in runs)
        print(f"{game.deck:14} {sum(game.counts.values()):5} {figures}")


if __name__ == "__main__":
    main()
