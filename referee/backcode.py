"""The code woven into a printed back: 111 diamonds, each light or dark.

Two diamonds in five spell the copy's serial in an error-correcting code. The rest are a hash of
the serial and the card's name, so they say which card it is, check the serial, and look
different on every copy. Lengths are millimetres from the card's centre.
"""

from collections.abc import Iterable
from functools import cache
from hashlib import shake_128

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

CARD_MM = (63, 88)
SERIAL_BITS = 12
SERIALS = 1 << SERIAL_BITS

# Printed decks outlive releases: changing anything from here to `weave` orphans them.
HALF_DIAMOND = (3.4, 3.25)
LATTICE = np.array([(i, j) for j in range(-8, 9) for i in range(-6, 7) if (i + j) % 2 == 0])
DIAMONDS = LATTICE * HALF_DIAMOND
# A light diamond on a dark square marks each corner of the blanket; the margin is light.
HALF_BLANKET = (26.5, 39.0)
ANCHORS = np.array([(-22.0, -34.5), (22.0, -34.5), (22.0, 34.5), (-22.0, 34.5)])
ANCHOR_SQUARE = 4.5
ANCHOR_DIAMOND = 3.1

_SPELLS_SERIAL = np.isin(np.arange(len(DIAMONDS)) % 5, (0, 3))
_SERIAL_LENGTH = int(_SPELLS_SERIAL.sum())
_HASH_LENGTH = len(DIAMONDS) - _SERIAL_LENGTH

# The faintest diamonds of the hash are ignored, and a few of the rest may be wrong.
_COMPARED = 57
_MOST_WRONG = 4
_LEAST_SERIAL_AGREEMENT = 0.75


class Back(Struct, frozen=True):
    card: str
    serial: int
    distinctive: bool = False  # anyone can tell this back by eye, as with a Buddha


def _hashes(texts: list[str], length: int) -> NDArray[np.bool_]:
    size = -(-length // 8)
    digests = b"".join(shake_128(text.encode()).digest(size) for text in texts)
    rows = np.frombuffer(digests, np.uint8).reshape(-1, size)
    return np.unpackbits(rows, axis=1, count=length).astype(bool)


@cache
def _serial_words() -> NDArray[np.float32]:
    """Every serial's diamonds as +1 and -1: a linear code over a fixed offset."""
    offset, *rows = _hashes([f"warp 528 {row}" for row in range(SERIAL_BITS + 1)], _SERIAL_LENGTH)
    words = offset[None]
    for row in rows:
        words = np.vstack([words, words ^ row])
    return np.asarray(np.where(words, 1, -1), np.float32)


def weave(back: Back) -> NDArray[np.bool_]:
    """Which of `DIAMONDS` are light."""
    if not 0 <= back.serial < SERIALS:
        raise ValueError(f"A serial runs from 0 to {SERIALS - 1}, not {back.serial}.")
    light = np.empty(len(DIAMONDS), bool)
    light[_SPELLS_SERIAL] = _serial_words()[back.serial] > 0
    (hashed,) = _hashes([f"{back.serial} {back.card}"], _HASH_LENGTH)
    light[~_SPELLS_SERIAL] = hashed ^ back.distinctive
    return light


def unweave(lightness: NDArray[np.float32], cards: Iterable[str]) -> Back | None:
    """Reads diamonds that are above 0 if light, below if dark, and near 0 if doubtful."""
    spelling = lightness[_SPELLS_SERIAL]
    agreement = _serial_words() @ spelling
    serial = int(agreement.argmax())
    names = list(cards)
    if not names or agreement[serial] <= _LEAST_SERIAL_AGREEMENT * np.abs(spelling).sum():
        return None
    seen = lightness[~_SPELLS_SERIAL]
    clearest = np.argsort(np.abs(seen))[-_COMPARED:]
    expected = _hashes([f"{serial} {name}" for name in names], _HASH_LENGTH)
    wrong = (expected != (seen > 0))[:, clearest].sum(axis=1)
    best = int(np.abs(2 * wrong - _COMPARED).argmax())
    if _MOST_WRONG < wrong[best] < _COMPARED - _MOST_WRONG:
        return None
    return Back(names[best], serial, distinctive=bool(wrong[best] > _MOST_WRONG))
