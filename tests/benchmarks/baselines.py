"""The usual ways to name the top card, to measure the scanner against."""

import cv2
import numpy as np

from referee.vision.decks import TaughtDeck
from referee.vision.finder import lengths_to_try, look_closely, propose
from referee.vision.geometry import Floats, Image, box, rectify


def _grey(picture: Image) -> Image:
    return cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)


def _marks(picture: Image) -> Floats:
    small = cv2.resize(picture, (24, 32), interpolation=cv2.INTER_AREA).astype(np.float32)
    small -= small.mean(axis=(0, 1))
    return small.ravel() / (np.linalg.norm(small) + 1)


class Thumbnails:
    """24x32 colour thumbnails, damped in the directions in which views of one card vary.

    It cannot find a card in a pile, so it is lent the finder's outline.
    """

    def __init__(self, deck: TaughtDeck) -> None:
        random = np.random.default_rng(0)

        def view(picture: Image) -> Floats:
            quad = box(picture.shape[1::-1]) + random.normal(0, 5, (4, 2))
            lit = cv2.transform(picture, np.diag(random.uniform(0.7, 1.1, 3)))
            return _marks(rectify(lit, quad, (72, 96)))

        self._names = list(deck.pictures)
        poses = [pose for each in deck.pictures.values() for pose in (each, cv2.flip(each, -1))]
        views = np.array([[view(pose) for _ in range(12)] for pose in poses])
        spread = (views - views.mean(axis=1, keepdims=True)).reshape(-1, views.shape[2])
        covariance = spread.T @ spread
        covariance += np.eye(len(covariance), dtype=np.float32) * covariance.diagonal().mean()
        self._whiten = np.linalg.inv(np.linalg.cholesky(covariance)).T
        self._taught = views.mean(axis=1) @ self._whiten
        self._taught /= np.linalg.norm(self._taught, axis=1, keepdims=True)

    def __call__(self, picture: Image) -> str | None:
        for rough in propose(picture, lengths_to_try(picture))[:1]:
            seen = _marks(rectify(picture, look_closely(picture, rough.quad).quad, (72, 96)))
            return self._names[int((self._taught @ (seen @ self._whiten)).argmax()) // 2]
        return None


class Keypoints:
    """Matches keypoints with each taught card, and fits a homography to the likeliest.

    ORB takes the card with most inliers. Verified SIFT takes the one that then correlates best.
    """

    def __init__(self, deck: TaughtDeck, sift: bool) -> None:
        self._deck, self._verify = deck, sift
        self._detector = cv2.SIFT.create(1000) if sift else cv2.ORB.create(1000, edgeThreshold=15)
        self._matcher = cv2.BFMatcher(cv2.NORM_L2 if sift else cv2.NORM_HAMMING)
        self._taught = {}
        for card, picture in deck.pictures.items():
            points, codes = self._detector.detectAndCompute(_grey(picture), None)
            strongest = np.argsort([-point.response for point in points])[:200]
            if len(strongest) >= 4:
                self._taught[card] = cv2.KeyPoint.convert(points)[strongest], codes[strongest]

    def __call__(self, picture: Image) -> str | None:
        points, codes = self._detector.detectAndCompute(_grey(picture), None)
        if len(points) < 4:
            return None
        places, pairs, scores = cv2.KeyPoint.convert(points), {}, {}
        for card, (_, taught_codes) in self._taught.items():
            nearest = self._matcher.knnMatch(taught_codes, codes, k=2)
            pairs[card] = [
                (a.queryIdx, a.trainIdx) for a, b in nearest if a.distance < 0.8 * b.distance
            ]
        for card in sorted(pairs, key=lambda card: -len(pairs[card]))[: 20 if self._verify else 5]:
            if len(pairs[card]) < 5:
                break
            ours, theirs = np.transpose(pairs[card])
            matrix, inliers = cv2.findHomography(
                places[theirs], self._taught[card][0][ours], cv2.RANSAC, 4, maxIters=500
            )
            if matrix is not None:
                taught = self._deck.pictures[card]
                scores[card] = inliers.sum()
                if self._verify:
                    flat = cv2.warpPerspective(picture, matrix, taught.shape[1::-1])
                    scores[card] = _marks(flat) @ _marks(taught)
        return max(scores, key=scores.get, default=None)
