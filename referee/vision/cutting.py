"""Cuts the one card out of a picture shown for teaching: a photo, a tight crop or a scan.

A sheet, a book or our mat with a card on it looks much like a card with a picture of a card on
it. Square corners tell them apart, and so does a whole set of photos that were taken alike.
"""

from collections.abc import Mapping
from statistics import median
from typing import NamedTuple

import cv2
import numpy as np

from referee.errors import BadInput
from referee.vision.decks import PICTURE_LENGTH
from referee.vision.edges import closed_outlines, has_square_corners, snapped
from referee.vision.finder import LIKELY, framings, lengths_to_try, look_closely, propose
from referee.vision.geometry import (
    Floats,
    Image,
    as_quad,
    box,
    carry,
    rectify,
    same_place,
    sides,
    within,
)
from referee.vision.rectangles import lined_outlines
from referee.vision.traces import fill

_FEWEST_PIXELS = 40
_VIEW = (150, 200)
_PLAIN = 0.9  # the strength of an edge that nobody could miss
_BY_EDGES = 0.75  # the most belief in a card that the finder did not see


class _Cut(NamedTuple):
    card: Image
    scale: float  # its length, as a share of the picture's
    offset: tuple[float, float]  # from the middle of the one around it, in widths and lengths


class Cutting(NamedTuple):
    cuts: list[_Cut]  # each lies within the one before
    likeliest: int  # by this picture alone


class _Shape(NamedTuple):
    quad: Floats
    belief: float  # that it is a card, from 0 to 1
    edge: float  # the strength of its faintest side
    square: bool  # its corners


def cut_card(picture: Image) -> Cutting:
    """What may be the card, square on and long side upright."""
    short, long = sorted(picture.shape[:2])
    if short < _FEWEST_PIXELS or long > 4 * short:
        raise BadInput("The picture is too small or thin. Show the card 150 pixels long or more.")
    if cv2.meanStdDev(picture)[1].max() < 2:
        raise BadInput("The picture is blank. Photograph the card again.")
    shapes = _shapes(picture)
    quad, belief = _filling_the_picture(picture, shapes), 1.0
    if quad is None:
        quad, belief, *_ = _most_prominent(picture, shapes)
    cuts, likeliest = [_cut(picture, quad, quad)], 0
    while loose := [shape for shape in shapes if _may_lie_on(shape, quad)]:
        inner = _most_prominent(picture, loose)
        cuts.append(_cut(picture, inner.quad, quad))
        on_a_sheet = any(each.square and _may_lie_on(inner, each.quad) for each in shapes)
        likelier = not inner.square and (on_a_sheet or belief <= _BY_EDGES < inner.belief)
        if not (likelier or _is_blank_around(picture, inner.quad, quad)):
            break
        quad, belief, likeliest = inner.quad, inner.belief, likeliest + 1
    return Cutting(cuts, likeliest)


def agreed(cuttings: Mapping[str, Cutting]) -> dict[str, Image]:
    """The card in each of a set of pictures, which were most likely all taken alike."""
    chosen = {card: each.cuts[each.likeliest] for card, each in cuttings.items()}
    inner = {
        card: cut for card, each in cuttings.items() for cut in each.cuts[each.likeliest + 1 :]
    }
    offsets = [cut.offset for cut in inner.values()]
    # Print would be in the same place every time.
    if len(inner) > max(2, len(chosen) / 2) and np.std(offsets, axis=0).max() > 0.015:
        chosen |= inner
    usual = median(cut.scale for cut in chosen.values())

    def is_usual(cut: _Cut) -> bool:
        return 0.75 < cut.scale / usual < 1.33

    if sum(map(is_usual, chosen.values())) > max(2, len(chosen) / 2):
        chosen |= {card: cut for card in chosen for cut in cuttings[card].cuts if is_usual(cut)}
    return {card: cut.card for card, cut in chosen.items()}


def _cut(picture: Image, quad: Floats, around: Floats) -> _Cut:
    quad = as_quad(quad)
    if quad[:2, 1].sum() > quad[2:, 1].sum():  # keep it the way up that it was shown
        quad = np.roll(quad, 2, axis=0)
    width, length = sides(quad)
    card = rectify(picture, quad, (round(PICTURE_LENGTH * width / length), PICTURE_LENGTH))
    across, along = np.abs(_placed_on(quad, around).mean(axis=0)).tolist()
    return _Cut(card, length / max(picture.shape), (across, along))


def _shapes(picture: Image) -> list[_Shape]:
    """What may be a card, by the finder's word or by its plain edges."""
    middle, whole = framings(picture)
    shapes: list[_Shape] = []

    def add(quad: Floats, belief: float, edge: float) -> None:
        # Where two agree the first stands: a plain outline takes in the card's shadow.
        known = any(same_place(quad, each.quad) and each.edge > edge - 0.2 for each in shapes)
        width, length = sides(quad)
        if not known and length > max(_FEWEST_PIXELS, sides(whole)[1] / 13):
            square = edge > 0.5 and has_square_corners(picture, quad)
            odd = square + (width < 0.5 * length)
            shapes.append(_Shape(quad, belief * 0.8**odd, edge, square))

    def is_clear() -> bool:
        return any(each.belief > _BY_EDGES and each.edge > _PLAIN for each in shapes)

    for start, rough in (*propose(picture, lengths_to_try(picture))[:5], (middle, 0)):
        hopeful = rough > LIKELY / 2 or not is_clear()
        if hopeful and not any(same_place(start, each.quad) for each in shapes):
            quad, score = look_closely(picture, start)
            quad, edge = snapped(picture, quad)
            add(quad, score * min(1, 0.4 + 0.8 * edge), edge)
    for start in () if is_clear() else (*closed_outlines(picture), *lined_outlines(picture)):
        if not any(same_place(start, each.quad) and each.edge > _PLAIN for each in shapes):
            quad, edge = snapped(picture, start)
            add(quad, _BY_EDGES * edge, edge)
    return [*shapes, _Shape(whole, 0.2, 0, square=False)]


def _filling_the_picture(picture: Image, shapes: list[_Shape]) -> Floats | None:
    _, whole = framings(picture)
    width, length = sides(whole)
    quad, score = look_closely(picture, whole, 1)
    if score < LIKELY or within(whole, quad) < 0.75 or width > 0.85 * length:
        return None
    plain = [each.quad for each in shapes if each.edge > _PLAIN]
    if any(0.12 < within(whole, each) < 0.7 and not _is_panel(each, whole) for each in plain):
        return None
    if np.abs(quad - whole).max() < 0.025 * length:
        quad = whole
    for _ in range(2):  # a crop's margin may be wider than one snap reaches
        quad, _ = snapped(picture, quad, dark_trust=0)
    return quad


def _most_prominent(picture: Image, shapes: list[_Shape]) -> _Shape:
    _, whole = framings(picture)

    def prominence(shape: _Shape) -> float:
        aside = np.linalg.norm(shape.quad.mean(axis=0) - whole.mean(axis=0)) / sides(whole)[1]
        return float(shape.belief**2 * cv2.contourArea(shape.quad) ** 0.5 * (1 - aside))

    return max(shapes, key=prominence)


def _may_lie_on(shape: _Shape, surface: Floats) -> bool:
    width, length = sides(shape.quad)
    is_card = shape.belief > 0.5 and 0.5 < width / length < 0.85
    return is_card and within(shape.quad, surface) > 0.5 and within(surface, shape.quad) < 0.35


def _is_blank_around(picture: Image, inner: Floats, outer: Floats) -> bool:
    view = cv2.GaussianBlur(rectify(picture, outer, _VIEW), (5, 5), 0)
    around = fill(view.shape, [box(_VIEW)], -0.06)
    around &= ~fill(view.shape, [carry(inner, outer, box(_VIEW))], 0.2)
    return bool(cv2.mean(cv2.Canny(view, 30, 60), around)[0] < 0.5)


def _is_panel(inner: Floats, outer: Floats) -> bool:
    """Whether it is printed squarely down the middle of a card."""
    places = np.sort(_placed_on(inner, outer)[:, 0])
    return bool(np.abs(places + places[::-1]).max() + places[1] - places[0] < 0.02)


def _placed_on(inner: Floats, outer: Floats) -> Floats:
    """In widths and lengths of the outer outline, from its middle."""
    return carry(inner, outer, box((1, 1)))
