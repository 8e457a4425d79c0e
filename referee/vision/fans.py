"""Counts a fan: finds the copies of a card that show from under it."""

import cv2
import numpy as np

from referee.vision.geometry import Floats, Image, sides
from referee.vision.motion import gain_between, relit
from referee.vision.traces import Edges, Mask, Window, fill, grown

MOST_COPIES = 6
_LENGTH = 72  # pixels along a card; the first, rough search works at half of this
_TURNS = np.arange(-48, 49, 4)


def copies_under(before: Image, now: Image, quad: Floats) -> list[Floats]:
    """Outlines of new cards with the same face as the one at `quad`, from the top downwards."""
    fan = _Fan(before, now, quad)
    copies = [fan.window.inward(quad)]
    while len(copies) < MOST_COPIES and (found := fan.next_copy(copies)) is not None:
        copies.append(found)
    return [fan.window.outward(copy) for copy in copies[1:]]


class _Fan:
    def __init__(self, before: Image, now: Image, quad: Floats) -> None:
        self.window = Window([quad], _LENGTH, 1.1)
        self._top = self.window.inward(quad)
        self._now = self.window.cut(now)
        self._before = relit(self.window.cut(before), gain_between(before, now))
        self._soft = cv2.GaussianBlur(self._now, (3, 3), 0)
        self._novelty = _squared(self._soft, cv2.GaussianBlur(self._before, (3, 3), 0))
        self._area = cv2.contourArea(self._top)

    def next_copy(self, copies: list[Floats]) -> Floats | None:
        showing = fill(self._now.shape, [grown(copy, 0.035) for copy in copies]) == 0
        nearby = fill(self._now.shape, [grown(copies[-1], 0.3)]) > 0
        if np.count_nonzero(showing & nearby & (self._novelty > 3 * 18**2)) < 0.03 * self._area:
            return None
        now, before = Edges(self._now), Edges(self._before)
        best, best_fit = None, 0.62
        for rough in self._search(copies[-1], showing):
            outline = self._refine(rough, showing)
            strip = showing & (fill(showing.shape, [grown(outline, -0.03)]) > 0)
            expected = Edges(self._face_at(self._now, outline))
            telling = strip & (expected.strong | now.strong)
            agreed = telling & ~expected.differ(now)
            fit = np.count_nonzero(agreed) / (np.count_nonzero(telling) + 12)
            is_new = np.count_nonzero(agreed & now.differ(before)) > 0.35 * agreed.sum()
            if fit > best_fit and is_new and strip.sum() > 0.05 * self._area:
                best, best_fit = outline, fit
        return best

    def _face_at(self, picture: cv2.typing.MatLike, outline: Floats) -> Image:
        move = cv2.getAffineTransform(self._top[:3], outline[:3])
        return np.asarray(cv2.warpAffine(picture, move, self.window.size))

    def _search(self, above: Floats, showing: Mask) -> list[Floats]:
        """The few poses at which a copy best accounts for what has changed, either way up."""

        def half(picture: cv2.typing.MatLike) -> Floats:
            return np.asarray(cv2.pyrDown(picture.astype(np.float32)), np.float32)

        grey = half(cv2.cvtColor(self._now, cv2.COLOR_BGR2GRAY)) - 128
        weight = np.asarray(half(showing) > 0.8, np.float32)
        worth = np.minimum(half(self._novelty) / 3, 26**2)
        # The gain of a pose, sum(worth - (grey - copy)**2), splits into three correlations.
        terms = [weight * (worth - grey * grey), 2 * weight * grey, -weight]
        rows, columns = (cv2.getOptimalDFTSize(side) for side in grey.shape)
        padding = ((0, rows - grey.shape[0]), (0, columns - grey.shape[1]))
        spectra = [cv2.dft(np.pad(term, padding)) for term in terms]
        inside = np.asarray(fill(grey.shape, [grown(self._top, -0.02) / 2]) > 0, np.float32)
        layers = cv2.merge([inside, inside * grey, inside * grey * grey])
        reach = round(sides(above)[0] * 0.4)
        poses = []
        for turn in (*_TURNS, *(_TURNS + 180)):
            turned = _turned(above, float(turn))
            move = cv2.getAffineTransform(self._top[:3] / 2, turned[:3] / 2)
            copy = cv2.split(cv2.warpAffine(layers, move, (columns, rows)))
            product = sum(
                cv2.mulSpectrums(spectrum, cv2.dft(layer), 0, conjB=True)
                for spectrum, layer in zip(spectra, copy, strict=True)
            )
            gains = cv2.idft(np.asarray(product), flags=cv2.DFT_SCALE | cv2.DFT_REAL_OUTPUT)
            near = np.roll(gains, (reach, reach), (0, 1))[: 2 * reach + 1, : 2 * reach + 1]
            _, gain, _, (x, y) = cv2.minMaxLoc(near)
            poses.append((gain, turned + np.array([x - reach, y - reach], np.float32) * 2))
        poses.sort(key=lambda pose: -pose[0])
        distinct: list[Floats] = []
        for gain, outline in poses[:10]:
            if gain > 0 and all(np.abs(outline - other).max() > 6 for other in distinct):
                distinct.append(outline)
        return distinct[:3]

    def _refine(self, outline: Floats, showing: Mask) -> Floats:
        strip = showing & (fill(showing.shape, [grown(outline, -0.02)]) > 0)
        grey = cv2.cvtColor(self._soft, cv2.COLOR_BGR2GRAY)
        move = cv2.getAffineTransform(self._top[:3], outline[:3]).astype(np.float32)
        try:
            stop = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 1e-3)
            where = strip.astype(np.uint8)
            _, found = cv2.findTransformECC(grey, grey, move, cv2.MOTION_EUCLIDEAN, stop, where, 1)
        except cv2.error:  # it raises when there is nothing to line up
            return outline
        refined = np.asarray(cv2.transform(self._top[None], found)[0], np.float32)
        return refined if np.abs(refined - outline).max() < 5 else outline


def _turned(quad: Floats, degrees: float) -> Floats:
    turn = cv2.getRotationMatrix2D(quad.mean(axis=0).tolist(), degrees, 1)
    return np.asarray(cv2.transform(quad[None], turn)[0], np.float32)


def _squared(one: cv2.typing.MatLike, other: cv2.typing.MatLike) -> Floats:
    gap = cv2.absdiff(one, other).astype(np.float32)
    return np.asarray(cv2.transform(gap * gap, np.ones((1, 3), np.float32)), np.float32)
