"""Outlines a card that has just been laid, with no taught picture to fit to it.

The finder can take a printed frame for the card, or miss the card. But all that has changed lies
within the true outline, which is an edge all the way round and the size of the cards before it.
"""

from collections.abc import Sequence
from statistics import median_high

import cv2
import numpy as np

from referee.vision.edges import snapped
from referee.vision.finder import find_cards
from referee.vision.geometry import Floats, Image, Region, as_quad, box, overlap, sides, within
from referee.vision.outlines import outlines_of_change
from referee.vision.traces import Edges, Mask, Window

_WINDOW = 260  # pixels down the region
_SPECK = 12  # pixels of it
_EDGED = 0.5  # the strength of each side of an outline that the finder did not see


def outlines_of_cards(
    before: Image, now: Image, region: Region, earlier: Sequence[Floats]
) -> list[Floats]:
    """The uncovered cards in the region, the newest first. `earlier` outlines the last few."""
    x, y, width, height = region
    corner = np.array((x, y), np.float32)
    window = Window([box((width, height)) + corner], min(_WINDOW, height), 0)
    changed = _changed_edges(window.cut(before), window.cut(now))
    size = usual_size(earlier) if earlier else None
    guesses = [earlier[-1], *outlines_of_change(before, now, region, size)] if size else []
    if changed.any():
        around = cv2.boxPoints(cv2.minAreaRect(np.argwhere(changed)[:, ::-1].astype(np.float32)))
        guesses.append(as_quad(window.outward(np.asarray(around, np.float32))))

    def merit(quad: Floats, edge: float) -> float:
        taken_in = np.count_nonzero(changed & window.mask([quad], 0.03)) / max(changed.sum(), 1)
        misfit = np.abs(np.log(np.divide(sides(quad), size))).max() if size else 0
        return float(2 * taken_in + edge / 2 - np.clip(8 * (misfit - 0.02), 0, 0.5))

    found = [snapped(now, quad + corner) for quad in find_cards(now[y : y + height, x : x + width])]
    found = [each for each in found if not (earlier and _is_part(each[0], earlier[-1]))]
    guessed = [each for each in (snapped(now, guess) for guess in guesses) if each[1] > _EDGED]
    if not (found or guessed):
        return []
    newest, _ = max([*found, *guessed], key=lambda each: merit(*each))
    return [newest, *(quad for quad, _ in found if overlap(quad, newest) < 0.3)]


def usual_size(outlines: Sequence[Floats]) -> tuple[float, float]:
    widths, lengths = zip(*map(sides, outlines), strict=True)
    return median_high(widths), median_high(lengths)  # a wrong one is mostly too small


def _is_part(quad: Floats, card: Floats) -> bool:
    """On a neat white stack, the finder may see only what is new in the print."""
    return within(quad, card) > 0.8 and 0.25 < within(card, quad) < 0.65


def _changed_edges(before: Image, now: Image) -> Mask:
    earlier, later = Edges(before), Edges(now)
    changed = earlier.differ(later) & (earlier.strong | later.strong)
    _, patches, stats, _ = cv2.connectedComponentsWithStats(changed.astype(np.uint8))
    return np.asarray(changed & (stats[patches, cv2.CC_STAT_AREA] > _SPECK))
