"""Works out how the view has moved, when a camera is bumped or held, or how a heap has."""

from collections.abc import Sequence

import cv2
import numpy as np

from referee.vision.geometry import Floats, Image, box, overlap, resize
from referee.vision.motion import scaled
from referee.vision.traces import Window, fill

FEWEST_POINTS = 12


def small_shift(before: Image, now: Image, zoom: Floats) -> Floats | None:
    """The homography, in frame pixels, between two sketches that nearly line up."""
    found = _track(_grey(before), _grey(now))
    return None if found is None else scaled(found, 1 / zoom)


def any_shift(before: Image, now: Image, ignore: Sequence[Floats]) -> Floats | None:
    """The homography between two whole frames, however far the view has turned or moved."""
    zoom = min(1, (480 * 300 / (before.shape[0] * before.shape[1])) ** 0.5)
    old, new = (
        _grey(resize(each, (round(each.shape[1] * zoom), round(each.shape[0] * zoom))))
        for each in (before, now)
    )
    usable = ~fill(old.shape, ignore, 0.1, zoom)
    if (near_by := _track(old, new, 0.6)) is not None:
        return scaled(near_by, np.full(2, 1 / zoom, np.float32))
    rough = _match(old, new, usable)
    if rough is None:
        rough = np.eye(3, dtype=np.float32)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    near = np.asarray(cv2.warpPerspective(new, rough, old.shape[::-1], flags=flags), np.uint8)
    fine = _track(old, near)
    if fine is None:
        return None
    return scaled(rough @ fine, np.full(2, 1 / zoom, np.float32))


def knock(before: Image, now: Image, heap: Sequence[Floats], top: Floats) -> Floats | None:
    """How a heap has slid and turned, going by what shows of it around its new top card."""
    window = Window([top, *heap], 90, 0.3)
    old, new = _grey(window.cut(before)), _grey(window.cut(now))
    showing = window.mask(heap, 0.03) & ~window.mask([top], 0.08)
    points = cv2.goodFeaturesToTrack(old, 50, 0.02, 4, mask=showing.astype(np.uint8))
    if points is None:
        return None
    reach = 14
    pattern = ((old.astype(np.float32) - 128) * showing)[reach:-reach, reach:-reach]
    beside_top = (new.astype(np.float32) - 128) * ~window.mask([top], 0.03)
    slide = np.array(cv2.minMaxLoc(cv2.matchTemplate(beside_top, pattern, cv2.TM_CCORR))[3]) - reach
    guesses = points + slide.astype(np.float32)
    moved, found, _ = cv2.calcOpticalFlowPyrLK(
        old, new, points, guesses, winSize=(9, 9), maxLevel=0, flags=cv2.OPTFLOW_USE_INITIAL_FLOW
    )
    source, target = (
        window.outward(np.asarray(each, np.float32)[found.ravel() > 0, 0])
        for each in (points, moved)
    )
    if len(source) < 5:
        return None
    step, agreed = cv2.estimateAffinePartial2D(
        source, target, ransacReprojThreshold=0.8 / window.zoom
    )
    if step is None or agreed.sum() < 5 or abs(np.hypot(*step[0, :2]) - 1) > 0.04:
        return None
    return np.vstack([step, (0, 0, 1)]).astype(np.float32)


def _grey(picture: Image) -> Image:
    """Local contrast alone, so that a change of exposure does not look like movement."""
    grey = cv2.GaussianBlur(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), (3, 3), 0)
    grey = cv2.convertScaleAbs(grey, beta=16)
    return np.asarray(cv2.divide(grey, cv2.blur(grey, (21, 21)), scale=128))


def _match(old: Image, new: Image, usable: Image) -> Floats | None:
    detector = cv2.ORB.create(500, 1.25, 3, edgeThreshold=16, fastThreshold=8)
    old_points, old_marks = detector.detectAndCompute(old, usable)
    new_points, new_marks = detector.detectAndCompute(new, np.full_like(new, 255))
    if min(len(old_points), len(new_points)) < FEWEST_POINTS:
        return None
    pairs = cv2.BFMatcher(cv2.NORM_HAMMING).knnMatch(old_marks, new_marks, 2)
    good = [best for best, second in pairs if best.distance < 0.8 * second.distance]
    source = np.array([old_points[match.queryIdx].pt for match in good], np.float32)
    target = np.array([new_points[match.trainIdx].pt for match in good], np.float32)
    return _fit(source, target, 3.0, FEWEST_POINTS, old.shape)


def _track(old: Image, new: Image, agreeing: float = 0.25) -> Floats | None:
    points = cv2.goodFeaturesToTrack(old, 70, 0.02, old.shape[1] / 40, blockSize=5)
    if points is None:
        return None
    moved, found, _ = cv2.calcOpticalFlowPyrLK(old, new, points, points.copy(), winSize=(13, 13))
    kept = found.ravel() > 0
    source, target = (np.asarray(each[kept, 0], np.float32) for each in (points, moved))
    return _fit(source, target, 0.8, max(FEWEST_POINTS, int(len(points) * agreeing)), old.shape)


def _fit(
    source: Floats, target: Floats, slack: float, fewest: int, shape: tuple[int, ...]
) -> Floats | None:
    if len(source) < fewest:
        return None
    rigid, agreed = cv2.estimateAffinePartial2D(
        source, target, ransacReprojThreshold=slack, maxIters=400
    )
    free, fitted = cv2.findHomography(source, target, cv2.USAC_FAST, slack, maxIters=200)
    shift, kept = (None, 0) if rigid is None else (np.vstack([rigid, (0, 0, 1)]), agreed.sum())
    # Perspective must earn its freedom: a few points in one patch say little about it elsewhere.
    if free is not None and fitted.sum() > 1.2 * kept:
        spread = cv2.contourArea(cv2.convexHull(source[fitted.ravel() > 0]))
        if spread > 0.08 * shape[0] * shape[1]:
            shift, kept = free, fitted.sum()
    if shift is None or kept < fewest:
        return None
    plausible = 0.2 < np.linalg.det(shift[:2, :2]) < 5
    plausible &= np.abs(shift[2, :2]).max() * max(shape) < 0.7
    # A repeating pattern can match a view that shares next to nothing with this one.
    whole = box((shape[1], shape[0]))
    moved = np.asarray(cv2.perspectiveTransform(whole[None], shift)[0], np.float32)
    return np.asarray(shift, np.float32) if plausible and overlap(moved, whole) > 0.55 else None
