"""How often and how quickly rendered backs are read, beside OpenCV reading a QR code."""

import sys
from time import process_time

import cv2
import numpy as np
from PIL import Image

from referee.backcode import SERIALS
from referee.printing import art
from referee.vision.backs import read_back
from tests.printing.snapshots import EXPECTED, HOPELESS, photograph


def qr_back(text):
    """The same message as a QR code, as large as a card allows."""
    code = cv2.QRCodeEncoder.create().encode(text)
    picture = Image.new("RGB", (315, 440), "white")
    picture.paste(Image.fromarray(code).resize((300, 300), Image.Resampling.NEAREST), (7, 70))
    return picture


def main(trials):
    cv2.setNumThreads(1)
    random = np.random.default_rng(1)
    names = {deck: art.card_names(deck) for deck in art.DECKS}
    copies = [
        (deck, str(card), int(random.integers(SERIALS)))
        for deck in art.DECKS
        for card in [*random.choice(names[deck], 16), *art.DISTINCTIVE.get(deck, ()) * 5]
    ]
    backs = [art.back(*copy) for copy in copies]
    detector = cv2.QRCodeDetector()
    print(f"{'':28} {'read':>7} {'wrong':>5} {'ms':>5} {'99%':>5} | {'QR read':>7} {'ms':>5}")
    for label, conditions in (EXPECTED | HOPELESS).items():
        right, wrong, times, qr_right, qr_times = 0, 0, [], 0, []
        for trial in range(trials):
            deck, card, serial = copies[trial % len(copies)]
            frame, corners = photograph(backs[trial % len(copies)], conditions, random)
            start = process_time()
            back = read_back(frame, corners, names[deck])
            times.append(1000 * (process_time() - start))
            if back:
                right += (back.card, back.serial) == (card, serial)
                wrong += (back.card, back.serial) != (card, serial)
            if trial % 10 == 0:
                frame, _ = photograph(qr_back(f"{serial} {trial}"), conditions, random)
                start = process_time()
                qr_right += detector.detectAndDecode(frame)[0] == f"{serial} {trial}"
                qr_times.append(1000 * (process_time() - start))
        print(
            f"{label:28} {right / trials:7.1%} {wrong:5} {np.median(times):5.2f} "
            f"{np.percentile(times, 99):5.2f} | {qr_right / len(qr_times):7.0%} "
            f"{np.median(qr_times):5.1f}"
        )
    uncoded = [art.face(deck, card) for deck, card, _ in copies]
    uncoded += [art.back(deck, card, None) for deck, card, _ in copies]
    cards = [card for deck in art.DECKS for card in names[deck]]
    small = [conditions for conditions in EXPECTED.values() if conditions.length == 110]
    shots = [(picture, conditions) for picture in uncoded for conditions in small]
    read = sum(bool(read_back(*photograph(*shot, random), cards)) for shot in shots)
    print(f"Faces and plain backs taken for a code: {read} of {len(shots)}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100)
