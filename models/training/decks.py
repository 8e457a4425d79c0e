"""Generated decks. Cards of one deck share a design and differ in one or two small ways."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from random import Random

import cv2
import numpy as np

from models.training import materials as m
from models.training.materials import BLACK, WHITE, Array, Colour
from models.training.tables import pattern

LENGTH = 216
Design = tuple[Callable[[int, int, int], Array], tuple[int, int, int]]  # painter, and its choices
_LOOK_ALIKES = (("6", "9", "8", "0"), ("3", "8", "5", "6"), ("1", "7", "11", "4"),
                ("12", "13", "15", "10"), ("2", "+2", "7", "+4"), ("11", "14", "1", "17"),
                ("6", "9", "⊘", "0"), ("6", "9", "⇄", "5"))  # fmt: skip


@dataclass
class Deck:
    faces: list[Array]
    reshot: list[Array]  # the same faces, as another camera resolves their finest print
    back: Array
    radius: float  # of the corners, as a share of the length


def _panel(card: Array, border: float, fill: Colour | Array, radius: int) -> None:
    edge = round(border * LENGTH)
    part = card[edge : LENGTH - edge, edge : card.shape[1] - edge]
    rows, columns = part.shape[:2]
    over = m.flat(rows, columns, fill) if isinstance(fill, tuple) else fill
    mask = m.rounded(rows, columns, radius) / 255
    part[:] = m.blend(part, cv2.resize(over, (columns, rows)), mask)
    if edge % 3 == 1:  # some frames have a keyline, which is easily taken for the card's edge
        cv2.rectangle(part, (0, 0), (columns - 1, rows - 1), BLACK, 1 + edge % 2)


def _corner_marks(rng: Random) -> Callable[[Array, Array, Colour, int], None]:
    x, y, height = rng.uniform(0.09, 0.19), rng.uniform(0.08, 0.12), rng.uniform(0.065, 0.12)
    columns = rng.choice([[x], [x], [x, 1 - x]])
    both_ends = rng.random() < 0.85

    def mark(card: Array, shape: Array, colour: Colour, row: int) -> None:
        down, size = y + row * height * 1.05, height * (1 - 0.25 * row)
        for across in columns:
            m.write(card, shape, (across, down), size, colour)
            if both_ends:
                m.write(card, shape[::-1, ::-1], (1 - across, 1 - down), size, colour)

    return mark


def _numeral(text: str, font: str) -> Array:
    shape = m.glyph(text, font) if text.isascii() else m.glyph(text)
    if text in ("6", "9"):
        shape = np.pad(shape, ((0, 14), (0, 0)))
        shape[-7:] = 255
    return shape


def _numbers(rng: Random, blank: Array) -> Design:
    """One design in several colours, with a large numeral or only small ones."""
    colours, font, mark = m.inks(rng, 4), rng.choice(m.fonts()), _corner_marks(rng)
    texts = rng.choice([*_LOOK_ALIKES, *[[str(n) for n in rng.sample(range(16), 4)]] * 3])
    border = rng.choice([0, rng.uniform(0.025, 0.07), rng.uniform(0.025, 0.07)])
    filled, oval, large = rng.random() < 0.75, rng.choice([0, -1, -1, 4]), rng.random() < 0.7
    art = rng.choice(m.emoji()) if not large or rng.random() < 0.25 else None
    size, slant, shaded = rng.uniform(0.22, 0.45), rng.randint(0, 35), rng.random() < 0.5
    radius, light = rng.randint(0, 12), rng.choice([WHITE, WHITE, WHITE, BLACK])
    texture = m.photo(rng, *blank.shape[:2]) if rng.random() < 0.3 else None

    def paint(number: int, suit: int, _: int) -> Array:
        card, colour = blank.copy(), colours[suit]
        contrast = WHITE if colour == BLACK else light
        if filled:
            fill = m.flat(card.shape[0], card.shape[1], colour)
            if texture is not None:
                fill = cv2.addWeighted(fill, 0.8, texture, 0.2, 0)
            _panel(card, border, fill, radius)
        if oval and filled:
            centre, axes = (card.shape[1] // 2, LENGTH // 2), (int(card.shape[1] * 0.34), 82)
            cv2.ellipse(card, centre, axes, slant, 0, 360, contrast, oval, cv2.LINE_AA)
        if art is not None:
            m.stamp(card, art, (0.5, 0.5), (0.62, 0.5))
        numeral = _numeral(texts[number], font)
        if large:
            if shaded:
                m.write(card, numeral, (0.52, 0.512), size * 1.06)
            m.write(card, numeral, (0.5, 0.5), size, contrast if filled and oval >= 0 else colour)
        mark(card, numeral, contrast if filled else colour, 0)
        return cv2.flip(card, -1) if texts[number] == "9" else card  # so that it rivals the 6

    return paint, (4, 4, 1)


def _pip_places(count: int, spread: float, reach: float) -> list[tuple[float, float]]:
    if count == 1:
        return [(0.5, 0.5)]
    if count < 4:
        return [(0.5, y) for y in np.linspace(0.5 - reach, 0.5 + reach, count)]
    rows = {4: 2, 5: 2, 6: 3, 7: 3, 8: 3, 9: 4, 10: 4}[count]
    middle = {5: [0.0], 7: [-0.5], 8: [-0.5, 0.5], 9: [0.0], 10: [-0.66, 0.66]}.get(count, [])
    downs = np.linspace(0.5 - reach, 0.5 + reach, rows).tolist()
    return [
        *product((0.5 - spread, 0.5 + spread), downs),
        *((0.5, 0.5 + y * reach) for y in middle),
    ]


def _figure(rng: Random, height: int, width: int, colours: list[Colour]) -> Array:
    """Busy line art, as on a court card."""
    art = m.flat(height, width, WHITE)
    for _ in range(rng.randint(15, 45)):
        x, y = rng.gauss(0.5, 0.2) * width, rng.uniform(0.1, 0.9) * height
        points = np.array([(rng.gauss(x, 13), rng.gauss(y, 16)) for _ in range(4)], np.int32)
        cv2.fillPoly(art, [points], rng.choice([*colours, WHITE]), cv2.LINE_AA)
        cv2.polylines(art, [points], True, BLACK, 1, cv2.LINE_AA)
    m.stamp(art, rng.choice(m.emoji()), (0.5, 0.2), (0.45, 0.3))
    if rng.random() < 0.6:
        art[-(height // 2) :] = art[: height // 2][::-1, ::-1]
    return art


def _pips(rng: Random, blank: Array) -> Design:
    """Suits and ranks, with or without an index, and court cards."""
    font, mark, pictured = rng.choice(m.fonts()), _corner_marks(rng), rng.random() < 0.35
    symbols = rng.choice(["♥♦♠♣", "♥♦♠♣", "".join(rng.sample(m.SYMBOLS[4:], 4))])
    suits = rng.sample(m.emoji(), 4) if pictured else [m.glyph(each) for each in symbols]
    red = m.ink(rng, rng.choice([0.99, 0.99, None]))
    ranks = rng.choice(
        [(1, 2, 3, 11), (7, 8, 9, 10), (4, 5, 6, 7), (9, 10, 11, 12), (1, 11, 12, 13)]
    )
    spread, reach, size = rng.uniform(0.17, 0.25), rng.uniform(0.27, 0.33), rng.uniform(0.13, 0.22)
    indexed, framed = not pictured or rng.random() < 0.2, rng.random() < 0.7
    inset, seed, narrow = rng.randint(14, 26), rng.random(), rng.uniform(0.9, 1.5)
    colours, shared_court = [red, m.ink(rng, 0.14), m.ink(rng, 0.6), BLACK], rng.random() < 0.3

    def paint(rank: int, suit: int, _: int) -> Array:
        card, count, colour = blank.copy(), ranks[rank], red if suit < 2 else BLACK
        if count > 10:
            own = Random(seed + count + 20 * suit * (not (shared_court and indexed)))
            part = card[inset:-inset, inset:-inset]
            figure = _figure(own, part.shape[0], part.shape[1], colours)
            part[:] = cv2.multiply(part, figure, scale=1 / 250)
            if framed:
                cv2.rectangle(part, (0, 0), (part.shape[1] - 1, part.shape[0] - 1), colours[2])
            m.write(card, suits[suit], (0.3, 0.22), 0.14, colour)
        else:
            grown = size * (1 + (2.4 if pictured else 0.6 * (seed > 0.5)) / count**2)
            for place in _pip_places(count, spread, reach):
                shape = suits[suit][::-1] if place[1] > 0.55 else suits[suit]
                m.stamp(card, shape, place, (grown * narrow, grown), colour)
        if indexed:
            text = {1: "A", 11: "J", 12: "Q", 13: "K"}.get(count, str(count))
            mark(card, m.glyph(text, font), colour, 0)
            mark(card, suits[suit], colour, 1)
        return card

    return paint, (4, 4, 1)


def _outline(rng: Random) -> Array:
    turn = np.linspace(0, 2 * np.pi, rng.choice([3, 4, 4, 6, 40, 40, 40]), endpoint=False)
    reach = 1 + rng.choice([0, 0.25]) * np.sin(turn * rng.randint(2, 5) + rng.uniform(0, 6))
    points = np.stack([np.cos(turn), np.sin(turn)], axis=1) * reach[:, None]
    points = np.sign(points) * np.abs(points) ** rng.choice([1, 0.6])
    mask = np.zeros((96, 192), np.uint8)
    cv2.fillPoly(
        mask, [(points / np.abs(points).max(0) * (92, 44) + (96, 48)).astype(np.int32)], (255,)
    )
    return mask


def _shapes(rng: Random, blank: Array) -> Design:
    """A few plain shapes that differ by colour, count, and solid, hatched or empty fill."""
    colours, outlines = rng.sample(m.inks(rng, 5), 3), [_outline(rng)]
    while len(outlines) < 2:
        if np.mean((other := _outline(rng)) != outlines[0]) > 0.11:
            outlines.append(other)
    size, pen = (rng.uniform(0.5, 0.75), rng.uniform(0.17, 0.24)), rng.choice([7, 7, 9, 11, 13])
    period, fewest, by_count = rng.randint(5, 11), rng.choice([1, 1, 2]), rng.random() < 0.4
    hatch = (np.arange(192) % period < period * rng.uniform(0.18, 0.45)) * rng.uniform(0.45, 1)

    def paint(fill: int, suit: int, form: int) -> Array:
        card, shape = blank.copy(), outlines[0 if by_count else form]
        inside = cv2.erode(shape, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (pen, pen)))
        tint = rng.choice([hatch, hatch.mean() * rng.uniform(0.8, 1.4)])  # if too fine to resolve
        shape = (shape - inside, shape - inside + (inside * tint).astype(np.uint8), shape)[fill]
        count = fewest + (form if by_count else period % 2)
        for place in range(count):
            m.stamp(card, shape, (0.5, 0.5 + (place - (count - 1) / 2) * 0.27), size, colours[suit])
        return card

    return paint, (3, 3, 2)


def _illustrated(rng: Random, blank: Array) -> Design:
    """A picture, a title and small print in a frame; some share all but a title or a badge."""
    font, seed, colours = rng.choice(m.fonts()), rng.random(), m.inks(rng, 2)
    border = rng.choice([0, rng.uniform(0.02, 0.07), rng.uniform(0.02, 0.07)])
    top, bottom = rng.uniform(0.08, 0.22), rng.uniform(0.55, 0.78)
    window, scenic, wash = rng.random() < 0.5, rng.random() < 0.5, rng.choice([0, 0, 0.5, 0.8])
    hero = rng.choice(m.emoji()) if rng.random() < 0.4 else None
    badge, badges = (rng.choice([0.17, 0.83]), rng.choice([0.11, 0.89])), rng.sample("12345789", 2)
    by_title, title_at = rng.random() < 0.5, rng.choice([top / 2 + 0.04, bottom + 0.03])
    titles = rng.sample(range(10**6), 8)

    def paint(subject: int, suit: int, variant: int) -> Array:
        card, own = blank.copy(), Random(seed + subject)
        ground = m.mix(colours[suit], WHITE, wash if suit else wash / 2)
        _panel(card, border, ground, 6)
        edge = round(border * LENGTH) + 6 * window
        part = card[int(top * LENGTH) : int(bottom * LENGTH), edge : card.shape[1] - edge]
        if scenic:
            part[:] = m.photo(own, *part.shape[:2])
        elif window:
            part[:] = m.any_colour(own)
        if hero is not None:
            m.stamp(part, hero, (0.5, 0.55), (0.8, 0.85))
        for _ in range(own.randint(1, 3)):
            extent = own.uniform(0.3, 0.5 if hero is not None else 0.9)
            place = (own.uniform(0.3, 0.7), own.uniform(0.3, 0.7))
            m.stamp(part, own.choice(m.emoji()), place, (extent, extent))
        lettering = BLACK if sum(ground) > 330 else WHITE
        if window:
            m.stamp(
                card, m.rounded(40, 90, 3), (0.5, (bottom + 1) / 2), (0.8, 0.86 - bottom), WHITE
            )
        words = Random(titles[subject * 2 + variant * by_title])
        m.write(card, m.word(words, font), (0.5, title_at), 0.075, lettering)
        for down in np.arange(bottom + 0.1, 0.92, 0.045):
            size = (words.uniform(0.4, 0.76), 0.03)
            m.stamp(
                card, m.sentence(words, font), (0.5, down), size, BLACK if window else lettering
            )
        if not by_title:
            m.write(card, m.glyph("●"), badge, 0.14, WHITE)
            m.write(card, m.glyph(badges[variant], font), badge, 0.09)
        return card

    return paint, (4, 2, 2)


def _back(rng: Random, blank: Array) -> Array:
    card = blank.copy()
    fills: list[Colour | Array] = [pattern(rng, LENGTH)[:, : card.shape[1]], m.ink(rng), BLACK]
    fill = rng.choice(fills)
    _panel(card, rng.choice([0, rng.uniform(0.02, 0.07), 0.04]), fill, rng.randint(0, 9))
    if isinstance(fill, tuple) or rng.random() < 0.5:
        m.write(card, rng.choice(m.emoji()), (0.5, 0.45), rng.uniform(0.2, 0.45))
        m.write(card, m.word(rng, rng.choice(m.fonts())), (0.5, 0.72), 0.1, WHITE)
    return card


def deck(rng: Random, count: int) -> Deck:
    """Up to 16 different faces of one new design."""
    width = round(LENGTH * rng.choice([0.714, 0.714, 0.64, rng.uniform(0.55, 0.8)]))
    design = rng.choices([_numbers, _pips, _shapes, _illustrated], [3.2, 2.4, 2.2, 2.2])[0]
    paper = m.mix(WHITE, (200, 228, 242), rng.random() ** 3)
    if design in (_numbers, _illustrated) and rng.random() < 0.25:
        paper = rng.choice([(45, 40, 40), (45, 40, 40), m.mix(m.any_colour(rng), WHITE, 0.4)])
    blank = m.flat(LENGTH, width, paper)
    paint, choices = design(rng, blank)
    kinds = rng.sample(list(product(*map(range, choices))), count)
    radius = rng.choice([0, rng.uniform(0.02, 0.07), rng.uniform(0.03, 0.06), 0.04])
    faces = [paint(*kind) for kind in kinds]
    reshot = [paint(*kind) for kind in kinds] if design is _shapes else faces
    return Deck(faces, reshot, _back(rng, blank), radius)


def another_copy(rng: Random, face: Array) -> Array:
    """The same card from another print run, after some years of play."""
    rows, columns = face.shape[:2]
    if rng.random() < 0.6:
        spread = rng.choice([cv2.erode, cv2.dilate])(face, np.ones((3, 3), np.uint8))
        share = rng.uniform(0, 0.5)
        face = cv2.addWeighted(face, 1 - share, spread, share, 0)
    if rng.random() < 0.8:
        shift = (rng.gauss(0, 2.8), rng.uniform(0.6, 1.25), np.exp(rng.gauss(0, 0.2)))
        hue, colour, light = cv2.split(cv2.cvtColor(face, cv2.COLOR_BGR2HSV))
        levels = np.arange(256)
        hue = cv2.LUT(hue, ((levels + round(shift[0])) % 180).astype(np.uint8))
        light = cv2.LUT(light, (255 * (levels / 255) ** shift[2]).astype(np.uint8))
        tinted = cv2.merge([hue, cv2.convertScaleAbs(colour, alpha=shift[1]), light])
        face = cv2.cvtColor(tinted, cv2.COLOR_HSV2BGR)
    if rng.random() < 0.6:
        grid = np.meshgrid(np.arange(columns, dtype=np.float32), np.arange(rows, dtype=np.float32))
        bend = rng.uniform(0.3, 1.9)
        x, y = (axis + m.noise(rng, rows, columns, 70) * bend for axis in grid)
        face = cv2.remap(face, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    if rng.random() < 0.45:
        grime = m.noise(rng, rows, columns, rng.uniform(2, 25)) - rng.uniform(0, 2)
        stain = m.flat(rows, columns, rng.choice([(90, 130, 160), m.WHITE]))
        face = m.blend(face, stain, np.clip(grime, 0, 1) * rng.uniform(0.05, 0.35))
    return face


def near_twins(rng: Random, faces: list[Array], count: int) -> list[Array]:
    """Cards that differ only in a small numeral, in a corner or anywhere."""
    font, height = rng.choice(m.fonts()), rng.uniform(0.06, 0.11)
    x, y = rng.choice([(0.17, 0.12), (0.83, 0.12), (rng.uniform(0.2, 0.8), rng.uniform(0.1, 0.9))])
    both_ends = rng.random() < 0.5 and abs(y - 0.5) > 0.1
    texts = rng.choice([*_LOOK_ALIKES, [str(n) for n in rng.sample(range(16), 4)]])
    twins = []
    for face in rng.sample(faces, count // len(texts)):
        ground = tuple(face[int(y * LENGTH), int(x * face.shape[1])].tolist())
        lettering = BLACK if sum(ground) > 560 or rng.random() < sum(ground) / 900 - 0.3 else WHITE
        for text in texts:
            card = face
            for _ in range(1 + both_ends):
                card = cv2.flip(card, -1)
                m.write(card, m.rounded(30, 40, 8), (x, y), height * 1.4, ground)
                m.write(card, _numeral(text, font), (x, y), height, lettering)
            twins.append(card)
    return twins
