"""Lessons for the finder: wide views of a table, and close views of one proposed card."""

from random import Random

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from models.training import decks, scenes
from models.training.camera import photograph
from models.training.fitting import as_batch
from models.training.materials import Array, flat
from referee.vision import finder
from referee.vision.geometry import as_quad, box, outline, sides

SCENE = 384
Lesson = tuple[Array, Array]  # a picture, and for each cell the channels below
WANTED, SCORE_WEIGHT, BOX_WEIGHT, CORNER_WEIGHT, LENGTH = range(5)
BOX, CORNERS = slice(5, 11), slice(11, 19)


def jitter(rng: Random, spread: float) -> Array:
    return np.array([[rng.gauss(0, spread) for _ in "xy"] for _ in range(4)], np.float32)


def _subject(rng: Random, scene: scenes.Scene, clear: float) -> Array:
    covered = scene.covered()
    limit = 0.02 if rng.random() < clear else 0.45
    choices = [quad for quad, share in zip(scene.quads, covered, strict=True) if share < limit]
    return np.roll(rng.choice(choices or scene.quads), rng.choice([0, 2]), axis=0)


def _wide_view(rng: Random, scene: scenes.Scene, size: tuple[int, int]) -> Array:
    quad = _subject(rng, scene, 0.8)
    width, length = sides(quad)
    seen = min(length * 0.8, np.exp(rng.uniform(np.log(25), np.log(min(size) * 0.4 + 38))))
    if length > 130 and rng.random() < 0.12:  # too large for this view, so no part of it is a card
        seen = length * rng.uniform(1.2, 1.8)
    slack = max(4, abs(min(size) - seen) / 2)
    centre = np.array(size) / 2 + [rng.uniform(-slack, slack) for _ in "xy"]
    turn = rng.uniform(0, 360) if rng.random() < 0.8 else rng.gauss(rng.choice([0, 90]), 3)
    target = outline(centre, seen * width / length, seen, turn)
    if rng.random() < 0.3:  # a slanted camera foreshortens the table
        heading = rng.uniform(0, np.pi)
        along = np.array([np.cos(heading), np.sin(heading)])
        target -= np.outer((target - centre) @ along, along) * rng.uniform(0, 0.3)
    flat_on = cv2.getPerspectiveTransform(quad, target)
    tilt = jitter(rng, min(size) * rng.choice([0.01, 0.03, 0.06]))
    return np.asarray(cv2.getPerspectiveTransform(box(size), box(size) + tilt) @ flat_on)


def _close_view(rng: Random, scene: scenes.Scene, quad: Array) -> Array:
    error = rng.choice([0.25, 0.5, 1, 1.5])
    if rng.random() < 0.15:  # a false proposal: somewhere else, or a part of a card
        length = sides(quad)[1] * rng.uniform(0.35, 1.3)
        centre = quad.mean(axis=0) + jitter(rng, length * 0.5)[0]
        across = np.degrees(np.arctan2(*(quad[1] - quad[0])[::-1])) + rng.gauss(90, 4)
        quad = outline(centre, length * 0.7, length, rng.choice([across, rng.uniform(0, 360)]))
    elif rng.random() < 0.25:  # a proposal that takes in some of the card beneath
        middles = np.linalg.norm(np.mean(scene.quads, axis=1) - quad.mean(axis=0), axis=1)
        beneath = scene.quads[np.argsort(middles)[min(1, len(middles) - 1)]]
        if np.linalg.norm(beneath.mean(axis=0) - quad.mean(axis=0)) < 0.5 * sides(quad)[1]:
            both: Array = cv2.boxPoints(cv2.minAreaRect(np.concatenate([quad, beneath])))
            turns = [np.roll(as_quad(both), turn, axis=0) for turn in range(4)]
            nearest = min(turns, key=lambda each: float(np.abs(each - quad).sum()))
            quad = (quad + (nearest - quad) * rng.uniform(0.3, 1)).astype(np.float32)
    width, length = (side * np.exp(rng.gauss(0, 0.06 * error)) for side in sides(finder.CLOSE_CARD))
    centre = finder.CLOSE_CARD.mean(axis=0) + jitter(rng, 3.5 * error)[0]
    target = outline(centre, width, length, rng.gauss(0, 6 * error))
    target[:, 0] += (target[:, 1] - centre[1]) * rng.gauss(0, 0.07 * error)
    return cv2.getPerspectiveTransform(quad, target + jitter(rng, 1.8 * error))


def _targets(scene: scenes.Scene, view: Array, size: tuple[int, int], frame: Array) -> Array:
    cells = finder.cell_centres(size[1] // finder.CELL, size[0] // finder.CELL)
    source = cv2.perspectiveTransform(cells, np.linalg.inv(view))
    owner = cv2.remap(scene.owner, source, None, cv2.INTER_NEAREST, borderMode=cv2.BORDER_REFLECT)  # type: ignore[call-overload]
    framed = ((cells > frame[0]) & (cells < frame[2])).all(axis=2)
    owner *= framed
    mirrored = ((source < 0) | (source > SCENE - 1)).any(axis=2) & (owner > 0)
    targets = np.zeros((*owner.shape, 19), np.float32)
    targets[..., SCORE_WEIGHT] = np.where(owner > 0, 1, 0.6) * ~mirrored
    targets[..., LENGTH] = 1
    owner[mirrored] = 0
    covered = scene.covered()
    for card in np.unique(owner[owner > 0]) - 1:
        mine = owner == card + 1
        quad = cv2.perspectiveTransform(scene.quads[card][None], view)[0]
        width, length = sides(quad)
        if covered[card] > 0.4 or length > 140:
            continue
        area = cv2.contourArea(quad)
        shown = cv2.intersectConvexConvex(quad, frame)[0] / area
        cut = scene.quads[card].min() < -3 or scene.quads[card].max() > SCENE + 3
        whole = shown > 0.85 and not cut and 20 < length < 125
        clear, weight = covered[card] < 0.02, float(np.clip(70 / length, 0.8, 2.5))
        row = np.zeros((mine.sum(), 19), np.float32)
        row[:, WANTED], row[:, LENGTH] = clear, length
        row[:, SCORE_WEIGHT] = weight * (whole if clear else covered[card] > 0.05)
        row[:, BOX_WEIGHT] = whole * weight**1.5 * (1 if clear else 0.25)
        axis = quad[2] + quad[3] - quad[0] - quad[1]
        angle = 2 * np.arctan2(axis[1], axis[0])
        row[:, 5:7] = (quad.mean(axis=0) - cells[mine]) / finder.REACH
        row[:, 7:11] = (
            *np.log(np.array([width, length]) / finder.REACH),
            np.cos(angle),
            np.sin(angle),
        )
        if whole and length > 55 and np.cos(angle) < -0.6:
            upright = (
                np.roll(as_quad(quad), 2 * int(axis[1] < 0), axis=0) if width < length else quad
            )
            row[:, CORNER_WEIGHT] = (1 if clear else 0.2) * (width < length)
            row[:, CORNERS] = (upright - cells[mine][:, None]).reshape(-1, 8) / finder.REACH
        targets[mine] = row
    return targets


def _whole_picture(rng: Random, quad: Array) -> tuple[Array, Array]:
    """A picture to teach from, seen where a close view puts a card: a scan, a crop or a photo."""
    edges = np.concatenate([finder.CLOSE_CARD[0], finder.CLOSE_CARD[2]]) + 0.5
    kind = rng.choice(["scan", "scan", "crop", "photo", "photo"])
    if kind == "photo":
        length = rng.uniform(15, 70)
        centre = finder.CLOSE_CARD.mean(axis=0) + jitter(rng, (75 - length) / 6)[0]
        turn = rng.gauss(0, rng.choice([3, 10, 90 * (length < 45)]))
        target: Array = outline(centre, length * rng.uniform(0.55, 0.75), length, turn)
    else:
        inwards = np.array([[1, 1], [-1, 1], [-1, -1], [1, -1]], np.float32)
        spare = rng.uniform(-1.5, 0) if kind == "scan" else rng.uniform(0, 4)
        target = finder.CLOSE_CARD + inwards * spare + jitter(rng, max(0, spare / 2))
    return cv2.getPerspectiveTransform(quad, target), edges


def _edges(rng: Random, size: tuple[int, int], card: Array | None) -> Array:
    """Where the picture ends: now and then close to the card, or across it."""
    edges = np.array([0, 0, *size])
    if rng.random() > 0.15:
        return edges
    if card is None:
        tight = edges + np.array([1, 1, -1, -1]) * [rng.uniform(0, 32) for _ in range(4)]
    else:
        spare = rng.choice([1, 2]) * np.array([rng.uniform(-3, 8) for _ in range(4)])
        tight = np.concatenate([card.min(0) - spare[:2], card.max(0) + spare[2:]])
    return np.where([rng.random() < 0.5 for _ in range(4)], tight, edges)


def lesson(rng: Random, scene: scenes.Scene, size: tuple[int, int], close: bool) -> Lesson:
    quad = _subject(rng, scene, 0.72)
    if not close:
        view, edges = _wide_view(rng, scene, size), _edges(rng, size, None)
    elif rng.random() < 0.13:
        view, edges = _whole_picture(rng, _subject(rng, scene, 1))
    else:
        view = _close_view(rng, scene, quad)
        edges = _edges(rng, size, cv2.perspectiveTransform(quad[None], view)[0])
    double = np.array([[2, 0, 0.5], [0, 2, 0.5], [0, 0, 1]]) @ view
    large = (size[0] * 2, size[1] * 2)
    shot = cv2.warpPerspective(scene.picture, double, large, borderMode=cv2.BORDER_REFLECT)
    shot = photograph(rng, cv2.resize(shot, size), rng.choice([0.5, 1]), 1.1 if close else 0.8)
    edges = np.clip(edges.round(), 0, [*size, *size]).astype(int)
    edges[2:] = np.maximum(edges[2:], edges[:2] + 1)
    inside = np.s_[edges[1] : edges[3], edges[0] : edges[2]]
    picture = flat(size[1], size[0], finder.BEYOND)
    picture[inside] = shot[inside]
    frame: Array = (edges[[[0, 1], [2, 1], [2, 3], [0, 3]]] - 0.5).astype(np.float32)
    if close or rng.random() < 0.5:
        picture = finder.brightened(picture)
    return picture, _targets(scene, view, size, frame)


def _upside_down(shown: Lesson) -> Lesson:
    picture, cells = cv2.flip(shown[0], -1), shown[1][::-1, ::-1].copy()
    cells[..., 5:7] *= -1
    cells[..., CORNERS] = -np.roll(cells[..., CORNERS], 4, axis=2)
    return picture, cells


class FinderLessons:
    def __init__(self, rng: Random) -> None:
        self.rng, self.step = rng, 0
        self.again: list[list[Lesson]] = []
        self.scenes = [self._scene() for _ in range(200)]

    def _scene(self) -> scenes.Scene:
        while True:
            deck = decks.deck(self.rng, 4)
            if self.rng.random() < 0.2:
                deck.faces = [decks.another_copy(self.rng, face) for face in deck.faces]
            made = scenes.scene(self.rng, deck, SCENE, self.rng.uniform(65, 175))
            if made.quads:
                return made

    def batch(self) -> list[Lesson]:
        rng = self.rng
        self.step += 1
        for _ in range(2):  # drawing a table costs as much as learning from four views of it
            self.scenes[rng.randrange(len(self.scenes))] = self._scene()
        if self.step % 3 == 0:
            return [lesson(rng, scene, (192, 160), False) for scene in rng.sample(self.scenes, 12)]
        return [
            lesson(rng, scene, finder.CLOSE_VIEW, rng.random() < 0.6)
            for scene in rng.sample(self.scenes, 28)
        ]

    def __call__(self, net: nn.Module) -> dict[str, Tensor]:
        if len(self.again) > 100:  # each view serves twice, since making one is slow
            batch = [_upside_down(each) for each in self.again.pop(self.rng.randrange(100))]
        else:
            self.again.append(batch := self.batch())
        pictures, cells = zip(*batch, strict=True)
        said = net(as_batch(pictures)).permute(0, 2, 3, 1).flatten(0, 2)
        truth = torch.from_numpy(np.stack(cells)).flatten(0, 2)
        score = binary_cross_entropy_with_logits(
            said[:, 0], truth[:, WANTED], truth[:, SCORE_WEIGHT]
        )
        carded = truth[:, BOX_WEIGHT] > 0
        said, truth = said[carded], truth[carded]
        miss = (said[:, finder.BOX] - truth[:, BOX]).abs()
        centre_miss = miss[:, :2].sum(1) * finder.REACH / truth[:, LENGTH]
        outline = 3 * centre_miss + 1.5 * miss[:, 2:4].sum(1) + 0.6 * miss[:, 4:].sum(1)
        # A Laplace likelihood, so that each cell also learns which corners it can see well.
        corner_miss = (said[:, finder.CORNERS] - truth[:, CORNERS]).abs().view(-1, 4, 2).mean(2)
        doubt = said[:, finder.DOUBTS].clamp(-3, 3)
        corners = (corner_miss * 10 * (-doubt).exp() + doubt).mean(1)

        def mean(values: Tensor, channel: int) -> Tensor:
            return (values * truth[:, channel]).sum() / (truth[:, channel].sum() + 30)

        return {
            "score": 5 * score,
            "outline": mean(outline, BOX_WEIGHT),
            "corners": 0.4 * mean(corners, CORNER_WEIGHT),
        }
