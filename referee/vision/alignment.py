"""Works out how the view has moved, when a camera is bumped or held, or how a heap has."""

from collections.abc import Sequence

import cv2
import numpy as np

from referee.vision.geometry import Floats, Image, resize
from referee.vision.motion import scaled
from referee.vision.traces import Window, fill, grown

FEWEST_POINTS = 12


def small_shift(before: Image, now: Image, zoom: Floats, ignore: Sequence[Floats]) -> Floats | None:
    """The homography, in frame pixels, between two sketches that nearly line up."""
    old = _grey(before)
    found = _track(old, _grey(now), _usable(old, zoom, ignore))
    return None if found is None else scaled(found, 1 / zoom)


def any_shift(before: Image, now: Image, ignore: Sequence[Floats]) -> Floats | None:
    """The homography between two whole frames, however far the view has turned or moved."""
    zoom = min(1, (640 * 400 / (before.shape[0] * before.shape[1])) ** 0.5)
    old, new = (
        _grey(resize(each, (round(each.shape[1] * zoom), round(each.shape[0] * zoom))))
        for each in (before, now)
    )
    usable = _usable(old, np.full(2, zoom, np.float32), ignore)
    if (near_by := _track(old, new, usable, 0.6)) is not None:
        return scaled(near_by, np.full(2, 1 / zoom, np.float32))
    rough = _match(old, new, usable)
    if rough is None:
        rough, near = np.eye(3, dtype=np.float32), new
    else:
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        near = np.asarray(cv2.warpPerspective(new, rough, old.shape[::-1], flags=flags))
    fine = _track(old, near, usable)
    if fine is None and near is new:
        return None
    return scaled(rough if fine is None else rough @ fine, np.full(2, 1 / zoom, np.float32))


def knock(before: Image, now: Image, heap: Sequence[Floats], top: Floats) -> Floats | None:
    """How a heap has slid and turned, going by what shows of it around its new top card."""
    window = Window([top, *heap], 90, 0.3)
    old, new = _grey(window.cut(before)), _grey(window.cut(now))
    showing = window.mask(heap, 0.03) & ~window.mask([top], 0.08)
    points = cv2.goodFeaturesToTrack(old, 50, 0.02, 4, mask=showing.astype(np.uint8))
    if points is None:
        return None
    best, most = None, 4
    # The new card misleads a coarse search, and a fine one reaches only a little way.
    for levels in (0, 2):
        moved, found, _ = cv2.calcOpticalFlowPyrLK(
            old, new, points, points.copy(), winSize=(11, 11), maxLevel=levels
        )
        source, target = (window.outward(each[found.ravel() > 0, 0]) for each in (points, moved))
        if len(source) > most:
            step, agreed = cv2.estimateAffinePartial2D(
                source, target, ransacReprojThreshold=0.8 / window.zoom
            )
            if step is not None and agreed.sum() > most and abs(np.hypot(*step[0, :2]) - 1) < 0.04:
                best, most = np.vstack([step, (0, 0, 1)]).astype(np.float32), agreed.sum()
    return best


def _grey(picture: Image) -> Image:
    """Local contrast alone, so that a change of exposure does not look like movement."""
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY).astype(np.float32) + 16
    contrast = np.tanh(3 * (grey / cv2.blur(grey, (21, 21)) - 1))
    return np.asarray(cv2.convertScaleAbs(contrast, alpha=127, beta=128))


def _usable(grey: Image, zoom: Floats, ignore: Sequence[Floats]) -> Image:
    return ~fill(grey.shape, [grown(quad, 0.1) * zoom for quad in ignore])


def _match(old: Image, new: Image, usable: Image) -> Floats | None:
    detector = cv2.ORB.create(900, nlevels=5, edgeThreshold=16, fastThreshold=12)
    old_points, old_marks = detector.detectAndCompute(old, usable)
    new_points, new_marks = detector.detectAndCompute(new, np.full_like(new, 255))
    if min(len(old_points), len(new_points)) < FEWEST_POINTS:
        return None
    pairs = cv2.BFMatcher(cv2.NORM_HAMMING).knnMatch(old_marks, new_marks, 2)
    good = [best for best, second in pairs if best.distance < 0.8 * second.distance]
    source = np.array([old_points[match.queryIdx].pt for match in good], np.float32)
    target = np.array([new_points[match.trainIdx].pt for match in good], np.float32)
    return _fit(source, target, 3.0, FEWEST_POINTS, old.shape)


def _track(old: Image, new: Image, usable: Image, agreeing: float = 0.33) -> Floats | None:
    points = cv2.goodFeaturesToTrack(old, 100, 0.03, old.shape[1] / 32, mask=usable)
    if points is None:
        return None
    moved, found, _ = cv2.calcOpticalFlowPyrLK(old, new, points, points.copy(), winSize=(15, 15))
    kept = found.ravel() > 0
    source, target = (np.asarray(each[kept, 0], np.float32) for each in (points, moved))
    return _fit(source, target, 0.8, max(FEWEST_POINTS, int(len(points) * agreeing)), old.shape)


def _fit(
    source: Floats, target: Floats, slack: float, fewest: int, shape: tuple[int, ...]
) -> Floats | None:
    if len(source) < fewest:
        return None
    shift, agreed = cv2.findHomography(source, target, cv2.RANSAC, slack, maxIters=400)
    if shift is None or agreed.sum() < fewest:
        return None
    kept = agreed.ravel() > 0
    if cv2.contourArea(cv2.convexHull(source[kept])) < 0.2 * shape[0] * shape[1]:
        # Points in one patch say little about perspective elsewhere.
        rigid, _ = cv2.estimateAffinePartial2D(source[kept], target[kept])
        if rigid is None:
            return None
        shift = np.vstack([rigid, (0, 0, 1)])
    plausible = 0.2 < np.linalg.det(shift[:2, :2]) < 5
    plausible &= np.abs(shift[2, :2]).max() * max(shape) < 0.7
    return np.asarray(shift, np.float32) if plausible else None
