"""A rendered table, seen from above, on the caller's clock.

Each action schedules a gesture that starts at time `t` (seconds) and says when it ends. Schedule
actions, and ask for frames, in order of time. Gestures may overlap.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import Literal, NamedTuple

import cv2
import numpy as np
from cv2.typing import MatLike
from PIL.Image import Image

from referee.backcode import CARD_MM
from referee.printing import art, mat
from referee.sim import scene_room as room
from referee.sim.scene_sprites import (
    Light,
    Sprite,
    flat_sprite,
    hand_sprite,
    illuminate,
    merged,
    shadow_sprite,
)

Spot = Literal["deck", "pile", "strip"]
SPOTS: dict[Spot, tuple[float, float]] = {
    "deck": mat.DECK.centre,
    "pile": mat.PILE.centre,
    "strip": (mat.STRIP.centre[0] - 20, mat.STRIP.centre[1] + 10),
}
BEARINGS = (90, 270, 150, 330, 30, 210, 120, 300)  # of each seat's arm, in degrees
REACH, WITHDRAW = 0.36, 0.3  # seconds
AFAR = 330.0  # mm from which a hand comes
SETTLING = 0.15  # seconds of frames worth drawing after the last movement


class Timing(NamedTuple):
    down: float  # the cards have landed, or left
    clear: float  # the hand is out of view


@dataclass(frozen=True)
class _Card:
    picture: MatLike
    pose: tuple[float, float, float]  # mm, mm and radians
    sprite: Sprite


_Heap = tuple[tuple[_Card, ...], ...]  # placements, bottom first


@dataclass(frozen=True)
class _Flight:
    """A sprite that eases through offsets (time, right, down), and is not drawn outside them."""

    sprite: Sprite
    path: Sequence[tuple[float, float, float]]
    is_card: bool = False

    def offset(self, t: float) -> tuple[float, float]:
        for (t0, x0, y0), (t1, x1, y1) in zip(self.path, self.path[1:], strict=False):
            if t < t1:
                share = (1 - math.cos(math.pi * max(t - t0, 0) / (t1 - t0))) / 2
                return x0 + (x1 - x0) * share, y0 + (y1 - y0) * share
        return self.path[-1][1:]


class Scene:
    """`deck` names a printed deck; `faces` draws other cards in place of its own."""

    def __init__(
        self,
        deck: str,
        rng: Random,
        coded_backs: bool = False,
        faces: Callable[[str], MatLike] | None = None,
    ) -> None:
        self._deck, self._rng, self._coded = deck, rng, coded_backs
        self._scale = rng.uniform(2.15, 2.4)  # pixels a mm
        self._faces = faces or (lambda card: _face(deck, card))
        self._view = room.tilted_view(rng, (mat.SIZE_MM[0] / 2, mat.SIZE_MM[1] / 2), self._scale)
        self._bare = self._lay_mat()
        self._lighting, self._sensor = room.Lighting(rng), room.Sensor(rng)
        self._planned: dict[Spot, _Heap] = dict.fromkeys(SPOTS, ())
        self._shown = dict(self._planned)
        self._changes: list[tuple[float, Spot, _Heap]] = []
        self._flights: list[_Flight] = []
        self._active: list[tuple[float, float]] = []
        self._aims = [(-math.inf, room.MARGIN, room.MARGIN)]
        self._settled = self._bare.copy()
        self._lit: tuple[Light, MatLike] | None = None
        self._deck_size = 0

    def place(
        self,
        t: float,
        cards: Sequence[str],
        spot: Spot = "pile",
        seat: int = 0,
        *,
        linger: float | None = None,
        neat: bool | None = None,
        knock: bool = False,
    ) -> Timing:
        """Play a card, or a fan of them. `knock` shifts the heap as the card lands on it."""
        rng = self._rng
        if neat is None:
            neat = rng.random() < 0.15
        if linger is None:
            linger = rng.uniform(0.3, 0.9) if rng.random() < 0.1 else rng.uniform(0.02, 0.12)
        heap = self._shifted(self._planned[spot]) if knock else self._planned[spot]
        fan = self._fan([self._faces(card) for card in cards], self._landing(spot, heap, neat))
        return self._bring(t, spot, (*heap, fan), fan, seat, linger)

    def take_back(self, t: float, spot: Spot = "pile", seat: int = 0) -> Timing:
        """Take away the last placement, be it a card or a fan."""
        heap = self._planned[spot]
        return self._carry_off(t, spot, heap[:-1], heap[-1], seat)

    def pick_up(self, t: float, spot: Spot = "pile", seat: int = 0) -> Timing:
        cards = _cards(self._planned[spot])
        return self._carry_off(t, spot, (), cards, seat) if cards else Timing(t, t)

    def move(self, t: float, source: Spot, target: Spot, seat: int = 0) -> Timing:
        """Put one whole heap on another."""
        cards = _cards(self._planned[source])
        x, y, _ = self._landing(target, self._planned[target], neat=False)
        dx, dy = x - cards[-1].pose[0], y - cards[-1].pose[1]
        moved = tuple(
            self._card(c.picture, c.pose[0] + dx, c.pose[1] + dy, c.pose[2]) for c in cards
        )
        self._plan(t + REACH, source, ())
        timing = self._drag(t, cards[-1], moved, seat)
        self._plan(timing.down, target, (*self._planned[target], moved))
        return timing

    def nudge(self, t: float, spot: Spot = "pile", seat: int = 0, *, tidy: bool = False) -> Timing:
        """Push a heap a little, or square it up."""
        heap = self._planned[spot]
        if not heap:
            return self.wave(t, seat)
        moved = self._squared(heap, spot) if tidy else self._shifted(heap)
        self._plan(t + REACH, spot, ())
        timing = self._drag(t, heap[-1][-1], _cards(moved), seat)
        self._plan(timing.down, spot, moved)
        return timing

    def set_deck(
        self, t: float, top_card: str | None, serial: int | None, size: int, seat: int = 0
    ) -> Timing:
        """Show a new top back: by a draw if the deck is one smaller, otherwise by a shuffle."""
        old, before, self._deck_size = self._planned["deck"], self._deck_size, size
        new: _Heap = ()
        if size and top_card is not None:
            back = _back(self._deck, top_card, serial if self._coded else None)
            x, y = SPOTS["deck"]
            layers = 1 + min(size - 1, 48) // 12
            new = (
                tuple(self._card(back, *self._near(x, y, 0, 0.6, 0.012)) for _ in range(layers)),
            )
        if old and size == before - 1:
            return self._carry_off(t, "deck", new, old[-1][-1:], seat)
        if old:
            timing = self.pick_up(t, "deck", seat)
            if not new:
                return timing
            t = timing.clear + 0.6
        return self._bring(t, "deck", new, new[0], seat, 0.1) if new else Timing(t, t)

    def clear(self, t: float) -> Timing:
        """Take everything off the mat."""
        self._deck_size = 0
        timings = [self.pick_up(t, spot, seat) for seat, spot in enumerate(SPOTS)]
        return max(timings)

    def wave(self, t: float, seat: int = 0, *, rest: float = 0.0) -> Timing:
        """Pass an empty hand over the pile, and hold it there for `rest` seconds."""
        x, y = self._on_canvas([SPOTS["pile"]])[0] - self._afar(seat) * 0.3
        stay = t + REACH + 0.4 + rest
        clear = self._hand(seat, [(t + REACH, x - 90, y), (t + REACH + 0.4, x, y), (stay, x, y)])
        return Timing(clear, clear)

    def lean(self, t: float, seconds: float = 1.5) -> Timing:
        """Cast a shadow over the pile."""
        x, y = self._on_canvas([self._near(*SPOTS["pile"], 0, 40, 0)[:2]])[0]
        end = t + seconds + 1
        path = [(t, x, -300.0), (t + 0.5, x, y), (end - 0.5, x, y), (end, x, -300.0)]
        self._fly(_Flight(shadow_sprite(300), path))
        return Timing(end, end)

    def switch_light(self, t: float) -> Timing:
        self._lighting.switch(t)
        self._active.append((t, t))
        return Timing(t, t)

    def bump(self, t: float) -> Timing:
        """Knock the camera, which shakes and then points a little elsewhere."""
        for shake in range(3):
            x, y = (self._rng.randint(0, 2 * room.MARGIN) for _ in "xy")
            self._aims.append((t + shake * 0.07, x, y))
        self._active.append((t, t + 0.2))
        return Timing(t + 0.2, t + 0.2)

    def busy(self, t: float) -> bool:
        """Whether a frame at `t` shows movement, or the first moments of rest after it."""
        self._active = [span for span in self._active if t <= span[1] + SETTLING]
        return any(start <= t for start, _ in self._active)

    def frame(self, t: float) -> MatLike:
        """A new 1280x720 BGR picture."""
        self._settle(t)
        light = self._lighting.at(t)
        if self._lit is None or self._lit[0] != light:
            self._lit = light, illuminate(self._settled, light)
        while len(self._aims) > 1 and self._aims[1][0] <= t:
            del self._aims[0]
        _, left, top = self._aims[0]
        view = self._lit[1][top : top + room.HEIGHT, left : left + room.WIDTH]
        self._flights = [flight for flight in self._flights if t < flight.path[-1][0]]
        flying = [flight for flight in self._flights if flight.path[0][0] <= t]
        if flying:
            view = view.copy()
        for flight in sorted(flying, key=lambda flight: not flight.is_card):
            x, y = flight.offset(t)
            sprite = flight.sprite.lit(light)
            if flight.is_card:
                x0, y0 = flight.offset(t - 1 / 120)
                sprite = sprite.smeared(x - x0, y - y0)
            sprite.draw(view, round(x) - left, round(y) - top)
        return self._sensor.expose(view)

    def _lay_mat(self) -> MatLike:
        table = room.table_top(self._rng)
        width, height = mat.SIZE_MM
        corners = self._on_canvas([(0, 0), (width, 0), (width, height), (0, height)])
        flat_sprite(_mat(), corners, rounding=0).draw(table)
        return table

    def _on_canvas(self, points: Sequence[Sequence[float]]) -> MatLike:
        return np.asarray(cv2.perspectiveTransform(np.array([points], float), self._view)[0])

    def _card(self, picture: MatLike, x: float, y: float, turn: float) -> _Card:
        cos, sin = math.cos(turn), math.sin(turn)
        length = CARD_MM[1]
        width = length * picture.shape[1] / picture.shape[0]
        own = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (width / 2, length / 2)
        corners = self._on_canvas((own @ [(cos, sin), (-sin, cos)] + (x, y)).tolist())
        return _Card(picture, (x, y, turn), flat_sprite(picture, corners))

    def _near(
        self, x: float, y: float, turn: float, mm: float, radians: float
    ) -> tuple[float, float, float]:
        spread = self._rng.uniform
        return x + spread(-mm, mm), y + spread(-mm, mm), turn + spread(-radians, radians)

    def _landing(self, spot: Spot, heap: _Heap, neat: bool) -> tuple[float, float, float]:
        way_up = self._rng.choice((0, math.pi))
        if neat and heap:
            x, y, turn = heap[-1][-1].pose
            return self._near(x, y, turn + way_up, 2.5, 0.04)
        if spot == "strip":  # too shallow for an upright card
            return self._near(*SPOTS[spot], way_up + math.pi / 2, 7, 0.2)
        return self._near(*SPOTS[spot], way_up, 11, 0.45)

    def _fan(self, faces: list[MatLike], middle: tuple[float, float, float]) -> tuple[_Card, ...]:
        """Spread as a hand holds them, about a point below the cards."""
        x, y, turn = middle
        step, pivot = self._rng.uniform(0.15, 0.22), self._rng.uniform(60, 80)
        turns = [turn + step * (index - (len(faces) - 1) / 2) for index in range(len(faces))]
        return tuple(
            self._card(
                face,
                x + pivot * (math.sin(own) - math.sin(turn)),
                y - pivot * (math.cos(own) - math.cos(turn)),
                own,
            )
            for face, own in zip(faces, turns, strict=True)
        )

    def _shifted(self, heap: _Heap) -> _Heap:
        dx, dy, turn = self._near(0, 0, 0, 7, 0.05)
        return tuple(
            tuple(self._card(c.picture, *np.add(c.pose, (dx, dy, turn))) for c in placement)
            for placement in heap
        )

    def _squared(self, heap: _Heap, spot: Spot) -> _Heap:
        def squared(card: _Card) -> _Card:
            way_up = round(card.pose[2] / math.pi) * math.pi
            return self._card(card.picture, *self._near(*SPOTS[spot], way_up, 1.2, 0.02))

        return tuple(tuple(map(squared, placement)) for placement in heap)

    def _afar(self, seat: int) -> MatLike:
        bearing = math.radians(BEARINGS[seat % len(BEARINGS)])
        return np.asarray(np.array([math.cos(bearing), math.sin(bearing)]) * AFAR * self._scale)

    def _grip(self, card: _Card, seat: int) -> MatLike:
        """Where the fingertips hold a card."""
        return np.asarray(self._on_canvas([card.pose[:2]])[0] + self._afar(seat) * 12 / AFAR)

    def _hand(self, seat: int, stops: list[tuple[float, float, float]]) -> float:
        """Reach in, call at the stops and withdraw. Returns when the hand has gone."""
        dx, dy = self._afar(seat)
        (first, x0, y0), (last, x1, y1) = stops[0], stops[-1]
        path = [(first - REACH, x0 + dx, y0 + dy), *stops, (last + WITHDRAW, x1 + dx, y1 + dy)]
        self._fly(_Flight(hand_sprite(seat, math.atan2(dy, dx), round(self._scale, 1)), path))
        return last + WITHDRAW

    def _bring(
        self, t: float, spot: Spot, heap: _Heap, cards: Sequence[_Card], seat: int, linger: float
    ) -> Timing:
        down = t + REACH
        (x, y), (dx, dy) = self._grip(cards[-1], seat), self._afar(seat)
        self._fly(_Flight(_bundle(cards), [(t, dx, dy), (down, 0, 0)], is_card=True))
        self._plan(down, spot, heap)
        return Timing(down, self._hand(seat, [(down, x, y), (down + linger, x, y)]))

    def _carry_off(
        self, t: float, spot: Spot, rest: _Heap, cards: Sequence[_Card], seat: int
    ) -> Timing:
        lifted = t + REACH + 0.08
        (x, y), (dx, dy) = self._grip(cards[-1], seat), self._afar(seat)
        path = [(lifted, 0, 0), (lifted + WITHDRAW, dx, dy)]
        self._fly(_Flight(_bundle(cards), path, is_card=True))
        self._plan(lifted, spot, rest)
        return Timing(lifted, self._hand(seat, [(t + REACH, x, y), (lifted, x, y)]))

    def _drag(self, t: float, top: _Card, moved: Sequence[_Card], seat: int) -> Timing:
        start, down = t + REACH, t + REACH + 0.3
        (x0, y0), (x1, y1) = self._grip(top, seat), self._grip(moved[-1], seat)
        self._fly(_Flight(_bundle(moved), [(start, x0 - x1, y0 - y1), (down, 0, 0)], is_card=True))
        stops = [(start, x0, y0), (down, x1, y1), (down + 0.05, x1, y1)]
        return Timing(down, self._hand(seat, stops))

    def _fly(self, flight: _Flight) -> None:
        self._flights.append(flight)
        self._active.append((flight.path[0][0], flight.path[-1][0]))

    def _plan(self, t: float, spot: Spot, heap: _Heap) -> None:
        self._planned[spot] = heap
        # A heap changes in the order planned, even where gestures overlap.
        t = max([t, *(when for when, where, _ in self._changes if where == spot)])
        self._changes.append((t, spot, heap))

    def _settle(self, t: float) -> None:
        due = [change for change in self._changes if change[0] <= t]
        if not due:
            return
        self._changes = [change for change in self._changes if change[0] > t]
        self._lit = None
        for _, spot, heap in due:
            was, self._shown[spot] = self._shown[spot], heap
            if len(heap) == len(was) + 1 and (not was or was[-1] is heap[-2]):
                fresh = list(heap[-1])
            else:
                self._settled = self._bare.copy()
                fresh = [card for shown in self._shown.values() for card in _cards(shown)]
            for card in fresh:
                card.sprite.draw(self._settled)


def _cards(heap: _Heap) -> list[_Card]:
    return [card for placement in heap for card in placement]


def _bundle(cards: Sequence[_Card]) -> Sprite:
    return merged([card.sprite for card in cards])


def _bgr(picture: Image) -> MatLike:
    return cv2.cvtColor(np.asarray(picture), cv2.COLOR_RGB2BGR)


# Each is painted near its size in the frame, so that warping it does not alias.
@lru_cache(maxsize=1)
def _mat() -> MatLike:
    return _bgr(mat.mat(640))


@lru_cache(maxsize=256)
def _face(deck: str, card: str) -> MatLike:
    return _bgr(art.face(deck, card, 240))


@lru_cache(maxsize=64)
def _back(deck: str, card: str, serial: int | None) -> MatLike:
    return _bgr(art.back(deck, card, serial, 240))
