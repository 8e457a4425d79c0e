"""Cuts the one card out of a picture shown for teaching: a photo, a tight crop or a scan."""

import cv2
import numpy as np

from referee.errors import BadInput
from referee.vision.decks import PICTURE_LENGTH
from referee.vision.edges import closed_outlines, snapped
from referee.vision.finder import LIKELY, Proposal, framings, lengths_to_try, look_closely, propose
from referee.vision.geometry import Floats, Image, as_quad, rectify, same_place, sides, within

_FEWEST_PIXELS = 40


def cut_card(picture: Image) -> Image:
    """The card alone, square on and long side upright."""
    short, long = sorted(picture.shape[:2])
    if short < _FEWEST_PIXELS or long > 4 * short:
        raise BadInput("The picture is too small or thin. Show the card 150 pixels long or more.")
    if cv2.meanStdDev(picture)[1].max() < 2:
        raise BadInput("The picture is blank. Photograph the card again.")
    plain = closed_outlines(picture)
    quad = _filling_the_picture(picture, plain)
    quad = as_quad(_on_a_table(picture, plain) if quad is None else quad)
    if quad[:2, 1].sum() > quad[2:, 1].sum():  # keep it the way up that it was shown
        quad = np.roll(quad, 2, axis=0)
    width, length = sides(quad)
    return rectify(picture, quad, (round(PICTURE_LENGTH * width / length), PICTURE_LENGTH))


def _filling_the_picture(picture: Image, plain: list[Floats]) -> Floats | None:
    _, whole = framings(picture)
    width, length = sides(whole)
    quad, score = look_closely(picture, whole, 1)
    if score < LIKELY or within(whole, quad) < 0.75 or width > 0.85 * length:
        return None
    if any(_lies_loose(picture, inner, whole) for inner in plain):
        return None
    if np.abs(quad - whole).max() < 0.025 * length:
        quad = whole
    for _ in range(2):  # a crop's margin may be wider than one snap reaches
        quad, _ = snapped(picture, quad, dark_trust=0)
    return quad


def _lies_loose(picture: Image, inner: Floats, whole: Floats) -> bool:
    """Whether this is a light card on a table, and not a panel printed squarely on a card."""
    across = whole[1] - whole[0]
    places = np.sort((inner - whole[0]) @ across / (across @ across))
    is_centred = np.abs(places + places[::-1] - 1).max() + places[1] - places[0] < 0.02
    is_inside = 0.12 < within(whole, inner) < 0.7
    return is_inside and not is_centred and snapped(picture, inner, dark_trust=0)[1] > 0.9


def _on_a_table(picture: Image, plain: list[Floats]) -> Floats:
    middle, whole = framings(picture)
    extent = sides(whole)[1]

    def prominence(card: Proposal) -> float:
        aside = np.linalg.norm(card.quad.mean(axis=0) - whole.mean(axis=0)) / extent
        return float(card.score**2 * cv2.contourArea(card.quad) ** 0.5 * (1 - aside))

    rough = sorted(propose(picture, lengths_to_try(picture)), key=prominence, reverse=True)
    found = [Proposal(whole, 0.2)]
    for start in (*(each.quad for each in rough[:3]), middle):
        if not any(same_place(start, each.quad) for each in found[1:]):
            quad, score = look_closely(picture, start)
            quad, edge = snapped(picture, quad)
            if sides(quad)[1] > max(_FEWEST_PIXELS, extent / 13):
                found.append(Proposal(quad, score * min(1, 0.4 + 0.8 * edge)))
    best = max(found, key=prominence)
    for start in plain if best.score < 0.75 else ():
        quad, edge = snapped(picture, start)
        if within(quad, best.quad) > 0.3:  # else it is the mat, or a book that the card lies on
            found.append(Proposal(quad, 0.75 * edge))
    return max(found, key=prominence).quad
