"""Generated tables with cards on them, and the truth about which cards lie uncovered."""

from dataclasses import dataclass, field
from random import Random

import cv2
import numpy as np

from models.training import materials as m
from models.training.decks import Deck
from models.training.materials import Array
from models.training.tables import table
from referee.vision.geometry import box, outline


def skin(rng: Random) -> m.Colour:
    return m.mix((45, 65, 105), (175, 195, 245), rng.random())


@dataclass
class Scene:
    picture: Array
    owner: Array  # which card shows at each pixel, from 1; 0 for none
    shadow: tuple[float, float, float, float]  # offset across and down, softness, depth
    quads: list[Array] = field(default_factory=list)
    areas: list[int] = field(default_factory=list)

    def covered(self) -> Array:
        """The share of each card that something hides."""
        showing = np.bincount(self.owner.ravel(), minlength=len(self.quads) + 1)[1:]
        return np.asarray(1 - showing / np.maximum(self.areas, 1))

    def lay(self, rng: Random, face: Array, quad: Array, radius: float, card: bool = True) -> None:
        rows, columns = face.shape[:2]
        x, y = np.maximum(quad.min(axis=0) - 8, 0).astype(int)
        part = self.picture[
            y : max(0, int(quad[:, 1].max()) + 9), x : max(0, int(quad[:, 0].max()) + 9)
        ]
        if not part.size:
            return
        sprite = cv2.merge([face, m.rounded(rows, columns, round(radius * rows))])
        shrink = float(np.linalg.norm(quad[0] - quad[3])) / rows
        if shrink < 0.6:
            sprite = cv2.resize(sprite, (columns // 2, rows // 2))
        source = box((sprite.shape[1], sprite.shape[0])) + 1
        sprite = cv2.copyMakeBorder(sprite, 1, 1, 1, 1, cv2.BORDER_REPLICATE)
        sprite[[0, -1], :, 3] = sprite[:, [0, -1], 3] = 0
        matrix = cv2.getPerspectiveTransform(source, quad - np.array([x, y], np.float32))
        laid = cv2.warpPerspective(
            sprite, matrix, part.shape[1::-1], borderMode=cv2.BORDER_REPLICATE
        )
        colour = cv2.convertScaleAbs(
            cv2.cvtColor(laid, cv2.COLOR_BGRA2BGR), alpha=rng.uniform(0.95, 1)
        )
        showing = self._cover(rng, part, colour, laid[..., 3] * np.float32(1 / 255))
        self.owner[y:, x:][: part.shape[0], : part.shape[1]][showing] = card * (len(self.quads) + 1)
        if card:
            self.quads.append(quad)
            self.areas.append(int(showing.sum()))

    def _cover(self, rng: Random, part: Array, colour: Array, alpha: Array) -> Array:
        across, down, softness, depth = self.shadow
        lift = rng.uniform(0.4, 1.6)
        shift = np.array([[1, 0, across * lift], [0, 1, down * lift]], np.float32)
        shadow = cv2.GaussianBlur(cv2.warpAffine(alpha, shift, part.shape[1::-1]), (7, 7), softness)
        shaded = cv2.multiply(part, cv2.merge([1 - shadow * depth] * 3), dtype=cv2.CV_8U)
        part[:] = m.blend(shaded, colour, alpha)
        return alpha > 0.5

    def reach(self, rng: Random, tip: Array, length: float) -> None:
        """A hand with a fingertip here, to the scale of a card of this length."""
        mask = np.zeros(self.owner.shape, np.uint8)
        heading = rng.uniform(0, 2 * np.pi)
        palm = tip + np.array([np.cos(heading), np.sin(heading)]) * length * 1.15
        lines = [(palm, palm + (palm - tip) * 4, 0.8), (palm, tip, 0.19)]
        for _ in range(rng.randint(0, 4)):
            turn = heading + rng.uniform(-0.8, 0.8)
            end = palm - np.array([np.cos(turn), np.sin(turn)]) * length * rng.uniform(0.7, 1.1)
            lines.append((palm, end, 0.18))
        for start, end, thick in lines:
            ends = [tuple(point.astype(int).tolist()) for point in (start, end)]
            cv2.line(mask, ends[0], ends[1], (255,), max(2, int(thick * length)), cv2.LINE_AA)
        alpha = mask * np.float32(1 / 255)
        roundness = cv2.blur(alpha, (int(length * 0.12) + 1,) * 2) * 0.6 + 0.4
        colour = cv2.merge([(roundness * level).astype(np.uint8) for level in skin(rng)])
        self.owner[self._cover(rng, self.picture, colour, alpha)] = 0


def empty_scene(rng: Random, size: int) -> Scene:
    shadow = (
        rng.gauss(0, 0.9),
        rng.gauss(0, 0.9),
        rng.uniform(0.6, 1.8),
        rng.uniform(0.2, 0.8) ** 2,
    )
    return Scene(table(rng, size), np.zeros((size, size), np.uint8), shadow)


def _anywhere(rng: Random, size: int, edge: float = 0) -> Array:
    return np.array([rng.uniform(edge, size - edge), rng.uniform(edge, size - edge)])


def clutter(rng: Random, scene: Scene, length: float) -> None:
    """Mats, papers, phones, printed outlines and oddments, none of them a card."""
    size = len(scene.picture)
    for _ in range(rng.choice([0, 0, 1, 2, 5])):
        centre, turn, kind = _anywhere(rng, size), rng.uniform(0, 360), rng.random()
        if kind < 0.45:
            long = length * rng.uniform(2, 5)
            thing = cv2.resize(table(rng, 128), (256, 256))
            for _ in range(rng.choice([0, 0, 4])):
                place = (rng.uniform(0.2, 0.8), rng.random())
                m.write(thing, m.word(rng, rng.choice(m.fonts())), place, 0.08, m.any_colour(rng))
            scene.lay(rng, thing, outline(centre, long * rng.uniform(0.5, 1), long, turn), 0, False)
        elif kind < 0.6:
            long, thing = length * rng.uniform(0.4, 1.8), m.flat(64, 32, m.any_colour(rng))
            quad = outline(centre, long * rng.uniform(0.08, 0.7), long, turn)
            scene.lay(rng, thing, quad, rng.uniform(0, 0.2), False)
        elif kind < 0.75:
            quad = outline(
                centre, length * rng.uniform(0.7, 1.5), length * rng.uniform(1.1, 1.6), turn
            )
            colour, pen = rng.choice([m.WHITE, m.BLACK, m.ink(rng)]), rng.randint(1, 4)
            cv2.polylines(scene.picture, [quad.astype(np.int32)], True, colour, pen, cv2.LINE_AA)
        else:
            extent = length / size * rng.uniform(0.3, 1.2)
            m.stamp(scene.picture, rng.choice(m.emoji()), tuple(centre / size), (extent, extent))


def heap(rng: Random, centre: Array, length: float) -> list[tuple[Array, float]]:
    """Centres and angles, bottom first: a lone card, a fan, a neat stack or a messy pile."""
    kind, turn = (
        rng.choices(["lone", "row", "fan", "neat", "messy"], [1.5, 2, 2.5, 1.2, 4])[0],
        rng.uniform(0, 360),
    )
    if kind == "lone":
        return [(centre, turn)]
    if kind == "row":  # slid straight apart, so that the cards share their edges
        heading = np.radians(turn + rng.choice([0, 0, 180, 180, 90, 270]) + rng.gauss(0, 5))
        steps = np.cumsum([rng.uniform(0.08, 0.45) for _ in range(rng.randint(1, 3))])[::-1]
        along = np.array([np.cos(heading), np.sin(heading)]) * length
        return [(centre + along * step, rng.gauss(turn, 2)) for step in (*steps, 0)]
    if kind == "fan":
        count, twist = rng.randint(2, 4), rng.choice([0, 1, 1]) * rng.uniform(-28, 28)
        heading = np.radians(turn + rng.gauss(0, 20)) + rng.choice([0, np.pi])
        step = np.array([np.cos(heading), np.sin(heading)]) * length * rng.uniform(0.12, 0.55)
        return [
            (centre + step * i, turn + twist * i + rng.gauss(0, 3)) for i in range(1 - count, 1)
        ]
    spread = (
        rng.uniform(0.005, 0.04)
        if kind == "neat"
        else rng.choice([0.06, 0.1, rng.uniform(0.1, 0.35), 0.25])
    )
    twist = spread * 100 if kind == "neat" else rng.choice([8, 20, 90])
    return [
        (
            centre + np.array([rng.gauss(0, spread), rng.gauss(0, spread)]) * length,
            rng.gauss(turn, twist),
        )
        for _ in range(rng.choice([2, 3, 5, 8, 12, 16]))
    ]


def _grid(rng: Random, size: int, width: float, length: float) -> list[tuple[Array, float]]:
    gap = rng.uniform(0.03, 0.3) * length
    return [
        (np.array([rng.gauss(x, gap / 6), rng.gauss(y, gap / 6)]), rng.gauss(0, gap / length * 12))
        for x in np.arange(width * 0.7, size - width / 2, width + gap)[:6]
        for y in np.arange(length * 0.7, size - length / 2, length + gap)[:4]
    ]


def sleeved(rng: Random, face: Array) -> Array:
    edge = rng.randint(2, 5)
    colour = rng.choice([m.BLACK, m.ink(rng), (200, 200, 200)])
    return cv2.copyMakeBorder(face, edge, edge, edge, edge, cv2.BORDER_CONSTANT, value=colour)


def scene(rng: Random, deck: Deck, size: int, length: float) -> Scene:
    made = empty_scene(rng, size)
    clutter(rng, made, length)
    width = length * deck.back.shape[1] / deck.back.shape[0]
    if rng.random() < 0.13:
        heaps = [_grid(rng, size, width, length)]
    else:
        count = rng.randint(1, max(1, round((size / length) ** 2 / 4.5)))
        heaps = [
            heap(rng, _anywhere(rng, size, length * 0.7), length) for _ in range(min(count, 5))
        ]
    sleeve = rng.random() if rng.random() < 0.08 else None
    for places in heaps:
        faces = rng.choices([deck.faces, [deck.back], [rng.choice(deck.faces)]], [8, 1.2, 0.8])[0]
        for centre, turn in places:
            face = (
                rng.choice(faces) if sleeve is None else sleeved(Random(sleeve), rng.choice(faces))
            )
            made.lay(
                rng, face, outline(centre, width, length, turn), deck.radius * (sleeve is None)
            )
    if made.quads and rng.random() < 0.18:
        tip = made.quads[-1].mean(axis=0) + _anywhere(rng, 2) * length * 0.6 - length * 0.6
        made.reach(rng, tip, length)
    return made
