"""The doctor's checks of the camera, of what it sees, and of the scanner's speed."""

import time
from collections.abc import Iterator
from contextlib import closing
from functools import cache
from itertools import islice
from statistics import median

import cv2
import numpy as np

from referee.backcode import CARD_MM
from referee.devices.cameras import Frame, chosen_source, open_camera
from referee.devices.frames import FRAME_HEIGHT, FRAME_WIDTH
from referee.errors import BadInput
from referee.printing import mat
from referee.table.checkup import Finding
from referee.table.decks import open_deck
from referee.vision.geometry import Image, as_quad, resize, sides
from referee.vision.scanner import Scanner
from referee.vision.view_check import CURES, problems_in

FRAMES = 20  # a webcam's exposure has settled by the last
LEAST_FRAMES_A_SECOND = 14
PIXELS_A_MM = 2.4  # as from the mount
TRIAL_CARDS = 5
SLOW_SCAN_MS = 400
# Each of the view's problems: its check, and what is said when all is well and when it is not.
VERDICTS = {
    "dark": ("light", "There is enough.", "There is too little."),
    "blur": ("focus", "The card is sharp.", "The card's edges are soft."),
    "glare": ("glare", "There is none on the card.", "Part of the card is washed out."),
    "small": ("height", "A card is {length} pixels long.", "A card is only {length} pixels long."),
}


def check_camera(named: str | None) -> Iterator[Finding]:
    source = chosen_source(named)
    if source == "none":
        cure = "Plug in a webcam, or enter cards on the host's page."
        yield Finding("camera", "absent", "There is no camera.", cure)
        return
    try:
        with closing(open_camera(source)) as camera:
            frames = list(islice(iter(camera.read, None), FRAMES if camera.live else 1))
    except BadInput as trouble:
        yield Finding("camera", "missing", "It gives no picture.", str(trouble))
        return
    yield _check_frames(frames)
    yield from _check_view(frames[-1].pixels)


def _check_frames(frames: list[Frame]) -> Finding:
    height, width = frames[0].pixels.shape[:2]
    say = f"It gives {width} × {height} pixels"
    if len(frames) == 1:
        return Finding("camera", "ok", f"{say}.")
    rate = 1 / float(np.median(np.diff([frame.at for frame in frames])))
    say += f", {rate:.0f} times a second."
    if rate < LEAST_FRAMES_A_SECOND:
        cure = "Quick plays may be missed. Add light, or give a webcam a USB socket to itself."
        return Finding("camera", "warning", say, cure)
    return Finding("camera", "ok", say)


def _check_view(pixels: Image) -> Iterator[Finding]:
    # Any deck's card will do. The finder alone would take the mat's sun for one.
    cards = [as_quad(reading.corners) for reading in _scanner().scan(pixels)[:1]]
    problems = problems_in(pixels, cards)
    length = round(sides(cards[0])[1]) if cards else 0
    for problem, (check, well, unwell) in VERDICTS.items():
        if problem in problems:
            yield Finding(check, "failed", unwell.format(length=length), CURES[problem])
        elif problem == "dark" or (cards and "dark" not in problems):
            yield Finding(check, "ok", well.format(length=length))
    if not cards or "dark" in problems:
        cure = "Lay one face up on the mat. If one is there, aim the camera and check its focus."
        say = "No card could be made out, so focus, glare and height were not checked."
        yield Finding("card", "warning", say, cure)


def check_scanner() -> Finding:
    """Reads pictures of known cards, so it needs no camera."""
    scanner = _scanner()
    times, misread = [], []
    for card, face in islice(scanner.deck.pictures.items(), TRIAL_CARDS):
        picture = _on_the_mat(face)
        began = time.perf_counter()
        readings = scanner.scan(picture)
        times.append(1000 * (time.perf_counter() - began))
        if not any(card in reading.likeliest for reading in readings):
            misread.append(card)
    if misread:
        cure = "Its models or libraries may be damaged. Install the referee again."
        return Finding("scanner", "failed", f"It misread {', '.join(misread)}.", cure)
    say = f"It searches a whole picture and reads its card in {median(times):.0f} ms."
    if median(times) > SLOW_SCAN_MS:
        cure = "Calls will be late. Close other programs, and give a Pi a heat sink or a fan."
        return Finding("scanner", "warning", say, cure)
    return Finding("scanner", "ok", say)


@cache
def _scanner() -> Scanner:
    return Scanner(open_deck("llamasters"))


def _on_the_mat(card: Image) -> Image:
    table = np.full((FRAME_HEIGHT, FRAME_WIDTH, 3), (60, 90, 120), np.uint8)
    printed = np.asarray(mat.mat(round(mat.SIZE_MM[0] * PIXELS_A_MM)))
    width, length = (round(side * PIXELS_A_MM) for side in CARD_MM)
    for layer in (cv2.cvtColor(printed, cv2.COLOR_RGB2BGR), resize(card, (width, length))):
        rows, columns = layer.shape[:2]
        top, left = (FRAME_HEIGHT - rows) // 2, (FRAME_WIDTH - columns) // 2
        table[top : top + rows, left : left + columns] = layer
    return table
