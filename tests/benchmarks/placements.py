"""How often rendered placements are right and sure, and how often untaught cards pass as sure.

usage: python -m tests.benchmarks.placements [COUNT] [SEED]
"""

import sys
from collections import Counter
from dataclasses import replace

import cv2

from referee.vision.scanner import Scanner
from tests.vision.piles import BOUGHT, LENGTH, PILE, PRINTED, placements, taught

COLUMNS = ("placed", "right", "unsure", "wrong", "untaught", "passed")


def tally(name, count, seed):
    deck, counts = taught(name), Counter()
    scanner = Scanner(deck)
    for card, frame in placements(name, list(deck.cards), count, seed):
        sure = [each.card for each in scanner.scan(frame, PILE, LENGTH) if each.sure]
        counts.update(["placed", "right" if sure == [card] else "wrong" if sure else "unsure"])
    withheld = deck.cards[seed % 4 :: 4]
    kept = {card: picture for card, picture in deck.pictures.items() if card not in withheld}
    scanner = Scanner(replace(deck, pictures=kept))
    for _, frame in placements(name, list(withheld), count // 10, seed):
        counts["untaught"] += 1
        counts["passed"] += any(each.sure for each in scanner.scan(frame, PILE, LENGTH))
    return counts


def main(count=500, seed=0):
    cv2.setNumThreads(1)
    decks, total = PRINTED + BOUGHT, Counter()
    print(f"{'':14}", *(f"{column:>8}" for column in COLUMNS))
    for name in decks:
        total += (counts := tally(name, count // len(decks), seed))
        print(f"{name:14}", *(f"{counts[column]:8}" for column in COLUMNS), flush=True)
    print(f"{'all':14}", *(f"{total[column]:8}" for column in COLUMNS))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
